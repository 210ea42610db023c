use super::{Finding, Rule, Way};
use crate::compare::Cause;

pub static RULE: Rule = Rule {
    name: "ragged-rows",
    title: "Rows have too few or too many cells",
    marker: "ragged rows",
    cause: Some(Cause::Ragged),
    explanation: "Spark fills a short row with nulls and cuts a long one off; under DROPMALFORMED it drops both. A \
        long row usually has a delimiter in a cell that is not quoted.",
    remedy: "Correct the lines in the export. The clean copy keeps the cells beyond the header as extra_1, extra_2 and so on.",
    ways: &[Way::Letter, Way::Copy],
    check: |_, differences| Finding::of_harm(&RULE, differences),
};

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_cell_too_many() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n3,Cy,Jr\n")],
            &expect![[r#"
            error ragged-rows: Rows have too few or too many cells; a.csv; 1 row damaged
        "#]],
        );
    }

    #[test]
    fn a_cell_too_few() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2\n3,Cy\n")],
            &expect![[r#"
            warning ragged-rows: Rows have too few or too many cells; a.csv; 1 row short of cells
        "#]],
        );
    }

    #[test]
    fn even_rows() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
