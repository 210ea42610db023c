use super::queries::node_of_error;
use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "spark-fails",
    title: "Spark raises an error",
    marker: "Spark fails",
    cause: None,
    explanation: "Spark stops with an exception and returns no table.",
    remedy: "Mend the cause, or write a clean copy with `dryread fix --copy`.",
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let error = data.spark.error()?;

    let finding = Finding::about(&RULE, Severity::Error, node_of_error(data, error));
    Some(finding.titled(error.title()).saying(&error.problem))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_row_that_does_not_fit() {
        check("schema='id INT, name INT', mode='FAILFAST'", &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")], &expect![[""]]);
    }

    #[test]
    fn rows_that_fit() {
        check(
            "schema='id INT, name STRING', mode='FAILFAST'",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[""]],
        );
    }
}
