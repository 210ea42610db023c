//! Any rows of either reading, found through the sparse index. This reads the disk, so no view may call it.

use std::ops::{ControlFlow, Range};

use super::Report;
use super::marks::Marker;
use super::page::{Page, PageBuilder, RowSource};
use crate::model::{Cells, Fault, Field, Mark, Place};
use crate::scan::{MeantRows, RowExample};
use crate::source::Input;
use crate::spark::Span;
use crate::work::Job;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reading {
    #[default]
    Spark,
    Meant,
}

type Visit<'a> = &'a mut dyn FnMut(&Cells, &Input, u64) -> ControlFlow<()>;

impl Report {
    pub fn columns(&self, reading: Reading) -> &[Field] {
        match reading {
            Reading::Spark => &self.spark.prediction.columns,
            Reading::Meant => &self.meant.alignment.columns,
        }
    }

    /// The rows that are counted so far, and whether those are all.
    pub fn known_rows(&self, reading: Reading) -> (u64, bool) {
        let (starts, all) = match reading {
            Reading::Spark => (&self.spark.row_starts, self.spark.rows()),
            Reading::Meant => (&self.meant.row_starts, self.meant.rows()),
        };
        (starts.last().copied().unwrap_or(0), all.is_some() || self.is_complete)
    }

    /// The number of the first row that a file gives.
    pub fn first_row_of(&self, reading: Reading, path: &str) -> Option<u64> {
        let (part, starts) = match reading {
            Reading::Spark => {
                let segments = self.spark.prediction.segments.iter();
                (
                    segments
                        .map(|segment| &segment.span)
                        .position(|span| span.start == 0 && span.input.entry.path == path),
                    &self.spark.row_starts,
                )
            }
            Reading::Meant => (
                self.meant.files.iter().position(|file| self.items[file.item].input.entry.path == path),
                &self.meant.row_starts,
            ),
        };
        starts.get(part?).copied()
    }

    /// Where a piece of evidence stands: in Spark's table if Spark has the row, else in the table as meant.
    pub fn row_of(&self, item: usize, evidence: &RowExample) -> Option<(Reading, u64)> {
        let (path, segments) = (self.items[item].input.path(), &self.spark.prediction.segments);
        let Some((mut number, _)) = evidence.spark.as_ref().filter(|_| self.spark.error().is_none()).cloned() else {
            let file = self.meant.files.iter().position(|file| file.item == item)?;
            return Some((Reading::Meant, self.meant.row_starts.get(file)? + evidence.written.as_ref()?.0));
        };
        let mut own: Vec<usize> =
            (0..segments.len()).filter(|&index| segments[index].span.input.path() == path).collect();
        own.sort_by_key(|&index| segments[index].span.start);
        for index in own {
            match number.checked_sub(self.spark.counts[index].as_ref()?.rows) {
                Some(later) => number = later,
                None => return Some((Reading::Spark, self.spark.row_starts.get(index)? + number)),
            }
        }
        None
    }

    /// Hands each row of a range to `visit`, with its file and line. The range may run into the first file that
    /// is not counted yet.
    pub fn visit_rows(&self, reading: Reading, rows: Range<u64>, job: &Job, visit: Visit) -> Result<(), Fault> {
        let (starts, parts) = match reading {
            Reading::Spark => (&self.spark.row_starts, self.spark.counts.len()),
            Reading::Meant => (&self.meant.row_starts, self.meant.files.len()),
        };
        let first = starts.partition_point(|&start| start <= rows.start).saturating_sub(1);
        for (part, &start) in
            starts.iter().enumerate().take(parts).skip(first).take_while(|(_, start)| **start < rows.end)
        {
            let end = starts.get(part + 1).copied();
            let wanted = rows.start.saturating_sub(start)..end.map_or(rows.end, |end| end.min(rows.end)) - start;
            if wanted.is_empty() {
                continue;
            }
            let (outcome, input) = match reading {
                Reading::Spark => {
                    (self.visit_segment(part, wanted, job, visit), &self.spark.prediction.segments[part].span.input)
                }
                Reading::Meant => {
                    (self.visit_file(part, wanted, job, visit), &self.items[self.meant.files[part].item].input)
                }
            };
            match outcome {
                Ok(ControlFlow::Break(true)) => break,
                Ok(ControlFlow::Break(false)) if end.is_some() => {
                    return Err(Fault::corrupt(format!("{} changed while it was read", input.path())));
                }
                Ok(_) => {}
                Err(fault) => return Err(fault.after(input.path() + ": ")),
            }
        }
        Ok(())
    }

