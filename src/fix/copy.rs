//! The clean copy. It is written under a temporary name, read back and compared, and only then renamed.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use super::digest::Digest;
use super::parts::{CopyFormat, Outcome, Parts};
use super::pieces::pieces;
use super::scratch::Scratch;
use super::target::{failed, folder_for};
use super::{Account, Refusal, check_is_whole};
use crate::model::{Cells, Field};
use crate::report::{Reading, Report};
use crate::table::Table;
use crate::work::{self, Job};

/// So many stay in the processor's first cache while each of their columns is summed up.
const ROWS_IN_CACHE: usize = 64;

#[derive(Clone, Debug)]
pub struct Copied {
    pub rows: u64,
    pub files: usize,
    /// The PySpark that reads it.
    pub call: String,
    pub account: Account,
}

pub fn copy(report: &Report, target: &Path, format: CopyFormat, job: &Job) -> Result<Copied, Refusal> {
    let beside = folder_for(report, target)?;
    let columns = report.columns(Reading::Meant);
    check_is_whole(report)?;
    if let Some(Field { name, kind }) = columns.iter().find(|column| !format.holds(&column.kind)) {
        let other = if CopyFormat::Parquet.holds(kind) { "a copy as Parquet" } else { "--script" };
        return Err(Refusal::Unfit(format!(
            "this kind of copy cannot hold the column {name} of type {kind}; try {other}"
        )));
    }
    let stopped = |error: &dyn std::fmt::Display| {
        if job.is_cancelled() { Refusal::Failed("the copy was cancelled".into()) } else { failed(target, error) }
    };
    // It is removed on every way out of here; the copy moves out of it at the end.
    let scratch = Scratch::beside(&beside).map_err(|error| stopped(&error))?;
    let folder = scratch.path().join("copy");
    std::fs::create_dir(&folder).map_err(|error| stopped(&error))?;

    let copy_rows = |rows: &Range<u64>| {
        let own = scratch.path().join(rows.start.to_string());
        copy_piece(report, rows.clone(), &own, format, job).map_err(|error| stopped(&error))
    };
    let pieces = work::on_all_cores(&pieces(report), copy_rows);
    let account = Account::of(report, job);
    if let Some(file) =
        report.data.table().files.iter().find(|file| !report.data.items[file.item].input.entry.is_unchanged())
    {
        return Err(Refusal::Failed(format!(
            "{} changed meanwhile, so no copy was made",
            report.data.name_of(file.item)
        )));
    }
    let pieces = pieces?;
    let mut account = account?;
    if let Some(column) = pieces.iter().find_map(|piece| piece.altered_column.as_ref()) {
        return Err(Refusal::Unfit(format!(
            "the copy would alter a value in the column {column}, such as a time finer than a microsecond, so none was made"
        )));
    }
    if pieces.iter().any(|piece| piece.loses_empty_text) {
        account.doubts.push(
            "CSV writes empty text and null alike, and the table has empty text. Parquet keeps them apart".into(),
        );
    }
    let paths: Vec<&PathBuf> = pieces.iter().flat_map(|piece| &piece.paths).collect();
    for (number, path) in paths.iter().enumerate() {
        std::fs::rename(path, folder.join(format.name_of_part(number))).map_err(|error| stopped(&error))?;
    }
    let has_line_breaks = columns.iter().any(|column| column.name.contains(['\n', '\r']))
        || pieces.iter().any(|piece| piece.has_line_breaks);
    folder_for(report, target)?;
    std::fs::rename(&folder, target).map_err(|error| stopped(&error))?;
    Ok(Copied {
        account,
        rows: pieces.iter().map(|piece| piece.rows).sum(),
        files: paths.len(),
        call: format.call(&target.to_string_lossy(), columns, has_line_breaks),
    })
}

struct Piece {
    paths: Vec<PathBuf>,
    rows: u64,
    has_line_breaks: bool,
    loses_empty_text: bool,
    /// One that did not read back as it went in.
    altered_column: Option<String>,
}

fn copy_piece(report: &Report, rows: Range<u64>, folder: &Path, format: CopyFormat, job: &Job) -> Outcome<Piece> {
    std::fs::create_dir(folder)?;
    let columns = report.columns(Reading::Meant);
    let mut parts = Parts::new(folder, format, columns);
    let mut meant = Digest::new(columns, format);
    let mut written = Ok(());
    let mut has_line_breaks = false;
    let mut loses_empty_text = false;
    Table::of(report, Reading::Meant).stream(rows, job, |batch| {
        let rows = batch.rows.iter().map(|row| &row.cells);
        let has_line_break = |row: &Cells| memchr::memchr2(b'\n', b'\r', row.as_bytes()).is_some();
        if format == CopyFormat::Csv {
            has_line_breaks |= rows.clone().any(has_line_break);
            loses_empty_text |= rows.clone().flat_map(Cells::iter).any(|cell| cell == Some(""));
        }
        for few in batch.rows.chunks(ROWS_IN_CACHE) {
            meant.add(few.iter().map(|row| &row.cells));
        }
        written = parts.add(batch);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written?;
    let mut copied = Digest::new(columns, format);
    parts.finish(&mut copied, job)?;
    Ok(Piece {
        paths: parts.written,
        rows: meant.rows,
        has_line_breaks,
        loses_empty_text,
        altered_column: copied.differs_in(&meant).map(|column| column.name.clone()),
    })
}
