use super::{Case, ClusterRule};
use crate::cluster::{Master, Preflight, Presence, Shipped};
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-missing",
    title: "A file to ship will not arrive",
    explanation: "A file that is not there stops the job or is skipped, and outside YARN a folder is dropped in \
        silence. In cluster mode, Kubernetes needs a place to upload local files to, and a standalone cluster uploads \
        none.",
    remedy: "Correct the path. Pack a folder and send it with --archives. In cluster mode outside YARN, put the \
        files on shared storage.",
    check,
};

const UPLOAD_PATH: &str = "spark.kubernetes.file.upload.path";

fn check(preflight: &Preflight) -> Vec<Case> {
    let submit = &preflight.submit;
    let far_driver = submit.driver_is_on_cluster().then(|| submit.master());
    let left_behind = || match far_driver? {
        Master::Kubernetes if submit.conf.iter().all(|(key, _)| key != UPLOAD_PATH) => {
            Some((Severity::Error, format!("cannot reach the driver's pod unless {UPLOAD_PATH} is set")))
        }
        Master::Standalone => {
            Some((Severity::Warning, "must be at the same path on the worker that runs the driver".into()))
        }
        _ => None,
    };
    let case = |file: &Shipped| {
        let (severity, what) = match &file.presence {
            Presence::Missing if crate::spark::local_path(&file.path).is_none() => (
                Severity::Error,
                "is no path that Spark can open; a local one starts with file:/// or has no colon".into(),
            ),
            Presence::Missing => (Severity::Error, "is not there".into()),
            Presence::Folder if !file.arrives(submit) => {
                (Severity::Error, "is a folder, and only files are sent".into())
            }
            _ if file.is_cut_at_comma() => {
                (Severity::Error, "has a comma in its name, at which Spark cuts the list".into())
            }
            Presence::File(_) if let Some(case) = left_behind() => case,
            _ if file.is_unusable_wheel(submit) => {
                (Severity::Warning, "is a wheel, which only the driver imports from".into())
            }
            _ => return None,
        };
        Some((severity, Some(file.path.clone()), format!("{} in {} {what}", file.path, file.flag.name())))
    };
    let job = submit.local_job().filter(|_| submit.refusal().is_none()).zip(left_behind());
    let job = job.map(|(job, (severity, what))| (severity, Some(job.clone()), format!("The job's file {job} {what}")));
    preflight.shipped.iter().filter_map(case).chain(job).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn no_such_file() {
        check_submit(
            "spark-submit --files a.txt job.py",
            &[],
            &[("job.py", 1)],
            &expect![[r#"
            error ship-missing: a.txt in --files is not there.
        "#]],
        );
    }

    #[test]
    fn a_file_that_is_there() {
        check_submit(
            "spark-submit --files a.txt job.py",
            &[],
            &[("a.txt", 1), ("job.py", 1)],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
