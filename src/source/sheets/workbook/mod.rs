//! Workbooks: xlsx, xlsb, xls and ods.

mod container;
mod far_rows;
mod formulas;
mod markup;
mod shown;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Sheets, Style, Xlsx};

use self::container::{Book, Bytes, COMPOUND_START, ZIP_START};
use self::formulas::Formulas;
use self::markup::Markup;
use self::shown::shown;
use super::{Cell, File, Format, Grid, Position, TakeGrid, damaged};
use crate::model::Fault;
use crate::work::{self, Job};

pub(super) static FORMAT: Format = Format {
    endings: &["xls", "xlsx", "xlsm", "xlsb", "ods"],
    is_start: |start| start.starts_with(ZIP_START) || start.starts_with(COMPOUND_START),
    read,
};

const BATCH_CELLS: usize = 4_096;
/// From here on, a double may not hold all digits of a whole number.
const LEAST_LONG_NUMBER: f64 = 1e15;

fn read(&File { input, job, .. }: &File, take: TakeGrid) -> Result<(), Fault> {
    let mut book = Book::open(input, job)?;
    let all = book.sheets.sheets_metadata().to_vec();
    for (index, listed) in all.into_iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet) {
        let name = &listed.name;
        let mut grid = match &mut book.sheets {
            Sheets::Xlsx(_) => read_sheet(&mut book, name, job)?,
            sheets => {
                let rows = book.moved_rows.get(index).map_or(&[][..], Vec::as_slice);
                load_sheet(sheets, name, rows, book.may_have_placeholders)?
            }
        };
        let merged = match &mut book.sheets {
            Sheets::Xlsx(sheets) => sheets.merge_cells_by_sheet_name(name).unwrap_or_default(),
            Sheets::Xls(sheets) => sheets.merge_cells_by_sheet_name(name).unwrap_or_default(),
            Sheets::Xlsb(_) | Sheets::Ods(_) => Vec::new(),
        };
        grid.sheet.is_hidden = listed.visible != SheetVisible::Visible;
        grid.merge(merged.iter().map(|range| [range.start, range.end]));
        take(grid)?;
    }
    Ok(())
}

/// What a first pass over a sheet finds. Its own statement of the columns in use is often wrong.
#[derive(Default)]
struct Survey {
    /// The first and the last.
    columns: Option<[u32; 2]>,
    has_long_numbers: bool,
    formulas: Formulas,
}

impl Survey {
    /// What holds for most sheets that have no formula.
    fn as_stated(book: &mut Xlsx<Bytes>, name: &str) -> Result<Self, Fault> {
        let stated = book.worksheet_cells_reader(name).map_err(damaged)?.dimensions();
        Ok(Self { columns: Some([stated.start.1, stated.end.1]), ..Self::default() })
    }

    fn add(&mut self, (_, column): Position, value: &DataRef) {
        if *value != DataRef::Empty {
            let [first, last] = self.columns.unwrap_or([column; 2]);
            self.columns = Some([first.min(column), last.max(column)]);
        }
        self.has_long_numbers |= matches!(value, DataRef::Float(number) if number.abs() >= LEAST_LONG_NUMBER);
    }

    fn of(book: &mut Xlsx<Bytes>, name: &str, job: &Job) -> Result<Self, Fault> {
        let mut survey = Self::default();
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            job.advance(0)?;
            survey.add(cell.pos, &cell.value);
            if cell.formula.is_some() {
                survey.formulas.add(cell.pos, &cell.value.into());
            }
        }
        Ok(survey)
    }
}

/// In one pass if the sheet turns out to be as it states, and else in two.
fn read_sheet(book: &mut Book, name: &str, job: &Job) -> Result<Grid, Fault> {
    let may_have_formulas = book.may_have_formulas();
    if let (Sheets::Xlsx(sheets), false) = (&mut book.sheets, may_have_formulas) {
        let stated = Survey::as_stated(sheets, name)?;
        let columns = stated.columns;
        let is_as_stated = |(_, seen): &(Grid, Survey)| seen.columns == columns && !seen.has_long_numbers;
        if let Some((grid, _)) = stream_sheet(book, name, stated, job).ok().filter(is_as_stated) {
            return Ok(grid);
        }
    }
    let survey = match &mut book.sheets {
        Sheets::Xlsx(sheets) => Survey::of(sheets, name, job)?,
        _ => Survey::default(),
    };
    Ok(stream_sheet(book, name, survey, job)?.0)
}

