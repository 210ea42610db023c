//! A value that a workbook or a Parquet file stores comes through as it is.

use std::io::{Cursor, Read};
use std::sync::Arc;

use arrow::array::{Date32Array, Float64Array, Int64Array};
use rust_xlsxwriter::{Format, Workbook, Worksheet};

use crate::support::{Scratch, parquet, workbook, zip};

/// With one column `v` of these numbers in this format, beside one that numbers the rows.
fn book_of(numbers: &[f64], format: &str, more: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["id", "v"]).unwrap();
    for (row, number) in (1..).zip(numbers) {
        sheet
            .write(row, 0, row)
            .unwrap()
            .write_with_format(row, 1, *number, &Format::new().set_num_format(format))
            .unwrap();
    }
    more(sheet);
    book.save_to_buffer().unwrap()
}

fn types(scratch: &Scratch) -> Vec<String> {
    let table = scratch.json(&["table", "data"]);
    table["columns"].as_array().unwrap().iter().map(|column| column["type"].as_str().unwrap().into()).collect()
}

#[test]
fn a_decimal_comma_changes_typed_text_and_no_stored_number() {
    let book = workbook(&[("S", &[&["stored", "typed"], &["1.234", "1,234"], &["2.125", "2.500,5"]])]);
    let csv = Scratch::with(&[("a.xlsx", &book)]).csv(&["--override=*:decimal=comma"]);
    assert_eq!(csv, "stored,typed\n1.234,1.234\n2.125,2500.5\n");
}

fn recorded(file: &str, name: &str) -> Scratch {
    crate::cases::unpack(crate::cases::load(file).iter().find(|case| case["name"] == name).unwrap())
}

#[test]
fn variants_and_vectors_are_checked_and_copied() {
    for name in ["variant-shredded-in-two-ways", "variant-nested", "variant-unmarked", "vectors"] {
        let scratch = recorded("corners", name);
        assert!(!scratch.json(&["check", "data"])["findings"].to_string().contains("not-checked"), "{name}");
        assert!(scratch.run(&["fix", "data", "--copy", "copy"]).status.success(), "{name}");
    }
    for name in ["variant-shredded", "vectors"] {
        assert_eq!(recorded("corners", name).json(&["check", "data"])["verdict"], "clean", "{name}");
    }
}

#[test]
fn old_dates_and_long_times() {
    for (numbers, format, rows) in [
        ([-1_500.0, 45_000.0], "yyyy-mm-dd", "1,1895-11-21\n2,2023-03-15\n"),
        ([1.25, 0.5], "hh:mm", "1,30:00:00\n2,12:00:00\n"),
    ] {
        assert_eq!(Scratch::with(&[("a.xlsx", &book_of(&numbers, format, |_| {}))]).csv(&[]), format!("id,v\n{rows}"));
    }
}

#[test]
fn the_noise_of_a_formula_leaves_a_type_that_spark_can_add_up() {
    let book = book_of(&[0.1 + 0.2 - 0.3, 120_000.5], "0.00", |_| {});
    assert_eq!(types(&Scratch::with(&[("a.xlsx", &book)])), ["int", "double"]);
}

#[test]
fn an_id_of_19_digits_keeps_them_all() {
    let mut book = zip::ZipArchive::new(Cursor::new(book_of(&[777.0, 8.0], "0", |_| {}))).unwrap();
    let count = book.len();
    let edited = |index| {
        let mut part = book.by_index(index).unwrap();
        let mut text = String::new();
        part.read_to_string(&mut text).unwrap();
        (part.name().unwrap().into_owned(), text.replace("<v>777</v>", "<v>1234567890123456789</v>"))
    };
    let parts: Vec<(String, String)> = (0..count).map(edited).collect();
    let bytes = zip(&parts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    assert_eq!(Scratch::with(&[("a.xlsx", &bytes)]).csv(&[]), "id,v\n1,1234567890123456789\n2,8\n");
}

#[test]
fn hidden_rows_and_columns_are_taken_and_named() {
    let book = book_of(&[4.0, 5.0], "0", |sheet| _ = sheet.set_row_hidden(2).unwrap().set_column_hidden(1).unwrap());
    let scratch = Scratch::with(&[("a.xlsx", &book)]);
    assert_eq!(scratch.csv(&[]), "id,v\n1,4\n2,5\n");
    let account = scratch.text(&["fix", "data", "--copy=clean"]);
    assert!(account.contains("takes 1 hidden row") && account.contains("takes 1 hidden column"), "{account}");
}

#[test]
fn a_workbook_with_no_cells_is_empty() {
    assert!(Scratch::with(&[("a.xlsx", &workbook(&[("S", &[])]))]).refusal(2, &["table", "data"]).contains("is empty"));
}

#[test]
fn stored_types_that_differ_get_one_that_holds_their_values() {
    let first = parquet(vec![
        ("small", Arc::new(Int64Array::from(vec![12]))),
        ("id", Arc::new(Int64Array::from(vec![9_007_199_254_740_993]))),
        ("day", Arc::new(Date32Array::from(vec![19_723]))),
    ]);
    let second = parquet(vec![
        ("small", Arc::new(Float64Array::from(vec![2.5]))),
        ("id", Arc::new(Float64Array::from(vec![12_345_678.0]))),
        ("day", Arc::new(Float64Array::from(vec![None]))),
    ]);
    let scratch = Scratch::with(&[("a.parquet", &first), ("b.parquet", &second)]);
    assert_eq!(types(&scratch), ["double", "bigint", "date"]);
    assert_eq!(scratch.csv(&[]), "small,id,day\n12,9007199254740993,2024-01-01\n2.5,12345678,\n");
    assert!(scratch.run(&["fix", "data", "--copy=clean"]).status.success());
}

#[test]
fn a_fraction_of_16_digits_keeps_them_and_noise_goes() {
    let rows: [&[&str]; 3] = [&["id", "rate"], &["1", "0.1234567890123456"], &["2", "0.30000000000000004"]];
    let scratch = Scratch::with(&[("a.xlsx", &crate::support::workbook(&[("Sheet1", &rows)]))]);
    assert_eq!(scratch.csv(&[]), "id,rate\n1,0.1234567890123456\n2,0.3\n");
}

#[test]
fn dates_that_spark_makes_numbers_in_a_union_are_not_clean() {
    let report = recorded("avro", "avro-unions-of-logical-int-and-long").text(&["check", "data"]);
    assert!(report.contains("The dates in a union become numbers"), "{report}");
}
