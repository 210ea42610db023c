use super::queries::{is_read, read_files, sole};
use super::{Finding, Rule, Severity};
use crate::dataset::{Dataset, Item, Role};
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "foreign-file",
    title: "A file that is not data is read as rows",
    marker: "not data",
    cause: Some(Cause::ForeignFile),
    explanation: "Spark pays no attention to a file's ending: a README, a workbook or a lock file becomes rows like \
        any other file.",
    remedy: "Move it out of the folder, or read only the data with the option pathGlobFilter.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let is_foreign = |item: &&Item| match item.role {
        Role::Foreign(what) => !what.starts_with("packed"),
        Role::Note => data.meant_file_of(&item.input.entry).is_none(),
        Role::Table(api) => api != data.call.api,
        _ => false,
    };
    let foreign: Vec<&Item> = data
        .items
        .iter()
        .filter(|item| data.has_meant_table() && item.input.member.is_none() && is_read(data, item))
        .filter(is_foreign)
        .collect();
    let finding = Finding::of_harm_or(&RULE, data, Severity::Error, foreign.iter().map(|item| item.node))?;
    let ending = |item: &Item| item.input.entry.name().split_once('.').map(|(_, ending)| ending.to_owned());
    let own = sole(read_files(data).map(|file| ending(&data.items[file.item]))).flatten();
    let filter = own
        .filter(|own| foreign.iter().all(|item| !item.input.entry.name().ends_with(own)))
        .map(|own| format!("*.{own}"));
    Some(finding.mended_by(filter.is_some(), "pathGlobFilter", &filter.unwrap_or_default()))
}
