//! Two columns that are one under two names.

use std::collections::{BTreeSet, HashSet};

use super::names::{are_alike, are_opposed};
use super::{Grounds, Likeness, Share, Suggestion, shares, side};
use crate::dataset::MeantTable;
use crate::meant::pattern;
use crate::model::{DataType, Field, RecipeStep};

/// Pairs are compared, so a table with more columns that some files lack is left alone.
const MOST_PARTIAL_COLUMNS: usize = 200;

/// The pairs of columns that no file has both of. The first of each is in the files with most rows.
fn candidates(table: &MeantTable) -> Vec<(usize, usize)> {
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

pub fn has_candidates(table: &MeantTable) -> bool {
    !candidates(table).is_empty()
}

pub fn suggest(trial: &MeantTable) -> Vec<Suggestion> {
    let columns = &trial.alignment.columns;
    let shares = shares(trial);
    let rate = |(a, b): (usize, usize)| {
        let is_in_place = is_in_same_place(trial, &shares[a][..], &shares[b][..]);
        let likeness = likeness([&columns[a], &columns[b]], [&shares[a], &shares[b]], is_in_place)?;
        Some((likeness, is_in_place, a, b))
    };
    let mut pairs: Vec<_> = candidates(trial).into_iter().filter_map(rate).collect();
    pairs.sort_by_key(|&(likeness, is_in_place, ..)| std::cmp::Reverse((is_in_place, likeness)));

    // Each set of columns that become one. No file may have two of a set.
    let mut sets: Vec<Vec<usize>> = (0..columns.len()).map(|column| vec![column]).collect();
    let mut likenesses = vec![Likeness::Form; columns.len()];
    let items =
        |set: &[usize]| set.iter().flat_map(|&column| &shares[column]).map(|share| share.item).collect::<HashSet<_>>();
    for (likeness, _, a, b) in pairs {
        let [into, from] = [a, b].map(|column| sets.iter().position(|set| set.contains(&column)).unwrap_or(column));
        if into != from && items(&sets[into]).is_disjoint(&items(&sets[from])) {
            let moved = std::mem::take(&mut sets[from]);
            sets[into].extend(moved);
            (likenesses[a], likenesses[b]) = (likenesses[a].max(likeness), likenesses[b].max(likeness));
        }
    }
    let rows = |column: usize| -> u64 {
        let facts = shares[column].iter().filter_map(|share| trial.files[trial.file_of(share.item)?].facts.as_ref());
        facts.map(|facts| facts.rows).sum()
    };
    let mut suggestions = Vec::new();
    for set in sets.iter_mut().filter(|set| set.len() > 1) {
        set.sort_by_key(|&column| (std::cmp::Reverse(rows(column)), column));
        for &own in &set[1..] {
            let column = columns[set[0]].name.clone();
            let other = columns[own].name.clone();
            suggestions.push(Suggestion {
                steps: vec![RecipeStep::Merge { column: column.clone(), other: other.clone() }],
                grounds: Grounds::Rename { column, other, likeness: likenesses[own], rows: rows(own) },
                items: shares[own].iter().map(|share| share.item).collect(),
            });
        }
    }
    suggestions
}

/// At one position, or between the same neighbours; or all else is the same in two files, in whatever order.
fn is_in_same_place(table: &MeantTable, a: &[Share], b: &[Share]) -> bool {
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
    if are_opposed(&fields[0].name, &fields[1].name) {
        return None;
    } else if a.is_empty() || b.is_empty() {
        return (is_alike_in_name && is_in_place).then_some(Likeness::Name);
    } else if family(&fields[0].kind) != family(&fields[1].kind) {
        return None;
    }
    let is_text = fields[0].kind == DataType::String;
    let shares_values = is_text && a.intersection(&b).count() * 3 >= a.len().min(b.len());
    let has_one_form = match family(&fields[0].kind) {
        DataType::Double => {
            let [a, b] = shares.map(mean_size);
            let has_fraction = |field: &Field| !field.kind.is_integer();
            a.max(b) <= 10.0 * a.min(b)
                && (has_fraction(fields[0]) == has_fraction(fields[1]) || a.max(b) <= 2.0 * a.min(b))
        }
        DataType::String => {
            let forms = |cells: &BTreeSet<&String>| cells.iter().map(|cell| pattern(cell)).collect::<BTreeSet<_>>();
            let is_code = |form: &Vec<char>| form.iter().any(|c| "9@".contains(*c));
            forms(&a).len() < 3 && forms(&a) == forms(&b) && forms(&a).iter().all(is_code)
        }
        _ => fields[0].kind == fields[1].kind,
    };
    match is_in_place {
        _ if shares_values && (is_in_place || is_alike_in_name) => Some(Likeness::Values),
        true if is_alike_in_name => Some(Likeness::Name),
        false if is_alike_in_name && has_one_form => Some(Likeness::Name),
        true if has_one_form => Some(Likeness::Form),
        _ => None,
    }
}

fn mean_size(shares: &[Share]) -> f64 {
    let sum: i128 = shares.iter().map(|share| share.tally.sums[side(share.spelling)].abs()).sum();
    sum as f64 / shares.iter().map(|share| share.tally.filled).sum::<u64>().max(1) as f64
}
