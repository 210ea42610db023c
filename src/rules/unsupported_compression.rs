use super::queries::is_read;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "unsupported-compression",
    title: phrase!(unsupported_compression_title),
    marker: phrase!(unsupported_compression_marker),
    cause: Some(Cause::Compression),
    explanation: phrase!(unsupported_compression_explanation),
    remedy: phrase!(unsupported_compression_remedy),
    ways: &[Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let is_packed = |listed: &crate::spark::InputFile| {
        let node = data.tree.node_of(&listed.input.entry)?;
        let item = data.item_of(node).filter(|&item| is_read(data, &data.items[item]))?;
        let lacks_codec = listed.open_failure.as_ref().is_some_and(|fault| fault.problem.is_missing_codec());
        (lacks_codec || data.is_left_packed(item, listed)).then_some(node)
    };
    Finding::of_harm_or(&RULE, differences, Severity::Error, data.spark.prediction.files.iter().filter_map(is_packed))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check, gzip};

    #[test]
    fn gzip_without_its_ending() {
        check(
            WITH_HEADER,
            &[("d/a.csv", &gzip(b"id,name\n1,Ann\n2,Bo\n"))],
            &expect![[r#"
            error unsupported-compression: Spark does not unpack a file; a.csv; 2 rows lost, 3 rows invented
            warning column-name: Column names are blank, repeated or padded; a.csv
        "#]],
        );
    }

    #[test]
    fn gzip_with_it() {
        check(
            WITH_HEADER,
            &[("d/a.csv.gz", &gzip(b"id,name\n1,Ann\n2,Bo\n"))],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
