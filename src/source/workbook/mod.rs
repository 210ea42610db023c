//! The sheets of a workbook, each as an input of delimited text, so that they are read like any export.

mod container;
mod formulas;
mod markup;
mod text;

use std::collections::BTreeSet;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use self::container::{Book, Bytes};
use self::formulas::{Formulas, Position};
use self::markup::Markup;
use self::text::{SheetText, shown};
use super::archive::Member;
use super::{Codec, Input};
use crate::model::{Damage, Fault};
use crate::work::{Crash, Job};

/// No cell holds it, so it says nothing about how numbers are written.
pub const DELIMITER: char = '\u{1f}';

/// What is known of a sheet beside its cells.
#[derive(Debug, Default)]
pub struct Sheet {
    pub is_hidden: bool,
    /// Only the first cell of each range holds the value.
    pub merged_ranges: usize,
    pub first_merged: Option<String>,
    /// They are in the text like all others.
    pub hidden_rows: usize,
    pub hidden_columns: usize,
    /// The positions in a line at which some row stores a number that is not whole.
    pub stored_fractions: Vec<usize>,
    /// The formulas that were never calculated. Their cells are empty in the text.
    uncalculated: Vec<Position>,
    /// That of the first cell of each line.
    first_column: u32,
}

pub struct UncalculatedCell {
    pub line: u64,
    /// Among the cells of its line. `None` if it stands to the left of them all.
    pub position: Option<usize>,
    /// Such as `B12`.
    pub address: String,
}

impl Sheet {
    pub fn uncalculated(&self) -> impl Iterator<Item = UncalculatedCell> {
        self.uncalculated.iter().map(|&(row, column)| UncalculatedCell {
            line: u64::from(row) + 1,
            position: column.checked_sub(self.first_column).map(|position| position as usize),
            address: address((row, column)),
        })
    }
}

/// Those that hold anything.
pub fn sheets(input: &Input, job: &Job) -> Result<Vec<Input>, Fault> {
    // The crate panics on some damaged files. That fails the one file.
    Crash::catch(|| read_all(Book::open(input, job)?, input, job)).unwrap_or_else(|crash| Err(damaged(crash.detail)))
}

fn read_all(mut book: Book, input: &Input, job: &Job) -> Result<Vec<Input>, Fault> {
    let mut all = Vec::new();
    for listed in book.sheets.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let name = &listed.name;
        let (text, mut sheet) = match &mut book.sheets {
            Sheets::Xlsx(sheets) => {
                let survey = Survey::of(sheets, name, job)?;
                stream_sheet(&mut book, name, survey, job)?
            }
            sheets => load_sheet(sheets, name, book.may_have_placeholders)?,
        };
        let merged = match &mut book.sheets {
            Sheets::Xlsx(sheets) => sheets.merge_cells_by_sheet_name(name).unwrap_or_default(),
            Sheets::Xls(sheets) => sheets.merge_cells_by_sheet_name(name).unwrap_or_default(),
            Sheets::Xlsb(_) | Sheets::Ods(_) => Vec::new(),
        };
        sheet.is_hidden = listed.visible != SheetVisible::Visible;
        sheet.merged_ranges = merged.len();
        sheet.first_merged = merged.first().map(|range| address(range.start));

        let size = text.size;
        if size > 0 || !sheet.uncalculated.is_empty() {
            let path = input.member.as_ref().map_or(name.clone(), |member| format!("{}/{name}", member.name));
            let member = Member::of_sheet(path, sheet, text.finish()?, size);
            all.push(Input { member: Some(member.into()), codec: Codec::None, ..input.clone() });
        }
    }
    Ok(all)
}

fn damaged(detail: impl ToString) -> Fault {
    Fault::corrupt(Damage::BadWorkbook { detail: detail.to_string() })
}

/// What a first pass over a sheet finds. Its own statement of the columns in use is often wrong.
#[derive(Default)]
struct Survey {
    /// The first and the last.
    columns: Option<[u32; 2]>,
    with_fractions: BTreeSet<u32>,
    has_long_numbers: bool,
    formulas: Formulas,
}

