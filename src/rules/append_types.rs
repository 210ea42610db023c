use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "append-types",
    title: "The types are not those of the Delta table",
    marker: "append",
    cause: None,
    explanation: "An append casts almost nothing. Even an int fails on a bigint, with DELTA_FAILED_TO_MERGE_FIELDS, \
        unless the table has type widening on. This rule was read in the source of Delta, and never run.",
    remedy: "Give the read the table's types with a schema, or use one of the fixes, which have them.",
    ways: &[Way::Script, Way::Copy, Way::Compare],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let append = data.destination.as_ref()?.append(data.columns_to_append()?);
    let misfits = data.misfits().into_iter().filter(|misfit| misfit.is_of_destination && !misfit.is_empty_cell);
    let clashes = append
        .clashes
        .iter()
        .map(|(name, own, wanted)| (None, format!("Spark reads {name} as {own}, and the table has {wanted}")));
    Finding::of_cases(
        &RULE,
        Severity::Error,
        misfits.map(|misfit| (misfit.node, misfit.sentence)).chain(clashes).collect(),
    )
}
