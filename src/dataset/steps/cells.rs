//! Tries the steps on cells, which stand in `meant/steps`, on each column.

use std::collections::BTreeSet;

use super::shares::{Share, shares};
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::{Dataset, TablePlan};
use crate::meant::steps::{self, FileTrial, Trial, Untried, trim};
use crate::meant::{Aside, Profile, Spelling, Step, Tallied, TextReason, WORDS};
use crate::model::{AsideKind, ColumnSteps, DataType, Field, ItemId, ReadCall, Recipe, RecipeStep, words};
use crate::spark::options;

pub static STEP: TableStep = TableStep { needs_trial, tallied: Tallied::Changed, propose, ..TableStep::USUAL };

fn needs_trial(_: &Dataset, table: &TablePlan) -> bool {
    if table.alignment.text_reasons.contains(&Some(TextReason::PointOrComma)) {
        return true;
    }
    let columns = &table.alignment.columns;
    let may_count_days: Vec<bool> = columns.iter().map(|column| WORDS.names_dates(&column.name)).collect();
    let mut seen = std::collections::HashSet::new();
    table.files.iter().zip(&table.alignment.placements).any(|(file, placement)| {
        let Some(facts) = file.facts.as_ref().filter(|facts| facts.kinds.is_none()) else { return false };
        let hides = |(column, profile): (&Option<usize>, &Profile)| {
            profile.has_turned_to_text()
                || column.is_some_and(|column| may_count_days[column] && profile.may_count_days())
        };
        // Under a row of units, a column is text from its first cell on.
        facts.is_padded
            || !file.layout.label_lines.is_empty()
            || (seen.insert((&facts.profiles, placement))
                && placement.columns.iter().zip(facts.profiles.iter()).any(hides))
    })
}

/// What every trial starts from.
pub fn recipe_with_no_asides() -> Recipe {
    let mut recipe = Recipe::default();
    recipe.set(&RecipeStep::Table(super::copies::STEP.name), true);
    recipe.rows.drop = AsideKind::ALL.into();
    recipe
}

/// Every step that might help.
pub fn steps_to_try(data: &Dataset, table: &TablePlan) -> Vec<ColumnSteps> {
    let mut columns = Vec::new();
    let date_patterns: Vec<&str> = options::date_patterns(&data.call).collect();
    let is_text = table.files.iter().all(|file| !file.layout.form.is_typed());
    let has_semicolons = table.files.iter().any(|file| file.layout.dialect.bare_delimiter() == ";");
    let is_beside_padding = table.files.iter().flat_map(|file| &file.facts).any(|facts| facts.is_padded);
    for (at, Field { name, kind }) in table.alignment.columns.iter().enumerate().filter(|_| is_text) {
        let has_stored_fractions = table.files.iter().zip(&table.alignment.placements).all(|(file, placement)| {
            let stored = file.source(&data.items).stored_fractions;
            placement
                .position_of(at)
                .is_none_or(|position| file.steps.origin(position).is_some_and(|origin| stored.contains(&origin)))
        });
        let is_mark_open = table.alignment.text_reasons[at] == Some(TextReason::PointOrComma) && !has_semicolons;
        let may_hide_values = *kind == DataType::String && !starts_with_words(table, at);
        let column = Untried {
            name,
            kind,
            may_hide_values,
            has_stored_fractions,
            is_mark_open,
            is_beside_padding,
            date_patterns: &date_patterns,
        };
        let tidy = steps::ALL.iter().filter(|step| (step.is_tried)(&column)).map(|step| step.name.into()).collect();
        columns.push(ColumnSteps { name: name.clone(), tidy, ..ColumnSteps::default() });
    }
    columns
}

/// Whether in each file the column's first cell is a word that no step changes, in a row that none drops.
fn starts_with_words(table: &TablePlan, column: usize) -> bool {
    table.files.iter().zip(&table.alignment.placements).all(|(file, placement)| {
        let Some((position, facts)) = placement.position_of(column).zip(file.facts.as_ref()) else { return true };
        let is_in_aside = |aside: &Aside| aside.cells.get(position).is_some_and(|cell| !cell.trim().is_empty());
        let is_plain = |profile: &Profile| !profile.has_values || profile.starts_with_word();
        file.steps.reshaped.is_none()
            && facts.profiles.get(position).is_none_or(is_plain)
            && !facts.asides.iter().any(is_in_aside)
    })
}

