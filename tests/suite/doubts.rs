//! Values and rows that look like something else than they are.

use crate::support::Scratch;

const HEADER: &str = "-oheader=true";

fn of(text: &str) -> Scratch {
    Scratch::with(&[("a.csv", text.as_bytes())])
}

fn suggested(files: &[&str]) -> String {
    let scratch = Scratch::with(&[]);
    files.iter().enumerate().for_each(|(month, text)| scratch.write(&format!("2024-0{month}.csv"), text));
    scratch.csv(&["--suggested"])
}

#[test]
fn what_only_looks_like_a_number_or_a_table_stays_as_written() {
    for text in [
        "id,ip\n1,192.168.100.101\n2,172.217.160.142\n",
        "id,note\n1,(1)\n2,(2)\n",
        "recipients\na@x.de;b@x.de\nc@x.de;d@x.de\ne@x.de;f@x.de\n",
        "v\n1\n\"\"\n3\n",
    ] {
        assert_eq!(of(text).csv(&[]), text);
        assert!(of(text).alarms(&[HEADER, "-oinferSchema=true"]).is_empty(), "{text}");
    }
}

#[test]
fn a_stray_comma_does_not_multiply_numbers_that_have_a_point() {
    let scratch = of("id;kg\n1;1.234\n2;2,5\n");
    assert_eq!(scratch.csv(&["--override", "*:decimal=point"]), "id,kg\n1,1.234\n2,\"2,5\"\n");
}

#[test]
fn a_spelling_that_another_column_settles_is_named_as_a_guess() {
    let output = of("id;lat;price\n1;48.137;3,50\n2;52.520;4,20\n").run(&["fix", "data", "--copy", "clean"]);
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("lat in a.csv is read with a decimal comma"),
        "{output:?}"
    );
}

#[test]
fn signs_of_trouble_on_which_both_readings_agree_are_findings() {
    let cases: [(&[u8], &str, &str); 7] = [
        (b"colour,name\n#ff0000,red\nnone,clear\n", "-ocomment=#", "title-rows"),
        (b"id,name\n1,Ay\xfee Do\xf0an\n2,G\xfcl\xfeah Y\xfdlmaz\n", "-oencoding=ISO-8859-1", "wrong-encoding"),
        (b"id,name\n1,a\n2,b\n\xef\xbb\xbf3,c\n", "-osep=,", "wrong-encoding"),
        (b"id,name\n1,a\0\0b\n2,c\n", "-osep=,", "unreadable-file"),
        (b"id\tnote\n1\tone\\ntwo\n2\t\\N\n", "-osep=\t", "quote-escape"),
        (
            b"day,name,sum\n2024-01-01,a,10\n2024-01-02,b,20\n2024-01-03,c,35\n,Grand Total,900\n",
            "-osep=,",
            "title-rows",
        ),
        (b"ann@x.de,Rome\nbob@x.de,Oslo\ncy@y.de,Bern\n", "-osep=,", "header-option"),
    ];
    for (bytes, option, rule) in cases {
        assert_eq!(Scratch::with(&[("a.csv", bytes)]).alarms(&[HEADER, option]), [rule], "{}", bytes.escape_ascii());
    }
}

#[test]
fn totals_and_footers_are_found_wherever_they_stand() {
    let head = "order,name,amount\n";
    let rows = "A1,Acme,10.50\nA2,Beta,20.10\nA3,Cy,33.00\n";
    let clean = format!("{head}{rows}");
    for messy in [
        format!("{head}Total,,63.60\n{rows}"),
        format!("{clean}Total,,63.60\nAverage,,21.20\nCount,,3\nApproved by,J. Smith,\n"),
        clean.replace("A3", "Page 1 of 2\nA3") + "Page 2 of 2\n",
    ] {
        assert_eq!(suggested(&[&messy]), clean, "{messy}");
    }
    assert_eq!(suggested(&[&clean, &format!("{head}Total,,0.00\n")]), clean);
    let report = "line,amount\nGoods,1000.50\nWork,200.25\nTotal income,1200.75\nRent,300.10\n";
    assert_eq!(suggested(&[report]), report.replace("Total income,1200.75\n", ""));
}

#[test]
fn real_rows_are_not_dropped() {
    let pending = "order,name,qty,amount\nA1,Acme,TBD,pending\nA2,Beta,2,20.10\nA3,Cy,3,33.00\n";
    assert_eq!(suggested(&[pending]), pending);
    let rents = "tenant,rent\nAnn,500\nBob,650\n";
    assert_eq!(suggested(&[rents, rents]).lines().count(), 5);
}

#[test]
fn a_column_that_names_another_thing_is_not_merged() {
    for (old, new, columns) in [
        ("Discount", "Shipping", 3),
        ("Amount EUR", "Amount USD", 3),
        ("Budget", "Actual", 3),
        ("netPrice", "grossPrice", 3),
        ("Amount", "Total", 2),
        ("Unit Qty", "Unit Quantity", 2),
        ("km", "distance", 3),
        ("KLH", "MPH", 3),
        ("KBAHH", "XbAHh", 3),
    ] {
        let table =
            suggested(&[&format!("id,{old}\n1,10.50\n2,20.00\n3,4.00\n"), &format!("id,{new}\n4,11.50\n5,21.00\n")]);
        assert_eq!(table.lines().next().unwrap().split(',').count(), columns, "{table}");
    }
}

#[test]
fn money_is_read_as_people_write_it() {
    for (cells, expected) in [
        (["\"$424,330\"", "$950"], "424330\n2,950"),
        (["$45.10", " $-  "], "45.10\n2,0"),
        (["\"2 685,88 руб.\"", "\"13,61 руб.\""], "2685.88\n2,13.61"),
    ] {
        assert_eq!(
            suggested(&[&format!("id,sum\n1,{}\n2,{}\n", cells[0], cells[1])]),
            format!("id,sum\n1,{expected}\n")
        );
    }
}

#[test]
fn quotes_do_not_mislead_the_guess_of_the_delimiter() {
    for (text, header) in [
        (
            "ref note amount\nA1 \"at the door \\\"as is\\\"\" 0.5\nA2 \"a 12\\\" tray, then left\" 9.3\n",
            "ref,note,amount",
        ),
        ("ref note amount\nA1 \"a 12\\\" tray\" 0.5\nA2 plain 9.3\n", "ref,note,amount"),
        (
            "ref;rate;store;amount\nA1;0,71;=\"25307\";950,83\nA2;0,05;=\"07391\";984,76\nA3;0,21;=\"06284\";9,41\n",
            "ref,rate,store,amount",
        ),
    ] {
        assert_eq!(Scratch::with(&[("a.csv", text.as_bytes())]).csv(&[]).lines().next(), Some(header));
    }
}

#[test]
fn a_first_escape_deep_in_a_file_is_found_in_any_encoding() {
    let text = format!("id,note\n{}2,\"said \\\"no\\\"\nand left\"\n", "1,plain words\n".repeat(9_000));
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert!(Scratch::with(&[("a.csv", bytes)]).csv(&[]).ends_with("2,\"said \"\"no\"\"\nand left\"\n"));
    }
}

#[test]
fn the_third_id_is_no_total_of_the_first_two() {
    assert_eq!(Scratch::with(&[("a.csv", b"id,firm\n1,Alder\n2,Birch\n3,Total\n")]).alarms(&[]), [""; 0]);
}
