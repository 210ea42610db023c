//! The clean copy. It is written under a temporary name, read back and compared, and only then renamed.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use super::digest::Digest;
use super::parts::{Outcome, PartFormat, Parts};
use super::pieces::pieces;
use super::scratch::Scratch;
use super::target::{failed, failed_by, folder_for};
use super::{Account, Refusal, check_is_unchanged, check_is_whole, export, is_workbook, rows_of};
use crate::model::{Cells, Damage, Fault, Field, Problem, words};
use crate::report::{Reading, Report};
use crate::table::{Batch, Table, Typing};
use crate::work::{self, Job};

#[derive(Clone, Debug)]
pub struct Copied {
    pub rows: u64,
    pub files: usize,
    /// The PySpark that reads it, unless it is a workbook.
    pub call: Option<String>,
    pub account: Account,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum CopyFormat {
    #[default]
    Parquet,
    Csv,
    #[value(help = say!(help_format_xlsx))]
    Xlsx,
}

pub fn copy(report: &Report, target: &Path, format: CopyFormat, job: &Job) -> Result<Copied, Refusal> {
    match (format, is_workbook(target)) {
        (CopyFormat::Parquet, false) => copy_in_parts(report, target, PartFormat::Parquet, job),
        (CopyFormat::Csv, false) => copy_in_parts(report, target, PartFormat::Csv, job),
        (CopyFormat::Xlsx, true) => copy_to_workbook(report, target, job),
        (CopyFormat::Xlsx, false) => Err(failed(target, say!(copy_needs_xlsx_name))),
        (_, true) => Err(failed(target, say!(copy_has_xlsx_name))),
    }
}

fn copy_to_workbook(report: &Report, target: &Path, job: &Job) -> Result<Copied, Refusal> {
    folder_for(report, target)?;
    check_is_whole(report)?;
    let account = Account::of(report, job);
    check_is_unchanged(report)?;
    let account = account?;
    let table = Table::of(report, Reading::Meant);
    let all = Vec::from_iter(0..table.columns().len());
    let rows = export(report, target, table.columns(), &account, |write| {
        rows_of(&table, report.known_rows(Reading::Meant), &all, write, job)
    })?;
    Ok(Copied { rows, files: 1, call: None, account })
}

fn copy_in_parts(report: &Report, target: &Path, format: PartFormat, job: &Job) -> Result<Copied, Refusal> {
    let beside = folder_for(report, target)?;
    let columns = report.columns(Reading::Meant);
    check_is_whole(report)?;
    if let Some(column) =
        columns.iter().find(|column| report.data.destination.as_ref().is_some_and(|own| own.needs_zone(column)))
    {
        return Err(Refusal::Unfit(say!(copy_needs_zone, column = column.name)));
    }
    if let Some(Field { name, kind }) = columns.iter().find(|column| !format.holds(&column.kind)) {
        return Err(Refusal::Unfit(match PartFormat::Parquet.holds(kind) {
            true => say!(copy_needs_parquet, name, kind),
            false => say!(copy_needs_script, name, kind),
        }));
    }
    let stopped = |error: &(dyn std::error::Error + 'static)| {
        if job.is_cancelled() { Refusal::Failed(say!(copy_cancelled).into()) } else { failed_by(target, error) }
    };
    // It is removed on every way out of here; the copy moves out of it at the end.
    let scratch = Scratch::beside(&beside).map_err(|error| stopped(&error))?;
    let folder = scratch.path().join("copy");
    std::fs::create_dir(&folder).map_err(|error| stopped(&error))?;

    let copy_rows = |rows: &Range<u64>| {
        let own = scratch.path().join(rows.start.to_string());
        copy_piece(report, rows.clone(), &own, format, job).map_err(|error| match error.downcast_ref::<Fault>() {
            Some(fault) if let Problem::Damage(Damage::CellOfOtherType { column, .. }) = &fault.problem => {
                altered(column)
            }
            _ => stopped(&*error),
        })
    };
    let pieces = work::on_all_cores(&pieces(report), copy_rows);
    let account = Account::of(report, job);
    check_is_unchanged(report)?;
    let pieces = pieces?;
    let mut account = account?;
    if let Some(column) = pieces.iter().find_map(|piece| piece.altered_column.as_ref()) {
        return Err(altered(column));
    }
    if pieces.iter().any(|piece| piece.loses_empty_text) {
        account.doubts.push(say!(copy_loses_empty_text).into());
    }
    if let Some(column) = pieces.iter().find_map(|piece| piece.column_with_formula) {
        account.doubts.push(say!(copy_has_formula, column = columns[column].name));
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
        call: Some(format.call(&target.to_string_lossy(), columns, has_line_breaks)),
    })
}

fn altered(column: &str) -> Refusal {
    Refusal::Unfit(say!(copy_alters_value, column))
}

#[derive(Default)]
struct Piece {
    paths: Vec<PathBuf>,
    rows: u64,
    has_line_breaks: bool,
    loses_empty_text: bool,
    /// The first with a name or a text that a spreadsheet would run.
    column_with_formula: Option<usize>,
    /// One that did not read back as it went in.
    altered_column: Option<String>,
}

fn copy_piece(report: &Report, rows: Range<u64>, folder: &Path, format: PartFormat, job: &Job) -> Outcome<Piece> {
    std::fs::create_dir(folder)?;
    let columns = report.columns(Reading::Meant);
    let mut parts = Parts::new(folder, format, columns);
    let mut meant = Digest::new(columns, format);
    let mut piece = Piece::default();
    let table = Table::of(report, Reading::Meant);
    let mut written = Ok(());
    let mut note = |outcome: Outcome<()>| {
        written = outcome;
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match format {
        PartFormat::Parquet => table.typed(rows, &Typing::of(columns, Reading::Meant), job, |typed| {
            meant.add_typed(&typed);
            note(parts.add_arrays(&typed.arrays))
        })?,
        PartFormat::Csv => {
            piece.column_with_formula = columns.iter().position(|column| words::starts_like_formula(&column.name));
            table.stream(rows, job, |batch| {
                piece.look_at(batch);
                meant.add_rows(batch);
                note(parts.add_lines(batch))
            })?;
        }
    }
    written?;
    let mut copied = Digest::new(columns, format);
    parts.finish(&mut copied, job)?;
    let altered_column = copied.differs_in(&meant).map(|column| column.name.clone());
    Ok(Piece { paths: parts.written, rows: meant.rows, altered_column, ..piece })
}

impl Piece {
    /// Notes what CSV does not keep well.
    fn look_at(&mut self, batch: &Batch) {
        let mut rows = batch.rows.iter().map(|row| &row.cells);
        let is_formula = |cell: Option<&str>| cell.is_some_and(words::starts_like_formula);
        self.has_line_breaks |= rows.clone().any(|row| memchr::memchr2(b'\n', b'\r', row.as_bytes()).is_some());
        self.loses_empty_text |= rows.clone().flat_map(Cells::iter).any(|cell| cell == Some(""));
        self.column_with_formula =
            self.column_with_formula.or_else(|| rows.find_map(|row| row.iter().position(is_formula)));
    }
}
