//! A file that has exactly the rows of another.

use super::{Proposing, Suggestion, TableStep};
use crate::dataset::{Dataset, TablePlan};
use crate::model::{ItemId, RecipeStep};

pub static STEP: TableStep = TableStep { name: "leave-out-copies", propose, leaves_out, ..TableStep::USUAL };

fn propose(Proposing { data, table: start, .. }: &Proposing) -> Vec<Suggestion> {
    let sets = start.sure_copies(&data.items);
    let Some([original, copy, ..]) = sets.first().map(Vec::as_slice) else { return Vec::new() };
    let copies = || sets.iter().flat_map(|files| &files[1..]);
    let rows: u64 = copies().flat_map(|file| &file.facts).map(|facts| facts.rows).sum();
    let items: Vec<ItemId> = copies().map(|file| file.item).collect();
    let worded = Suggestion::worded([
        say!(step_copies).into(),
        say!(step_copies_evidence, copy = data.name_of(copy.item), original = data.name_of(original.item)),
        say!(step_copies_effect, rows, files = data.name_of_items(&items)),
    ]);
    vec![Suggestion {
        kind: STEP.name,
        rule: Some("duplicate-file"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..worded
    }]
}

fn leaves_out(data: &Dataset, start: &TablePlan, _: &TablePlan) -> Vec<ItemId> {
    start.sure_copies(&data.items).iter().flat_map(|files| &files[1..]).map(|file| file.item).collect()
}
