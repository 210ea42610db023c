//! Small or ordinary files on which time or memory could run away.

use std::io::{Cursor, Write};
use std::sync::Arc;

use arrow::array::{ArrayRef, DictionaryArray, Int32Array, RecordBatch, StringArray};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use crate::limits::{assert_says, check};
use crate::support::Scratch;

#[test]
fn a_json_array_beyond_the_limit_of_a_record_gets_a_verdict() {
    let note = "x".repeat(1 << 20);
    let records: Vec<String> = (0..65).map(|id| format!(r#"{{"id":{id},"note":"{note}"}}"#)).collect();
    let scratch = Scratch::with(&[("a.json", format!("[{}]", records.join(",")).as_bytes())]);
    let report = check(&scratch, &["-o", "multiLine=true"]);
    assert_eq!([&report["rows"]["inFiles"], &report["rows"]["inSpark"]], [65, 65]);
    assert!(!report.to_string().contains("not-checked"), "{report}");
}

#[test]
fn a_record_of_too_many_values_is_refused_and_not_called_corrupt() {
    let scratch = Scratch::with(&[("a.json", format!("{{\"v\":[{}1]}}\n", "1,".repeat(8_000_000)).as_bytes())]);
    let report = check(&scratch, &[]);
    assert_says(&report, "8,000,000 keys and values");
    assert!(!report.to_string().contains("_corrupt_record"), "{report}");
}

#[test]
fn a_packed_tar_of_many_files_gives_the_rows_of_each() {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for id in 0..300 {
        let text = format!("id,n\n{id},7\n");
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, format!("{id:03}.csv"), text.as_bytes()).unwrap();
    }
    let scratch = Scratch::with(&[("a.tar.gz", &tar.into_inner().unwrap().finish().unwrap())]);
    let rows: String = (0..300).map(|id| format!("{id},7\n")).collect();
    assert_eq!(scratch.text(&["table", "data", "--format", "csv"]), format!("id,n\n{rows}"));
}

#[test]
fn rows_of_xls_that_lie_far_apart_keep_their_lines() {
    let record = |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let start = |part: u8| record(0x0809, &[0, 6, part, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let label = |row: u16, column: u8, text: &str| {
        record(0x0204, &[&row.to_le_bytes(), &[column, 0, 0, 0, text.len() as u8, 0, 0][..], text.as_bytes()].concat())
    };
    let cells =
        [(0, 0, "name"), (0, 255, "city"), (1, 0, "Ann"), (1, 255, "Pune"), (65_535, 0, "Bo"), (65_535, 255, "Lima")];
    let cells = cells.map(|(row, column, text)| label(row, column, text)).concat();
    let head = |at: u8| [start(5), record(0x0085, &[at, 0, 0, 0, 0, 0, 1, 0, b'S']), record(0x000A, &[])].concat();
    let records = [head(head(0).len() as u8), start(0x10), cells, record(0x000A, &[])].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&records).unwrap();
    let scratch = Scratch::with(&[("a.xls", &file.into_inner().into_inner())]);
    assert_eq!(check(&scratch, &[])["rows"]["inFiles"], 2);
    let table = scratch.text(&["table", "data"]);
    assert!(table.lines().any(|line| line.contains("65536") && line.contains("Lima")), "{table}");
}

#[test]
fn the_repeats_of_ods_are_counted_before_they_are_made() {
    let cells = r#"<table:table-cell table:number-columns-repeated="64" office:value-type="float" office:value="1"/>"#;
    let rows = format!(r#"<table:table-row table:number-rows-repeated="1000000">{cells}</table:table-row>"#);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    write!(zip, r#"<table:table table:name="S">{rows}</table:table>"#).unwrap();
    let scratch = Scratch::with(&[("a.ods", &zip.finish().unwrap().into_inner())]);
    assert_says(&check(&scratch, &[]), "20,000,000 cells");
}

#[test]
fn a_dictionary_of_parquet_that_unpacks_without_end_is_stopped() {
    let long = Arc::new(StringArray::from(vec!["x".repeat(1 << 20)]));
    let column: ArrayRef = Arc::new(DictionaryArray::new(Int32Array::from(vec![0; 1_500]), long));
    let batch = RecordBatch::try_from_iter([("text", column)]).unwrap();
    let properties = WriterProperties::builder().set_dictionary_page_size_limit(1 << 24);
    let properties = properties.set_statistics_enabled(EnabledStatistics::None).build();
    let options = ArrowWriterOptions::new().with_properties(properties).with_skip_arrow_metadata(true);
    let mut writer = ArrowWriter::try_new_with_options(Vec::new(), batch.schema(), options).unwrap();
    writer.write(&batch).unwrap();
    let scratch = Scratch::with(&[("a.parquet", &writer.into_inner().unwrap())]);
    assert_says(&check(&scratch, &[]), "unpacks to more than");
}
