//! Workbooks as part of the table as meant.

use crate::support::{Scratch, zip};

const TEXT: (&str, &[u8]) = ("a.csv", b"code,day,qty\n00001,2024-01-30,4\n");

/// A row of cells: `=A1` is a formula with no value, and `7@1` a number in the style 1.
fn row(number: usize, cells: &str) -> String {
    let cell = |(text, column): (&str, char)| match (text.strip_prefix('='), text.split_once('@')) {
        (Some(formula), _) => format!(r#"<c r="{column}{number}"><f>{formula}</f></c>"#),
        (_, Some((value, style))) => format!(r#"<c r="{column}{number}" s="{style}"><v>{value}</v></c>"#),
        _ => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    format!(r#"<row r="{number}">{}</row>"#, cells.split(',').zip('A'..).map(cell).collect::<String>())
}

fn sheet(rows: &[&str], more: &str) -> String {
    let rows: String = (1..).zip(rows).map(|(number, cells)| row(number, cells)).collect();
    format!("<worksheet><sheetData>{rows}</sheetData>{more}</worksheet>")
}

/// It has the sheets Data, Summary and, hidden, Old.
fn xlsx(data: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{to}"/>"#)
    };
    let links = ["a", "b", "c"].map(|id| link(id, "worksheet", &format!("worksheets/{id}.xml"))).concat();
    let sheets =
        r#"<sheet name="Data" r:id="a"/><sheet name="Summary" r:id="b"/><sheet name="Old" state="hidden" r:id="c"/>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    zip(&[
        ("[Content_Types].xml", "<Types/>"),
        ("_rels/.rels", &format!("<Relationships>{}</Relationships>", link("w", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml", styles),
        ("xl/worksheets/a.xml", data),
        ("xl/worksheets/b.xml", &sheet(&["region,share", "North,3@0"], "")),
        ("xl/worksheets/c.xml", &sheet(&["code,day,qty", "9@1,45000@2,9@0"], "")),
    ])
}

fn ods(rows: &[&str], manifest: &str) -> Vec<u8> {
    let cell = |text: &str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row =
        |cells: &&str| format!("<table:table-row>{}</table:table-row>", cells.split(',').map(cell).collect::<String>());
    let table = format!(r#"<table:table table:name="Data">{}</table:table>"#, rows.iter().map(row).collect::<String>());
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", &format!("<manifest:manifest>{manifest}</manifest:manifest>")),
        ("content.xml", &format!("<office:document-content>{table}</office:document-content>")),
    ])
}

const OLD_LEFT_OUT: [&str; 2] = ["--override", "Old:include=false"];

#[test]
fn sheets_with_the_table_join_it_as_they_are_shown_and_the_rest_is_named() {
    let merged = r#"<mergeCells><mergeCell ref="A1:C1"/><mergeCell ref="C3:C4"/></mergeCells>"#;
    let book = xlsx(&sheet(&["Sales in March", "code,day,qty", "42@1,45322@2,5@0", "43@1,45323@2"], merged));
    let scratch =
        Scratch::with(&[TEXT, ("b.xlsx", &book), ("c.ods", &ods(&["qty,code,day", "6,00044,2024-02-02"], ""))]);
    assert_eq!(
        scratch.csv(&OLD_LEFT_OUT),
        "code,day,qty\n00001,2024-01-30,4\n00042,2024-01-31,5\n00043,2024-02-01,\n00044,2024-02-02,6\n"
    );
    let told = scratch.json(&["table", "data"]);
    let told = format!("{} {}", told["warnings"], told["notes"]);
    for named in ["Summary", "Old", "C3"] {
        assert!(told.contains(named), "{named} in {told}");
    }
    assert!(!told.contains("A1"), "a merged title holds no value: {told}");
    assert!(scratch.alarms(&["-o", "header=true", "-o", "pathGlobFilter=*.csv"]).contains(&"filtered-file".into()));
    assert!(
        scratch.refusal(1, &[&["fix", "data", "--script", "read.py"], &OLD_LEFT_OUT[..]].concat()).contains("--copy")
    );
}

#[test]
fn a_hidden_sheet_with_the_table_waits_for_the_users_word() {
    let scratch = Scratch::with(&[("b.xlsx", &xlsx(&sheet(&["code,day,qty", "42@1,45322@2,5@0"], "")))]);
    assert!(scratch.refusal(1, &["fix", "data", "--copy", "clean"]).contains("b.xlsx/Old is a hidden sheet"));
    assert!(scratch.csv(&["--override", "Old:include=true"]).ends_with("00042,2024-01-31,5\n00009,2023-03-15,9\n"));
}

#[test]
fn a_formula_with_no_result_stops_the_fixes_unless_the_table_does_without_it() {
    let scratch =
        Scratch::with(&[("b.xlsx", &xlsx(&sheet(&["code,day,qty", "42@1,45322@2,5@0", "43@1,45323@2,=C2*2"], "")))]);
    let refusal = scratch.refusal(1, &[&["fix", "data", "--copy", "clean"], &OLD_LEFT_OUT[..]].concat());
    assert!(refusal.contains("1 formula that no program has calculated, the first at C3"), "{refusal}");
    let recipe = "version = 1\n[[columns]]\nname = 'qty'\nleave-out = true\n";
    std::fs::write(scratch.base().join("dryread.toml"), recipe).unwrap();
    assert_eq!(
        scratch.csv(&[OLD_LEFT_OUT, ["--recipe", "dryread.toml"]].concat()),
        "code,day\n00042,2024-01-31\n00043,2024-02-01\n"
    );
}

#[test]
fn a_copy_as_a_workbook_has_real_numbers_and_dates_and_no_formula() {
    use calamine::{Data, DataType, Reader, Xlsx};
    let text = "code,day,amount,id,note\n007,2024-01-31,2.50,1234567890123456789,=1+1\n012,1895-05-06,-3,5,\"a\r\n_x0041_\u{1}\"\n";
    let scratch = Scratch::with(&[("a.csv", text.as_bytes())]);
    let refusal = scratch.refusal(2, &["fix", "data", "--copy", "clean.xlsx"]);
    assert!(refusal.contains("the name of a workbook") && refusal.contains("--format xlsx"), "{refusal}");
    let output = scratch.run(&["fix", "data", "--copy", "clean.xlsx", "--format", "xlsx"]);
    assert!(output.status.success(), "{output:?}");

    let mut book: Xlsx<_> = calamine::open_workbook(scratch.base().join("clean.xlsx")).unwrap();
    let table = book.worksheet_range("Table").unwrap();
    assert_eq!(table[(1, 1)].as_date().unwrap().to_string(), "2024-01-31");
    assert_eq!([&table[(1, 2)], &table[(2, 3)]], [&Data::Float(2.5), &Data::Float(5.0)]);
    for (place, text) in [((1, 0), "007"), ((1, 3), "1234567890123456789"), ((1, 4), "=1+1"), ((2, 1), "1895-05-06")] {
        assert_eq!(table[place], Data::String(text.into()));
    }
    assert!(book.worksheet_formula("Table").unwrap().is_empty());
    assert_eq!(book.worksheet_range("About").unwrap()[(1, 0)], "File: a.csv");
}

#[test]
fn a_locked_or_damaged_workbook_is_a_message_on_that_file() {
    let locked =
        ods(&[], "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data></manifest:file-entry>");
    let whole = xlsx(&sheet(&["code,day,qty"], ""));
    for (name, bytes) in
        [("b.ods", &locked[..]), ("b.xlsx", &whole[..whole.len() / 2]), ("b.xlsx", &xlsx("<worksheet><sheetData><row"))]
    {
        let scratch = Scratch::with(&[TEXT, (name, bytes)]);
        let table = scratch.json(&["table", "data"]);
        assert!(table["rowCount"] == 1 && table["warnings"].to_string().contains(name), "{table}");
        assert!(scratch.refusal(1, &["fix", "data", "--copy", "clean"]).contains(name));
    }
}
