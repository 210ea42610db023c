//! Files whose periods overlap, or one that holds all of the others. Equal rows inside one file stay.

use super::repeats::Repeats;
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::Overlap;
use crate::model::{ItemId, RecipeStep};

pub static STEP: TableStep =
    TableStep { name: "overlaps", propose, repeats: Some(Repeats { spares_own: true }), ..TableStep::USUAL };

fn propose(Proposing { data, table, is_asked, .. }: &Proposing) -> Vec<Suggestion> {
    let overlaps: Vec<&Overlap> = data.fit.overlaps.iter().filter(|own| !own.other.is_earlier).collect();
    if overlaps.is_empty() && !is_asked {
        return Vec::new();
    }
    let mut items: Vec<ItemId> = overlaps.iter().map(|own| own.item).collect();
    items.sort_unstable();
    items.dedup();
    // With no date in a row, two periods may have it for good reason.
    let is_likely_only = |own: &&Overlap| own.is_by_nature || !own.is_one_period || !table.has_dates();
    let rows: u64 = overlaps.iter().map(|own| own.rows).sum();
    let title = say!(step_overlaps).into();
    let worded = Suggestion::worded(match overlaps.first() {
        Some(first) => {
            let (file, other) = (data.name_of(first.item), data.name_of(first.other.item));
            [title, say!(step_overlaps_evidence, file, rows = first.rows, other), say!(step_overlaps_effect, rows)]
        }
        None => [title, say!(step_overlaps_asked).into(), say!(step_overlaps_asked_effect).into()],
    });
    vec![Suggestion {
        kind: STEP.name,
        is_offer: overlaps.is_empty() || overlaps.iter().any(is_likely_only),
        rule: Some("overlapping-rows"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..worded
    }]
}
