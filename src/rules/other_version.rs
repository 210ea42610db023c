use super::{Finding, Rule, Severity};
use crate::compare::Differences;
use crate::dataset::{Dataset, Divergence};

pub static RULE: Rule = Rule {
    name: "other-version",
    title: "Another version of Spark answers otherwise",
    marker: "version",
    cause: None,
    explanation: "Versions differ in their codecs, types and options. The other versions were tried on the first \
        rows of a few files, so there may be more differences.",
    remedy: "Choose the version that your cluster runs; spark.version prints it.",
    ways: &[],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let mut cases = Vec::new();
    for alike in data.other_versions.chunk_by(|a, b| a.divergence == b.divergence) {
        let numbers: Vec<&str> = alike.iter().map(|other| other.version.number()).collect();
        let what = match &alike[0].divergence {
            Divergence::Fails(problem) => format!("the read fails: {problem}"),
            Divergence::Reads => "the read does not fail in this way".into(),
            Divergence::OtherFiles => "other files are read".into(),
            Divergence::OtherColumns => "the columns have other names or types".into(),
            Divergence::OtherRows { path } => format!("{} gives other rows", data.tree.short(path)),
        };
        cases.push((None, format!("On Spark {}, {what}", numbers.join(", "))));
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
