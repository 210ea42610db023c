use super::queries::node_of_error;
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "spark-fails",
    title: "Spark raises an error",
    marker: "Spark fails",
    cause: None,
    explanation: "Spark stops with an exception and returns no table.",
    remedy: "Mend the cause, or write a clean copy with `dryread fix --copy`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let error = data.spark.error()?;
    let name = error.condition.map(|condition| format!(" with {condition}")).unwrap_or_default();
    let finding = Finding::about(&RULE, Severity::Error, node_of_error(data, error));
    Some(finding.titled(format!("{}{name}", error.headline())).saying(&error.message))
}
