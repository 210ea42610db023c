//! Rows as one file for a spreadsheet: a workbook, or CSV that is safe to open in one.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

use super::target::{failed, failed_by, write_new};
use super::workbook::WorkbookWriter;
use super::{Account, Refusal, check_is_unchanged};
use crate::model::{Fault, Field, words};
use crate::report::Report;
use crate::table::Table;
use crate::work::Job;

/// The endings that promise another format than the two that are written here.
const OTHER_FORMATS: [&str; 11] =
    ["xls", "xlsm", "xlsb", "ods", "parquet", "orc", "avro", "json", "jsonl", "tsv", "gz"];

/// Takes the cells of one row. Null is empty.
pub type WriteRow<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = &str>) -> ControlFlow<()>;

pub fn is_workbook(target: &Path) -> bool {
    has_ending(target, "xlsx")
}

fn has_ending(target: &Path, ending: &str) -> bool {
    target.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Writes all that `rows` hands over, or nothing, in the format that the target's name says. Answers how many rows
/// that was.
pub fn export(
    report: &Report,
    target: &Path,
    columns: &[Field],
    account: &Account,
    rows: impl FnOnce(WriteRow) -> Result<(), Fault>,
) -> Result<u64, Refusal> {
    if let Some(ending) = OTHER_FORMATS.into_iter().find(|ending| has_ending(target, ending)) {
        return Err(Refusal::Failed(say!(export_other_format, ending)));
    }
    let each_row = |add: &mut AddRow| {
        let mut added = Ok(());
        let read = rows(&mut |cells| {
            added = add(cells);
            if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        check_is_unchanged(report)?;
        added.and(read.map_err(|fault| failed(target, fault)))
    };
    write_new(report, target, |file| {
        if !is_workbook(target) {
            return write_csv(file, target, columns, each_row);
        }
        let mut book = WorkbookWriter::new(columns)?;
        each_row(&mut |cells| book.add(cells))?;
        book.finish(&about(report, account), file)
    })
}

/// Hands on the first rows of a table, with the columns at these positions.
pub fn rows_of(table: &Table, rows: u64, columns: &[usize], write: WriteRow, job: &Job) -> Result<(), Fault> {
    table.each_row(0..rows, job, |row| {
        let cells: Vec<_> = columns.iter().map(|&at| row.named(at).unwrap_or_default()).collect();
        write(&mut cells.iter().map(|cell| &**cell))
    })
}

type AddRow<'a> = dyn FnMut(&mut dyn Iterator<Item = &str>) -> Result<(), Refusal> + 'a;

fn write_csv(
    file: &mut File,
    target: &Path,
    columns: &[Field],
    each_row: impl FnOnce(&mut AddRow) -> Result<(), Refusal>,
) -> Result<u64, Refusal> {
    let mut out = BufWriter::new(file);
    // Without this mark, spreadsheets take UTF-8 for the machine's own encoding.
    out.write_all(crate::text::UTF8_BOM).map_err(|error| failed_by(target, &error))?;
    let mut writer = csv::Writer::from_writer(out);
    let mut write = |cells: &mut dyn Iterator<Item = &str>| {
        writer.write_record(cells.map(|cell| words::inert(cell).into_owned())).map_err(|error| failed(target, error))
    };
    write(&mut columns.iter().map(|column| column.name.as_str()))?;
    let mut count = 0;
    each_row(&mut |cells| write(cells).map(|()| count += 1))?;
    writer.flush().map_err(|error| failed_by(target, &error))?;
    Ok(count)
}

/// Where a workbook's rows come from, for whoever gets it.
fn about(report: &Report, account: &Account) -> Vec<String> {
    let data = &report.data;
    let mut lines = vec![say!(export_about_title).to_owned()];
    lines.extend(data.table().files.iter().map(|file| say!(export_about_file, file = data.name_of(file.item))));
    lines.extend(report.request.overrides.iter().map(|rule| say!(export_about_override, rule)));
    lines.extend(data.steps_in_words().iter().chain(&account.changes).map(|step| say!(export_about_step, step)));
    lines.extend(account.left_out.iter().map(|what| say!(account_left_out, what)));
    lines.extend(account.guesses.iter().map(|guess| say!(export_about_guess, guess)));
    lines.extend(account.doubts.iter().map(|doubt| say!(account_doubt, doubt)));
    lines
}
