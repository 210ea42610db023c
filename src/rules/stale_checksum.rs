use super::queries::{error_where, node_of_error};
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::{Dataset, Item};
use crate::model::Problem;

pub static RULE: Rule = Rule {
    name: "stale-checksum",
    title: phrase!(stale_checksum_title),
    marker: phrase!(stale_checksum_marker),
    cause: None,
    explanation: phrase!(stale_checksum_explanation),
    remedy: phrase!(stale_checksum_remedy),
    ways: &[Way::Reveal],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let is_stale =
        |item: &&Item| data.spark.file_fault(&item.input.entry).is_some_and(|fault| fault.problem.is_stale_checksum());
    let on_load = error_where(data, Problem::is_stale_checksum).and_then(|error| node_of_error(data, error));
    Finding::of_harm_or(
        &RULE,
        differences,
        Severity::Error,
        data.items.iter().filter(is_stale).map(|item| item.node).chain(on_load),
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn an_edited_file() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n3,Cy\n"), ("d/.a.csv.crc", b"crc\x00\x00\x00\x02\x00\x92a\xea#")],
            &expect![[r#"
                error spark-fails: Spark fails on the read call (error FAILED_READ_FILE.NO_HINT); a.csv
                error stale-checksum: A file no longer fits its checksum; a.csv
            "#]],
        );
    }

    #[test]
    fn a_file_that_fits() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/.a.csv.crc", b"crc\x00\x00\x00\x02\x00\x92a\xea#")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
