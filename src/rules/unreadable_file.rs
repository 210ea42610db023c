use super::queries::cases_where;
use super::{Finding, Rule, Severity, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;
use crate::model::FaultKind;

pub static RULE: Rule = Rule {
    name: "unreadable-file",
    title: phrase!(unreadable_file_title),
    marker: phrase!(marker_unreadable),
    cause: Some(Cause::Unreadable),
    explanation: phrase!(unreadable_file_explanation),
    remedy: phrase!(unreadable_file_remedy),
    ways: &[Way::LeaveOut, Way::Letter],
    check,
};

fn check(data: &Dataset, differences: &Differences) -> Option<Finding> {
    let faults: Vec<_> = data.faults_as_meant().filter(|(_, fault)| fault.kind != FaultKind::NotChecked).collect();
    let finding = Finding::of_harm_or(&RULE, differences, Severity::Error, faults.iter().map(|(node, _)| *node));
    let finding = finding.map(|finding| match faults.first() {
        Some((node, fault)) => finding.saying(say!(labelled, label = data.name_of_node(*node), text = fault)),
        None => finding.titled(say!(unreadable_file_given_up_title).into()),
    });
    let zeroed = cases_where(data, |name, file| {
        Some(say!(unreadable_file_zero_bytes, line = file.facts.as_ref()?.seen.zero_bytes?, file = name))
    });
    let unfinished = cases_where(data, |name, file| {
        let (_, ending) = data.items[file.item].input.entry.name().rsplit_once('.')?;
        ["crdownload", "download", "part", "partial", "filepart"]
            .contains(&ending)
            .then(|| say!(unreadable_file_download, file = name))
    });
    let finding = Finding::warn(finding, &RULE, say!(unreadable_file_damaged_title), zeroed);
    Finding::warn(finding, &RULE, say!(unreadable_file_incomplete_title), unfinished)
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
