//! A sheet as delimited text, with its cells as they are shown.

use std::io::{self, Write};

use calamine::Data;
use chrono::{NaiveDate, NaiveTime, TimeDelta};

use super::{DELIMITER, damaged};
use crate::model::{Fault, Limit};

const SECONDS_A_DAY: f64 = 86_400.0;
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
        Data::DateTime(moment) if moment.is_duration() || is_time(moment.as_f64(), format) => {
            clock(moment.as_f64() * SECONDS_A_DAY)
        }
        Data::DateTime(moment) => {
            // Before 1900, programs count back from this day.
            let day_zero = NaiveDate::from_ymd_opt(1899, 12, 30).unwrap_or_default().and_time(NaiveTime::MIN);
            let back = TimeDelta::try_milliseconds((moment.as_f64() * SECONDS_A_DAY * 1e3).round() as i64);
            let in_full = if moment.as_f64() < 0.0 {
                back.and_then(|back| day_zero.checked_add_signed(back))
            } else {
                moment.as_datetime()
            };
            in_full.map_or_else(|| moment.to_string(), |moment| moment.to_string().trim_end_matches(" 00:00:00").into())
        }
        Data::DurationIso(text) => seconds_of(text).map_or_else(|| text.clone(), clock),
        other => other.to_string(),
    }
}

/// Whether so many days are shown with no date. Only xlsx tells its formats.
fn is_time(days: f64, format: &str) -> bool {
    let outside_marks: String = format.split(['"', '[', ']']).step_by(2).collect();
    let shows_only_time = format.contains(':') && !outside_marks.contains(['y', 'd', 'Y', 'D']);
    shows_only_time || (0.0..1.0).contains(&days)
}

/// `37:30:00`, with milliseconds if there are any.
fn clock(seconds: f64) -> String {
    let millis = (seconds.abs() * 1e3).round() as u64;
    let sign = if seconds < 0.0 { "-" } else { "" };
    let whole = millis / 1_000;
    let text = format!("{sign}{:02}:{:02}:{:02}.{:03}", whole / 3600, whole / 60 % 60, whole % 60, millis % 1_000);
    text.trim_end_matches(".000").into()
}

/// Of a duration such as `PT08H30M00S`.
fn seconds_of(iso: &str) -> Option<f64> {
    let (sign, rest) = iso.strip_prefix('-').map_or((1.0, iso), |rest| (-1.0, rest));
    let parts = rest.strip_prefix('P')?.replace('T', "");
    let seconds = |part: &str| {
        let units = [('D', SECONDS_A_DAY), ('H', 3_600.0), ('M', 60.0), ('S', 1.0)];
        units.into_iter().find_map(|(unit, size)| Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * size))
    };
    Some(sign * parts.split_inclusive(char::is_alphabetic).map(seconds).sum::<Option<f64>>()?)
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
    pub fn new([first_column, last_column]: [u32; 2]) -> io::Result<Self> {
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
