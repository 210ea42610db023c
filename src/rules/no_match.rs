use super::queries::error_where;
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::{CallProblem, Problem};

pub static RULE: Rule = Rule {
    name: "no-match",
    title: phrase!(no_match_title),
    marker: phrase!(no_match_marker),
    cause: None,
    explanation: phrase!(no_match_explanation),
    remedy: phrase!(no_match_remedy),
    ways: &[Way::Call],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let error = error_where(data, |cause| {
        use crate::model::MissingPath::{DoesNotExist, MatchesNothing};
        matches!(
            cause,
            Problem::Call(
                CallProblem::NoFiles { .. } | CallProblem::PathNotFound { why: DoesNotExist | MatchesNothing, .. }
            )
        )
    })?;
    // Files that are there and hidden or skipped have rules of their own.
    data.meant.files.is_empty().then(|| Finding::about(&RULE, Severity::Error, []).saying(&error.problem))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn another_letter_case() {
        check(
            "spark.read.csv('d/*.CSV')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                error spark-fails: Spark fails on the read call (error PATH_NOT_FOUND)
                error no-match: The path leads to no file
            "#]],
        );
    }

    #[test]
    fn a_pattern_that_matches() {
        check(
            "spark.read.csv('d/*.csv', header=True)",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
