//! Checks a folder and counts its rows as meant: `cargo run --example check -- FOLDER`.

use dryread::{Read, Reading};

fn main() -> Result<(), dryread::Error> {
    let folder = std::env::args().nth(1).unwrap_or("assets/sample/exports".into());
    let report = Read::new([folder]).option("header", "true").check();

    println!("{:?}: {}", report.verdict(), report.call());
    for finding in report.findings() {
        println!("  {}: {} ({} rows)", finding.rule, finding.title, finding.rows);
    }

    let mut rows = 0;
    for batch in report.batches(Reading::Meant)? {
        rows += batch?.num_rows() as u64;
    }
    assert_eq!(rows, report.rows().in_files);
    println!("{rows} rows as meant, {} in Spark", report.rows().in_spark);
    Ok(())
}