/// Puts each step's fallback in its place where the step has failed its trial. Answers whether there was any.
pub fn fall_back(recipe: &mut Recipe, trial: &TablePlan, call: &ReadCall) -> bool {
    let shares = shares(trial);
    let before = recipe.clone();
    for step in steps::ALL {
        for (column, _, tried) in outcomes(step, trial, &shares, call) {
            let Some(fallback) = tried.fallback else { continue };
            recipe.set(&RecipeStep::Tidy { column: column.name.clone(), way: fallback.name }, true);
            recipe.set(&RecipeStep::Tidy { column: column.name.clone(), way: step.name }, false);
        }
    }
    *recipe != before
}

/// One suggestion for each step, with all the columns that it helps.
fn propose(Proposing { data, trial, .. }: &Proposing) -> Vec<Suggestion> {
    let Some(trial) = trial else { return Vec::new() };
    let shares = shares(trial);
    let suggestion = |&step: &&'static Step| {
        let mut helped = outcomes(step, trial, &shares, &data.call);
        helped.retain(|(.., tried)| tried.is_proposed);
        let own = helped.iter().flat_map(|(_, shares, _)| *shares);
        let changes: Vec<_> = own.filter_map(|share| Some((share.item, share.tally.tidied.get(step.name)?))).collect();
        let (_, (_, example)) = changes.first()?;
        let items = Vec::from_iter(changes.iter().map(|(item, _)| *item).collect::<BTreeSet<ItemId>>());
        let cells = changes.iter().map(|(_, (count, _))| count).sum::<u64>();
        let columns = || helped.iter().map(|(column, ..)| *column);

        let becomes = |Field { name, kind }: &Field| match kind {
            DataType::String => say!(step_stays_text, name),
            _ => say!(step_becomes_type, name, kind),
        };
        let names = words::some_of(columns().map(|column| &column.name), 4);
        let worded = Suggestion::worded([
            step.title.into(),
            say!(step_cells_evidence, cells, names, files = data.name_of_items(&items), example),
            words::some_clauses(columns().map(becomes), 4),
        ]);
        let typed = columns().filter(|column| column.kind != DataType::String);
        Some(Suggestion {
            kind: step.name,
            is_offer: false,
            rule: (*step != trim::STEP).then_some("value-spelling"),
            steps: columns().map(|column| RecipeStep::Tidy { column: column.name.clone(), way: step.name }).collect(),
            items,
            typed_columns: typed.map(|column| column.name.clone()).collect(),
            ..worded
        })
    };
    steps::ALL.iter().filter_map(suggestion).collect()
}

struct Tried {
    is_proposed: bool,
    fallback: Option<&'static Step>,
}

/// The columns in which a step has changed cells, each with its files.
fn outcomes<'a>(
    step: &Step,
    trial: &'a TablePlan,
    shares: &'a [Vec<Share<'a>>],
    call: &ReadCall,
) -> Vec<(&'a Field, &'a [Share<'a>], Tried)> {
    let changed = |share: &Share| share.tally.tidied.get(step.name).map_or(0, |(count, _)| *count);
    let changes_many = |share: &&Share| changed(share) * 3 > share.tally.filled;
    let with_habit: BTreeSet<ItemId> = shares.iter().flatten().filter(changes_many).map(|share| share.item).collect();
    let date_patterns: Vec<&str> = options::date_patterns(call).collect();
    let of_file = |share: &Share<'a>| FileTrial {
        filled: share.tally.filled,
        changed: changed(share),
        has_changed_fraction: share.tally.with_fractions.contains(step.name),
        is_habit_of_file: with_habit.contains(&share.item),
        samples: &share.tally.samples,
        units: &share.tally.currencies,
        is_plain: share.spelling == Some(Spelling::Plain),
    };
    let outcome = |(column, own): (&'a Field, &'a Vec<Share<'a>>)| {
        let files = own.iter().map(of_file).collect();
        let trial = Trial { kind: &column.kind, files, date_patterns: &date_patterns };
        let is_proposed = (step.is_proposed)(&trial);
        (column, &own[..], Tried { is_proposed, fallback: (!is_proposed).then(|| (step.fallback)(&trial)).flatten() })
    };
    let columns = trial.alignment.columns.iter().zip(shares);
    columns.filter(|(_, own)| own.iter().any(|share| changed(share) > 0)).map(outcome).collect()
}
