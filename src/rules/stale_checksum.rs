use super::queries::{error_with, node_of_error};
use super::{Finding, Rule, Severity};
use crate::dataset::{Dataset, Item};

pub static RULE: Rule = Rule {
    name: "stale-checksum",
    title: "A file no longer fits its checksum",
    marker: "stale checksum",
    cause: None,
    explanation: "Spark writes a hidden .crc file beside each file on a local disk and verifies it on reading, so a \
        file that was edited since cannot be read.",
    remedy: "Delete the .crc file beside it.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let is_stale = |item: &&Item| {
        data.spark.file_fault(&item.input.entry).is_some_and(|fault| fault.message.contains("checksum file"))
    };
    let on_load = error_with(data, &["checksum file"]).and_then(|error| node_of_error(data, error));
    Finding::of_harm_or(
        &RULE,
        data,
        Severity::Error,
        data.items.iter().filter(is_stale).map(|item| item.node).chain(on_load),
    )
}
