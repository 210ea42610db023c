//! What the rows below some line are like. Each other line is judged against that.

use super::record::{Kind, Record, is_address, pattern};
use super::weights::share;
use super::{MOST_HEADER_ROWS, SAMPLE_RECORDS};

#[derive(Clone, Copy, Default)]
struct Column {
    filled: usize,
    words: usize,
    values: usize,
    years: usize,
    dates: usize,
}

pub struct Body<'a> {
    /// Less any lines of words at their top, which may be further rows of a header.
    pub rows: &'a [Record],
    /// The commonest number of cells.
    pub width: usize,
    columns: Vec<Column>,
}

impl<'a> Body<'a> {
    /// `first` is the line above them, which decides a tie between two widths.
    pub fn below(first: &Record, rest: &'a [Record]) -> Self {
        let rest = &rest[..rest.len().min(SAMPLE_RECORDS)];
        let wordy = rest.iter().take(MOST_HEADER_ROWS).position(|row| row.has(Kind::Number));
        let rows = &rest[wordy.filter(|wordy| wordy * 2 <= rest.len()).unwrap_or(0)..];
        let mut widths: Vec<usize> = rows.iter().map(Record::width).filter(|width| *width > 1).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|same| (same.len(), same[0] == first.width()));
        let width = commonest.map_or(first.width(), |same| same[0]);
        let mut columns = vec![Column::default(); width];
        // A heading or a note says nothing about the first column, unless all lines are such.
        let is_full = |row: &&Record| row.filled().nth(1).is_some();
        let has_full_rows = rows.iter().any(|row| is_full(&row));
        for row in rows.iter().filter(|row| is_full(row) || !has_full_rows) {
            for (at, column) in columns.iter_mut().enumerate() {
                let kind = row.kind(at);
                column.filled += usize::from(kind != Kind::Empty);
                column.words += usize::from(kind == Kind::Word);
                column.values += usize::from(kind.is_value());
                column.years += usize::from(kind == Kind::Year);
                column.dates += usize::from(kind == Kind::Date);
            }
        }
        Self { rows, width, columns }
    }

    fn column(&self, at: usize) -> Column {
        self.columns.get(at).copied().unwrap_or_default()
    }

    pub fn is_used(&self, at: usize) -> bool {
        self.column(at).filled > 0
    }

    pub fn is_always_filled(&self, at: usize) -> bool {
        self.rows.iter().filter(|row| row.has(Kind::Number)).all(|row| row.kind(at) != Kind::Empty)
    }

    pub fn used(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&at| self.is_used(at))
    }

    /// The first column in use, which often holds the names of the rows and has no name itself.
    pub fn corner(&self) -> usize {
        self.used().next().unwrap_or(0)
    }

    pub fn holds_values(&self, at: usize) -> bool {
        self.column(at).values > self.column(at).words
    }

    /// Values that are no years and no dates.
    pub fn holds_amounts(&self, at: usize) -> bool {
        let Column { values, years, dates, .. } = self.column(at);
        self.holds_values(at) && (years + dates) * 2 < values
    }

    pub fn holds_text(&self, at: usize) -> bool {
        self.column(at).words > 0 && !self.holds_values(at)
    }

    pub fn holds_dates(&self, at: usize) -> bool {
        self.column(at).dates * 2 > self.column(at).filled
    }

    pub fn value_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&at| self.holds_values(at))
    }

    /// The share of the columns of values in which a line has a cell that passes `test`.
    pub fn share_of_values(&self, test: impl Fn(usize) -> bool) -> f32 {
        share(self.value_columns().filter(|&at| test(at)).count(), self.value_columns().count())
    }

    /// Whether a cell is a year or a date, and its column holds something else.
    pub fn is_named_by_period(&self, line: &Record, at: usize) -> bool {
        let Column { words, values, years, dates, .. } = self.column(at);
        match line.kind(at) {
            Kind::Year => at > 0 && years * 2 < words + values,
            Kind::Date => dates * 2 < words + values,
            _ => false,
        }
    }

    /// The words and values of a column.
    pub fn cells(&self, at: usize) -> impl Iterator<Item = &'a str> + Clone {
        let rows = self.rows.iter().filter(move |row| !matches!(row.kind(at), Kind::Empty | Kind::Missing));
        rows.map(move |row| row.cell(at))
    }

    /// Whether a cell is a code or an address, as all of its column are.
    pub fn has_only_codes_like(&self, cell: &str, at: usize) -> bool {
        /// Lines of a log are alike only at their start.
        const MOST_CLASSES: usize = 10;
        let has_its_pattern = |other: &str| pattern(other).take(MOST_CLASSES).eq(pattern(cell).take(MOST_CLASSES));
        let below = self.cells(at);
        match below.clone().take(2).count() {
            1.. if is_address(cell) => below.clone().all(is_address),
            2.. if pattern(cell).take(MOST_CLASSES).any(|class| class == '9') => {
                below.clone().all(has_its_pattern) && !has_other_letters(cell, below)
            }
            _ => false,
        }
    }
}

/// `Judge1` is none of several codes that all start with `G`, although `H1` may be one.
pub fn has_other_letters<'a>(cell: &'a str, codes: impl Iterator<Item = &'a str> + Clone) -> bool {
    let letters = |text: &'a str| text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let mut starts = codes.clone().map(letters);
    let Some(usual) = starts.next().filter(|usual| !usual.is_empty()) else { return false };
    codes.count() > 4 && starts.all(|start| start == usual) && letters(cell).chars().count() != usual.chars().count()
}
