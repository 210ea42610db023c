use super::{Case, ClusterRule};
use crate::cluster::Preflight;
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-alias",
    title: "An alias works only on YARN",
    explanation: "Only YARN renames a file to what follows its #. Local mode fails at the start, and the other \
        masters take the same step. An archive's alias names its folder everywhere.",
    remedy: "Ship a copy under the wanted name, or open the file by its own.",
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let aliased = preflight.shipped.iter().filter(|file| file.has_unusable_alias(&preflight.submit));
    aliased
        .map(|file| {
            (Severity::Error, Some(file.path.clone()), format!("{} cannot be renamed to {}", file.path, file.name()))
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
