//! Runs a table to Arrow batches, a column at a time. A column that its file stores in a fitting type is cast. Any other
//! is made from its cells as text.

use std::ops::{ControlFlow, Range};

use arrow::array::{ArrayRef, RecordBatch};

use super::batch::{Batch, Row};
use super::stream::{Listing, Table};
use super::{Typing, stored};
use crate::dataset::FilePlan;
use crate::meant::{Form, Placement, Spelling};
use crate::model::{Block, Cells, Fault, FileId, Mark, StorageProblem};
use crate::report::Reading;
use crate::spark;
use crate::work::Job;

pub struct Typed<'b, 'a> {
    pub arrays: RecordBatch,
    /// The cells from which the columns were made that are not cast. It has no rows if all are.
    pub text: &'b Batch<'a>,
    /// By column.
    pub is_cast: &'b [bool],
}

type Take<'t, 'a> = &'t mut dyn FnMut(Typed<'_, 'a>) -> ControlFlow<()>;

impl<'a> Table<'a> {
    /// Hands on a range of the rows, all of which are counted.
    pub fn typed(
        &self,
        rows: Range<u64>,
        typing: &Typing,
        job: &Job,
        mut take: impl FnMut(Typed<'_, 'a>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        if self.has_stored_columns() {
            return self.of_stored_files(rows, typing, job, &mut take);
        }
        let is_cast = vec![false; self.columns().len()];
        let mut outcome = Ok(());
        self.stream(rows, job, |text| match typing.batch(text) {
            Ok(arrays) => take(Typed { arrays, text, is_cast: &is_cast }),
            Err(fault) => {
                outcome = Err(fault);
                ControlFlow::Break(())
            }
        })?;
        outcome
    }

    /// The same with no cells beside the arrays, which lets files of text be read in blocks.
    pub(super) fn arrays(
        &self,
        rows: Range<u64>,
        typing: &Typing,
        job: &Job,
        mut take: impl FnMut(RecordBatch) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let is_flat = !self.columns().iter().any(|column| column.kind.is_nested());
        if self.has_stored_columns() || !is_flat || !matches!(self.listing, Listing::All(Reading::Meant)) {
            return self.typed(rows, typing, job, |typed| take(typed.arrays));
        }
        let mut outcome = Ok(());
        self.each_block(rows, job, |block, rows| match typing.of_block(block, rows) {
            Ok(arrays) => take(arrays),
            Err(fault) => {
                outcome = Err(fault);
                ControlFlow::Break(())
            }
        })?;
        outcome
    }

    /// Visits a range of the rows as meant: each block with those of its rows that are in the range.
    fn each_block(
        &self,
        rows: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(&Block, Range<usize>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let (data, starts) = (&self.report.data, self.report.row_starts(Reading::Meant));
        let first_part = starts.partition_point(|&start| start <= rows.start).saturating_sub(1);
        let parts = starts.iter().zip(&starts[1..]).enumerate().skip(first_part);
        for (part, (&start, &end)) in
            parts.take_while(|(_, (start, _))| **start < rows.end).filter(|(_, (start, end))| start < end)
        {
            let wanted = rows.start.max(start) - start..rows.end.min(end) - start;
            let (file, placement) =
                (&data.table().files[FileId::from(part)], &data.table().alignment.placements[FileId::from(part)]);
            let path = || data.items[file.item].input.path();
            let from = file.facts.as_ref().and_then(|facts| Mark::before(&facts.marks, wanted.start));
            let mut next = from.map_or(0, |mark| mark.row);
            let mut flow = ControlFlow::Continue(());
            let visit_wanted = |block: &mut Block| {
                let inside = |row: u64| row.saturating_sub(next).min(block.len() as u64) as usize;
                let own = inside(wanted.start)..inside(wanted.end);
                next += block.len() as u64;
                if !own.is_empty() {
                    placement.arrange(self.columns(), block, &file.folder_pairs);
                    flow = visit(block, own);
                }
                if next < wanted.end { flow } else { ControlFlow::Break(()) }
            };
            let read = file.open(&data.items, from, job).and_then(|mut rows| rows.each_block(visit_wanted));
            if read.map_err(|fault| fault.in_file(path()))?.is_continue() {
                return Err(Fault::corrupt(StorageProblem::Changed { path: path() }));
            } else if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn has_stored_columns(&self) -> bool {
        let is_as_stored = |file: &FilePlan| file.layout.form.is_typed() && file.steps.keep_values();
        matches!(self.listing, Listing::All(Reading::Meant)) && self.report.data.table().files.iter().all(is_as_stored)
    }

    fn of_stored_files(&self, rows: Range<u64>, typing: &Typing, job: &Job, take: Take<'_, 'a>) -> Result<(), Fault> {
        let starts = self.report.row_starts(Reading::Meant);
        for (part, (&start, &end)) in starts.iter().zip(&starts[1..]).enumerate() {
            let own = rows.start.max(start)..rows.end.min(end);
            if !own.is_empty() && self.of_stored_file(part, own, typing, job, take)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn of_stored_file(
        &self,
        part: usize,
        rows: Range<u64>,
        typing: &Typing,
        job: &Job,
        take: Take<'_, 'a>,
    ) -> Result<ControlFlow<()>, Fault> {
        let table = self.report.data.table();
        let file = &table.files[FileId::from(part)];
        let placement = &table.alignment.placements[FileId::from(part)];
        let input = self.report.input_of_part(Reading::Meant, part);
        let first_row = table.row_starts[part];
        let in_file = |fault: Fault| fault.in_file(input.path());
        let Form::Stored(api) = file.layout.form else { unreachable!("only stored files come here") };

        // A mark in such a file is no more than the number of a row.
        let skipped = rows.start - first_row;
        let from = Mark { offset: skipped, line: skipped + 1, row: skipped };
        let (_, mut stored) = spark::open_as_stored(input, api, Some(from), job).map_err(in_file)?;
        let mut own = Cells::default();
        let mut next_row = rows.start;
        while next_row < rows.end {
            job.advance(0)?;
            let most = (rows.end - next_row).min(Batch::MOST_ROWS as u64);
            let (count, mut arrays) = stored.next_arrays(most).map_err(in_file)?;
            if count == 0 {
                return Err(Fault::corrupt(StorageProblem::Changed { path: input.path() }));
            }
            let cast = take_fitting(&mut arrays, placement, typing);
            let is_cast: Vec<bool> = cast.iter().map(Option::is_some).collect();
            let mut text = Batch::default();
            for row in (0..count).filter(|_| is_cast.contains(&false)) {
                let mut cells = Cells::default();
                stored.print(&arrays, row, &mut own).map_err(in_file)?;
                placement.assemble(self.columns(), &own, &file.folder_pairs, &mut cells);
                let number = next_row + row as u64;
                let in_part = number - first_row;
                text.rows.push(Row { cells, columns: self.columns(), input, line: in_part + 1, number, in_part });
            }
            next_row += count as u64;
            if take(Typed { arrays: typing.complete(cast, &text, count)?, text: &text, is_cast: &is_cast }).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// For each column of the table, the stored one that can be cast to it. That one is taken out of `arrays`.
fn take_fitting(arrays: &mut [Option<ArrayRef>], placement: &Placement, typing: &Typing) -> Vec<Option<ArrayRef>> {
    let fitting = |column: usize| {
        let is_as_stored = placement.spelling(column) == Some(Spelling::Text) && !placement.is_of_folder(column);
        let position = placement.position_of(column).filter(|_| is_as_stored)?;
        let cast = stored::recast(arrays.get(position)?.as_ref()?, typing.schema.field(column).data_type())?;
        arrays[position] = None;
        Some(cast)
    };
    (0..typing.schema.fields().len()).map(fitting).collect()
}
