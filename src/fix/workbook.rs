//! A table as an xlsx workbook. Numbers and dates are real ones where a spreadsheet can hold them, and else text. No
//! text becomes a formula.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufReader, Seek};

use calamine::{DataRef, Reader, Xlsx};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet};

use super::Refusal;
use crate::model::{DataType, Field, MAX_SHEET_ROWS, words};
use crate::text::Figures;

/// What a sheet can hold.
const MOST_COLUMNS: usize = 1 << 14;
const MOST_CHARACTERS: usize = 32_767;
const MOST_DIGITS: usize = 15;

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
const DAYS_AGREED_ON: std::ops::Range<f64> = 61.0..2_958_466.0;

#[derive(Clone, Copy)]
enum Cell<'a> {
    Text(&'a str),
    Number(f64),
    Flag(bool),
}

pub struct WorkbookWriter<'a> {
    book: Workbook,
    columns: &'a [Field],
    formats: Vec<Format>,
    /// The header counts.
    rows: u32,
    /// Of every cell with its place, to be held against the file.
    sum: DefaultHasher,
}

impl<'a> WorkbookWriter<'a> {
    pub fn new(columns: &'a [Field]) -> Result<Self, Refusal> {
        if columns.len() > MOST_COLUMNS {
            return Err(Refusal::Unfit(say!(workbook_too_many_columns, most = MOST_COLUMNS)));
        }
        let mut book = Workbook::new();
        let sheet = book.add_worksheet_with_constant_memory().map_err(failed)?;
        sheet.set_name(say!(workbook_table_sheet)).and_then(|sheet| sheet.set_freeze_panes(1, 0)).map_err(failed)?;
        let mut sum = DefaultHasher::new();
        for (at, column) in (0..).zip(columns) {
            sheet.set_column_width(at, width_of(column)).map_err(failed)?;
            let side = if column.kind.is_number() { FormatAlign::Right } else { FormatAlign::Left };
            write(sheet, (0, at), Cell::Text(&column.name), &Format::new().set_bold().set_align(side), &mut sum)?;
        }
        let formats = columns.iter().map(|column| Format::new().set_num_format(format_of(&column.kind))).collect();
        Ok(Self { book, columns, formats, rows: 1, sum })
    }

    /// Takes the cells of a row as the table prints them. Null is empty.
    pub fn add(&mut self, cells: &mut dyn Iterator<Item = &str>) -> Result<(), Refusal> {
        if self.rows == MAX_SHEET_ROWS {
            return Err(Refusal::Unfit(say!(workbook_too_many_rows, most = MAX_SHEET_ROWS - 1)));
        }
        let sheet = self.book.worksheet_from_index(0).map_err(failed)?;
        for (((at, column), format), text) in (0..).zip(self.columns).zip(&self.formats).zip(cells) {
            if text.len() > MOST_CHARACTERS && text.encode_utf16().count() > MOST_CHARACTERS {
                return Err(Refusal::Unfit(say!(workbook_cell_too_long, most = MOST_CHARACTERS, column = column.name)));
            }
            write(sheet, (self.rows, at), cell_of(text, &column.kind), format, &mut self.sum)?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Saves the table with a second sheet of these lines, and reads it back. Answers the number of its rows.
    pub fn finish(mut self, about: &[String], file: &mut File) -> Result<u64, Refusal> {
        let table = self.book.worksheet_from_index(0).map_err(failed)?;
        table.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(0, 0).map_err(failed)?;
        table.autofilter(0, 0, self.rows - 1, self.columns.len().saturating_sub(1) as u16).map_err(failed)?;
        let sheet = self.book.add_worksheet().set_name(say!(workbook_about_sheet)).map_err(failed)?;
        sheet.set_column_width(0, 120).map_err(failed)?;
        for (row, line) in (0..MAX_SHEET_ROWS).zip(about) {
            sheet.write_string(row, 0, words::shortened(line, MOST_CHARACTERS / 2 - 1)).map_err(failed)?;
        }
        self.book.save_to_writer(&mut *file).map_err(failed)?;
        if sum_of_file(file).map_err(failed)? != self.sum.finish() {
            return Err(Refusal::Unfit(say!(workbook_value_changed).into()));
        }
        Ok(u64::from(self.rows) - 1)
    }
}

fn cell_of<'a>(text: &'a str, kind: &DataType) -> Cell<'a> {
    let is_held = || kind == &DataType::Double || Figures::of(text).is_some_and(|own| own.count() <= MOST_DIGITS);
    let typed = match kind {
        DataType::Boolean => text.parse().ok().map(Cell::Flag),
        DataType::Date | DataType::Timestamp | DataType::TimestampNtz => days_of(text).map(Cell::Number),
        _ if kind.is_number() && is_held() => {
            text.parse().ok().filter(|value: &f64| value.is_finite()).map(Cell::Number)
        }
        _ => None,
    };
    typed.unwrap_or(Cell::Text(text))
}

