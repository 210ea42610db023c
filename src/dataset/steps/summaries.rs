//! A sheet or a file that sums up the others. `--take totals` takes it too.

use std::collections::BTreeMap;

use super::shares::{shares, sum_change};
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::{Dataset, TablePlan};
use crate::meant::{WORDS, is_sum_beyond_chance};
use crate::model::{AsideKind, ItemId, NodeId, RecipeStep};

pub static STEP: TableStep =
    TableStep { name: "leave-out-summaries", needs_trial, propose, leaves_out, ..TableStep::USUAL };

/// It takes two others to make a sum.
const FEWEST_FILES: usize = 3;
/// The names of more files are not looked through.
const MOST_FILES: usize = 2_000;

fn is_named_so(data: &Dataset, item: ItemId) -> bool {
    WORDS.names_a_summary(&data.own_name(item))
}

fn needs_trial(data: &Dataset, table: &TablePlan) -> bool {
    let may_sum_up = |item: ItemId| data.items[item].input.is_sheet() || is_named_so(data, item);
    (FEWEST_FILES..MOST_FILES).contains(&table.files.len()) && table.files.iter().any(|file| may_sum_up(file.item))
}

/// Each with the position of its largest column.
fn find(data: &Dataset, table: &TablePlan) -> Vec<(ItemId, usize)> {
    if !needs_trial(data, table) {
        return Vec::new();
    }
    // The sheets of one workbook are summed up in it, and files in their folder.
    let workbook = |item: ItemId| Some(data.items[item].node).filter(|_| data.items[item].input.is_sheet());
    let shares = shares(table);
    let numbers = || (0..shares.len()).filter(|&column| table.alignment.columns[column].kind.is_number());
    let mut totals: BTreeMap<(Option<NodeId>, usize), (i128, usize)> = BTreeMap::new();
    let mut own: BTreeMap<ItemId, Vec<(usize, i128)>> = BTreeMap::new();
    for (column, share) in numbers().flat_map(|column| shares[column].iter().map(move |share| (column, share))) {
        let (sum, files) = totals.entry((workbook(share.item), column)).or_default();
        *sum += share.sum();
        *files += usize::from(share.sum() != 0);
        own.entry(share.item).or_default().push((column, share.sum()));
    }
    let summary = |(item, sums): (ItemId, Vec<(usize, i128)>)| {
        let beside_others = |&(column, own): &(usize, i128)| {
            let (all, files) = totals[&(workbook(item), column)];
            (files >= FEWEST_FILES).then_some((own, all - own))
        };
        let pairs: Vec<(i128, i128)> = sums.iter().filter_map(beside_others).collect();
        let (largest, _) = sums.iter().max_by_key(|(_, sum)| sum.abs())?;
        is_sum_beyond_chance(&pairs, is_named_so(data, item)).then_some((item, *largest))
    };
    own.into_iter().filter_map(summary).collect()
}

fn propose(Proposing { data, trial, .. }: &Proposing) -> Vec<Suggestion> {
    let Some(trial) = trial else { return Vec::new() };
    let found = find(data, trial);
    let Some(&(first, column)) = found.first() else { return Vec::new() };
    let items: Vec<ItemId> = found.iter().map(|(item, _)| *item).collect();
    let shares = shares(trial).swap_remove(column);
    let before = shares.iter().map(|share| share.sum()).sum();
    let after = shares.iter().filter(|share| !items.contains(&share.item)).map(|share| share.sum()).sum();
    let worded = Suggestion::worded([
        say!(step_summaries_title, files = data.name_of_items(&items)),
        say!(step_summaries_evidence, file = data.name_of(first)),
        sum_change(&trial.alignment.columns[column].name, before, after),
    ]);
    vec![Suggestion {
        kind: AsideKind::Total.key(),
        rule: Some("title-rows"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..worded
    }]
}

fn leaves_out(data: &Dataset, _: &TablePlan, table: &TablePlan) -> Vec<ItemId> {
    find(data, table).into_iter().map(|(item, _)| item).collect()
}