impl Survey {
    fn of(book: &mut Xlsx<Bytes>, name: &str, job: &Job) -> Result<Self, Fault> {
        let mut survey = Self::default();
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            job.advance(0)?;
            let (_, column) = cell.pos;
            if cell.value != DataRef::Empty {
                let [first, last] = survey.columns.unwrap_or([column; 2]);
                survey.columns = Some([first.min(column), last.max(column)]);
            }
            if let DataRef::Float(number) = cell.value {
                survey.add_number(column, number);
            }
            if cell.formula.is_some() {
                survey.formulas.add(cell.pos, &cell.value.into());
            }
        }
        Ok(survey)
    }

    fn add_number(&mut self, column: u32, number: f64) {
        const LEAST_LONG_NUMBER: f64 = 1e15;
        self.has_long_numbers |= number.abs() >= LEAST_LONG_NUMBER;
        self.with_fractions.extend((number.fract() != 0.0).then_some(column));
    }

    fn into_sheet(self, may_have_placeholders: bool) -> Sheet {
        let [first_column, _] = self.columns.unwrap_or_default();
        Sheet {
            stored_fractions: self.with_fractions.iter().map(|column| (column - first_column) as usize).collect(),
            uncalculated: self.formulas.never_calculated(may_have_placeholders),
            first_column,
            ..Sheet::default()
        }
    }
}

fn stream_sheet(book: &mut Book, name: &str, survey: Survey, job: &Job) -> Result<(SheetText, Sheet), Fault> {
    let columns = survey.columns.unwrap_or_default();
    let Markup { hidden_rows, hidden_columns, mut long_numbers } =
        book.markup(name, columns, survey.has_long_numbers)?;
    let sheet = Sheet { hidden_rows, hidden_columns, ..survey.into_sheet(book.may_have_placeholders) };
    let mut text = SheetText::new(columns)?;
    let Sheets::Xlsx(sheets) = &mut book.sheets else { return Ok((text, sheet)) };
    let mut cells = sheets.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        job.advance(0)?;
        let position = cell.get_position();
        if sheet.uncalculated.binary_search(&position).is_err() {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let format = format.map_or("", |format| &format.format_code);
            let exact = (!long_numbers.is_empty()).then(|| long_numbers.remove(&position)).flatten();
            text.add(position, &exact.unwrap_or_else(|| shown(&cell.get_value().clone().into(), format)))?;
        }
    }
    Ok((text, sheet))
}

fn load_sheet(book: &mut Sheets<Bytes>, name: &str, may_have_placeholders: bool) -> Result<(SheetText, Sheet), Fault> {
    let range = book.worksheet_range(name).map_err(damaged)?;
    let written = book.worksheet_formula(name).unwrap_or_default();
    let columns = range.start().zip(range.end()).map(|((_, first), (_, last))| [first, last]);
    let mut survey = Survey { columns, ..Survey::default() };
    for (position, _) in used_cells(&written) {
        survey.formulas.add(position, range.get_value(position).unwrap_or(&Data::Empty));
    }
    for ((_, column), value) in used_cells(&range) {
        if let Data::Float(number) = value {
            survey.add_number(column, *number);
        }
    }
    let sheet = survey.into_sheet(may_have_placeholders);
    let mut text = SheetText::new(columns.unwrap_or_default())?;
    for (position, value) in used_cells(&range).filter(|(at, _)| sheet.uncalculated.binary_search(at).is_err()) {
        text.add(position, &shown(value, ""))?;
    }
    Ok((text, sheet))
}

fn used_cells<T: calamine::CellType>(range: &calamine::Range<T>) -> impl Iterator<Item = (Position, &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, value)| ((top + row as u32, left + column as u32), value))
}

/// `B12`
fn address((row, column): Position) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let mut letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    letters.reverse();
    format!("{}{}", String::from_iter(letters), row + 1)
}
