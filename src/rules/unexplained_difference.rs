use super::{Finding, Rule, Way};
use crate::compare::Cause;

pub static RULE: Rule = Rule {
    name: "unexplained-difference",
    title: phrase!(unexplained_difference_title),
    marker: phrase!(unexplained_difference_marker),
    cause: Some(Cause::Unexplained),
    explanation: phrase!(unexplained_difference_explanation),
    remedy: phrase!(unexplained_difference_remedy),
    ways: &[Way::Guess],
    check: |_, differences| Finding::of_harm(&RULE, differences),
};

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_letter_as_the_escape() {
        check(
            "spark.read.csv('d', header=True, escape='x')",
            &[("d/a.csv", b"id,name\n1,\"Axxn\"\n2,Bo\n")],
            &expect![[r#"
                error unexplained-difference: The readings differ, and no other rule says why; a.csv; 1 row damaged
            "#]],
        );
    }

    #[test]
    fn equal_readings() {
        check(
            WITH_HEADER,
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
