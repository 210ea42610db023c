use super::{Finding, Rule, Way};
use crate::compare::Cause;

pub static RULE: Rule = Rule {
    name: "ragged-rows",
    title: phrase!(ragged_rows_title),
    marker: phrase!(ragged_rows_marker),
    cause: Some(Cause::Ragged),
    explanation: phrase!(ragged_rows_explanation),
    remedy: phrase!(ragged_rows_remedy),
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
