//! The rows of either reading, streamed as text or JSON.

use std::io;
use std::ops::ControlFlow;

use super::Failure;
use super::json::Object;
use super::terminal::{Cell, FAINT, PLAIN, STRONG, Terminal, cell, figure, widths};
use crate::model::words;
use crate::report::{Reading, Report};
use crate::table::{Row, Table};
use crate::work::Job;

/// Columns are as wide as this many rows need.
const ROWS_MEASURED: usize = 200;
const CELL_CHARACTERS: usize = 60;

fn each(
    report: &Report,
    reading: Reading,
    limit: u64,
    mut print: impl FnMut(&Row) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut printed = Ok(());
    let read = Table::of(report, reading).each_row(0..limit.min(report.known_rows(reading)), &Job::default(), |row| {
        printed = print(row);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    printed?;
    read.map_err(|fault| Failure::Message(fault.to_string()))
}

pub fn json(report: &Report, reading: Reading, limit: u64, object: &mut Object) -> Result<(), Failure> {
    object.list_with("rows", |add| each(report, reading, limit, |row| add(row.all_shown().collect())))
}

pub fn text(report: &Report, reading: Reading, limit: u64, out: &mut Terminal) -> Result<(), Failure> {
    let columns = report.columns(reading);
    let aligned = |index: usize, style, text: &str| {
        if columns[index].kind.is_number() { figure(style, text) } else { cell(style, text) }
    };
    let heading = |first: &str, style, text: &dyn Fn(usize) -> String| -> Vec<Cell> {
        let names =
            (0..columns.len()).map(|index| aligned(index, style, &words::shortened(&text(index), CELL_CHARACTERS)));
        std::iter::once(cell(style, first)).chain(names).collect()
    };
    let mut held = vec![
        heading(say!(source_column_title), STRONG, &|at| columns[at].name.clone()),
        heading("", FAINT, &|at| columns[at].kind.to_string()),
    ];
    let mut measured = None;
    each(report, reading, limit, |row| {
        let values = row.all_shown().enumerate().map(|(index, value)| match value.as_deref() {
            Some(text) => aligned(index, PLAIN, &words::shortened(text, CELL_CHARACTERS)),
            None => aligned(index, FAINT, "null"),
        });
        held.push(
            std::iter::once(cell(FAINT, format!("{}:{}", report.data.tree.short(&row.input.path()), row.line)))
                .chain(values)
                .collect(),
        );
        if held.len() < ROWS_MEASURED {
            return Ok(());
        }
        let widths = measured.get_or_insert_with(|| widths(&held));
        held.drain(..).try_for_each(|row| out.row(&row, widths))
    })?;
    let widths = measured.unwrap_or_else(|| widths(&held));
    held.iter().try_for_each(|row| out.row(row, &widths))?;
    let more = report.known_rows(reading).saturating_sub(limit);
    if more > 0 && limit > 0 {
        out.line(FAINT, say!(cli_rows_more, more))?;
    }
    Ok(())
}
