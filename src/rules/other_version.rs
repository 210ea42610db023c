use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::{Dataset, Divergence};
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "other-version",
    title: phrase!(other_version_title),
    marker: phrase!(other_version_marker),
    cause: None,
    explanation: phrase!(other_version_explanation),
    remedy: phrase!(other_version_remedy),
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let mut cases = Vec::new();
    for alike in data.other_versions.chunk_by(|a, b| a.divergence == b.divergence) {
        let versions = words::list(alike.iter().map(|other| other.version.number()));
        let sentence = match &alike[0].divergence {
            Divergence::Fails(problem) => say!(other_version_fails, problem, versions),
            Divergence::Reads => say!(other_version_reads, versions),
            Divergence::OtherFiles => say!(other_version_files, versions),
            Divergence::OtherColumns => say!(other_version_columns, versions),
            Divergence::OtherRows { path } => say!(other_version_rows, file = data.tree.short(path), versions),
        };
        cases.push((None, sentence));
    }
    Finding::of_cases(&RULE, Severity::Note, cases)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, report};

    fn said(files: &[(&str, &[u8])]) -> String {
        let findings = report(WITH_HEADER, files).findings;
        findings
            .iter()
            .filter(|one| one.rule.name == super::RULE.name)
            .flat_map(|one| one.particulars.clone())
            .collect()
    }

    #[test]
    fn zstd_fails_before_4_1() {
        let packed = zstd::encode_all(&b"id\n1\n"[..], 0).unwrap();
        expect!["On Spark 3.5, 4.0, the read fails: Cannot read d/a.csv.zst: zstd needs Hadoop's native library, which a stock Spark lacks."].assert_eq(&said(&[("d/a.csv.zst", &packed)]));
    }

    #[test]
    fn one_such_file_among_many() {
        let packed = zstd::encode_all(&b"id\n1\n"[..], 0).unwrap();
        let names: Vec<String> = (0..50).map(|number| format!("d/{number}.csv")).collect();
        let mut files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b"id\n1\n"[..])).collect();
        assert_eq!(said(&files), "");
        files.push(("d/z.csv.zst", &packed));
        expect!["On Spark 3.5, 4.0, the read fails: Cannot read d/z.csv.zst: zstd needs Hadoop's native library, which a stock Spark lacks."].assert_eq(&said(&files));
    }
}
