//! Takes the cells of one sheet, and keeps them as packed lines that the readers of delimited text can read.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use super::{Cell, damaged};
use crate::model::{Fault, Limit, MAX_COLUMNS};

/// No cell holds it, so it says nothing about how numbers are written.
pub const DELIMITER: char = '\u{1f}';
const MOST_TEXT_BYTES: u64 = 1 << 30;

/// The row and the column, from 0.
pub type Position = (u32, u32);

/// What is known of a sheet beside its cells.
#[derive(Debug, Default)]
pub struct Sheet {
    pub is_hidden: bool,
    /// Whether its numbers are written as their author spells them, and not stored.
    pub has_only_text: bool,
    /// From the top down. Only the first cell of each holds the value.
    pub merges: Vec<Merge>,
    /// They are taken like all others.
    pub hidden_rows: usize,
    pub hidden_columns: usize,
    /// The file still holds them, and they are no rows.
    pub deleted_rows: usize,
    /// The positions in a line at which some row stores a number that is not whole.
    pub stored_fractions: Vec<usize>,
    /// The formulas that were never calculated, in their order. Their cells stay empty.
    pub(super) uncalculated: Vec<Position>,
    /// That of the first cell of each line.
    first_column: u32,
}

/// Cells that a sheet shows as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Merge {
    pub lines: Range<u64>,
    /// Among the cells of a line.
    pub columns: Range<usize>,
}

pub struct UncalculatedCell {
    pub line: u64,
    /// Among the cells of its line. `None` if it stands to the left of them all.
    pub position: Option<usize>,
    /// Such as `B12`.
    pub address: String,
}

impl Sheet {
    /// `B` for the second cell of a line, if the sheet starts in its first column.
    pub fn letters_of(&self, position: usize) -> String {
        address((0, self.first_column + position as u32)).trim_end_matches('1').into()
    }

    pub fn address_of(&self, merge: &Merge) -> String {
        format!("{}{}", self.letters_of(merge.columns.start), merge.lines.start)
    }

    pub fn uncalculated(&self) -> impl Iterator<Item = UncalculatedCell> {
        self.uncalculated.iter().map(|&(row, column)| UncalculatedCell {
            line: u64::from(row) + 1,
            position: column.checked_sub(self.first_column).map(|position| position as usize),
            address: address((row, column)),
        })
    }
}

/// Each row is the line with its number.
pub struct Grid {
    pub(super) name: String,
    pub(super) sheet: Sheet,
    packed: io::BufWriter<zstd::Encoder<'static, Vec<u8>>>,
    size: u64,
    last_column: u32,
    row: u32,
    /// Of the last cell that was written in this row.
    column: Option<u32>,
    with_fractions: BTreeSet<usize>,
}

impl Grid {
    /// For cells in these columns and those between them.
    pub(super) fn new(name: &str, [first_column, last_column]: [u32; 2]) -> io::Result<Self> {
        Ok(Self {
            name: name.into(),
            sheet: Sheet { first_column, ..Sheet::default() },
            packed: io::BufWriter::new(zstd::Encoder::new(Vec::new(), 1)?),
            size: 0,
            last_column,
            row: 0,
            column: None,
            with_fractions: BTreeSet::new(),
        })
    }

    /// For a format whose cells are all known before any is added. `merges` are as in [`Self::merge`].
    pub(super) fn of_cells(name: &str, cells: &[(Position, Cell)], merges: &[[Position; 2]]) -> Result<Self, Fault> {
        let columns = || cells.iter().map(|((_, column), _)| *column);
        if columns().any(|column| column as usize >= MAX_COLUMNS) {
            return Err(Fault::not_checked(Limit::Columns));
        }
        let mut grid = Self::new(name, [columns().min().unwrap_or(0), columns().max().unwrap_or(0)])?;
        cells.iter().try_for_each(|(position, cell)| grid.add(*position, cell))?;
        grid.merge(merges.iter().copied());
        Ok(grid)
    }

    /// Cells must come row by row, from left to right.
    pub(super) fn add(&mut self, (row, column): Position, cell: &Cell) -> Result<(), Fault> {
        let text = cell.spelled();
        let first_column = self.sheet.first_column;
        if text.is_empty() || self.sheet.uncalculated.binary_search(&(row, column)).is_ok() {
            return Ok(());
        }
        if (row, Some(column)) <= (self.row, self.column) || !(first_column..=self.last_column).contains(&column) {
            return Err(damaged(say!(sheet_cells_out_of_order)));
        }
        if row > self.row {
            self.end_row()?;
            self.repeat(b'\n', row - self.row)?;
            self.row = row;
        }
        self.repeat(DELIMITER as u8, column - self.column.unwrap_or(first_column))?;
        self.column = Some(column);
        self.with_fractions.extend(cell.is_fraction().then_some((column - first_column) as usize));
        if text.bytes().any(|byte| matches!(char::from(byte), '"' | '\n' | '\r' | DELIMITER)) {
            return self.write(format!("\"{}\"", text.replace('"', "\"\"")).as_bytes());
        }
        self.write(text.as_bytes())
    }

    /// For the cells from the first of each pair to the second.
    pub(super) fn merge(&mut self, ranges: impl Iterator<Item = [Position; 2]>) {
        let mut ranges: Vec<_> = ranges.collect();
        ranges.sort_unstable();
        let position = |column: u32| column.saturating_sub(self.sheet.first_column) as usize;
        let merge = |[(top, left), (bottom, right)]: &[Position; 2]| Merge {
            lines: u64::from(*top) + 1..u64::from(*bottom) + 2,
            columns: position(*left)..position(right.saturating_add(1)),
        };
        self.sheet.merges = ranges.iter().map(merge).collect();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.size == 0 && self.sheet.uncalculated.is_empty()
    }

    /// Also answers the packed lines, and their size before they were packed.
    pub(super) fn finish(mut self) -> Result<(Sheet, Vec<u8>, u64), Fault> {
        self.end_row()?;
        let packed = self.packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        Ok((Sheet { stored_fractions: Vec::from_iter(self.with_fractions), ..self.sheet }, packed, self.size))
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
}

/// `B12`
pub fn address((row, column): Position) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let mut letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    letters.reverse();
    format!("{}{}", String::from_iter(letters), row + 1)
}
