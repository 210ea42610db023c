use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::model::FaultKind;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "unreadable-file",
    title: "A file cannot be read to its end",
    marker: "unreadable",
    cause: Some(Cause::Unreadable),
    explanation: "Spark fails on a file that is cut short, damaged or closed to it. With ignoreCorruptFiles it drops \
        the rest of the file in silence.",
    remedy: "Export or copy the file again, or leave it out of the fixes with `--override \
        'NAME:include=false'`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let faults: Vec<_> = data.faults_as_meant().filter(|(_, fault)| fault.kind != FaultKind::NotChecked).collect();
    let finding = Finding::of_harm_or(&RULE, data, Severity::Error, faults.iter().map(|(node, _)| *node))?;
    Some(match faults.first() {
        Some((node, fault)) => finding.saying(format_args!("{}: {fault}", data.name_of_node(*node))),
        None => finding.titled("Spark gives up on a file".into()),
    })
}