    fn visit_segment(
        &self,
        index: usize,
        wanted: Range<u64>,
        job: &Job,
        visit: Visit,
    ) -> Result<ControlFlow<bool>, Fault> {
        let (prediction, count) = (&self.spark.prediction, self.spark.counts[index].as_ref());
        let Some(reader) = &prediction.reader else { return Ok(ControlFlow::Break(true)) };
        let segment = &prediction.segments[index];
        let folder_values = prediction.files[prediction.plan.pieces[segment.piece].file].folder_values.as_deref();
        let mark = count.and_then(|count| Mark::before(&count.marks, wanted.start));
        let span = Span { first_line: count.map_or(1, |count| count.first_line), ..segment.span.clone() };
        let (mut rows, mut own) = (reader.open(&span, mark, job)?, Cells::default());
        walk(mark, wanted, &span.input, visit, |row| {
            own.clear();
            let place = rows.next(row.is_some().then_some(&mut own))?;
            if let Some(row) = row {
                reader.assemble(&own, folder_values.unwrap_or_default(), row);
            }
            Ok(place)
        })
    }

    fn visit_file(
        &self,
        index: usize,
        wanted: Range<u64>,
        job: &Job,
        visit: Visit,
    ) -> Result<ControlFlow<bool>, Fault> {
        let (file, alignment) = (&self.meant.files[index], &self.meant.alignment);
        let input = &self.items[file.item].input;
        let keys = file.facts.as_ref().and_then(|facts| facts.keys.as_deref());
        let mark = file.facts.as_ref().and_then(|facts| Mark::before(&facts.marks, wanted.start));
        let (mut records, mut own) = (MeantRows::open(input, &file.layout, keys, mark, job)?, Cells::default());
        walk(mark, wanted, input, visit, |row| {
            let place = records.next(&mut own)?;
            if let Some(row) = row {
                alignment.assemble(&alignment.placements[index], &own, &file.folder_pairs, row);
            }
            Ok(place)
        })
    }

    pub fn page(&self, reading: Reading, rows: Range<u64>, job: &Job) -> Page {
        self.page_of_runs(reading, rows.start, &[rows], job)
    }

    pub(super) fn page_of_runs(&self, reading: Reading, first_row: u64, runs: &[Range<u64>], job: &Job) -> Page {
        let (mut page, mut marker) = (PageBuilder::new(self.columns(reading)), Marker::new(self, job));
        let outcome = self.visit_runs(reading, runs, job, |row, cells, input, line| {
            let mut source = RowSource::new(input, line, row);
            if reading == Reading::Spark {
                marker.mark(cells, &mut source);
            }
            page.add(cells.iter(), source);
            ControlFlow::Continue(())
        });
        page.finish(first_row, outcome)
    }

    /// Visits some runs of rows, each row with its number. Runs that lie close together, or in one file that
    /// cannot be entered in the middle, are read in one pass.
    pub fn visit_runs(
        &self,
        reading: Reading,
        runs: &[Range<u64>],
        job: &Job,
        mut visit: impl FnMut(u64, &Cells, &Input, u64) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        const NEAR_ROWS: u64 = 2_000;
        let starts = if reading == Reading::Spark { &self.spark.row_starts } else { &self.meant.row_starts };
        let part = |row: u64| starts.partition_point(|&start| start <= row).saturating_sub(1);
        let is_seekable = |part: usize| match reading {
            Reading::Spark => {
                self.spark.prediction.segments.get(part).is_none_or(|segment| segment.span.input.is_seekable())
            }
            Reading::Meant => self.meant.files.get(part).is_none_or(|file| self.items[file.item].input.is_seekable()),
        };
        let is_near = |a: &Range<u64>, b: &Range<u64>| {
            b.start - a.end < NEAR_ROWS || (part(a.end) == part(b.start) && !is_seekable(part(b.start)))
        };
        let mut flow = ControlFlow::Continue(());
        for mut pass in runs.chunk_by(is_near) {
            let mut rows = pass[0].start..pass[pass.len() - 1].end;
            self.visit_rows(reading, rows.clone(), job, &mut |cells, input, line| {
                let Some(row) = rows.next() else { return ControlFlow::Break(()) };
                pass = &pass[pass.partition_point(|run| run.end <= row)..];
                if pass.first().is_some_and(|run| run.contains(&row)) {
                    flow = visit(row, cells, input, line);
                }
                flow
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Reads from a mark through the wanted rows. It breaks with true if `visit` did, and with false if rows ran out.
fn walk(
    mark: Option<Mark>,
    wanted: Range<u64>,
    input: &Input,
    visit: Visit,
    mut next: impl FnMut(Option<&mut Cells>) -> Result<Option<Place>, Fault>,
) -> Result<ControlFlow<bool>, Fault> {
    let mut cells = Cells::default();
    for row in mark.map_or(0, |mark| mark.row)..wanted.end {
        let is_wanted = row >= wanted.start;
        let Some(place) = next(is_wanted.then_some(&mut cells))? else { return Ok(ControlFlow::Break(false)) };
        if is_wanted && visit(&cells, input, place.line).is_break() {
            return Ok(ControlFlow::Break(true));
        }
    }
    Ok(ControlFlow::Continue(()))
}
