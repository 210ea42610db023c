use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "empty-rows",
    title: "Empty rows become rows of nulls",
    marker: "empty rows",
    cause: Some(Cause::EmptyRow),
    explanation: "Spark skips an empty line, but a line of nothing but delimiters, as spreadsheets write, is a row \
        to it.",
    remedy: "Drop them in Spark with `.na.drop(\"all\")`.",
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
