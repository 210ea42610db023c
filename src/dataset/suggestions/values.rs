//! Columns whose cells hide numbers, dates or structs.

use std::collections::{BTreeMap, BTreeSet};

use super::{Grounds, Share, Suggestion, shares};
use crate::dataset::MeantTable;
use crate::meant::{FieldTree, Moment, Order, Profile};
use crate::model::{AsideKind, ColumnSteps, DataType, ItemId, ReadCall, Recipe, RecipeStep, Tidying};
use crate::spark::options;

const FOR_ANY_COLUMN: [Tidying; 6] = [
    Tidying::Trim,
    Tidying::ErrorCells,
    Tidying::Apostrophe,
    Tidying::Currency,
    Tidying::Percent,
    Tidying::TwoDigitYears,
];
const FOR_DATES: [Tidying; 2] = [Tidying::CompactDates, Tidying::SerialDates];
/// It is not taken from the clock, so that a folder gets the same report on any day.
const THIS_YEAR: u16 = 26;

fn is_name_of_date(name: &str) -> bool {
    const ENDINGS: [&str; 10] = ["date", "datum", "day", "dt", "fecha", "日期", "日付", "日", "날짜", "дата"];
    const WORDS: [&str; 13] =
        ["date", "datum", "fecha", "data", "jour", "tag", "dia", "on", "at", "created", "updated", "due", "timestamp"];
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
    let is_amount = words.iter().any(|word| ["per", "to", "id", "candidate", "update", "mandate"].contains(word));
    !is_amount && words.iter().any(|word| WORDS.contains(word) || ENDINGS.iter().any(|ending| word.ends_with(ending)))
}

