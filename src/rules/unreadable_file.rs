use super::queries::cases_where;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::{FaultKind, words};

pub static RULE: Rule = Rule {
    name: "unreadable-file",
    title: "A file cannot be read to its end",
    marker: "unreadable",
    cause: Some(Cause::Unreadable),
    explanation: "Spark fails on a file that is cut short, damaged or closed to it. With ignoreCorruptFiles it drops \
        the rest of the file in silence.",
    remedy: "Export or copy the file again.",
    ways: &[Way::LeaveOut, Way::Letter],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let faults: Vec<_> = data.faults_as_meant().filter(|(_, fault)| fault.kind != FaultKind::NotChecked).collect();
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, faults.iter().map(|(node, _)| *node));
    let finding = finding.map(|finding| match faults.first() {
        Some((node, fault)) => finding.saying(format_args!("{}: {fault}", data.name_of_node(*node))),
        None => finding.titled("Spark gives up on a file".into()),
    });
    let zeroed = cases_where(data, |file| {
        Some(format!("has zero bytes at line {}", words::number(file.facts.as_ref()?.seen.zero_bytes?)))
    });
    let unfinished = cases_where(data, |file| {
        let (_, ending) = data.items[file.item].input.entry.name().rsplit_once('.')?;
        ["crdownload", "download", "part", "partial", "filepart"]
            .contains(&ending)
            .then(|| "has the name of a download that is not finished".into())
    });
    let finding = Finding::warn(finding, &RULE, "A file may be damaged", zeroed);
    Finding::warn(finding, &RULE, "A file may be incomplete", unfinished)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::{WITH_HEADER, check, gzip};

    #[test]
    fn a_file_that_is_cut_short() {
        check(
            WITH_HEADER,
            &[("d/a.csv.gz", &gzip(b"id,name\n1,Ann\n2,Bo\n")[..30])],
            &expect![[r#"
                error spark-fails: Spark accepts the call and fails when it reads the rows (error FAILED_READ_FILE.NO_HINT); a.csv.gz
                error unreadable-file: A file cannot be read to its end; a.csv.gz
            "#]],
        );
    }

    #[test]
    fn a_whole_file() {
        check(
            WITH_HEADER,
            &[("d/a.csv.gz", &gzip(b"id,name\n1,Ann\n2,Bo\n"))],
            &expect![[r#"
            no findings
        "#]],
        );
    }
}
