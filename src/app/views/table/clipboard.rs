//! A block of cells as the text that a spreadsheet pastes.

use std::ops::{ControlFlow, Range};

use crate::model::words;
use crate::report::Report;
use crate::table::{Listing, Row, Table};
use crate::work::Job;

const MOST_BYTES: usize = 64 << 20;
const MOST_ROWS: u64 = 1_000_000;

/// A column of `None` is each row's file and line. `titles` are copied too, if there are any.
pub fn block(
    report: &Report,
    listing: &Listing,
    rows: Range<u64>,
    columns: &[Option<usize>],
    titles: &[String],
    job: &Job,
) -> Result<String, String> {
    let too_much = || say!(clipboard_too_much, rows = MOST_ROWS, size = words::bytes(MOST_BYTES as u64));
    if rows.end - rows.start > MOST_ROWS {
        return Err(too_much());
    }
    let line = |cells: &mut dyn Iterator<Item = Option<&str>>| cells.map(as_text).collect::<Vec<_>>().join("\t") + "\n";
    let mut text =
        if titles.is_empty() { String::new() } else { line(&mut titles.iter().map(|title| Some(title.as_str()))) };
    let visit = |row: &Row| {
        let source = format!("{}:{}", report.data.tree.short(&row.input.path()), row.line);
        let cell = |column: &Option<usize>| column.map_or(Some(source.as_str().into()), |column| row.named(column));
        let cells: Vec<_> = columns.iter().map(cell).collect();
        text += &line(&mut cells.iter().map(Option::as_deref));
        if text.len() > MOST_BYTES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    Table::new(report, listing.clone()).each_row(rows, job, visit).map_err(|fault| fault.to_string())?;
    if text.len() > MOST_BYTES {
        return Err(too_much());
    }
    text.pop();
    Ok(text)
}

fn as_text(cell: Option<&str>) -> String {
    let text = words::inert(cell.unwrap_or_default()).into_owned();
    if text.contains(['\t', '\n', '\r']) || text.starts_with('"') {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
