//! The few cells that keep a column of numbers or dates from its type.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::batch::Row;
use super::stream::Table;
use crate::meant::{Profile, is_null_word, looks_like_value};
use crate::model::{DataType, words};
use crate::report::{Reading, Report};
use crate::text::iso_date;
use crate::work::Job;

const SAMPLE_ROWS: u64 = 1_000;
const TELLING_VALUES: u64 = 100;

#[derive(Clone, Default)]
struct Tally {
    values: u64,
    odd: u64,
    /// Those of the first values that are text whatever stands beside them, such as IP addresses.
    codes: u64,
    /// The cell and its place.
    first_odd: Option<(String, String)>,
}

/// A note for each such column. The first rows of the table as meant show what its cells are, and the search for
/// an odd one goes on only in columns that are known to have turned to text.
pub fn odd_cells(report: &Report, job: &Job) -> Vec<String> {
    let columns = report.columns(Reading::Meant);
    let mut tallies = vec![Tally::default(); columns.len()];
    let mut sought = turned_to_text(report);
    let mut rows_seen = 0;
    let rows = 0..report.known_rows(Reading::Meant);
    let read = Table::of(report, Reading::Meant).each_row(rows, job, |Row { cells, input, line, .. }| {
        for (tally, cell) in tallies.iter_mut().zip(cells.iter()) {
            match cell.map(str::trim).filter(|cell| !cell.is_empty() && !is_null_word(cell)) {
                Some(cell) if looks_like_value(cell) && !is_impossible_date(cell) => {
                    tally.values += 1;
                    tally.codes += u64::from(tally.values <= TELLING_VALUES && is_text_alone(cell));
                }
                Some(cell) => {
                    tally.odd += 1;
                    tally.first_odd.get_or_insert_with(|| {
                        (words::shortened(cell, 40).into(), format!("{}:{line}", report.data.tree.short(&input.path())))
                    });
                }
                None => {}
            }
        }
        rows_seen += 1;
        sought.retain(|&column| tallies[column].first_odd.is_none());
        if rows_seen < SAMPLE_ROWS || !sought.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let notes = columns.iter().zip(tallies).filter_map(|(column, tally)| {
        let is_of_values = tally.values >= 3 * tally.odd && tally.values.min(TELLING_VALUES) >= 4 * tally.codes;
        let (cell, place) = tally.first_odd.filter(|_| column.kind == DataType::String && is_of_values)?;
        Some(say!(odd_cell_keeps_text, column = column.name, cell, place))
    });
    read.map_or(Vec::new(), |()| notes.collect())
}

fn turned_to_text(report: &Report) -> BTreeSet<usize> {
    let table = report.data.table();
    let mut turned = BTreeSet::new();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let profiles = file.facts.iter().flat_map(|facts| facts.profiles.iter());
        let columns = placement.columns.iter().zip(profiles).filter(|(_, profile)| profile.has_turned_to_text());
        turned.extend(columns.filter_map(|(column, _)| *column));
    }
    turned
}

fn is_text_alone(cell: &str) -> bool {
    let mut profile = Profile::default();
    profile.add(cell);
    profile.is_text()
}

/// Such as `2024-02-30`, perhaps with a time.
fn is_impossible_date(cell: &str) -> bool {
    let has_form = |date: &&str| date.split('-').map(str::len).eq([4, 2, 2]);
    cell.split([' ', 'T']).next().filter(has_form).is_some_and(|date| iso_date::parse(date).is_none())
}
