use super::{Case, ClusterRule};
use crate::cluster::Preflight;
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-alias",
    title: phrase!(ship_alias_title),
    explanation: phrase!(ship_alias_explanation),
    remedy: phrase!(ship_alias_remedy),
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let aliased = preflight.shipped.iter().filter(|file| file.has_unusable_alias(&preflight.submit));
    aliased
        .map(|file| {
            (
                Severity::Error,
                Some(file.path.clone()),
                say!(ship_alias_not_renamed, path = file.path, name = file.name()),
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn in_local_mode() {
        check_submit(
            "spark-submit --files a.txt#b.txt job.py",
            &[],
            &[("a.txt", 1), ("job.py", 1)],
            &expect![[r#"
            error ship-alias: a.txt cannot be renamed to b.txt.
        "#]],
        );
    }

    #[test]
    fn on_yarn() {
        check_submit(
            "spark-submit --master yarn --files a.txt#b.txt job.py",
            &[],
            &[("a.txt", 1), ("job.py", 1)],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
