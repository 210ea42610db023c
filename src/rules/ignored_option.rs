use super::{Finding, Rule, Severity};
use crate::dataset::Dataset;
use crate::model::words;

pub static RULE: Rule = Rule {
    name: "ignored-option",
    title: "Spark ignores part of the call",
    marker: "option",
    cause: None,
    explanation: "Spark ignores an option that it does not know and raises no error.",
    remedy: "Correct or remove it.",
    check,
};

fn check(data: &Dataset) -> Option<Finding> {
    let notes = &data.spark.prediction.notes;
    (!notes.is_empty()).then(|| Finding::about(&RULE, Severity::Note, []).saying(words::some_of(notes.iter(), 3)))
}