/// Also answers what it saw, but for the formulas.
fn stream_sheet(book: &mut Book, name: &str, survey: Survey, job: &Job) -> Result<(Grid, Survey), Fault> {
    let mut seen = Survey::default();
    let columns = survey.columns.unwrap_or_default();
    let Markup { hidden_rows, hidden_columns, mut long_numbers } =
        book.markup(name, columns, survey.has_long_numbers)?;
    let mut grid = Grid::new(name, columns)?;
    grid.sheet.hidden_rows = hidden_rows;
    grid.sheet.hidden_columns = hidden_columns;
    grid.sheet.uncalculated = survey.formulas.never_calculated(book.may_have_placeholders);
    let Sheets::Xlsx(sheets) = &mut book.sheets else { return Ok((grid, seen)) };
    let mut cells = sheets.worksheet_cells_reader(name).map_err(damaged)?;
    let format_of =
        |style: &Style| style.number_format.as_ref().map(|format| format.format_code.clone()).unwrap_or_default();
    let formats: Vec<String> = cells.styles().iter().map(format_of).collect();
    let mut ending = None;
    let mut read = |batch: &mut Vec<(calamine::Cell<_>, usize)>| {
        batch.clear();
        while batch.len() < BATCH_CELLS && ending.is_none() {
            match cells.next_cell_with_style_id() {
                Ok(Some(cell)) => batch.push(cell),
                Ok(None) => ending = Some(Ok(())),
                Err(error) => ending = Some(Err(damaged(error))),
            }
        }
        !batch.is_empty()
    };
    // Only one core can parse the markup, and another spells the cells.
    work::fetching_ahead(&mut read, |read| -> Result<(), Fault> {
        let mut batch = Vec::new();
        while read(&mut batch) {
            job.advance(0)?;
            for (cell, style) in &batch {
                let (position, value) = (cell.get_position(), cell.get_value());
                seen.add(position, value);
                match ((!long_numbers.is_empty()).then(|| long_numbers.remove(&position)).flatten(), value) {
                    (Some(digits), _) => grid.add(position, &Cell::Text(digits.into()))?,
                    (None, DataRef::SharedString(text)) => grid.add(position, &Cell::Text((*text).into()))?,
                    (None, _) => grid
                        .add(position, &shown(&value.clone().into(), formats.get(*style).map_or("", String::as_str)))?,
                }
            }
        }
        Ok(())
    })?;
    ending.unwrap_or(Ok(())).map(|()| (grid, seen))
}

/// `rows` are the true ones, where they were moved.
fn load_sheet(book: &mut Sheets<Bytes>, name: &str, rows: &[u16], may_have_placeholders: bool) -> Result<Grid, Fault> {
    let in_file = |(row, column): Position| (rows.get(row as usize).map_or(row, |own| u32::from(*own)), column);
    let range = book.worksheet_range(name).map_err(damaged)?;
    let mut formulas = Formulas::default();
    for (position, _) in used_cells(&book.worksheet_formula(name).unwrap_or_default()) {
        formulas.add(in_file(position), range.get_value(position).unwrap_or(&Data::Empty));
    }
    let columns = range.start().zip(range.end()).map(|((_, first), (_, last))| [first, last]);
    let mut grid = Grid::new(name, columns.unwrap_or_default())?;
    grid.sheet.uncalculated = formulas.never_calculated(may_have_placeholders);
    used_cells(&range).try_for_each(|(position, value)| grid.add(in_file(position), &shown(value, "")))?;
    Ok(grid)
}

fn used_cells<T: calamine::CellType>(range: &calamine::Range<T>) -> impl Iterator<Item = (Position, &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, value)| ((top + row as u32, left + column as u32), value))
}
