use super::queries::{read_files, sole};
use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "header-option",
    title: "A header and a row are mistaken for each other",
    marker: "header",
    cause: Some(Cause::HeaderOption),
    explanation: "With header=true Spark drops the first line of every file, whatever it holds, and no other. \
        Without it every header is a row.",
    remedy: "Give every file one header.",
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let finding = Finding::of_harm(&RULE, differences)?;
    let has_lost_rows = finding.examples.iter().any(|(_, example)| example.spark.is_none());
    let wanted = sole(read_files(data).map(|file| file.layout.header.is_some()))
        .filter(|&all| all != data.spark.prediction.drops_headers);
    let title = if has_lost_rows { "A row of data is dropped as a header" } else { "A header is read as data" };
    Some(finding.titled(title.into()).mended_by(wanted.is_some(), "header", &wanted.unwrap_or_default().to_string()))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_header_read_as_data() {
        check(
            "spark.read.csv('d')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            error header-option: A header is read as data; a.csv; 1 row invented
        "#]],
        );
    }

    #[test]
    fn a_file_without_one() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"3,Cy\n4,Di\n")],
            &expect![[r#"
            error header-option: A row of data is dropped as a header; b.csv; 1 row lost
        "#]],
        );
    }

    #[test]
    fn no_header_and_none_asked_for() {
        check(
            "spark.read.csv('d')",
            &[("d/a.csv", b"3,Cy\n4,Di\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
