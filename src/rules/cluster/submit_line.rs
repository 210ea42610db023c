use super::{Case, ClusterRule};
use crate::cluster::Preflight;
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "submit-line",
    title: phrase!(submit_line_title),
    explanation: phrase!(submit_line_explanation),
    remedy: phrase!(submit_line_remedy),
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let slips =
        preflight.submit.refusal().map(|why| (true, why)).into_iter().chain(preflight.submit.slips.iter().cloned());
    slips.map(|(is_refused, text)| (if is_refused { Severity::Error } else { Severity::Warning }, None, text)).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn an_option_after_the_job() {
        check_submit(
            "spark-submit job.py --master yarn",
            &[],
            &[("job.py", 1)],
            &expect![[r#"
            warning submit-line: --master stands after the job's file, so it goes to the job and Spark never sees it.
        "#]],
        );
    }

    #[test]
    fn options_first() {
        check_submit(
            "spark-submit --master yarn job.py",
            &[],
            &[("job.py", 1)],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
