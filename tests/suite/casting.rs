//! A stored column that is cast equals the same column made from its text.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use arrow::array::{ArrayRef, Int32Array, Int64Array, RecordBatch, StringArray, TimestampNanosecondArray};
use arrow::compute::concat_batches;
use dryread::internal::{Job, Reading, Report, Table, Typing};
use serde_json::Value;

use crate::cases::{load, unpack};
use crate::support::{Scratch, parquet, request};

/// `None` if a value does not fit its type.
fn through_text(report: &Report, rows: Range<u64>) -> Option<RecordBatch> {
    let typing = Typing::of(report.columns(Reading::Meant), Reading::Meant);
    let mut batches = Vec::new();
    let read = Table::of(report, Reading::Meant).stream(rows, &Job::default(), |batch| {
        batches.push(typing.batch(batch).ok());
        ControlFlow::Continue(())
    });
    let batches: Vec<RecordBatch> = read.ok().and(batches.into_iter().collect())?;
    concat_batches(&typing.schema, &batches).ok()
}

/// Also answers whether any column was cast.
fn by_columns(report: &Report, rows: Range<u64>) -> (RecordBatch, bool) {
    let typing = Typing::of(report.columns(Reading::Meant), Reading::Meant);
    let mut batches = Vec::new();
    let mut has_cast = false;
    let read = Table::of(report, Reading::Meant).typed(rows, &typing, &Job::default(), |typed| {
        has_cast |= typed.is_cast.contains(&true);
        batches.push(typed.arrays);
        ControlFlow::Continue(())
    });
    read.unwrap();
    (concat_batches(&typing.schema, &batches).unwrap(), has_cast)
}

#[test]
fn in_every_recorded_case() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance/cases")).unwrap();
    let cases = files.flat_map(|file| load(file.unwrap().path().file_stem().unwrap().to_str().unwrap()));
    let mut cast = 0;
    let is_stored = |read: &Value| matches!(read["api"].as_str(), Some("parquet" | "orc" | "avro"));
    for case in cases.filter(|case| is_stored(&case["read"]) && case["read"]["planOnly"] != true) {
        let scratch = unpack(&case);
        let report = scratch.report(&request());
        let rows = 0..report.known_rows(Reading::Meant);
        let Some(expected) = through_text(&report, rows.clone()) else { continue };
        let (actual, has_cast) = by_columns(&report, rows);
        assert_eq!(actual, expected, "{}", case["name"]);
        cast += usize::from(has_cast);
    }
    assert!(cast > 50, "{cast}");
}

#[test]
fn in_any_range_of_files_that_differ() {
    let numbers = || 0..3_000;
    let texts: ArrayRef = Arc::new(StringArray::from_iter(numbers().map(|n| (n % 7 > 0).then(|| format!(" {n}")))));
    let moments: ArrayRef = Arc::new(TimestampNanosecondArray::from_iter_values(numbers().map(|n| n * 1_000)));
    let narrow: ArrayRef = Arc::new(Int32Array::from_iter_values(0..3_000));
    let wide: ArrayRef = Arc::new(Int64Array::from_iter_values(numbers().map(|n| n << 33)));
    let scratch = Scratch::with(&[
        ("shop=1/a.parquet", &parquet(vec![("id", narrow), ("note", texts.clone()), ("at", moments)])),
        ("shop=2/a.parquet", &parquet(vec![("note", texts), ("id", wide)])),
    ]);
    let report = scratch.report(&request());
    for rows in [0..6_000, 1..1_025, 2_047..3_001, 3_000..3_000, 5_999..6_000] {
        assert_eq!(by_columns(&report, rows.clone()), (through_text(&report, rows.clone()).unwrap(), !rows.is_empty()));
    }
}
