//! A program written against the library of commit e88939c. It must go on compiling and passing.

use dryread::{Error, Read, Reading, Spark, Suggestion, Verdict};

fn main() -> Result<(), Error> {
    let exports = std::env::args().nth(1).expect("the sample folder");
    let ledger = format!("{exports}/../ledger");

    let report = Read::new([ledger.as_str()]).suggested().try_check()?;
    let suggestions: Vec<Suggestion> = report.suggestions();
    for kind in ["totals", "merge"] {
        let one = suggestions.iter().find(|suggestion| suggestion.kind == kind).expect("a suggestion");
        assert!(one.taken && !one.title.is_empty() && !one.evidence.is_empty() && !one.effect.is_empty());
    }
    assert_eq!(report.batches(Reading::Meant)?.map(|batch| batch.unwrap().num_rows()).sum::<usize>(), 454);

    for version in [Spark::V3_5, Spark::V4_0, Spark::V4_1, Spark::V4_2, Spark::V4] {
        assert_eq!(
            Read::new([exports.as_str()]).spark(version).anonymous().max_bytes(1 << 30).check().verdict(),
            Verdict::Wrong
        );
    }
    let drop = Read::new([format!("{exports}/sales_03.csv")]).against([format!("{exports}/sales_0[12].csv")]).check();
    assert!(drop.findings().iter().any(|finding| finding.rule == "contract-columns"));

    let recipe = std::env::temp_dir().join(format!("released-{}.toml", std::process::id()));
    std::fs::write(&recipe, "version = 1\n[rows]\ndrop = [\"totals\"]\n").expect("a scratch file");
    let read = Read::from_recipe(&recipe);
    std::fs::remove_file(&recipe).expect("a scratch file");
    assert_eq!(
        read?.paths([ledger]).check().batches(Reading::Meant)?.map(|batch| batch.unwrap().num_rows()).sum::<usize>(),
        454
    );
    println!("the library of e88939c holds");
    Ok(())
}
