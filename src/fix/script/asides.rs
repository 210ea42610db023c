//! How a script knows a row that is no data. It goes by the label and the empty cells of those that were found here.
//! A total must then be proved by its sums. For any other kind, that test is tried on all of today's rows.

use std::collections::BTreeSet;

use regex::Regex;
use serde::Serialize;

use crate::dataset::{Dataset, FilePlan};
use crate::fix::Refusal;
use crate::meant::{Aside, is_unspaced, looks_like_value, total_word_in};
use crate::model::{Api, AsideKind, Cells, Fault};
use crate::scan::{MeantRows, ShapedRows};
use crate::work::Job;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RowPattern {
    /// A regular expression for the first filled cell, or for any cell of a total, which Rust and Java read alike.
    pub label: String,
    /// The columns that are empty, by their names in the table.
    pub empty: Vec<String>,
}

fn dropped(data: &Dataset) -> impl Iterator<Item = (&FilePlan, &Aside)> {
    data.table().files.iter().flat_map(|file| file.steps.dropped_asides.iter().map(move |aside| (file, aside)))
}

fn totals(data: &Dataset) -> impl Iterator<Item = (&FilePlan, &Aside)> {
    dropped(data).filter(|(_, aside)| aside.kind == AsideKind::Total)
}

pub fn has_totals(data: &Dataset) -> bool {
    data.call.api == Api::Csv && data.recipe.rows.drop.contains(&AsideKind::Total)
}

pub fn has_leading_totals(data: &Dataset) -> bool {
    totals(data).any(|(_, aside)| aside.is_above_its_rows)
}

/// Those of the other rows that the recipe drops, in all files.
pub fn patterns(data: &Dataset) -> BTreeSet<RowPattern> {
    let others = dropped(data).filter(|(_, aside)| aside.kind != AsideKind::Total);
    others.map(|(file, aside)| pattern_of(file, aside)).collect()
}

/// A total that leaves a cell empty which every row of data fills can have any label.
pub fn patterns_of_totals(data: &Dataset) -> BTreeSet<RowPattern> {
    let is_always_filled = |name: &String| {
        data.table().files.iter().all(|file| {
            let position = file.steps.names.iter().position(|own| own.as_ref() == Some(name));
            let facts = file.facts.as_ref().zip(position);
            file.steps.reshaped.is_none()
                && facts
                    .is_some_and(|(facts, at)| facts.tallies.get(at).is_some_and(|tally| tally.filled == facts.rows))
        })
    };
    let widened = |pattern: RowPattern| match pattern.empty.iter().any(is_always_filled) {
        true => RowPattern { label: String::new(), ..pattern },
        false => pattern,
    };
    let known: BTreeSet<RowPattern> = totals(data).map(|(file, aside)| pattern_of(file, aside)).collect();
    known.into_iter().map(widened).collect()
}

/// Each set of columns by which some of today's totals find their rows.
pub fn keys(data: &Dataset) -> BTreeSet<Vec<String>> {
    let names =
        |file: &FilePlan, keys: &[usize]| keys.iter().filter_map(|&at| file.steps.written_name(at).cloned()).collect();
    totals(data).filter_map(|(file, aside)| Some(names(file, aside.keys.as_ref()?))).collect()
}

/// The columns in which today's totals add up. With no such total today, all that hold numbers.
pub fn summed_columns(data: &Dataset) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (file, aside) in totals(data) {
        names.extend(aside.summed.iter().filter_map(|&at| file.steps.written_name(at).cloned()));
    }
    if names.is_empty() {
        let numbers = data.table().alignment.columns.iter().filter(|column| column.kind.is_number());
        names.extend(numbers.map(|column| column.name.clone()));
    }
    names
}

fn first_filled(cells: &Cells) -> &str {
    cells.iter().flatten().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default()
}

fn is_empty(cells: &Cells, position: usize) -> bool {
    cells.get(position).is_none_or(|cell| cell.trim().is_empty())
}

fn pattern_of(file: &FilePlan, aside: &Aside) -> RowPattern {
    let first = aside.label();
    // What follows a colon, and any number, is likely to change and may be private.
    let start = first.split_inclusive([':', '：']).next().unwrap_or(first);
    // Of a sentence, the first two words will do.
    let start = start.match_indices(' ').nth(1).map_or(start, |(at, _)| &start[..=at]);
    let pieces: Vec<String> =
        start.split(|c: char| c.is_ascii_digit()).filter(|piece| !piece.is_empty()).map(regex::escape).collect();
    let label = match total_word_in(first) {
        _ if aside.kind == AsideKind::Rule => "^[-=_+ ]{2,}$".into(),
        Some(word) if aside.kind != AsideKind::Labels => around(word, first),
        _ if looks_like_value(first) => "[0-9]".into(),
        _ => format!("^[0-9]*{}[0-9]*{}", pieces.join("[0-9]+"), if start == first { "$" } else { "" }),
    };
    let empty = (0..file.layout.width.max(aside.cells.len())).filter(|&position| is_empty(&aside.cells, position));
    RowPattern { label, empty: empty.filter_map(|position| file.steps.written_name(position).cloned()).collect() }
}

/// A pattern for labels that have the word for a total where this one has it. `Summer` and `TotalEnergies` do not.
fn around(word: &str, label: &str) -> String {
    let label = label.trim_end_matches([':', '：', ' ']).to_lowercase();
    let gap = if is_unspaced(word) { "" } else { "[^\\p{L}]" };
    let before = if label.starts_with(word) { "^" } else { gap };
    let after = if label.ends_with(word) { "[:： ]*$" } else { gap };
    format!("(?iu){before}{word}{after}")
}

/// Refuses if a pattern would drop a row of data.
pub fn check_patterns(data: &Dataset, job: &Job) -> Result<(), Refusal> {
    if let Some((file, total)) = totals(data).find(|(_, aside)| aside.counts_marked_lines) {
        let (line, name) = (total.line, data.name_of(file.item));
        return Err(Refusal::NeedsCopy(say!(script_total_counts_marked_line, line, name)));
    }
    let patterns: Vec<(Regex, RowPattern)> =
        patterns(data).into_iter().filter_map(|pattern| Some((Regex::new(&pattern.label).ok()?, pattern))).collect();
    for file in data.table().files.iter().filter(|_| !patterns.is_empty()) {
        let name = data.name_of(file.item);
        let find = || -> Result<Option<u64>, Fault> {
            let steps = file.steps.only_dropping();
            let mut rows =
                ShapedRows::new(MeantRows::open(&data.items[file.item].input, &file.layout, None, None, job)?, &steps)?;
            let mut cells = Cells::default();
            while let Some(place) = rows.next(&mut cells)? {
                let lacks = |name: &String| {
                    let position = (0..cells.len()).find(|&at| file.steps.written_name(at) == Some(name));
                    position.is_none_or(|at| is_empty(&cells, at))
                };
                if patterns
                    .iter()
                    .any(|(label, pattern)| pattern.empty.iter().all(lacks) && label.is_match(first_filled(&cells)))
                {
                    return Ok(Some(place.line));
                }
            }
            Ok(None)
        };
        if let Some(line) = find().map_err(|fault| Refusal::Failed(say!(labelled, label = name, text = fault)))? {
            return Err(Refusal::NeedsCopy(say!(script_line_like_dropped, line, name)));
        }
    }
    Ok(())
}
