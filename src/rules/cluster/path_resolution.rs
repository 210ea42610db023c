use super::{Case, ClusterRule};
use crate::cluster::{Master, Place, Pointing, Preflight, Sight};
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "path-resolution",
    title: "A path is malformed, or will not be there",
    explanation: "The scheme picks the file system, and with none fs.defaultFS does. The driver lists a local path \
        and the executors open it, each on its own disk. A file that --files ships is never found by its \
        name in spark.read.",
    remedy: "Upload the data to storage that all machines share, and read it by its full URI.",
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let is_local = preflight.submit.master() == Master::Local;
    let case = |place: &Place| {
        let Place { typed, resolved, .. } = place;
        let (severity, text) = match &place.pointing {
            _ if typed.contains('$') => return None,
            Pointing::Nowhere(why) => (Severity::Error, format!("{typed}: {why}")),
            _ if place.executors == Sight::Sees => return None,
            _ if place.names_shipped => (
                Severity::Error,
                format!("spark.read does not use the shipped copy of {typed}; it looks for {resolved}"),
            ),
            Pointing::OwnDisk if is_local && place.here.is_some() && crate::spark::is_pattern(resolved) => {
                (Severity::Error, format!("Spark takes {resolved} for a pattern, which matches nothing"))
            }
            Pointing::OwnDisk if is_local => (Severity::Error, format!("{resolved} does not exist")),
            Pointing::OwnDisk => (
                Severity::Error,
                format!(
                    "Each executor looks for {resolved} on its own disk, where it is only if every machine mounts it"
                ),
            ),
            Pointing::SharedStorage if place.here.is_some() => {
                (Severity::Warning, format!("{typed} is on this machine, but Spark looks for {resolved}"))
            }
            Pointing::SharedStorage if !place.has_scheme => (Severity::Note, format!("{typed} means {resolved}")),
            Pointing::SharedStorage if resolved.starts_with("s3:") || resolved.starts_with("s3n:") => {
                (Severity::Note, format!("{typed}: {}", place.how))
            }
            Pointing::SharedStorage => return None,
        };
        Some((severity, Some(typed.clone()), text))
    };
    let refused =
        |path: &String| (Severity::Error, Some(path.clone()), format!("HDFS refuses the colon in the name of {path}"));
    preflight.places.iter().filter_map(case).chain(preflight.correction.refused_names.iter().map(refused)).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_submit;

    #[test]
    fn a_local_path_on_yarn() {
        check_submit(
            "spark-submit --master yarn job.py",
            &["file:///data/in"],
            &[("job.py", 1)],
            &expect![[r#"
            error path-resolution: Each executor looks for file:///data/in on its own disk, where it is only if every machine mounts it.
        "#]],
        );
    }

    #[test]
    fn shared_storage() {
        check_submit(
            "spark-submit --master yarn job.py",
            &["hdfs:///data/in"],
            &[("job.py", 1)],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
