use super::{Case, ClusterRule};
use crate::cluster::{Flag, Master, Preflight, Shipped};
use crate::rules::Severity;
use crate::source::paths;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-collision",
    title: "Two shipped files have one name",
    explanation: "Shipped files arrive in one folder under their base names. Spark fails on two of one name; only local \
        mode takes them if both have the same content. YARN refuses a repeated name even under an alias, but only \
        skips a repeated jar or Python file.",
    remedy: "Ship a copy under another name.",
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let is_yarn = preflight.submit.master() == Master::Yarn;
    let cases = |file: &Shipped| {
        let first = &preflight.shipped[file.clashes_with?];
        let is_skipped = is_yarn && matches!(file.flag, Flag::Jars | Flag::PyFiles);
        let is_merged = !is_yarn && file.flag == Flag::Archives && paths::name(&first.path) != paths::name(&file.path);
        let (severity, outcome) = if is_skipped {
            (Severity::Warning, "the second is skipped")
        } else if is_merged {
            (Severity::Warning, "both are unpacked into one folder")
        } else {
            (Severity::Error, "Spark fails")
        };
        Some((
            severity,
            Some(file.path.clone()),
            format!("{} and {} share a name, so {outcome}", first.path, file.path),
        ))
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
