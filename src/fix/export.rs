//! The rows that the window shows, as a CSV file that is safe to open in a spreadsheet.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::Refusal;
use super::target::write_new;
use crate::model::{Fault, words};
use crate::report::Report;

/// Takes the cells of one row.
pub type WriteRow<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = &str>);

/// Writes all that `rows` hands over, or nothing. Answers how many rows that was, the header included.
pub fn export(
    report: &Report,
    target: &Path,
    rows: impl FnOnce(WriteRow) -> Result<(), Fault>,
) -> Result<u64, Refusal> {
    let mut count = 0;
    write_new(report, target, |file| {
        let mut out = BufWriter::new(file);
        // Without this mark, spreadsheets take UTF-8 for the machine's own encoding.
        out.write_all(crate::text::UTF8_BOM)?;
        let mut writer = csv::Writer::from_writer(out);
        let mut written = Ok(());
        rows(&mut |cells| {
            if written.is_ok() {
                written = writer.write_record(cells.map(|cell| words::inert(cell).into_owned()));
                count += 1;
            }
        })?;
        written?;
        writer.flush()
    })?;
    Ok(count)
}
