use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "multiline-record",
    title: phrase!(multiline_record_title),
    marker: phrase!(multiline_record_marker),
    cause: Some(Cause::LineBreak),
    explanation: phrase!(multiline_record_explanation),
    remedy: phrase!(multiline_record_remedy),
    ways: &[Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    Some(Finding::of_harm(&RULE, differences)?.mended_by(!data.is_on("multiLine"), "multiLine", "true"))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_line_break_in_a_cell() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,note\n1,\"a\nb\"\n")],
            &expect![[r#"
            error multiline-record: A line break inside a cell splits the row; a.csv; 1 row invented, 1 row damaged
        "#]],
        );
    }

    #[test]
    fn with_the_option() {
        check(
            "spark.read.csv('d', header=True, multiLine=True)",
            &[("d/a.csv", b"id,note\n1,\"a\nb\"\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
