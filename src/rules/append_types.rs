use super::{Finding, Rule, Severity, Way};
use crate::compare::Differences;
use crate::dataset::Dataset;

pub static RULE: Rule = Rule {
    name: "append-types",
    title: phrase!(append_types_title),
    marker: phrase!(marker_append),
    cause: None,
    explanation: phrase!(append_types_explanation),
    remedy: phrase!(append_types_remedy),
    ways: &[Way::Script, Way::Copy, Way::Compare],
    check,
};

fn check(data: &Dataset, _: &Differences) -> Option<Finding> {
    let append = data.destination.as_ref()?.append(data.columns_to_append()?);
    let misfits = data.misfits().into_iter().filter(|misfit| misfit.is_of_destination && !misfit.is_empty_cell);
    let clashes = append.clashes.iter().map(|(name, own, wanted)| (None, say!(append_types_clash, name, own, wanted)));
    Finding::of_cases(
        &RULE,
        Severity::Error,
        misfits.map(|misfit| (misfit.node, misfit.sentence)).chain(clashes).collect(),
    )
}
