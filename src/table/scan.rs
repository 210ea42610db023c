//! One pass over all rows of a listing, on all cores, that converts only the columns that it needs.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use arrow::array::RecordBatch;

use super::Typing;
use super::batch::{Batch, Batcher};
use super::stream::{Listing, Table};
use crate::model::Fault;
use crate::work::{self, Emit, Job};

/// About this many rows go to one core at a time.
const CHUNK_ROWS: u64 = 1 << 17;

impl<'a> Table<'a> {
    /// All other cells may be null in the rows that it gives.
    pub(super) fn needing(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        let mut wanted = vec![false; self.columns().len()];
        columns.into_iter().for_each(|column| wanted[column] = true);
        self.wanted = Some(wanted);
        self
    }

    /// `start` makes a state for a chunk, given its rows in the whole table. `take` gets the states in their order.
    pub(super) fn scan<State: Send>(
        &self,
        job: &Job,
        start: impl Fn(&Range<u64>) -> State + Sync,
        add: impl Fn(&mut State, &Batch<'a>) + Sync,
        take: impl FnMut(State) + Send,
    ) -> Result<(), Fault> {
        self.scan_into(job, start, add, |state| state, take)
    }

    /// The same for a state that stays on its thread. `end` makes a result of it.
    pub(super) fn scan_into<State, Done: Send>(
        &self,
        job: &Job,
        start: impl Fn(&Range<u64>) -> State + Sync,
        add: impl Fn(&mut State, &Batch<'a>) + Sync,
        end: impl Fn(State) -> Done + Sync,
        mut take: impl FnMut(Done) + Send,
    ) -> Result<(), Fault> {
        let mut chunks = self.chunks(true).into_iter();
        let has_failed = AtomicBool::new(false);
        let mut outcome = Ok(());
        let work = |chunk: &mut Range<u64>| {
            let mut state = start(chunk);
            let mut add = |batch: &Batch<'a>| {
                add(&mut state, batch);
                ControlFlow::Continue(())
            };
            let read = self.read_chunk(chunk.clone(), &mut add, job);
            read.map(|()| end(state)).inspect_err(|_| has_failed.store(true, Relaxed))
        };
        work::in_order(
            |chunk| chunks.next().filter(|_| !has_failed.load(Relaxed)).map(|next| *chunk = next).is_some(),
            work,
            |state| match state {
                Ok(state) if outcome.is_ok() => take(state),
                Err(fault) if outcome.is_ok() => outcome = Err(fault),
                _ => {}
            },
        );
        outcome
    }

    /// The first `most` rows. Each core makes text of some batches, and `take` gets that in the order of the rows.
    pub fn printed(
        &self,
        most: u64,
        job: &Job,
        print: impl Fn(&Batch<'a>) -> Vec<u8> + Sync,
        take: impl FnMut(Vec<u8>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let work = |rows: &Range<u64>, emit: Emit<Vec<u8>>| {
            self.stream(rows.clone(), job, |batch| {
                let text = print(batch);
                let bytes = text.len();
                emit(text, bytes)
            })
        };
        work::relay(&self.chunks_up_to(most), work, take)
    }

    /// The same as Arrow batches.
    pub fn in_arrow(
        &self,
        most: u64,
        typing: &Typing,
        job: &Job,
        take: impl FnMut(RecordBatch) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let work = |rows: &Range<u64>, emit: Emit<RecordBatch>| {
            self.arrays(rows.clone(), typing, job, |arrays| {
                let bytes = arrays.get_array_memory_size();
                emit(arrays, bytes)
            })
        };
        work::relay(&self.chunks_up_to(most), work, take)
    }

    fn chunks_up_to(&self, most: u64) -> Vec<Range<u64>> {
        // To start in the middle of a stored file, a reader decodes much of what lies before.
        let chunks = self.chunks(!self.has_stored_columns()).into_iter();
        chunks.take_while(|chunk| chunk.start < most).map(|chunk| chunk.start..chunk.end.min(most)).collect()
    }

    fn read_chunk(
        &self,
        chunk: Range<u64>,
        take: &mut dyn FnMut(&Batch<'a>) -> ControlFlow<()>,
        job: &Job,
    ) -> Result<(), Fault> {
        let mut batcher = Batcher::new(take);
        match &self.listing {
            Listing::All(reading) => self.read_runs(*reading, [chunk], &mut batcher, job)?,
            Listing::Found(reading, found) => self.read_runs(*reading, found.runs_within(&chunk), &mut batcher, job)?,
            Listing::Lines(item) => self.read_lines(*item, chunk, &mut batcher, job)?,
        }
        batcher.flush();
        Ok(())
    }

    /// Small parts are joined and large ones are cut, but a compressed file has to be read from its start.
    fn chunks(&self, cuts_files: bool) -> Vec<Range<u64>> {
        let (Listing::All(reading) | Listing::Found(reading, _)) = self.listing else {
            return std::iter::once(0..u64::MAX).collect();
        };
        let starts = self.report.row_starts(reading);
        let mut chunks = Vec::new();
        let mut from = 0;
        for (part, &end) in starts.iter().skip(1).enumerate() {
            while cuts_files && end - from > 2 * CHUNK_ROWS && self.report.input_of_part(reading, part).is_seekable() {
                chunks.push(from..from + CHUNK_ROWS);
                from += CHUNK_ROWS;
            }
            if end - from >= CHUNK_ROWS || (part + 2 == starts.len() && end > from) || (part % 256 == 255 && end > from)
            {
                chunks.push(std::mem::replace(&mut from, end)..end);
            }
        }
        chunks
    }
}
