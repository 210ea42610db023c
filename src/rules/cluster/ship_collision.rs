use super::{Case, ClusterRule};
use crate::cluster::{Flag, Master, Preflight, Shipped};
use crate::rules::Severity;
use crate::source::paths;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-collision",
    title: phrase!(ship_collision_title),
    explanation: phrase!(ship_collision_explanation),
    remedy: phrase!(ship_collision_remedy),
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let is_yarn = preflight.submit.master() == Master::Yarn;
    let cases = |file: &Shipped| {
        let (first, second) = (&preflight.shipped[file.clashes_with?].path, &file.path);
        let is_skipped = is_yarn && matches!(file.flag, Flag::Jars | Flag::PyFiles);
        let is_merged = !is_yarn && file.flag == Flag::Archives && paths::name(first) != paths::name(second);
        let (severity, text) = if is_skipped {
            (Severity::Warning, say!(ship_collision_skipped, first, second))
        } else if is_merged {
            (Severity::Warning, say!(ship_collision_merged, first, second))
        } else {
            (Severity::Error, say!(ship_collision_fails, first, second))
        };
        Some((severity, Some(second.clone()), text))
    };
    preflight.shipped.iter().filter_map(cases).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn one_name_twice() {
        check_submit(
            "spark-submit --files x/a.txt,y/a.txt job.py",
            &[],
            &[("x/a.txt", 1), ("y/a.txt", 2), ("job.py", 1)],
            &expect![[r#"
                error ship-collision: x/a.txt and y/a.txt share a name, so Spark fails.
            "#]],
        );
    }

    #[test]
    fn two_names() {
        check_submit(
            "spark-submit --files a.txt,b.txt job.py",
            &[],
            &[("a.txt", 1), ("b.txt", 2), ("job.py", 1)],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
