use super::{Case, ClusterRule};
use crate::cluster::{Master, Preflight, Presence, Shipped};
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "ship-missing",
    title: phrase!(ship_missing_title),
    explanation: phrase!(ship_missing_explanation),
    remedy: phrase!(ship_missing_remedy),
    check,
};

const UPLOAD_PATH: &str = "spark.kubernetes.file.upload.path";

fn check(preflight: &Preflight) -> Vec<Case> {
    let submit = &preflight.submit;
    let far_driver = submit.driver_is_on_cluster().then(|| submit.master());
    let lacks_upload_path =
        far_driver == Some(Master::Kubernetes) && submit.conf.iter().all(|(key, _)| key != UPLOAD_PATH);
    let uploads_nothing = far_driver == Some(Master::Standalone);
    let case = |file: &Shipped| {
        let (path, flag) = (&file.path, file.flag.name());
        let (severity, text) = match &file.presence {
            Presence::Missing if crate::spark::local_path(path).is_none() => {
                (Severity::Error, say!(ship_missing_no_path, path, flag))
            }
            Presence::Missing => (Severity::Error, say!(ship_missing_not_there, path, flag)),
            Presence::Folder if !file.arrives(submit) => (Severity::Error, say!(ship_missing_folder, path, flag)),
            _ if file.is_cut_at_comma() => (Severity::Error, say!(ship_missing_comma, path, flag)),
            Presence::File(_) if lacks_upload_path => {
                (Severity::Error, say!(ship_missing_no_upload, path, flag, setting = UPLOAD_PATH))
            }
            Presence::File(_) if uploads_nothing => (Severity::Warning, say!(ship_missing_not_on_worker, path, flag)),
            _ if file.is_unusable_wheel(submit) => (Severity::Warning, say!(ship_missing_wheel, path, flag)),
            _ => return None,
        };
        Some((severity, Some(path.clone()), text))
    };
    let job = submit.local_job().filter(|_| submit.refusal().is_none()).and_then(|job| {
        let (severity, text) = if lacks_upload_path {
            (Severity::Error, say!(ship_missing_job_no_upload, job, setting = UPLOAD_PATH))
        } else if uploads_nothing {
            (Severity::Warning, say!(ship_missing_job_not_on_worker, job))
        } else {
            return None;
        };
        Some((severity, Some(job.clone()), text))
    });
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
