//! The rows that a search has found so far, at one bit for each row that it looked at.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

use arrow::buffer::BooleanBuffer;

use crate::work::lock;

/// Its clones share the rows.
#[derive(Clone, Default)]
pub struct Found(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Ascending.
    blocks: Vec<Block>,
    matches: u64,
    /// In place of the table's own order: the first rows of a sort.
    order: Option<Arc<Vec<u64>>>,
}

struct Block {
    /// How many rows were found before it.
    before: u64,
    rows: Range<u64>,
    /// `None` if all of them were found.
    mask: Option<BooleanBuffer>,
}

impl Block {
    fn runs(&self) -> Vec<Range<u64>> {
        let run = |(from, to): (usize, usize)| self.rows.start + from as u64..self.rows.start + to as u64;
        self.mask.as_ref().map_or_else(|| vec![self.rows.clone()], |mask| mask.set_slices().map(run).collect())
    }
}

impl Found {
    /// These rows, which must ascend.
    pub(super) fn of(rows: impl IntoIterator<Item = u64>) -> Self {
        let found = Self::default();
        rows.into_iter().for_each(|row| found.add(row..row + 1, None));
        found
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }

    /// How many rows can be listed.
    pub fn count(&self) -> u64 {
        let state = self.lock();
        state.order.as_ref().map_or(state.matches, |order| order.len() as u64)
    }

    /// More than the count, where a sort has kept only its first rows.
    pub fn matches(&self) -> u64 {
        self.lock().matches
    }

    /// Where a row of the whole table, or else the next that was found, stands among these.
    pub fn index_of(&self, row: u64) -> Option<u64> {
        let state = self.lock();
        if let Some(order) = &state.order {
            return order.iter().position(|own| *own == row).map(|index| index as u64);
        }
        let block = state.blocks.get(state.blocks.partition_point(|block| block.rows.end <= row))?;
        let inside: u64 = block.runs().iter().map(|run| run.end.min(row).saturating_sub(run.start)).sum();
        Some(block.before + inside).filter(|index| *index < state.matches)
    }

    pub(super) fn add(&self, rows: Range<u64>, mask: Option<BooleanBuffer>) {
        let count = mask.as_ref().map_or(rows.end - rows.start, |mask| mask.count_set_bits() as u64);
        let state = &mut *self.lock();
        if count > 0 {
            state.blocks.push(Block { before: state.matches, rows, mask });
            state.matches += count;
        }
    }

    pub(super) fn set_order(&self, rows: Vec<u64>) {
        self.lock().order = Some(rows.into());
    }

    /// Takes over all rows of another.
    pub(super) fn take_matches(&self, other: &Self) {
        let mut own = self.lock();
        let mut other = other.lock();
        own.blocks = std::mem::take(&mut other.blocks);
        own.matches = other.matches;
    }

    pub(super) fn order(&self) -> Option<Arc<Vec<u64>>> {
        self.lock().order.clone()
    }

    /// The found rows from the one at `index` to the end of its block, in the table's own order.
    pub(super) fn runs_from(&self, index: u64) -> Vec<Range<u64>> {
        let state = self.lock();
        let at = state.blocks.partition_point(|block| block.before <= index).checked_sub(1);
        let Some(block) = at.map(|at| &state.blocks[at]) else { return Vec::new() };
        let mut skipped = index - block.before;
        let rest = |run: Range<u64>| {
            let gone = skipped.min(run.end - run.start);
            skipped -= gone;
            Some(run.start + gone..run.end).filter(|rest| !rest.is_empty())
        };
        block.runs().into_iter().filter_map(rest).collect()
    }

    /// Those among some rows of the whole table.
    pub(super) fn runs_within(&self, rows: &Range<u64>) -> Vec<Range<u64>> {
        let state = self.lock();
        let first = state.blocks.partition_point(|block| block.rows.end <= rows.start);
        let runs = state.blocks[first..].iter().take_while(|block| block.rows.start < rows.end).flat_map(Block::runs);
        runs.map(|run| run.start.max(rows.start)..run.end.min(rows.end)).filter(|run| !run.is_empty()).collect()
    }
}
