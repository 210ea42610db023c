use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::scan::Cause;

pub static RULE: Rule = Rule {
    name: "empty-rows",
    title: "Empty rows become rows of nulls",
    marker: "empty rows",
    cause: Some(Cause::EmptyRow),
    explanation: "Spark skips an empty line, but a line of nothing but delimiters, as spreadsheets write, is a row \
        to it.",
    remedy: "Drop them with `.na.drop(\"all\")`, or use `dryread fix`.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    Finding::of_harm(&RULE, data).map(|finding| Finding { severity: Severity::Warning, ..finding })
}
