use super::queries::node_of_error;
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::{CallProblem, Problem};

pub static RULE: Rule = Rule {
    name: "spark-fails",
    title: phrase!(spark_fails_title),
    marker: phrase!(spark_fails_marker),
    cause: None,
    explanation: phrase!(spark_fails_explanation),
    remedy: phrase!(spark_fails_remedy),
    ways: &[Way::Copy],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let error = data.spark.error()?;

    let finding = Finding::about(&RULE, Severity::Error, node_of_error(data, error));
    let lacks_tag = matches!(*error.problem, Problem::Call(CallProblem::NoRowTag | CallProblem::BadRowTag));
    let tag = data.row_tag().filter(|_| lacks_tag);
    Some(finding.titled(error.title()).saying(&error.problem).mended_by(
        tag.is_some(),
        "rowTag",
        tag.unwrap_or_default(),
    ))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_row_that_does_not_fit() {
        check(
            "spark.read.csv('d', header=True, schema='id INT, name INT', mode='FAILFAST')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                error spark-fails: Spark accepts the call and fails when it reads the rows (error FAILED_READ_FILE.NO_HINT); a.csv
                error lossy-type: Rows do not fit their types; a.csv; 1 row lost
            "#]],
        );
    }

    #[test]
    fn rows_that_fit() {
        check(
            "spark.read.csv('d', header=True, schema='id INT, name STRING', mode='FAILFAST')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
