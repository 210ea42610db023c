use super::queries::error_with;
use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "partition-layout",
    title: "The key=value folders do not work as meant",
    marker: "folders",
    cause: Some(Cause::FolderLayout),
    explanation: "Spark makes columns of key=value folders only if they form one even tree below the path. Files \
        beside them give no rows, and a path or pattern that ends inside them loses their column.",
    remedy: "Move stray files into a key=value folder, and read the folder above them or name it with the \
        option basePath.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let Some(error) =
        error_with(data, &["key=value folders", "the same keys", "A key in", "A value in", "folder column"])
    else {
        return Finding::of_harm(&RULE, data);
    };
    Some(Finding::about(&RULE, Severity::Error, []).saying(&error.message))
}
