use super::queries::unread_nodes;
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "hidden-data-file",
    title: "A data file is hidden by its name",
    marker: "hidden",
    cause: Some(Cause::HiddenFile),
    explanation: "Spark skips every file and folder whose name starts with an underscore or a dot, and says nothing.",
    remedy: "Rename it, or write a clean copy with `dryread fix --copy`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    Finding::of_harm_or(&RULE, data, Severity::Error, unread_nodes(data, Cause::HiddenFile))
}
