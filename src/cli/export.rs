//! `dryread table --format`: the rows for another program.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Failure;
use crate::model::{DataType, Field};
use crate::report::{Reading, Report};
use crate::table::{Batch, Table, Typing};
use crate::text::nested;
use crate::work::Job;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    /// Arrow's IPC stream
    Arrow,
}

type WriteBatch<'a> = &'a mut dyn FnMut(&Batch) -> Result<(), Failure>;

pub fn stream(report: &Report, format: Format, limit: u64, out: &mut dyn Write) -> Result<(), Failure> {
    // A stream cannot show that rows are missing, so this comes first.
    crate::fix::check_is_whole(report)?;
    let columns = report.columns(Reading::Meant);
    let each_batch = |write: WriteBatch| {
        let mut written = Ok(());
        let rows = 0..limit.min(report.known_rows(Reading::Meant));
        let read = Table::of(report, Reading::Meant).stream(rows, &Job::default(), |batch| {
            written = write(batch);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        crate::fix::check_is_unchanged(report)?;
        written.and(read.map_err(|fault| Failure::Message(fault.to_string())))
    };
    match format {
        Format::Csv => {
            let mut writer = csv::Writer::from_writer(out);
            writer.write_record(columns.iter().map(|column| &column.name)).map_err(of_csv)?;
            each_batch(&mut |batch| write_csv(batch, columns, &mut writer).map_err(of_csv))?;
            writer.flush()?;
        }
        Format::Jsonl => each_batch(&mut |batch| Ok(write_lines(batch, columns, out)?))?,
        Format::Arrow => {
            let typing = Typing::of(columns, Reading::Meant);
            let mut writer = arrow::ipc::writer::StreamWriter::try_new(out, &typing.schema).map_err(of_arrow)?;
            each_batch(&mut |batch| {
                writer
                    .write(&typing.batch(batch).map_err(|fault| Failure::Message(fault.to_string()))?)
                    .map_err(of_arrow)
            })?;
            writer.finish().map_err(of_arrow)?;
        }
    }
    report.meant_gaps().iter().chain(&report.meant_notes()).for_each(|note| super::complain(note));
    Ok(())
}

fn write_csv(batch: &Batch, columns: &[Field], writer: &mut csv::Writer<&mut dyn Write>) -> csv::Result<()> {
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

fn write_lines(batch: &Batch, columns: &[Field], out: &mut dyn Write) -> io::Result<()> {
    let keys: Vec<String> = columns.iter().map(|column| nested::as_json(&column.name, &DataType::String)).collect();
    for row in &batch.rows {
        let member = |((cell, column), key): ((Option<&str>, &Field), &String)| {
            format!("{key}:{}", cell.map_or("null".into(), |cell| nested::as_json(cell, &column.kind)))
        };
        writeln!(out, "{{{}}}", row.cells.iter().zip(columns).zip(&keys).map(member).collect::<Vec<_>>().join(","))?;
    }
    Ok(())
}

/// A closed pipe has to stay known as one.
fn of_csv(error: csv::Error) -> Failure {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => Failure::Message(format!("{other:?}")),
    }
}

fn of_arrow(error: arrow::error::ArrowError) -> Failure {
    match error {
        arrow::error::ArrowError::IoError(_, error) => error.into(),
        other => Failure::Message(other.to_string()),
    }
}
