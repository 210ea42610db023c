use super::{Finding, Rule};
use crate::compare::Cause;

pub static RULE: Rule = Rule {
    name: "unexplained-difference",
    title: "The readings differ, and no other rule says why",
    marker: "differs",
    cause: Some(Cause::Unexplained),
    explanation: "Spark's rows are not those that the files seem to hold. A guess about how a file is written may be \
        wrong.",
    remedy: "Compare the evidence with the file, and overrule the guess with `--override` if it is at fault.",
    check: |_, differences| Finding::of_harm(&RULE, differences),
};

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_word_that_spark_takes_for_null() {
        check(
            "spark.read.csv('d', header=True, nullValue='x', emptyValue='-', lineSep=';')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                error header-mismatch: Files do not have the same columns; a.csv; 2 rows lost
                warning column-name: Column names are blank, repeated or padded; a.csv
            "#]],
        );
    }

    #[test]
    fn equal_readings() {
        check(WITH_HEADER, &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")], &expect![[r#"
            no findings
        "#]]);
    }
}
