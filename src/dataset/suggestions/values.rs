//! Columns whose cells hide numbers, dates or structs.

use std::collections::BTreeSet;

use super::{Grounds, Share, Suggestion, shares};
use crate::dataset::{Dataset, MeantTable};
use crate::meant::steps::{self, FileTrial, Trial, Untried, nested};
use crate::meant::{FieldTree, Profile, Spelling, Step, WORDS};
use crate::model::{AsideKind, ColumnSteps, DataType, Field, ItemId, ReadCall, Recipe, RecipeStep};
use crate::spark::options;

/// Whether a trial could find anything. It reads all rows, so a healthy folder must not need one.
pub fn may_be_tidied(table: &MeantTable) -> bool {
    let columns = &table.alignment.columns;
    let may_count_days: Vec<bool> = columns.iter().map(|column| WORDS.names_dates(&column.name)).collect();
    let mut seen = std::collections::HashSet::new();
    table.files.iter().zip(&table.alignment.placements).any(|(file, placement)| {
        let Some(facts) = file.facts.as_ref().filter(|facts| facts.kinds.is_none()) else { return false };
        let hides = |(column, profile): (&Option<usize>, &Profile)| {
            profile.has_turned_to_text()
                || column.is_some_and(|column| may_count_days[column] && profile.may_count_days())
        };
        facts.is_padded
            || (seen.insert((&facts.profiles, placement))
                && placement.columns.iter().zip(facts.profiles.iter()).any(hides))
    })
}

/// Every step that might help.
pub fn trial_recipe(data: &Dataset, table: &MeantTable) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.table.leave_out_copies = true;
    recipe.rows.drop = AsideKind::ALL.into();
    let date_patterns: Vec<&str> = options::date_patterns(&data.call).collect();
    let is_text = table.files.iter().all(|file| !file.layout.form.is_typed());
    for (at, Field { name, kind }) in table.alignment.columns.iter().enumerate().filter(|_| is_text) {
        let has_stored_fractions = table.files.iter().zip(&table.alignment.placements).all(|(file, placement)| {
            let stored = file.source(&data.items).stored_fractions;
            placement.position_of(at).is_none_or(|position| stored.contains(&position))
        });
        let column = Untried { name, kind, has_stored_fractions, date_patterns: &date_patterns };
        let tidy = steps::ALL.iter().filter(|step| (step.is_tried)(&column)).map(|step| step.name.into()).collect();
        recipe.columns.push(ColumnSteps { name: name.clone(), tidy, ..ColumnSteps::default() });
    }
    recipe
}

/// Puts each step's fallback in its place where the step has failed its trial. Answers whether there was any.
pub fn fall_back(recipe: &mut Recipe, trial: &MeantTable, call: &ReadCall) -> bool {
    let shares = shares(trial);
    let before = recipe.clone();
    for (step, fallback) in steps::ALL.iter().filter_map(|step| Some((step, step.fallback?))) {
        for (column, ..) in outcomes(step, trial, &shares, call).into_iter().filter(|(.., is_proposed)| !is_proposed) {
            recipe.set(&RecipeStep::Tidy { column: column.name.clone(), way: fallback.name }, true);
            recipe.set(&RecipeStep::Tidy { column: column.name.clone(), way: step.name }, false);
        }
    }
    *recipe != before
}

/// One suggestion for each step, with all the columns that it helps.
pub fn suggest(trial: &MeantTable, call: &ReadCall) -> Vec<Suggestion> {
    let shares = shares(trial);
    let suggestion = |&step: &&'static Step| {
        let mut helped = outcomes(step, trial, &shares, call);
        helped.retain(|(.., is_proposed)| *is_proposed);
        let own = helped.iter().flat_map(|(_, shares, _)| *shares);
        let changes: Vec<_> = own.filter_map(|share| Some((share.item, share.tally.tidied.get(step.name)?))).collect();
        let grounds = Grounds::Tidy {
            step,
            columns: helped.iter().map(|(column, ..)| (column.name.clone(), column.kind.clone())).collect(),
            cells: changes.iter().map(|(_, (count, _))| count).sum(),
            example: changes.first().map(|(_, (_, example))| example.clone())?,
        };
        let items: BTreeSet<ItemId> = changes.iter().map(|(item, _)| *item).collect();
        let steps = helped.iter().map(|(column, ..)| RecipeStep::Tidy { column: column.name.clone(), way: step.name });
        Some(Suggestion { steps: steps.collect(), grounds, items: items.into_iter().collect() })
    };
    steps::ALL.iter().filter_map(suggestion).collect()
}

/// The columns in which a step has changed cells, each with its files and with whether the step is proposed for it.
fn outcomes<'a>(
    step: &Step,
    trial: &'a MeantTable,
    shares: &'a [Vec<Share<'a>>],
    call: &ReadCall,
) -> Vec<(&'a Field, &'a [Share<'a>], bool)> {
    let changed = |share: &Share| share.tally.tidied.get(step.name).map_or(0, |(count, _)| *count);
    let changes_many = |share: &&Share| changed(share) * 3 > share.tally.filled;
    let with_habit: BTreeSet<ItemId> = shares.iter().flatten().filter(changes_many).map(|share| share.item).collect();
    let date_patterns: Vec<&str> = options::date_patterns(call).collect();
    let of_file = |share: &Share<'a>| FileTrial {
        filled: share.tally.filled,
        changed: changed(share),
        is_habit_of_file: with_habit.contains(&share.item),
        samples: &share.tally.samples,
        units: &share.tally.currencies,
        is_plain: share.spelling == Some(Spelling::Plain),
    };
    let outcome = |(column, own): (&'a Field, &'a Vec<Share<'a>>)| {
        let files = own.iter().map(of_file).collect();
        (column, &own[..], (step.is_proposed)(&Trial { kind: &column.kind, files, date_patterns: &date_patterns }))
    };
    let columns = trial.alignment.columns.iter().zip(shares);
    columns.filter(|(_, own)| own.iter().any(|share| changed(share) > 0)).map(outcome).collect()
}

pub fn nested(table: &MeantTable) -> Option<Suggestion> {
    let mut trees = vec![FieldTree::default(); table.alignment.columns.len()];
    let mut items: Vec<ItemId> = Vec::new();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let fields = placement.columns.iter().zip(file.facts.iter().flat_map(|facts| &facts.fields));
        for (column, tree) in fields.filter_map(|(column, tree)| Some(((*column)?, tree))) {
            trees[column].absorb(tree);
            items.extend((tree.fields.is_some() || tree.element.is_some()).then_some(file.item));
        }
    }
    items.dedup();
    let typed = table.alignment.columns.iter().zip(trees).map(|(column, tree)| (column.name.clone(), tree.kind()));
    let columns: Vec<(String, DataType)> = typed.filter(|(_, kind)| kind.is_nested()).collect();
    let steps: Vec<_> =
        columns.iter().map(|(name, _)| RecipeStep::Tidy { column: name.clone(), way: nested::STEP.name }).collect();
    let grounds = Grounds::Tidy { step: &nested::STEP, columns, cells: 0, example: String::new() };
    (!steps.is_empty()).then_some(Suggestion { steps, grounds, items })
}
