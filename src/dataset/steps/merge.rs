//! Two columns that are one under two names.

use std::collections::{BTreeSet, HashSet};

use super::shares::{Share, shares};
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::TablePlan;
use crate::dataset::names::{are_alike, are_one_name, are_opposed};
use crate::meant::pattern;
use crate::model::{DataType, Field, ItemId, RecipeStep};

pub static STEP: TableStep =
    TableStep { name: "merge", needs_trial: |_, table| !candidates(table).is_empty(), propose, ..TableStep::USUAL };

/// Why two columns of one type that are never in one file are taken for the same. The first two are only likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// They have one place, and their numbers are of one size or their texts of one form.
    Form,
    /// Their names are codes that differ a little.
    Code,
    Name,
    /// Each file has its title where the name of the first column belongs.
    Corner,
    Values,
}

/// Pairs are compared, so a table with more columns that some files lack is left alone.
const MOST_PARTIAL_COLUMNS: usize = 200;

/// The pairs of columns that no file has both of. The first of each is in the files with most rows.
fn candidates(table: &TablePlan) -> Vec<(usize, usize)> {
    let different = table.alignment.placements.raw.chunk_by(|a, b| a == b).map(|run| &run[0].columns[..]);
    let placements: HashSet<&[Option<usize>]> = different.collect();
    let mut holders = vec![BTreeSet::new(); table.alignment.columns.len()];
    for (index, columns) in placements.iter().enumerate() {
        columns.iter().flatten().for_each(|&column| _ = holders[column].insert(index));
    }
    let partial: Vec<usize> =
        (0..holders.len()).filter(|&column| (1..placements.len()).contains(&holders[column].len())).collect();
    let pairs = partial
        .iter()
        .filter(|_| partial.len() <= MOST_PARTIAL_COLUMNS)
        .flat_map(|&a| partial.iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| a < b && holders[a].is_disjoint(&holders[b])).collect()
}

fn propose(Proposing { data, trial, .. }: &Proposing) -> Vec<Suggestion> {
    let Some(trial) = trial else { return Vec::new() };
    let columns = &trial.alignment.columns;
    let shares = shares(trial);
    let corners = titled_corners(trial);
    let rate = |(a, b): (usize, usize)| {
        let is_in_place = is_in_same_place(trial, &shares[a][..], &shares[b][..]);
        let are_corners = is_in_place && corners.contains(&a) && corners.contains(&b);
        let likeness = likeness([&columns[a], &columns[b]], [&shares[a], &shares[b]], is_in_place)
            .max(are_corners.then_some(Likeness::Corner))?;
        Some((likeness, is_in_place, a, b))
    };
    let mut pairs: Vec<_> = candidates(trial).into_iter().filter_map(rate).collect();
    pairs.sort_by_key(|&(likeness, is_in_place, ..)| {
        std::cmp::Reverse((likeness >= Likeness::Name, is_in_place, likeness))
    });

    // Each set of columns that become one. No file may have two of a set.
    let mut sets: Vec<Vec<usize>> = (0..columns.len()).map(|column| vec![column]).collect();
    let mut likenesses = vec![Likeness::Form; columns.len()];
    let mut offered: Vec<(usize, usize, Likeness)> = Vec::new();
    let items =
        |set: &[usize]| set.iter().flat_map(|&column| &shares[column]).map(|share| share.item).collect::<HashSet<_>>();
    for (likeness, _, a, b) in pairs {
        let [into, from] = [a, b].map(|column| sets.iter().position(|set| set.contains(&column)).unwrap_or(column));
        if into == from || !items(&sets[into]).is_disjoint(&items(&sets[from])) {
            continue;
        } else if likeness < Likeness::Name {
            let is_free = offered.iter().all(|&(one, other, _)| [one, other].iter().all(|own| ![a, b].contains(own)));
            offered.extend(is_free.then_some((a, b, likeness)));
        } else {
            let moved = std::mem::take(&mut sets[from]);
            sets[into].extend(moved);
            (likenesses[a], likenesses[b]) = (likenesses[a].max(likeness), likenesses[b].max(likeness));
        }
    }
    let rows = |column: usize| -> u64 {
        let facts = shares[column].iter().filter_map(|share| trial.files[trial.file_of(share.item)?].facts.as_ref());
        facts.map(|facts| facts.rows).sum()
    };
    let mut merged = Vec::new();
    for set in sets.iter_mut().filter(|set| set.len() > 1) {
        set.sort_by_key(|&column| (std::cmp::Reverse(rows(column)), column));
        merged.extend(set[1..].iter().map(|&own| (set[0], own, likenesses[own])));
    }
    let suggestion = |(into, own, likeness): (usize, usize, Likeness)| {
        let (column, other) = (&columns[into].name, &columns[own].name);
        let items: Vec<ItemId> = shares[own].iter().map(|share| share.item).collect();
        let files = data.name_of_items(&items);
        let evidence = match likeness {
            Likeness::Values => say!(step_merge_same_values, other, files),
            Likeness::Corner => say!(step_merge_same_corner, other, files),
            Likeness::Name | Likeness::Code => say!(step_merge_similar_name, other, files),
            Likeness::Form => say!(step_merge_same_form, other, files),
        };
        let worded = Suggestion::worded([
            say!(step_merge_title, other, column),
            evidence,
            say!(step_merge_effect, column, rows = rows(own)),
        ]);
        Suggestion {
            kind: STEP.name,
            is_offer: likeness < Likeness::Name,
            rule: Some("header-mismatch"),
            steps: vec![RecipeStep::Merge { column: column.clone(), other: other.clone() }],
            items,
            ..worded
        }
    };
    merged.into_iter().chain(offered).map(suggestion).collect()
}