/// `None` for a time that a spreadsheet cannot tell from its neighbours.
fn days_of(text: &str) -> Option<f64> {
    let of_date = || text.parse::<NaiveDate>().map(|date| date.and_time(NaiveTime::MIN));
    let moment = NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f").or_else(|_| of_date()).ok()?;
    let days = (moment - crate::model::SHEET_DAY_ZERO).num_milliseconds() as f64 / MILLISECONDS_A_DAY;
    (DAYS_AGREED_ON.contains(&days) && moment.nanosecond().is_multiple_of(1_000_000)).then_some(days)
}

fn format_of(kind: &DataType) -> String {
    match *kind {
        DataType::Date => "yyyy-mm-dd".into(),
        DataType::Timestamp | DataType::TimestampNtz => "yyyy-mm-dd hh:mm:ss".into(),
        DataType::Decimal { scale: scale @ 1.., .. } => {
            format!("#,##0.{}", "0".repeat(usize::from(scale).min(MOST_DIGITS)))
        }
        // The general format would show a long id with an exponent.
        DataType::Int | DataType::Long | DataType::Decimal { .. } => "0".into(),
        DataType::String => "@".into(),
        _ => "General".into(),
    }
}

fn width_of(column: &Field) -> f64 {
    let of_values = if column.kind.is_number() || column.kind == DataType::Date { 14 } else { 20 };
    (column.name.chars().count() + 5).clamp(of_values, 50) as f64
}

fn write(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    cell: Cell,
    format: &Format,
    sum: &mut DefaultHasher,
) -> Result<(), Refusal> {
    match cell {
        Cell::Text("") => return Ok(()),
        Cell::Text(text) => sheet.write_string_with_format(row, column, text, format),
        Cell::Number(number) => sheet.write_number_with_format(row, column, number, format),
        Cell::Flag(flag) => sheet.write_boolean(row, column, flag),
    }
    .map_err(failed)?;
    add_to_sum((row, column.into()), cell, sum);
    Ok(())
}

fn add_to_sum(place: (u32, u32), cell: Cell, sum: &mut DefaultHasher) {
    place.hash(sum);
    match cell {
        Cell::Text(text) => text.hash(sum),
        Cell::Number(number) => number.to_bits().hash(sum),
        Cell::Flag(flag) => flag.hash(sum),
    }
}

/// By another library than the one that wrote it.
fn sum_of_file(file: &mut File) -> Result<u64, calamine::XlsxError> {
    file.rewind()?;
    let mut book = Xlsx::new(BufReader::new(file))?;
    // By its place, as its name depends on the language.
    let table = book.sheet_names().into_iter().next().unwrap_or_default();
    let mut cells = book.worksheet_cells_reader(&table)?;
    let mut sum = DefaultHasher::new();
    while let Some(read) = cells.next_cell()? {
        let cell = match read.get_value() {
            DataRef::String(text) => Cell::Text(text),
            DataRef::SharedString(text) => Cell::Text(text),
            DataRef::Float(number) => Cell::Number(*number),
            DataRef::DateTime(moment) => Cell::Number(moment.as_f64()),
            DataRef::Bool(flag) => Cell::Flag(*flag),
            _ => continue,
        };
        add_to_sum(read.get_position(), cell, &mut sum);
    }
    Ok(sum.finish())
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    Refusal::Failed(say!(workbook_cannot_write, error))
}
