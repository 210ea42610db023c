use super::queries::{error_with, node_of_error};
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "file-name",
    title: "A name defeats the read",
    marker: "name",
    cause: None,
    explanation: "Spark takes brackets, braces, stars and backslashes in a path for a pattern, and Hadoop cannot \
        open a local file with a colon in its name.",
    remedy: "Rename the file, or put a backslash before each bracket and brace in the path.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let error = error_with(data, &["for a pattern", "as a pattern", "colon", "Illegal file pattern"])?;
    Some(Finding::about(&RULE, Severity::Error, node_of_error(data, error)).saying(&error.message))
}
