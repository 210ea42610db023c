use super::queries::error_where;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::Problem;

pub static RULE: Rule = Rule {
    name: "partition-layout",
    title: phrase!(partition_layout_title),
    marker: phrase!(partition_layout_marker),
    cause: Some(Cause::FolderLayout),
    explanation: phrase!(partition_layout_explanation),
    remedy: phrase!(partition_layout_remedy),
    ways: &[Way::Reveal, Way::Copy],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let Some(error) = error_where(data, |cause| matches!(cause, Problem::Layout(_))) else {
        return Finding::of_harm(&RULE, differences);
    };
    Some(Finding::about(&RULE, Severity::Error, []).saying(&error.problem))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check};

    #[test]
    fn a_file_beside_the_folders() {
        check(
            WITH_HEADER,
            &[("d/m=1/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                error partition-layout: The key=value folders do not work as meant; b.csv; 1 row lost
            "#]],
        );
    }

    #[test]
    fn an_even_tree() {
        check(
            WITH_HEADER,
            &[("d/m=1/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/m=2/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
