//! Folders that need several steps, and folders that must get none.

use expect_test::expect;

use crate::testing::check_suggested;

#[test]
fn subtotals_in_a_language_that_we_lack() {
    let text = "region,shop,amount\nN,A,10.25\nN,B,5.5\nyhteensä,,15.75\nS,C,7\nyhteensä,,7\nKaikki,,22.75\n";
    check_suggested(
        &[("d/a.csv", text.as_bytes())],
        &expect![[r#"
            Drop the totals rows: 3 rows in a.csv, each the sum of other rows, such as “yhteensä” at a.csv:4; the sum of amount falls from 68.25 to 22.75
            region: string | shop: string | amount: decimal(4,2)
            N | A | 10.25
            N | B | 5.5
            S | C | 7
        "#]],
    );
}

#[test]
fn a_lone_sum_with_a_name_of_its_own_stays_among_the_rows() {
    let text =
        "land,farms,area\nAsh,1204,34517\nElm,2317,11840\nUnion,3521,46357\nOak,6120,90311\n\nSource: a survey\n";
    check_suggested(
        &[("d/a.csv", text.as_bytes())],
        &expect![[r#"
        Drop the footers: 1 row in a.csv, below the last row of data, such as “Source: a survey” at a.csv:7; the table has 1 row less
        land: string | farms: int | area: int
        Ash | 1204 | 34517
        Elm | 2317 | 11840
        Union | 3521 | 46357
        Oak | 6120 | 90311
    "#]],
    );
}

#[test]
fn a_firm_called_total_and_a_last_row_with_gaps_stay() {
    check_suggested(
        &[("d/a.csv", b"firm,land,staff\nAsh,NO,1\nElm,SE,2\nTotal,FR,900\nOak,,\n")],
        &expect![[r#"
        firm: string | land: string | staff: int
        Ash | NO | 1
        Elm | SE | 2
        Total | FR | 900
        Oak | null | null
    "#]],
    );
}

#[test]
fn units_dashes_and_a_footer() {
    let text = "id,weight,height\n,kg,cm\n--,------,------\n1,70,180\n2,65,171\n\n(2 rows affected)\n";
    check_suggested(
        &[("d/a.csv", text.as_bytes())],
        &expect![[r#"
        Drop the footers: 1 row in a.csv, below the last row of data, such as “(2 rows affected)” at a.csv:7; the table has 1 row less
        Drop the lines of dashes: 1 row in a.csv, with nothing but dashes, such as “--” at a.csv:3; the table has 1 row less
        Drop the labels and units: 1 row in a.csv, with words above columns of values, such as “kg” at a.csv:2; the table has 1 row less
        id: int | weight: int | height: int
        1 | 70 | 180
        2 | 65 | 171
    "#]],
    );
}

#[test]
fn a_rename_is_merged_and_a_replacement_is_not() {
    let files: [(&str, &[u8]); 2] =
        [("d/a.csv", b"id,qty,km,city\n1,4,2,Oslo\n2,5,3,Rome\n"), ("d/b.csv", b"id,quantity,km,carrier\n3,6,1,DHL\n")];
    check_suggested(
        &files,
        &expect![[r#"
            Merge quantity into qty: quantity in b.csv has the same type and a similar name, and no file has both; qty gets a value in 1 more row
            id: int | qty: int | km: int | city: string | carrier: string
            1 | 4 | 2 | Oslo | null
            2 | 5 | 3 | Rome | null
            3 | 6 | 1 | null | DHL
        "#]],
    );
}

#[test]
fn values_in_disguise() {
    let text = "due date,price,tax,born,name\n45322,$1.50,7%,31.01.99,Ann  \n20240229,#DIV/0!,12.5%,01.02.03,Bo   \n";
    check_suggested(
        &[("d/a.csv", text.as_bytes())],
        &expect![[r#"
            Trim the spaces around cells: 2 cells of name in a.csv, such as “Ann”; name stays text
            Read error cells as null: 1 cell of price in a.csv, such as “#DIV/0!”; price becomes decimal(3,2)
            Drop the currency sign: 1 cell of price in a.csv, such as “$1.50”; price becomes decimal(3,2)
            Read 12.5% as 0.125: 2 cells of tax in a.csv, such as “7%”; tax becomes decimal(4,3)
            Read the last two digits as a year from 1969 to 2068: 2 cells of born in a.csv, such as “31.01.99”; born becomes date
            Read 20240131 as a date: 1 cell of due date in a.csv, such as “20240229”; due date becomes date
            Read a spreadsheet's count of days as a date: 1 cell of due date in a.csv, such as “45322”; due date becomes date
            due date: date | price: decimal(3,2) | tax: decimal(4,3) | born: date | name: string
            2024-01-31 | 1.50 | 0.07 | 1999-01-31 | Ann
            2024-02-29 | null | 0.125 | 2003-02-01 | Bo
        "#]],
    );
}

#[test]
fn two_currencies_stay_text() {
    check_suggested(
        &[("d/a.csv", "id,price\n1,$4\n2,€5\n".as_bytes())],
        &expect![[r#"
        id: int | price: string
        1 | $4
        2 | €5
    "#]],
    );
}

#[test]
fn nested_json() {
    check_suggested(
        &[("d/a.json", b"{\"u\":{\"n\":1,\"tags\":[\"a\"]}}\n{\"u\":{\"n\":2.5}}\n")],
        &expect![[r#"
        Keep nested JSON as structs and lists: in a.json, each value of u has one shape; u becomes a struct
        u: struct<n:decimal(2,1),tags:array<string>>
        {1, [a]}
        {2.5, null}
    "#]],
    );
}

#[test]
fn a_pattern_with_the_year_first_rules_out_a_short_year_at_the_end() {
    let suggestions = |pattern: &str| {
        let call = format!("spark.read.csv('d', header=True, dateFormat='{pattern}')");
        let report = crate::testing::report(&call, &[("d/a.csv", b"id,day\n1,24.01.31\n2,24.02.05\n")]);
        report.data.suggestions.iter().map(|suggestion| suggestion.kind).collect::<Vec<_>>()
    };
    assert_eq!(suggestions("dd.MM.yy"), ["two-digit-years"]);
    assert_eq!(suggestions("yy.MM.dd"), ["two-digit-years-first"]);
}

#[test]
fn so_do_dates_that_are_nearer_to_our_time_with_the_year_first() {
    let is_suggested = |days: &[&str]| {
        let rows: String = days.iter().map(|day| format!("7,{day}\n")).collect();
        let file = format!("id,day\n{rows}");
        !crate::testing::report(crate::testing::WITH_HEADER, &[("d/a.csv", file.as_bytes())])
            .data
            .suggestions
            .is_empty()
    };
    assert!(!is_suggested(&["24/01/05", "24/01/19", "24/02/02"]));
    assert!(!is_suggested(&["23-12-30 10:00", "23-12-31 11:30", "24-01-02 09:00", "24-01-03 09:00", "24-01-04 09:00"]));
    assert!(!is_suggested(&["24/01/15", "24/02/15", "24/03/15"]));
    assert!(!is_suggested(&["21-12-31", "22-12-31", "23-12-31"]));
    assert!(is_suggested(&["15/01/24", "15/02/24", "15/03/24"]));
    assert!(is_suggested(&["05/01/24", "19/01/24", "02/02/24"]));
    assert!(is_suggested(&["31.12.21", "31.12.22", "31.12.23"]));
    assert!(is_suggested(&["01.01.21", "01.01.22", "01.01.23"]));
    assert!(is_suggested(&["15.03.21", "15.06.22", "15.09.22", "15.12.23"]));
    assert!(is_suggested(&["24.01.05", "24.01.19", "24.02.62"]));
    assert!(is_suggested(&["15.01.24", "16.01.24", "2024-01-02", "2024-01-03"]));
}

#[test]
fn days_that_run_to_the_end_of_a_month_put_the_year_first() {
    check_suggested(
        &[("d/a.csv", b"id,day\n1,24/01/05\n2,24/01/19\n3,24/01/31\n4,24/02/02\n")],
        &expect![[r#"
        Read the first two digits as a year from 1969 to 2068: 4 cells of day in a.csv, such as “24/01/05”; day becomes date
        id: int | day: date
        1 | 2024-01-05
        2 | 2024-01-19
        3 | 2024-01-31
        4 | 2024-02-02
    "#]],
    );
}

#[test]
fn rows_with_a_gap_below_a_subtotal_are_no_footers() {
    let text = "ref,city,paid,day,amount\nA-1,Bonn,true,2024-01-02,10.25\nA-2,Ulm,true,2024-01-03,20.50\n\
        A-3,Bonn,false,2024-01-04,11.00\nSubtotal,,,,41.75\nA-4,Ulm,,2024-01-05,7.10\nA-5,Bonn,,2024-01-08,8.20\n\
        Subtotal,,,,15.30\nTotal,,,,57.05\nTax,,,,10.84\n";
    check_suggested(
        &[("d/a.csv", text.as_bytes())],
        &expect![[r#"
            Drop the totals rows: 3 rows in a.csv, each the sum of other rows, such as “Subtotal” at a.csv:5; the sum of amount falls from 171.15 to 57.05
            Drop the footers: 1 row in a.csv, below the last row of data, such as “Tax” at a.csv:10; the sum of amount falls from 67.89 to 57.05
            ref: string | city: string | paid: boolean | day: date | amount: decimal(4,2)
            A-1 | Bonn | true | 2024-01-02 | 10.25
            A-2 | Ulm | true | 2024-01-03 | 20.50
            A-3 | Bonn | false | 2024-01-04 | 11.00
            A-4 | Ulm | null | 2024-01-05 | 7.10
            A-5 | Bonn | null | 2024-01-08 | 8.20
        "#]],
    );
}

#[test]
fn full_dates_in_another_file_do_not_put_the_year_first() {
    check_suggested(
        &[("d/a.csv", b"id,day\n1,2024-01-02\n"), ("d/b.csv", b"id,day\n2,15.03.24\n")],
        &expect![[r#"
            Read the last two digits as a year from 1969 to 2068: 1 cell of day in b.csv, such as “15.03.24”; day becomes date
            id: int | day: date
            1 | 2024-01-02
            2 | 2024-03-15
        "#]],
    );
}

fn recipe_of((name, form): (&str, &super::Form)) -> String {
    format!("[[steps]]\nkind = '{name}'\n{}", form.example.recipe)
}

#[test]
fn each_step_on_rows_gives_its_example() {
    for (name, form) in super::forms() {
        let [file, text] = form.example.file;
        let table = crate::testing::table_under(&recipe_of((name, form)), &[(&format!("d/{file}"), text.as_bytes())]);
        let (columns, rows) = table.split_once('\n').unwrap();
        let names: Vec<&str> = columns.split(" | ").map(|column| column.split_once(": ").unwrap().0).collect();
        assert_eq!(format!("{}\n{}", names.join(" | "), rows.trim_end()), form.example.table, "{name}");
    }
}

/// `fixes.py` runs that file on Spark.
#[test]
fn the_examples_are_cases() {
    let case = |(name, form): (&str, &super::Form)| {
        let [file, text] = form.example.file;
        let cells =
            |line: &'static str| line.split(" | ").map(|cell| (cell != "null").then_some(cell)).collect::<Vec<_>>();
        let lines: Vec<_> = form.example.table.lines().map(cells).collect();
        let api = file.rsplit('.').next();
        let options = if api == Some("csv") { serde_json::json!({"header": "true"}) } else { serde_json::json!({}) };
        let case = serde_json::json!({
            "name": name,
            "files": {format!("data/{file}"): text},
            "read": {"api": api, "paths": ["data"], "cores": 2, "options": options},
            "recipe": recipe_of((name, form)),
            "copyOnly": form.in_spark.is_empty(),
            "meant": {"columns": lines[0], "rows": lines[1..]},
        });
        format!("{case}\n")
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/row-step-examples.jsonl");
    expect_test::expect_file![path].assert_eq(&super::forms().map(case).collect::<String>());
}
