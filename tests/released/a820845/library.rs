//! A program written against the library of commit a820845. It must go on compiling and passing.

use dryread::{Batches, Error, Finding, Read, Reading, Report, RowBalance, Severity, Spark, Verdict};

fn main() -> Result<(), Error> {
    let folder = std::env::args().nth(1).expect("the sample folder");
    let read = Read::new([folder.as_str()]).format("csv")?.option("header", "true").spark(Spark::V3_5).cores(4);
    let report: Report =
        read.conf("spark.sql.files.maxPartitionBytes", "1m").overrule("*_04.csv:encoding=gbk")?.check();
    assert_eq!(report.verdict(), Verdict::Wrong);
    assert!(report.call().contains("header"));

    let findings: Vec<Finding> = report.findings();
    let order = findings.iter().find(|finding| finding.rule == "header-order").expect("a reordered file");
    assert!(order.severity > Severity::Warning && order.rows > 0 && !order.files.is_empty());
    assert!(!order.title.is_empty() && !order.message.is_empty() && !order.fix.is_empty());

    let rows: RowBalance = report.rows();
    assert!(rows.in_files - rows.lost + rows.invented == rows.in_spark && rows.damaged > 0);
    for (reading, expected) in [(Reading::Meant, rows.in_files), (Reading::Spark, rows.in_spark)] {
        let batches: Batches = report.batches(reading)?;
        assert!(batches.schema().field_with_name("order_id").is_ok());
        assert_eq!(batches.map(|batch| batch.unwrap().num_rows() as u64).sum::<u64>(), expected);
    }
    let pasted = Read::from_code(&format!("spark.read.csv({folder:?})"))?.schema("a STRING").spark(Spark::V4);
    assert_ne!(pasted.check().verdict(), Verdict::Clean);
    println!("the library of a820845 holds");
    Ok(())
}
