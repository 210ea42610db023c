use super::{Finding, Rule, Way};
use crate::compare::{Cause, Differences};
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "old-dates",
    title: phrase!(old_dates_title),
    marker: phrase!(old_dates_marker),
    cause: Some(Cause::Calendar),
    explanation: phrase!(old_dates_explanation),
    remedy: phrase!(old_dates_remedy),
    ways: &[Way::Copy],
    check,
};

fn check(_: &Dataset, differences: &Differences) -> Option<Finding> {
    Finding::of_harm(&RULE, differences)
}
