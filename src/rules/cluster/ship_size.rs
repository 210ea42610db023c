use super::{Case, ClusterRule};
use crate::cluster::{Preflight, Shipped};
use crate::model::words;
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-size",
    title: phrase!(ship_size_title),
    explanation: phrase!(ship_size_explanation),
    remedy: phrase!(ship_size_remedy),
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let executors = preflight.submit.executor_count();
    let case = |file: &Shipped| {
        let bytes = file.bytes().filter(|&bytes| bytes >= 10_000_000)?;
        let [size, total] = [bytes, bytes.saturating_mul(executors.into())].map(words::bytes);
        let severity = if bytes >= 100_000_000 { Severity::Warning } else { Severity::Note };
        Some((severity, Some(file.path.clone()), say!(ship_size_total, path = file.path, size, total, executors)))
    };
    preflight.shipped.iter().filter_map(case).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn a_large_jar() {
        check_submit(
            "spark-submit --master yarn --jars a.jar job.py",
            &[],
            &[("a.jar", 100_000_000), ("job.py", 1)],
            &expect![[r#"
                warning ship-size: a.jar has 95.4 MiB, which makes 191 MiB for 2 executors.
            "#]],
        );
    }

    #[test]
    fn a_small_one() {
        check_submit(
            "spark-submit --master yarn --jars a.jar job.py",
            &[],
            &[("a.jar", 1_000), ("job.py", 1)],
            &expect![[r#"
                no findings
            "#]],
        );
    }
}
