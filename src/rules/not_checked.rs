use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::model::{FaultKind, words};

pub static RULE: Rule = Rule {
    name: "not-checked",
    title: "Something could not be checked",
    marker: "not checked",
    cause: None,
    explanation: "dryread does not model this, or it is past one of its limits, so Spark may do something that this \
        report does not show.",
    remedy: "Leave it out of the call to check the rest, or try that part on Spark itself.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let own: Vec<_> = data.faults_as_meant().filter(|(_, fault)| fault.kind == FaultKind::NotChecked).collect();
    let mut all: Vec<String> =
        own.iter().map(|(node, fault)| format!("{}: {fault}", data.name_of_node(*node))).collect();
    all.extend(data.spark.prediction.not_checked.iter().cloned());
    (!all.is_empty()).then(|| {
        Finding::about(&RULE, Severity::Warning, own.iter().map(|(node, _)| *node))
            .saying(format_args!("Not checked: {}", words::some_of(all.iter(), 3)))
    })
}
