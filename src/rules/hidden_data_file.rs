use super::queries::unread_nodes;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "hidden-data-file",
    title: phrase!(hidden_data_file_title),
    marker: phrase!(hidden_data_file_marker),
    cause: Some(Cause::HiddenFile),
    explanation: phrase!(hidden_data_file_explanation),
    remedy: phrase!(hidden_data_file_remedy),
    ways: &[Way::Reveal, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    Finding::of_harm_or(&RULE, differences, Severity::Error, unread_nodes(data, Cause::HiddenFile))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn an_underscore() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/_b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            error hidden-data-file: A data file is hidden by its name; _b.csv; 1 row lost
        "#]],
        );
    }

    #[test]
    fn an_underscore_further_on() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b_.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
