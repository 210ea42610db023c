//! Files whose periods overlap, or one that holds all of the others. Equal rows inside one file stay.

use super::repeats::Repeats;
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::Overlap;
use crate::model::{ItemId, RecipeStep, words};

pub static STEP: TableStep =
    TableStep { name: "overlaps", propose, repeats: Some(Repeats { spares_own: true }), ..TableStep::USUAL };

fn propose(Proposing { data, table, is_asked, .. }: &Proposing) -> Vec<Suggestion> {
    let overlaps: Vec<&Overlap> = data.fit.overlaps.iter().filter(|own| !own.other.is_earlier).collect();
    let plain = Suggestion {
        kind: STEP.name,
        is_offer: true,
        title: "Keep the rows that several files have only once".into(),
        evidence: "it was asked for".into(),
        effect: "no row of one file counts again in another".into(),
        rule: Some("overlapping-rows"),
        steps: vec![RecipeStep::Table(STEP.name)],
        ..Suggestion::default()
    };
    let Some(first) = overlaps.first() else { return Vec::from_iter(is_asked.then_some(plain)) };
    let mut items: Vec<ItemId> = overlaps.iter().map(|own| own.item).collect();
    items.sort_unstable();
    items.dedup();
    // With no date in a row, two periods may have it for good reason.
    let is_likely_only = |own: &&Overlap| own.is_by_nature || !own.is_one_period || !table.has_dates();
    let rows = words::count(overlaps.iter().map(|own| own.rows).sum::<u64>(), "row");
    vec![Suggestion {
        is_offer: overlaps.iter().any(is_likely_only),
        evidence: format!(
            "{} has {} of {}",
            data.name_of(first.item),
            words::count(first.rows, "row"),
            data.name_of(first.other.item)
        ),
        effect: format!("{rows} or more no longer count twice"),
        items,
        ..plain
    }]
}
