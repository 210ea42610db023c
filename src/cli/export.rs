//! `dryread table --format`: the rows for another program.

use std::io::Write;
use std::ops::ControlFlow;

use super::Failure;
use crate::model::{DataType, Fault, Field};
use crate::report::{Reading, Report};
use crate::table::{Batch, Table, Typing};
use crate::text::nested;
use crate::work::Job;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    #[value(help = say!(help_format_arrow))]
    Arrow,
}

pub fn stream(report: &Report, format: Format, limit: u64, out: &mut dyn Write) -> Result<(), Failure> {
    // A stream cannot show that rows are missing, so this comes first.
    crate::fix::check_is_whole(report)?;
    let table = Table::of(report, Reading::Meant);
    let columns = table.columns();
    let job = Job::default();
    let mut written = Ok(());
    let mut note = |outcome: Result<(), Failure>| {
        written = outcome;
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let check = |read: Result<(), Fault>| {
        crate::fix::check_is_unchanged(report)?;
        read.map_err(|fault| Failure::Message(fault.to_string()))
    };
    match format {
        Format::Csv | Format::Jsonl => {
            let is_csv = matches!(format, Format::Csv);
            if is_csv {
                out.write_all(&csv_of(|writer| writer.write_record(columns.iter().map(|column| &column.name))))?;
            }
            let print = |batch: &Batch| {
                if is_csv { csv_of(|writer| write_csv(batch, columns, writer)) } else { lines_of(batch, columns) }
            };
            check(table.printed(limit, &job, print, |text| note(out.write_all(&text).map_err(Failure::from))))?;
            written?;
            out.flush()?;
        }
        Format::Arrow => {
            let typing = Typing::of(columns, Reading::Meant);
            let mut writer = arrow::ipc::writer::StreamWriter::try_new(out, &typing.schema).map_err(of_arrow)?;
            check(table.in_arrow(limit, &typing, &job, |batch| note(writer.write(&batch).map_err(of_arrow))))?;
            written?;
            writer.finish().map_err(of_arrow)?;
        }
    }
    report.meant_gaps().iter().chain(&report.meant_notes()).for_each(|note| super::complain(note));
    Ok(())
}

fn csv_of(write: impl FnOnce(&mut csv::Writer<&mut Vec<u8>>) -> csv::Result<()>) -> Vec<u8> {
    let mut text = Vec::new();
    write(&mut csv::Writer::from_writer(&mut text)).expect("rows of one width can be written to memory");
    text
}

fn write_csv(batch: &Batch, columns: &[Field], writer: &mut csv::Writer<&mut Vec<u8>>) -> csv::Result<()> {
    for row in &batch.rows {
        for (cell, Field { kind, .. }) in row.cells.iter().zip(columns) {
            match cell {
                Some(cell) if kind.is_nested() => writer.write_field(nested::as_json(cell, kind))?,
                _ => writer.write_field(cell.unwrap_or_default())?,
            }
        }
        writer.write_record(None::<&[u8]>)?;
    }
    Ok(())
}

fn lines_of(batch: &Batch, columns: &[Field]) -> Vec<u8> {
    let keys: Vec<String> = columns.iter().map(|column| nested::as_json(&column.name, &DataType::String)).collect();
    let mut text = String::new();
    for row in &batch.rows {
        text.push('{');
        for (at, (cell, column)) in row.cells.iter().zip(columns).enumerate() {
            let value = cell.map(|cell| nested::as_json(cell, &column.kind));
            text.extend([if at > 0 { "," } else { "" }, &keys[at], ":", value.as_deref().unwrap_or("null")]);
        }
        text.push_str("}\n");
    }
    text.into()
}

/// A closed pipe has to stay known as one.
fn of_arrow(error: arrow::error::ArrowError) -> Failure {
    match error {
        arrow::error::ArrowError::IoError(_, error) => error.into(),
        other => Failure::Message(other.to_string()),
    }
}
