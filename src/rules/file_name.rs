use super::queries::{error_where, node_of_error};
use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;
use crate::model::{CallProblem, MissingPath, Problem, ReadRefusal};

pub static RULE: Rule = Rule {
    name: "file-name",
    title: phrase!(file_name_title),
    marker: phrase!(file_name_marker),
    cause: None,
    explanation: phrase!(file_name_explanation),
    remedy: phrase!(file_name_remedy),
    ways: &[Way::Reveal],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let error = error_where(data, is_about_name)?;
    Some(Finding::about(&RULE, Severity::Error, node_of_error(data, error)).saying(&error.problem))
}

fn is_about_name(cause: &Problem) -> bool {
    matches!(
        cause,
        Problem::Refusal(ReadRefusal::ColonInName | ReadRefusal::ColonOnHdfs)
            | Problem::Call(
                CallProblem::PathNotFound { why: MissingPath::TakenForPattern, .. }
                    | CallProblem::NotFoundAsPattern { .. }
                    | CallProblem::ColonTakenForScheme { .. }
                    | CallProblem::ColonInGlobbedName { .. }
                    | CallProblem::BadGlob { .. }
            )
    )
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check, gzip};

    #[test]
    fn a_colon() {
        check(
            WITH_HEADER,
            &[("d/10:30.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
                error spark-fails: Spark fails on the read call (error FAILED_READ_FILE.NO_HINT); 10:30.csv
                error file-name: A file's name stops the read; 10:30.csv
            "#]],
        );
    }

    #[test]
    fn a_cut_file_is_not_blamed_on_its_name() {
        check(
            WITH_HEADER,
            &[("d/colonies.csv.gz", &gzip(b"id,name\n1,Ann\n")[..20])],
            &expect![[r#"
                error spark-fails: Spark fails on the read call (error FAILED_READ_FILE.NO_HINT); colonies.csv.gz
                error unreadable-file: A file cannot be read to its end; colonies.csv.gz
            "#]],
        );
    }

    #[test]
    fn a_space_is_harmless() {
        check(
            WITH_HEADER,
            &[("d/my data.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
