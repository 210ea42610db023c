use super::{Case, ClusterRule};
use crate::cluster::Preflight;
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-secret",
    title: "A shipped file looks like a credential",
    explanation: "It is copied to a staging folder and to every executor, where others may read it. dryread goes by \
        the name and, for --files, by the first 4 MiB; it never prints what it finds.",
    remedy: "Use the cluster's own way: a Hadoop credential provider, a Kubernetes secret, an instance role or \
        --keytab.",
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let secrets = preflight
        .shipped
        .iter()
        .filter(|file| file.arrives(&preflight.submit))
        .filter_map(|file| Some((&file.path, file.secret.as_ref()?)));
    secrets.map(|(path, why)| (Severity::Warning, Some(path.clone()), format!("{path} {why}"))).collect()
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
