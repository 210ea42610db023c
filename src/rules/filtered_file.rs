use super::{Finding, Rule, Severity};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "filtered-file",
    title: "The call leaves out files with data",
    marker: "filtered",
    cause: Some(Cause::Filtered),
    explanation: "These files hold rows of the same kind, and the call's own path or filter passes over them.",
    remedy: "Nothing, if that is what you want.",
    check,
};

fn check(_: &Dataset, differences: &Differences) -> Option<Finding> {
    Finding::of_harm(&RULE, differences).map(|finding| Finding { severity: Severity::Note, ..finding })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check;

    #[test]
    fn a_filter_leaves_rows_out() {
        check(
            "spark.read.csv('d', header=True, pathGlobFilter='a*')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                note filtered-file: The call leaves out files with data; b.csv; 1 row lost
            "#]],
        );
    }

    #[test]
    fn a_filter_that_takes_all() {
        check(
            "spark.read.csv('d', header=True, pathGlobFilter='*.csv')",
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n"), ("d/b.csv", b"id,name\n3,Cy\n")],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
