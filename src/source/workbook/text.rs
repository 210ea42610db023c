//! A sheet as delimited text, with its cells as they are shown.

use std::io::{self, Write};

use calamine::Data;

use super::{DELIMITER, damaged};
use crate::model::{Fault, Limit};

const MOST_TEXT_BYTES: u64 = 1 << 30;

pub fn shown(value: &Data, format: &str) -> String {
    match value {
        Data::Int(number) => shown(&Data::Float(*number as f64), format),
        Data::Float(number) if number.fract() == 0.0 && *number >= 0.0 && pads_with_zeros(format) => {
            padded(*number, format)
        }
        Data::Float(number) if number.fract() == 0.0 => number.to_string(),
        // A spreadsheet shows 15 digits, and what follows them is noise.
        Data::Float(number) => format!("{number:.14e}").parse::<f64>().unwrap_or(*number).to_string(),
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as i64;
            format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Data::DateTime(moment) => moment
            .as_datetime()
            .map_or_else(|| moment.to_string(), |moment| moment.to_string().trim_end_matches(" 00:00:00").into()),
        other => other.to_string(),
    }
}

/// Whether a format is like `00000` or `000-0000`.
fn pads_with_zeros(format: &str) -> bool {
    format.starts_with("00") && format.chars().all(|c| "0-\\ ".contains(c))
}

fn padded(number: f64, format: &str) -> String {
    let places = format.matches('0').count();
    let digits = format!("{number:0places$}");
    let (surplus, rest) = digits.split_at(digits.len() - places);
    let mut rest = rest.chars();
    let filled = format.chars().filter(|c| *c != '\\').map(|c| if c == '0' { rest.next().unwrap_or('0') } else { c });
    surplus.chars().chain(filled).collect()
}

/// A sheet's rows as lines, each with the number of its row. Cells must come in their order.
pub struct SheetText {
    packed: io::BufWriter<zstd::Encoder<'static, Vec<u8>>>,
    pub size: u64,
    first_column: u32,
    last_column: u32,
    row: u32,
    /// Of the last cell that was written in this row.
    column: Option<u32>,
}

impl SheetText {
    pub fn new(first_column: u32, last_column: u32) -> io::Result<Self> {
        let packed = io::BufWriter::new(zstd::Encoder::new(Vec::new(), 1)?);
        Ok(Self { packed, size: 0, first_column, last_column, row: 0, column: None })
    }

    pub fn add(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), Fault> {
        if text.is_empty() {
            return Ok(());
        } else if (row, Some(column)) <= (self.row, self.column) {
            return Err(damaged("its cells are out of order"));
        }
        if row > self.row {
            self.end_row()?;
            self.repeat(b'\n', row - self.row)?;
            self.row = row;
        }
        self.repeat(DELIMITER as u8, column - self.column.unwrap_or(self.first_column))?;
        self.column = Some(column);
        let needs_quotes = text.contains(['"', '\n', '\r', DELIMITER]);
        self.write(if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }.as_bytes())
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        self.column.take().map_or(Ok(()), |column| self.repeat(DELIMITER as u8, self.last_column - column))
    }

    fn repeat(&mut self, byte: u8, times: u32) -> Result<(), Fault> {
        (0..times).try_for_each(|_| self.write(&[byte]))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.size += bytes.len() as u64;
        if self.size > MOST_TEXT_BYTES {
            return Err(Fault::not_checked(Limit::WorkbookSize { bytes: MOST_TEXT_BYTES }));
        }
        Ok(self.packed.write_all(bytes)?)
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Fault> {
        self.end_row()?;
        Ok(self.packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?)
    }
}
