use super::queries::{is_read, unread_nodes};
use super::{Finding, Rule, Severity};
use crate::dataset::{Dataset, Item, Role};
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "skipped-subfolder",
    title: "Data in a sub-folder is not read",
    marker: "skipped",
    cause: Some(Cause::SkippedFolder),
    explanation: "Spark reads only the files directly in a folder, unless its sub-folders are named key=value.",
    remedy: "Move the files up, or name the sub-folder as a second path.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let finding = Finding::of_harm_or(&RULE, data, Severity::Error, unread_nodes(data, Cause::SkippedFolder))?;
    let is_foreign = |item: &Item| matches!(item.role, Role::Foreign(_) | Role::Note | Role::Archive);
    let lets_in_others = data.items.iter().any(|item| is_foreign(item) && !is_read(data, item));
    Some(finding.mended_by(!lets_in_others && !data.call.api.is_rdd(), "recursiveFileLookup", "true"))
}
