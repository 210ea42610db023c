use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "empty-rows",
    title: phrase!(empty_rows_title),
    marker: phrase!(empty_rows_marker),
    cause: Some(Cause::EmptyRow),
    explanation: phrase!(empty_rows_explanation),
    remedy: phrase!(empty_rows_remedy),
    ways: &[Way::Script, Way::Copy],
    check,
};

fn check(_: &Dataset, differences: &Differences) -> Option<Finding> {
    Finding::of_harm(&RULE, differences).map(|finding| Finding { severity: Severity::Warning, ..finding })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_row_of_delimiters() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n,\n")],
            &expect![[r#"
            warning empty-rows: Empty rows become rows of nulls; a.csv; 1 row invented
        "#]],
        );
    }

    #[test]
    fn an_empty_line_is_harmless() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
