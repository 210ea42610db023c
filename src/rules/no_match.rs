use super::queries::error_with;
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "no-match",
    title: "The path leads to no file",
    marker: "no match",
    cause: None,
    explanation: "Spark needs every path to exist and every pattern to match. Patterns tell upper from lower case, \
        and a comma does not separate paths.",
    remedy: "Check the spelling and the case of the path.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let error = error_with(data, &["matches nothing", "does not exist", "finds no file"])
        .filter(|error| !error.message.contains("for a pattern"))?;
    // Files that are there and hidden or skipped have rules of their own.
    data.meant.files.is_empty().then(|| Finding::about(&RULE, Severity::Error, []).saying(&error.message))
}
