use super::{Case, ClusterRule};
use crate::cluster::{Master, Place, Pointing, Preflight, Sight};
use crate::rules::Severity;

pub static RULE: ClusterRule = ClusterRule {
    name: "path-resolution",
    title: phrase!(path_resolution_title),
    explanation: phrase!(path_resolution_explanation),
    remedy: phrase!(path_resolution_remedy),
    check,
};

fn check(preflight: &Preflight) -> Vec<Case> {
    let is_local = preflight.submit.master() == Master::Local;
    let case = |place: &Place| {
        let Place { typed, resolved, .. } = place;
        let (severity, text) = match &place.pointing {
            _ if typed.contains('$') => return None,
            Pointing::Nowhere(why) => (Severity::Error, say!(labelled, label = typed, text = why)),
            _ if place.executors == Sight::Sees => return None,
            _ if place.names_shipped => (Severity::Error, say!(path_resolution_shipped_copy, typed, resolved)),
            Pointing::OwnDisk if is_local && place.here.is_some() && crate::spark::is_pattern(resolved) => {
                (Severity::Error, say!(path_resolution_pattern, resolved))
            }
            Pointing::OwnDisk if is_local => (Severity::Error, say!(path_resolution_missing, resolved)),
            Pointing::OwnDisk => (Severity::Error, say!(path_resolution_own_disk, resolved)),
            Pointing::SharedStorage if place.here.is_some() => {
                (Severity::Warning, say!(path_resolution_only_here, typed, resolved))
            }
            Pointing::SharedStorage if !place.has_scheme => {
                (Severity::Note, say!(path_resolution_means, typed, resolved))
            }
            Pointing::SharedStorage if resolved.starts_with("s3:") || resolved.starts_with("s3n:") => {
                (Severity::Note, say!(labelled, label = typed, text = place.how))
            }
            Pointing::SharedStorage => return None,
        };
        Some((severity, Some(typed.clone()), text))
    };
    let refused = |path: &String| (Severity::Error, Some(path.clone()), say!(path_resolution_colon, path));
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
