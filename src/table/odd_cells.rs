//! The few cells that keep a column of numbers or dates from its type.

use std::ops::ControlFlow;

use super::batch::Row;
use super::stream::Table;
use crate::meant::{is_null_word, looks_like_value};
use crate::model::{DataType, words};
use crate::report::{Reading, Report};
use crate::work::Job;

const SAMPLE_ROWS: u64 = 1_000;

#[derive(Clone, Default)]
struct Tally {
    values: u64,
    odd: u64,
    first_odd: Option<String>,
}

/// A note for each such column, going by the first rows of the table as meant.
pub fn odd_cells(report: &Report, job: &Job) -> Vec<String> {
    let columns = report.columns(Reading::Meant);
    let mut tallies = vec![Tally::default(); columns.len()];
    let rows = 0..report.known_rows(Reading::Meant).min(SAMPLE_ROWS);
    let read = Table::of(report, Reading::Meant).each_row(rows, job, |Row { cells, input, line, .. }| {
        for (tally, cell) in tallies.iter_mut().zip(cells.iter()) {
            match cell.map(str::trim).filter(|cell| !cell.is_empty() && !is_null_word(cell)) {
                Some(cell) if looks_like_value(cell) => tally.values += 1,
                Some(cell) => {
                    tally.odd += 1;
                    let place = || {
                        format!("“{}” at {}:{line}", words::shortened(cell, 40), report.data.tree.short(&input.path()))
                    };
                    tally.first_odd.get_or_insert_with(place);
                }
                None => {}
            }
        }
        ControlFlow::Continue(())
    });
    let notes = columns.iter().zip(tallies).filter_map(|(column, tally)| {
        let odd = tally.first_odd.filter(|_| column.kind == DataType::String && tally.values >= 3 * tally.odd)?;
        Some(format!("{} stays text: {odd} is no number or date, as the other cells are", column.name))
    });
    read.map_or(Vec::new(), |()| notes.collect())
}
