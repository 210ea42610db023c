//! A row, a batch of rows, and the code that fills batches.

use std::borrow::Cow;
use std::ops::ControlFlow;

use crate::model::{Cells, Field};
use crate::source::Input;
use crate::text::nested;

#[derive(Clone)]
pub struct Row<'a> {
    /// One for each column. Nested values are in their exact form.
    pub cells: Cells,
    pub columns: &'a [Field],
    pub input: &'a Input,
    pub line: u64,
    /// Its number in the whole table, from 0.
    pub number: u64,
    /// Its number among the rows of its split or file.
    pub in_part: u64,
}

impl Row<'_> {
    /// A cell as people see it.
    #[inline]
    pub fn shown(&self, column: usize) -> Option<Cow<'_, str>> {
        let cell = self.cells.get(column)?;
        let kind = &self.columns.get(column)?.kind;
        Some(if kind.is_nested() { nested::shown(cell, kind) } else { cell.into() })
    }

    /// The same, but a nested value is JSON, which has the names of its fields.
    pub fn named(&self, column: usize) -> Option<Cow<'_, str>> {
        let cell = self.cells.get(column)?;
        let kind = &self.columns.get(column)?.kind;
        Some(if kind.is_nested() { nested::as_json(cell, kind).into() } else { cell.into() })
    }

    pub fn all_shown(&self) -> impl Iterator<Item = Option<Cow<'_, str>>> {
        (0..self.columns.len()).map(|column| self.shown(column))
    }
}

/// [`super::Typing`] makes Arrow's batch of it.
#[derive(Default)]
pub struct Batch<'a> {
    pub rows: Vec<Row<'a>>,
    /// About how much text its cells hold.
    pub bytes: usize,
}

impl Batch<'_> {
    pub const MOST_BYTES: usize = 4 << 20;
    /// So few stay in the processor's cache while they are read a column at a time.
    pub(super) const MOST_ROWS: usize = 1_024;
}

/// Gathers rows, and hands them on a batch at a time.
pub(super) struct Batcher<'a, 't> {
    batch: Batch<'a>,
    /// The cells of the last batch, whose memory is used again.
    spare: Vec<Cells>,
    take: &'t mut dyn FnMut(&Batch<'a>) -> ControlFlow<()>,
    pub is_stopped: bool,
}

impl<'a, 't> Batcher<'a, 't> {
    pub fn new(take: &'t mut dyn FnMut(&Batch<'a>) -> ControlFlow<()>) -> Self {
        Self { batch: Batch::default(), spare: Vec::new(), take, is_stopped: false }
    }

    pub fn empty_cells(&mut self) -> Cells {
        let mut cells = self.spare.pop().unwrap_or_default();
        cells.clear();
        cells
    }

    pub fn add(&mut self, row: Row<'a>) {
        self.batch.bytes += row.cells.as_bytes().len() + 4 * row.cells.len();
        self.batch.rows.push(row);
        if self.batch.bytes >= Batch::MOST_BYTES || self.batch.rows.len() >= Batch::MOST_ROWS {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if !self.batch.rows.is_empty() && !self.is_stopped {
            self.is_stopped = (self.take)(&self.batch).is_break();
        }
        // Without this bound, every spare would in time be as large as the longest row.
        let usual = self.batch.rows.drain(..).map(|row| row.cells).filter(|cells| cells.as_bytes().len() < 2_048);
        self.spare.extend(usual);
        self.batch.bytes = 0;
    }
}
