//! The clean copy. It is written under a temporary name, read back and compared, and only then renamed.

use std::ops::ControlFlow;
use std::path::Path;

use super::Account;
use super::digest::Digest;
use super::parts::{CopyFormat, Parts};
use super::scratch::Scratch;
use super::target::{failed, folder_for};
use super::{Refusal, check_is_whole};
use crate::model::Field;
use crate::report::{Reading, Report};
use crate::table::Table;
use crate::work::Job;

#[derive(Clone, Debug)]
pub struct Copied {
    pub rows: u64,
    pub files: usize,
    /// The PySpark that reads it.
    pub call: String,
    pub account: Account,
}

pub fn copy(report: &Report, target: &Path, format: CopyFormat, job: &Job) -> Result<Copied, Refusal> {
    let (beside, columns) = (folder_for(report, target)?, report.columns(Reading::Meant));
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

    let (mut parts, mut meant, mut written) = (Parts::new(&folder, format, columns), Digest::new(columns), Ok(()));
    let mut has_line_breaks = columns.iter().any(|column| column.name.contains(['\n', '\r']));
    let read = Table::of(report, Reading::Meant).stream(0..report.known_rows(Reading::Meant), job, |batch| {
        for row in &batch.rows {
            meant.add(&row.cells);
            has_line_breaks |= memchr::memchr2(b'\n', b'\r', row.cells.as_bytes()).is_some();
        }
        written = parts.add(batch);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let account = Account::of(report, job);
    if let Some(file) =
        report.data.table().files.iter().find(|file| !report.data.items[file.item].input.entry.is_unchanged())
    {
        return Err(Refusal::Failed(format!(
            "{} changed meanwhile, so no copy was made",
            report.data.name_of(file.item)
        )));
    }
    read.map_err(|fault| stopped(&fault))?;
    let account = account?;
    let paths = written.and_then(|()| parts.finish()).map_err(|error| stopped(&error))?;

    let mut copied = Digest::new(columns);
    paths
        .iter()
        .try_for_each(|part| format.read_back(part, job, |row| copied.add(row)))
        .map_err(|error| stopped(&error))?;
    if !copied.equals(&meant) {
        return Err(Refusal::Unfit(
            "the copy would alter a value, such as a time finer than a microsecond, so none was made".into(),
        ));
    }
    folder_for(report, target)?;
    std::fs::rename(&folder, target).map_err(|error| stopped(&error))?;
    Ok(Copied {
        account,
        rows: meant.rows,
        files: paths.len(),
        call: format.call(&target.to_string_lossy(), columns, has_line_breaks),
    })
}