/// The first columns, if most files have one of their own beside shared ones, and all hold dates or all hold text.
fn titled_corners(table: &TablePlan) -> BTreeSet<usize> {
    const FEWEST_NAMES: usize = 3;
    let first = table.alignment.placements.iter().filter_map(|placement| *placement.columns.first()?);
    let corners: BTreeSet<usize> = first.collect();
    let kinds: HashSet<&DataType> = corners.iter().map(|&at| &table.alignment.columns[at].kind).collect();
    let are_labels = kinds.len() == 1 && kinds.iter().all(|kind| !kind.is_number());
    let vary = corners.len() >= FEWEST_NAMES && corners.len() * 2 > table.files.len();
    let mut others = table.alignment.placements.iter().map(|placement| placement.columns.get(1..).unwrap_or_default());
    let usual: HashSet<&Option<usize>> = others.next().into_iter().flatten().collect();
    let are_alike = others.all(|own| own.iter().filter(|column| usual.contains(column)).count() * 2 > own.len());
    if are_labels && vary && are_alike { corners } else { BTreeSet::new() }
}

/// At one position, or between the same neighbours; or all else is the same in two files, in whatever order.
fn is_in_same_place(table: &TablePlan, a: &[Share], b: &[Share]) -> bool {
    let places = |shares: &[Share]| -> HashSet<(&[Option<usize>], usize)> {
        let place =
            |share: &Share| Some((&table.alignment.placements[table.file_of(share.item)?].columns[..], share.position));
        shares.iter().filter_map(place).collect()
    };
    let neighbours = |(columns, at): (&[Option<usize>], usize)| {
        [at.checked_sub(1), Some(at + 1)].map(|at| columns.get(at?).copied())
    };
    let others = |(columns, at): (&[Option<usize>], usize)| {
        columns.iter().filter(|column| **column != columns[at]).copied().collect::<BTreeSet<_>>()
    };
    let a = places(a);
    let b = places(b);
    // A file that shares no column with another holds another table.
    let is_related = |a: &[Option<usize>], b: &[Option<usize>]| {
        a.iter().filter(|column| b.contains(column)).count() * 3 >= a.len().min(b.len())
    };
    a.iter().any(|&a| {
        b.iter().any(|&b| {
            is_related(a.0, b.0)
                && (a.1 == b.1 && a.0.len() == b.0.len() || neighbours(a) == neighbours(b) || others(a) == others(b))
        })
    })
}

fn likeness(fields: [&Field; 2], shares: [&[Share]; 2], is_in_place: bool) -> Option<Likeness> {
    let family = |kind: &DataType| match kind {
        _ if kind.is_number() => DataType::Double,
        DataType::TimestampNtz => DataType::Date,
        other => other.clone(),
    };
    let [a, b] = shares.map(|shares| shares.iter().flat_map(|share| &share.tally.samples).collect::<BTreeSet<_>>());
    let is_alike_in_name = are_alike(&fields[0].name, &fields[1].name);
    let is_one_name = are_one_name(&fields[0].name, &fields[1].name);
    let by_name = if is_one_name { Likeness::Name } else { Likeness::Code };
    if are_opposed(&fields[0].name, &fields[1].name) {
        return None;
    } else if a.is_empty() || b.is_empty() {
        return (is_alike_in_name && is_in_place).then_some(by_name);
    } else if family(&fields[0].kind) != family(&fields[1].kind) {
        return None;
    }
    let is_text = fields[0].kind == DataType::String;
    // Any two columns of flags or grades share their few letters.
    let shared: Vec<_> = a.intersection(&b).collect();
    let is_telling = is_one_name || shared.iter().any(|value| value.chars().count() > 1 || !value.is_ascii());
    let shares_values = is_text && is_telling && shared.len() * 3 >= a.len().min(b.len());
    let has_one_form = match family(&fields[0].kind) {
        DataType::Double => {
            let [a, b] = shares.map(mean_size);
            let has_fraction = |field: &Field| !field.kind.is_integer();
            a.max(b) <= 10.0 * a.min(b)
                && (has_fraction(fields[0]) == has_fraction(fields[1]) || a.max(b) <= 2.0 * a.min(b))
        }
        DataType::String => {
            let forms = |cells: &BTreeSet<&String>| {
                cells.iter().map(|cell| pattern(cell).collect()).collect::<BTreeSet<Vec<char>>>()
            };
            let is_code = |form: &Vec<char>| form.iter().any(|c| "9@".contains(*c));
            forms(&a).len() < 3 && forms(&a) == forms(&b) && forms(&a).iter().all(is_code)
        }
        _ => fields[0].kind == fields[1].kind,
    };
    match is_in_place {
        _ if shares_values && (is_in_place || is_alike_in_name) => Some(Likeness::Values),
        true if is_alike_in_name || is_one_name => Some(by_name),
        false if is_alike_in_name && has_one_form => Some(by_name),
        true if has_one_form => Some(Likeness::Form),
        _ => None,
    }
}

fn mean_size(shares: &[Share]) -> f64 {
    let sum: i128 = shares.iter().map(|share| share.sum().abs()).sum();
    sum as f64 / shares.iter().map(|share| share.tally.filled).sum::<u64>().max(1) as f64
}