/// Whether a trial could find anything. It reads all rows, so a healthy folder must not need one.
pub fn may_be_tidied(table: &MeantTable) -> bool {
    let columns = &table.alignment.columns;
    let may_count_days: Vec<bool> = columns.iter().map(|column| is_name_of_date(&column.name)).collect();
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
pub fn trial_recipe(table: &MeantTable, call: &ReadCall) -> Recipe {
    // The step takes the last two digits for the year, which such a pattern denies.
    let has_short_year_first =
        options::date_patterns(call).any(|pattern| pattern.starts_with("yy") && !pattern.starts_with("yyy"));
    let mut recipe = Recipe::default();
    recipe.table.leave_out_copies = true;
    recipe.rows.drop = AsideKind::ALL.into();
    let is_text = table.files.iter().all(|file| !file.layout.form.is_typed());
    for column in table.alignment.columns.iter().filter(|_| is_text) {
        let for_dates = FOR_DATES.into_iter().filter(|_| is_name_of_date(&column.name));
        // A column that has a type already hides nothing.
        let may_help = |way: &Tidying| match way {
            Tidying::Trim => true,
            Tidying::TwoDigitYears if has_short_year_first => false,
            _ => column.kind == DataType::String,
        };
        let tidy = FOR_ANY_COLUMN.into_iter().filter(may_help).chain(for_dates).collect();
        recipe.columns.push(ColumnSteps { name: column.name.clone(), tidy, ..ColumnSteps::default() });
    }
    recipe
}

/// One suggestion for each way, with all the columns that it helps.
pub fn suggest(trial: &MeantTable, call: &ReadCall) -> Vec<Suggestion> {
    let mut by_way: BTreeMap<Tidying, Suggestion> = BTreeMap::new();
    let all_shares = shares(trial);
    // A few cells with a space around them are as they were typed.
    let is_padded = |share: &&Share| {
        share.tally.tidied.get(&Tidying::Trim).is_some_and(|(count, _)| count * 3 > share.tally.filled)
    };
    let padded: BTreeSet<ItemId> = all_shares.iter().flatten().filter(is_padded).map(|share| share.item).collect();
    let is_year_said_last = options::date_patterns(call).any(|pattern| pattern.starts_with(['d', 'M']));
    for (column, shares) in trial.alignment.columns.iter().zip(all_shares) {
        for way in FOR_ANY_COLUMN.into_iter().chain(FOR_DATES).filter(|way| helps(*way, &column.kind, &shares, &padded))
        {
            if way == Tidying::TwoDigitYears && !is_year_said_last && may_have_year_first(&shares) {
                continue;
            }
            let changed = || shares.iter().filter_map(|share| Some((share.item, share.tally.tidied.get(&way)?)));
            let Some((_, (_, example))) = changed().next() else { continue };
            let grounds = Grounds::Tidy { way, columns: Vec::new(), cells: 0, example: example.clone() };
            let suggestion = by_way.entry(way).or_insert(Suggestion { steps: Vec::new(), grounds, items: Vec::new() });
            suggestion.steps.push(RecipeStep::Tidy { column: column.name.clone(), way });
            suggestion.items.extend(changed().map(|(item, _)| item));
            if let Grounds::Tidy { columns, cells, .. } = &mut suggestion.grounds {
                columns.push((column.name.clone(), column.kind.clone()));
                *cells += changed().map(|(_, (count, _))| count).sum::<u64>();
            }
        }
    }
    for suggestion in by_way.values_mut() {
        suggestion.items.sort_unstable();
        suggestion.items.dedup();
    }
    by_way.into_values().collect()
}

/// `kind` is the column's type with every way taken, and `padded` are the files that pad some column.
fn helps(way: Tidying, kind: &DataType, shares: &[Share], padded: &BTreeSet<ItemId>) -> bool {
    let changed = |share: &Share| share.tally.tidied.get(&way).map_or(0, |(count, _)| *count);
    match way {
        Tidying::Trim => {
            *kind == DataType::String && shares.iter().any(|share| changed(share) > 0 && padded.contains(&share.item))
        }
        Tidying::ErrorCells => true,
        Tidying::Apostrophe => kind.is_number(),
        Tidying::Currency => {
            kind.is_number()
                && shares.iter().flat_map(|share| &share.tally.currencies).collect::<BTreeSet<_>>().len() == 1
        }
        // Beside `12%`, a bare `5` could be either.
        Tidying::Percent => {
            let is_clear = |share: &Share| {
                changed(share) == share.tally.filled
                    || share.tally.samples.iter().all(|cell| cell.trim_start_matches('-').starts_with(['0', '.', ',']))
            };
            kind.is_number() && shares.iter().all(is_clear)
        }
        Tidying::TwoDigitYears | Tidying::CompactDates | Tidying::SerialDates => {
            matches!(kind, DataType::Date | DataType::TimestampNtz)
        }
        Tidying::Nested => false,
    }
}

/// Whether dates such as `24/01/15` are nearer to our time with their first part as the year than with their last.
fn may_have_year_first(shares: &[Share]) -> bool {
    // Data is seldom about the future.
    let remoteness = |year: u16| if year > THIS_YEAR { (year - THIS_YEAR) * 4 } else { THIS_YEAR - year };
    let mut with_first = 0;
    let mut with_last = 0;
    // Dates that were written in full tell nothing about the short ones.
    let short = shares.iter().filter(|share| share.tally.tidied.contains_key(&Tidying::TwoDigitYears));
    let samples = short.flat_map(|share| &share.tally.samples).map(|sample| sample.trim());
    for sample in samples.filter(|sample| Moment::parse(sample, Order::Clear).is_none()) {
        let mut parts = sample.split(['.', '/', '-', ' ']).map(|part| Some(part.parse::<u16>().ok()? % 100));
        let (Some(Some(first)), Some(Some(1..=12)), Some(Some(last @ 1..=31))) =
            (parts.next(), parts.next(), parts.next())
        else {
            return false;
        };
        with_first = with_first.max(remoteness(first));
        with_last = with_last.max(remoteness(last));
    }
    with_first < with_last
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
        columns.iter().map(|(name, _)| RecipeStep::Tidy { column: name.clone(), way: Tidying::Nested }).collect();
    let grounds = Grounds::Tidy { way: Tidying::Nested, columns, cells: 0, example: String::new() };
    (!steps.is_empty()).then_some(Suggestion { steps, grounds, items })
}
