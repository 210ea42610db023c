use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "multiline-record",
    title: "A line break inside a cell splits the row",
    marker: "line breaks",
    cause: Some(Cause::LineBreak),
    explanation: "Spark cuts a file into lines before it looks at quotes, unless multiLine is on. With multiLine, \
        only the first kind of line end in a file counts.",
    remedy: "Use one kind of line end in each file.",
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
