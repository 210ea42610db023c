//! Asks each step in turn for its proposals, on the table that the steps taken so far leave.

use std::sync::Arc;

use super::{ALL, Suggestion, Takes, cells, unwrap};
use crate::dataset::shaping::{shape, shape_with};
use crate::dataset::{Dataset, TablePlan};
use crate::meant::{LineRow, Tallied};
use crate::model::{Field, ItemId, Recipe, RecipeStep};
use crate::work::{Job, Memo, Urgency};

/// How many files are glanced at, and how many cells of each. Far more if the user has asked for some step by name.
const USUAL_GLANCE: (usize, usize) = (12, 10_000);
const LONG_GLANCE: (usize, usize) = (100, 200_000);
const FEWEST_ROWS_OF_GLANCE: usize = 20;

/// Whether the steps that only make offers are asked too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offers {
    Now,
    Later,
}

/// What a step is proposed on.
pub struct Proposing<'a> {
    pub data: &'a Dataset,
    /// The table with its files cut in the best way, and reshaped by the earlier steps that are taken.
    pub table: &'a TablePlan,
    /// The same after every step on cells that might help, if this step needs that.
    pub trial: Option<&'a TablePlan>,
    /// The first rows of the first files, less those that are no data.
    pub glance: &'a [(ItemId, Arc<Vec<LineRow>>)],
    /// Whether the user has asked for this step by name, so that weak signs will do.
    pub is_asked: bool,
}

impl Proposing<'_> {
    pub fn columns(&self) -> &[Field] {
        &self.table.alignment.columns
    }

    pub fn rows(&self) -> impl Iterator<Item = &LineRow> + Clone {
        self.glance.iter().flat_map(|(_, rows)| rows.iter())
    }

    /// The filled cells of a column, as far as they were glanced at.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows().filter_map(move |row| row.filled(column))
    }

    pub fn all_items(&self) -> Vec<ItemId> {
        self.table.items_where(|_| true)
    }

    /// The first of `wish`, `wish_2` and so on that no column and none of `others` has.
    pub fn free_name(&self, wish: &str, others: &[String]) -> String {
        super::file_shape::free_name(wish, self.columns().iter().map(|column| &column.name).chain(others))
    }
}

/// `start` must be complete. Nothing is proposed on a table that is not.
pub fn propose(data: &Dataset, start: &TablePlan, takes: &Takes, offers: Offers, memo: &mut Memo) -> Vec<Suggestion> {
    let mut all: Vec<Suggestion> = Vec::new();
    let mut recipe = cells::recipe_with_no_asides();
    let mut reshaped: Option<TablePlan> = None;
    let mut trial: Option<TablePlan> = None;
    let mut glance = ask_glance(data, start, takes, memo);
    for step in ALL.iter().filter(|step| offers == Offers::Now || !step.only_offers) {
        let table = reshaped.as_ref().unwrap_or(start);
        let needs_trial = (step.needs_trial)(data, table);
        if needs_trial && trial.is_none() {
            let needs_all = ALL.iter().any(|own| own.tallied == Tallied::All && (own.needs_trial)(data, table));
            let tallied = if needs_all { Tallied::All } else { Tallied::Changed };
            trial = Some(try_cells(data, [start, table], &recipe, tallied, memo));
        }
        let Some(rows) = glance.as_ref().filter(|_| trial.as_ref().is_none_or(|own| own.is_complete)) else { break };
        let is_asked = takes.kinds.contains(step.name);
        let mut own = (step.propose)(&Proposing {
            data,
            table,
            trial: trial.as_ref().filter(|_| needs_trial),
            glance: rows,
            is_asked,
        });
        // The rows are others once they are out of their wrapper.
        let is_still_wrapped = |own: &Suggestion| own.kind == unwrap::STEP.name && !own.is_offer && !own.is_in(&recipe);
        if !is_asked && all.iter().any(is_still_wrapped) {
            own.retain(|own| !own.is_offer);
        }

        let stated_before = recipe.steps.len();
        recipe.steps.extend(data.recipe.steps.iter().filter(|stated| stated.kind == step.name).cloned());
        let taken = own.iter().filter(|own| takes.has(own)).flat_map(|own| &own.steps);
        taken.filter(|own| matches!(own, RecipeStep::Stated { .. })).for_each(|own| recipe.set(own, true));
        all.extend(own);
        if recipe.steps.len() > stated_before {
            let table = shape(data, start, &recipe, memo);
            glance = table.is_complete.then(|| ask_glance(data, &table, takes, memo)).flatten();
            (reshaped, trial) = (Some(table), None);
            if glance.is_none() {
                break;
            }
        }
    }
    all
}

/// `table` is `start` under `recipe`, or `start` itself while that reshapes nothing.
fn try_cells(
    data: &Dataset,
    [start, table]: [&TablePlan; 2],
    recipe: &Recipe,
    tallied: Tallied,
    memo: &mut Memo,
) -> TablePlan {
    let mut recipe = Recipe { columns: cells::steps_to_try(data, table), ..recipe.clone() };
    let trial = shape_with(data, start, &recipe, tallied, memo);
    let has_fallbacks = trial.is_complete && cells::fall_back(&mut recipe, &trial, &data.call);
    if has_fallbacks { shape_with(data, start, &recipe, tallied, memo) } else { trial }
}

fn ask_glance(
    data: &Dataset,
    table: &TablePlan,
    takes: &Takes,
    memo: &mut Memo,
) -> Option<Vec<(ItemId, Arc<Vec<LineRow>>)>> {
    let (files, cells) = if takes.kinds.is_empty() { USUAL_GLANCE } else { LONG_GLANCE };
    let most = (cells / table.alignment.columns.len().max(1)).max(FEWEST_ROWS_OF_GLANCE);
    let last = table.files.iter().take(files).next_back().map(|file| file.item);
    let ask = |(item, mut rows): (ItemId, crate::scan::TableRows)| {
        // A few of its items tell as much of a long list.
        if let Some((lines, _)) = data.items[item].wrapped_list().filter(|_| rows.steps.reshaped.is_none()) {
            rows.input = lines.stand_in(&rows.input);
        }
        let subject = rows.input.subject(cells as u64 * 8);
        let answer = memo
            .ask(subject, rows.key().and(("glance", most)), Urgency::Scan, || move |job: &Job| rows.glance(most, job));
        Some((item, answer?.unwrap_or_default()))
    };
    let answers: Vec<_> = table.readable_files(&data.items, |item| Some(item) <= last).into_iter().map(ask).collect();
    answers.into_iter().collect()
}
