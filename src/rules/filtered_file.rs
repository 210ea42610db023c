use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "filtered-file",
    title: "The call leaves out files with data",
    marker: "filtered",
    cause: Some(Cause::Filtered),
    explanation: "These files hold rows of the same kind, and the call's own path or filter passes over them.",
    remedy: "Nothing, if that is what you want.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    Finding::of_harm(&RULE, data).map(|finding| Finding { severity: Severity::Note, ..finding })
}
