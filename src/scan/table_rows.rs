//! The rows of one file under the columns of its table, for a pass that has no dataset at hand.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{MeantFacts, MeantRows, ShapedRows};
use crate::meant::{Layout, LineRow, Placement, Steps};
use crate::model::{Block, Cells, Fault, Field, Hashed, Mark, Stretch};
use crate::source::Input;
use crate::text::trimmed;
use crate::work::{Job, QueryKey};

#[derive(Clone)]
pub struct TableRows {
    pub input: Input,
    pub layout: Hashed<Layout>,
    pub steps: Hashed<Steps>,
    pub facts: Arc<MeantFacts>,
    pub columns: Hashed<Vec<Field>>,
    pub placement: Hashed<Placement>,
    pub folder_pairs: Hashed<Vec<(String, Option<String>)>>,
    pub allows_stretches: bool,
}

struct TableRow<'a> {
    /// Counted from 0 in its file.
    number: u64,
    line: u64,
    cells: &'a Cells,
}

/// A row or a value to show, with its line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quote {
    pub line: u64,
    pub text: String,
}

impl TableRows {
    /// Equal where the rows are.
    pub fn key(&self) -> QueryKey {
        let reading = (&self.layout, &self.steps, &self.columns, &self.placement, &self.folder_pairs);
        self.input.key_for(QueryKey::of((self.input.entry.revision, reading)))
    }

    pub fn stretches(&self) -> Vec<Stretch> {
        if self.allows_stretches { self.facts.stretches(&self.layout) } else { vec![Stretch::default()] }
    }

    /// Visits the rows of a stretch, each block with the number of its first row in the file.
    pub fn each_block(
        &self,
        stretch: Stretch,
        job: &Job,
        mut visit: impl FnMut(&Block, u64) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let rows = MeantRows::open(&self.input, &self.layout, self.facts.keys.as_deref(), stretch.from, job)?;
        let mut number = stretch.from.map_or(0, |mark| mark.row);
        let visit = |block: &mut Block| {
            self.placement.arrange(&self.columns, block, &self.folder_pairs);
            number += block.len() as u64;
            visit(block, number - block.len() as u64)
        };
        ShapedRows::new(rows, &self.steps)?.within(stretch).each_block(visit).map(drop)
    }

    fn visit(
        &self,
        stretch: Stretch,
        job: &Job,
        mut visit: impl FnMut(TableRow) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let mut cells = Cells::default();
        self.each_block(stretch, job, |block, first| {
            (0..block.len()).try_for_each(|row| {
                block.copy_row(row, &mut cells);
                visit(TableRow { number: first + row as u64, line: block.place(row).line, cells: &cells })
            })
        })
    }

    /// Its first rows, less those that are no data.
    pub fn glance(&self, most: usize, job: &Job) -> Result<Vec<LineRow>, Fault> {
        const MOST_BYTES: usize = 8 << 20;
        let mut rows = Vec::new();
        let mut bytes = 0;
        self.visit(Stretch::default(), job, |row| {
            bytes += row.cells.as_bytes().len();
            let is_aside = self.facts.asides.binary_search_by_key(&row.line, |aside| aside.line).is_ok();
            rows.extend((!is_aside).then(|| LineRow { line: row.line, cells: row.cells.clone() }));
            if rows.len() < most && bytes < MOST_BYTES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(rows)
    }

    /// Some columns of one row.
    pub fn quote(&self, number: u64, columns: &[usize], job: &Job) -> Result<Quote, Fault> {
        let mut quote = Quote::default();
        self.visit(Stretch { from: Mark::before(&self.facts.marks, number), until: None }, job, |row| {
            if row.number < number {
                return ControlFlow::Continue(());
            }
            let cells: Vec<&str> = columns.iter().map(|&column| row.cells.get(column).unwrap_or_default()).collect();
            quote = Quote::of(row.line, &cells.join(", "));
            ControlFlow::Break(())
        })?;
        Ok(quote)
    }
}

impl Quote {
    pub fn of(line: u64, text: &str) -> Self {
        Self { line, text: crate::model::words::shortened(text, 80).into() }
    }
}

/// A value as it is compared: `38.50` and `38.5` are one, and so are a date and its midnight.
#[inline]
pub fn comparable(cell: &str) -> &str {
    let cell = trimmed(cell);
    if !cell.ends_with('0') {
        return cell;
    }
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    match cell.split_once('.') {
        Some((whole, fraction)) if is_digits(whole.trim_start_matches('-')) && is_digits(fraction) => {
            cell.trim_end_matches('0').trim_end_matches('.')
        }
        _ => cell.strip_suffix(" 00:00:00").unwrap_or(cell),
    }
}
