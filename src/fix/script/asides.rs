//! How a script knows a total or a footer. Spark cannot prove one by its sums, so it goes by the label and by the
//! empty cells of those that were proved, and that test is tried on all of today's rows.

use std::collections::BTreeSet;

use regex::Regex;
use serde::Serialize;

use crate::dataset::{Dataset, MeantFile};
use crate::fix::Refusal;
use crate::meant::{Aside, looks_like_value, total_word_in};
use crate::model::{AsideKind, Cells, Fault};
use crate::work::Job;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RowPattern {
    /// A regular expression for the first filled cell, which Rust and Java read alike.
    pub label: String,
    /// The columns that are empty, by their names in the table.
    pub empty: Vec<String>,
}

/// Those of the rows that the recipe drops, in all files.
pub fn patterns(data: &Dataset) -> BTreeSet<RowPattern> {
    let dropped =
        data.table().files.iter().flat_map(|file| file.steps.dropped_asides.iter().map(move |aside| (file, aside)));
    dropped.map(|(file, aside)| pattern_of(file, aside)).collect()
}

fn first_filled(cells: &Cells) -> &str {
    cells.iter().flatten().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default()
}

fn is_empty(cells: &Cells, position: usize) -> bool {
    cells.get(position).is_none_or(|cell| cell.trim().is_empty())
}

fn pattern_of(file: &MeantFile, aside: &Aside) -> RowPattern {
    let first = first_filled(&aside.cells);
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
    let names = file.steps.names.iter().enumerate().filter(|(position, _)| is_empty(&aside.cells, *position));
    RowPattern { label, empty: names.filter_map(|(_, name)| name.clone()).collect() }
}

/// A pattern for labels that have the word for a total where this one has it. `Summer` and `TotalEnergies` do not.
fn around(word: &str, label: &str) -> String {
    let label = label.trim_end_matches([':', '：', ' ']).to_lowercase();
    let gap = if word.chars().all(|c| c > '\u{2e80}') { "" } else { "[^\\p{L}]" };
    let before = if label.starts_with(word) { "^" } else { gap };
    let after = if label.ends_with(word) { "[:： ]*$" } else { gap };
    format!("(?iu){before}{word}{after}")
}

/// Refuses if a pattern would drop a row of data.
pub fn check_patterns(data: &Dataset, job: &Job) -> Result<(), Refusal> {
    let patterns: Vec<(Regex, RowPattern)> =
        patterns(data).into_iter().filter_map(|pattern| Some((Regex::new(&pattern.label).ok()?, pattern))).collect();
    for file in data.table().files.iter().filter(|_| !patterns.is_empty()) {
        let name = data.name_of(file.item);
        let find = || -> Result<Option<u64>, Fault> {
            let mut rows = file.open(&data.items, None, job)?;
            let mut cells = Cells::default();
            while let Some(place) = rows.next(&mut cells)? {
                let lacks = |name: &String| {
                    file.steps
                        .names
                        .iter()
                        .position(|own| own.as_ref() == Some(name))
                        .is_none_or(|at| is_empty(rows.written(), at))
                };
                if patterns.iter().any(|(label, pattern)| {
                    pattern.empty.iter().all(lacks) && label.is_match(first_filled(rows.written()))
                }) {
                    return Ok(Some(place.line));
                }
            }
            Ok(None)
        };
        if let Some(line) = find().map_err(|fault| Refusal::Failed(format!("{name}: {fault}")))? {
            return Err(Refusal::NeedsCopy(format!(
                "a script could not tell line {line} of {name} from the rows that the recipe drops"
            )));
        }
    }
    Ok(())
}
