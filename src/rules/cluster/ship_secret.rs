use super::{Case, ClusterRule};
use crate::cluster::Preflight;
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-secret",
    title: phrase!(ship_secret_title),
    explanation: phrase!(ship_secret_explanation),
    remedy: phrase!(ship_secret_remedy),
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let secrets = preflight
        .shipped
        .iter()
        .filter(|file| file.arrives(&preflight.submit))
        .filter_map(|file| Some((&file.path, file.secret.as_ref()?)));
    secrets.map(|(path, why)| (Severity::Warning, Some(path.clone()), why.clone())).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn a_private_key() {
        check_submit(
            "spark-submit --files id_rsa job.py",
            &[],
            &[("id_rsa", 1), ("job.py", 1)],
            &expect![[r#"
            warning ship-secret: id_rsa is named like a credential.
        "#]],
        );
    }

    #[test]
    fn a_lookup_table() {
        check_submit(
            "spark-submit --files codes.csv job.py",
            &[],
            &[("codes.csv", 1), ("job.py", 1)],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
