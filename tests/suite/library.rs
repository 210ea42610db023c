//! The public API.

use arrow::array::AsArray;
use arrow::datatypes::{DataType, Int32Type};
use dryread::{Read, Reading, Severity, Spark, Verdict};

use crate::support::{Scratch, gbk};

fn read(scratch: &Scratch) -> Read {
    Read::new([scratch.data("").to_str().unwrap()]).option("header", "true").cores(2)
}

#[test]
fn a_report_has_its_findings_and_both_readings_as_typed_batches() {
    let scratch = Scratch::with(&[("a.csv", b"code,qty,at\n007,4,2024-01-31 10:00:00\n012,,2024-02-01 11:00:00\n")]);
    let report = read(&scratch).option("inferSchema", "true").check();
    assert_eq!((report.verdict(), report.rows().damaged), (Verdict::Wrong, 2));
    let finding = &report.findings()[0];
    assert_eq!((finding.rule, finding.severity, finding.files.len()), ("lossy-type", Severity::Error, 1));
    let [spark, meant] =
        [Reading::Spark, Reading::Meant].map(|reading| report.batches(reading).unwrap().next().unwrap().unwrap());
    assert_eq!(spark.column(0).as_primitive::<Int32Type>().value(0), 7);
    assert_eq!(meant.column(0).as_string::<i32>().value(0), "007");
    assert!(meant.column(1).is_null(1) && matches!(spark.column(2).data_type(), DataType::Timestamp(_, None)));
}

#[test]
fn a_large_table_comes_in_several_batches_and_a_failing_read_in_none() {
    let scratch =
        Scratch::with(&[("a.csv", format!("n,m\n{}", format!("1,{}\n", "x".repeat(500)).repeat(10_000)).as_bytes())]);
    let sizes: Vec<usize> =
        read(&scratch).check().batches(Reading::Meant).unwrap().map(|batch| batch.unwrap().num_rows()).collect();
    assert!(sizes.len() > 1 && sizes.iter().sum::<usize>() == 10_000, "{sizes:?}");

    let scratch = Scratch::with(&[("a.csv", &gbk("id,city\n1,北京市朝阳区\n"))]);
    let in_gbk = read(&scratch).option("encoding", "GBK");
    assert!(in_gbk.check().batches(Reading::Spark).err().unwrap().to_string().contains("Spark 4 refuses"));
    assert_eq!(in_gbk.spark(Spark::V3_5).check().verdict(), Verdict::Clean);
}

#[test]
fn batches_keep_structs_and_lists() {
    let scratch = Scratch::with(&[("a.json", br#"{"u": {"n": 7, "tags": ["a, b", "c"]}}"#)]);
    let report = Read::new([scratch.data("").to_str().unwrap()]).try_check().unwrap();
    let typed = report.batches(Reading::Spark).unwrap().next().unwrap().unwrap();
    let tags = typed.column(0).as_struct().column_by_name("tags").unwrap().as_list::<i32>().value(0);
    assert_eq!(tags.as_string::<i32>().iter().flatten().collect::<Vec<_>>(), ["a, b", "c"]);
}

#[test]
fn a_table_whose_log_says_which_files_count_gives_no_rows_as_meant() {
    let scratch = Scratch::with(&[("a.csv", b"id,name\n1,Ann\n"), ("_delta_log/0.json", b"{}")]);
    let refusal = read(&scratch).check().batches(Reading::Meant).err().unwrap().to_string();
    assert!(refusal.contains("is a table of Delta"), "{refusal}");
}
