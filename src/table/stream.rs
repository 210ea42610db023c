//! Any rows of a listing, found through the sparse index.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use super::batch::{Batch, Batcher, Row};
use super::cursor::Cursor;
use super::found::Found;
use super::lines::visit_lines;
use crate::model::{DataType, Fault, Field, ItemId, Place, StorageProblem};
use crate::report::{Reading, Report};
use crate::work::Job;

/// Reading on for this many rows is cheaper than opening the file again.
const NEAR_ROWS: u64 = 2_000;

const GATHERED_CELLS: usize = 1 << 20;

static LINE_COLUMN: LazyLock<[Field; 1]> = LazyLock::new(|| [Field::new("text", DataType::String)]);

/// Which rows a table holds.
#[derive(Clone)]
pub enum Listing {
    All(Reading),
    Found(Reading, Found),
    /// The lines of one text file, as they are written.
    Lines(ItemId),
}

impl Listing {
    pub fn reading(&self) -> Option<Reading> {
        match self {
            Self::All(reading) | Self::Found(reading, _) => Some(*reading),
            Self::Lines(_) => None,
        }
    }
}

pub struct Table<'a> {
    pub(super) report: &'a Report,
    pub(super) listing: Listing,
    /// By column; `None` if all are.
    pub(super) wanted: Option<Vec<bool>>,
}

impl<'a> Table<'a> {
    pub fn new(report: &'a Report, listing: Listing) -> Self {
        Self { report, listing, wanted: None }
    }

    pub fn of(report: &'a Report, reading: Reading) -> Self {
        Self::new(report, Listing::All(reading))
    }

    pub fn columns(&self) -> &'a [Field] {
        match self.listing {
            Listing::All(reading) | Listing::Found(reading, _) => self.report.columns(reading),
            Listing::Lines(_) => &*LINE_COLUMN,
        }
    }

    /// Hands on a range of the rows, which may run into the first file that is not counted yet. The rows before a
    /// fault are handed on too.
    pub fn stream(
        &self,
        rows: Range<u64>,
        job: &Job,
        mut take: impl FnMut(&Batch<'a>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let mut batcher = Batcher::new(&mut take);
        let outcome = match &self.listing {
            Listing::All(reading) => self.read_runs(*reading, [rows], &mut batcher, job),
            Listing::Found(reading, found) => match found.order() {
                Some(order) => self.read_in_order(*reading, part_of(&order, rows), &mut batcher, job),
                None => self.read_runs(*reading, runs_of(found, rows), &mut batcher, job),
            },
            Listing::Lines(item) => self.read_lines(*item, rows, &mut batcher, job),
        };
        batcher.flush();
        outcome
    }

    /// The same, a row at a time.
    pub fn each_row(
        &self,
        rows: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(&Row<'a>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        self.stream(rows, job, |batch| batch.rows.iter().try_for_each(&mut visit))
    }

    /// Files are read forwards, so the rows are gathered some at a time and then put in order.
    fn read_in_order(
        &self,
        reading: Reading,
        rows: &[u64],
        batcher: &mut Batcher<'a, '_>,
        job: &Job,
    ) -> Result<(), Fault> {
        for rows in rows.chunks((GATHERED_CELLS / self.columns().len().max(1)).max(64)) {
            let mut ascending = rows.to_vec();
            let mut gathered = HashMap::new();
            ascending.sort_unstable();
            Self::new(self.report, Listing::Found(reading, Found::of(ascending))).each_row(
                0..u64::MAX,
                job,
                |row| {
                    gathered.insert(row.number, row.clone());
                    ControlFlow::Continue(())
                },
            )?;
            rows.iter().filter_map(|row| gathered.remove(row)).for_each(|row| batcher.add(row));
            if batcher.is_stopped {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn read_lines(
        &self,
        item: ItemId,
        rows: Range<u64>,
        batcher: &mut Batcher<'a, '_>,
        job: &Job,
    ) -> Result<(), Fault> {
        let input = &self.report.data.items[item].input;
        let visit = |number, text: &str| {
            let mut cells = batcher.empty_cells();
            cells.push(Some(text));
            batcher.add(Row { cells, columns: self.columns(), input, line: number + 1, number, in_part: number });
            if batcher.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        visit_lines(&self.report.data, item, rows, job, visit).map(drop)
    }

    pub(super) fn read_runs(
        &self,
        reading: Reading,
        runs: impl IntoIterator<Item = Range<u64>>,
        batcher: &mut Batcher<'a, '_>,
        job: &Job,
    ) -> Result<(), Fault> {
        let starts = self.report.row_starts(reading);
        let mut last: Option<Cursor> = None;
        for run in runs {
            if batcher.is_stopped {
                break;
            }
            let mut row = run.start;
            while row < run.end && !batcher.is_stopped {
                let part = starts.partition_point(|&start| start <= row).checked_sub(1);
                let Some(part) = part.filter(|&part| part < self.report.parts(reading)) else { return Ok(()) };
                let input = self.report.input_of_part(reading, part);
                let in_file = |fault: Fault| fault.in_file(input.path());
                let is_near = |open: &Cursor| {
                    open.part == part
                        && (row - open.next_row < NEAR_ROWS || !input.is_seekable() || open.is_nearer_than_a_mark(row))
                };
                let reopen =
                    || Cursor::open(self.report, reading, part, row, self.wanted.as_deref(), job).map_err(in_file);
                let Some(mut cursor) = last.take().filter(is_near).map_or_else(reopen, |open| Ok(Some(open)))? else {
                    return Ok(());
                };
                let counted_end = starts.get(part + 1);
                let end = counted_end.map_or(run.end, |&end| end.min(run.end));
                if !self.read_part(&mut cursor, row..end, batcher).map_err(in_file)? {
                    let changed = Fault::corrupt(StorageProblem::Changed { path: input.path() });
                    return counted_end.map_or(Ok(()), |_| Err(changed));
                }
                row = end;
                last = Some(cursor);
            }
        }
        Ok(())
    }

    /// False if the part ends before the wanted rows do.
    fn read_part(
        &self,
        cursor: &mut Cursor<'a>,
        wanted: Range<u64>,
        batcher: &mut Batcher<'a, '_>,
    ) -> Result<bool, Fault> {
        while cursor.next_row < wanted.end && !batcher.is_stopped {
            let number = cursor.next_row;
            let mut cells = (number >= wanted.start).then(|| batcher.empty_cells());
            let Some(Place { line, .. }) = cursor.next(cells.as_mut())? else { return Ok(false) };
            if let Some(cells) = cells {
                batcher.add(Row {
                    cells,
                    columns: self.columns(),
                    input: cursor.input,
                    line,
                    number,
                    in_part: number - cursor.first_row,
                });
            }
        }
        Ok(true)
    }
}

pub(super) fn part_of(all: &[u64], wanted: Range<u64>) -> &[u64] {
    let end = wanted.end.min(all.len() as u64);
    &all[wanted.start.min(end) as usize..end as usize]
}

/// Some of the found rows, a block at a time.
fn runs_of(found: &Found, mut wanted: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let next_block = move || {
        let mut runs = if wanted.is_empty() { Vec::new() } else { found.runs_from(wanted.start) };
        runs.retain_mut(|run| {
            run.end = run.end.min(run.start.saturating_add(wanted.end - wanted.start));
            wanted.start += run.end - run.start;
            !run.is_empty()
        });
        Some(runs).filter(|runs| !runs.is_empty())
    };
    std::iter::from_fn(next_block).flatten()
}
