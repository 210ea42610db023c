//! Finds the damaged cells of a page of Spark's rows, by reading the same lines as meant.

use super::differences::Differences;
use super::judge::{Cause, Flaw, Judge, Pairing};
use crate::dataset::Dataset;
use crate::meant::{Form, JsonShape};
use crate::model::{Cells, FileId, Mark, Place};
use crate::scan::MeantRows;
use crate::source::Input;
use crate::work::Job;

/// What is wrong with Spark's version of a row.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub flaws: Vec<Flaw>,
    /// The row as its file has it, if there are flaws and it has one.
    pub written: Option<Cells>,
}

pub struct Marker<'a> {
    data: &'a Dataset,
    differences: &'a Differences,
    job: &'a Job,
    open: Option<Open<'a>>,
}

/// A file as meant, read up to some row.
struct Open<'a> {
    file: FileId,
    rows: MeantRows<'a>,
    cells: Cells,
    place: Option<Place>,
    /// The number of the next row.
    next_row: u64,
    asked: Wanted,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Wanted {
    Line(u64),
    Row(u64),
}

impl<'a> Marker<'a> {
    pub fn new(data: &'a Dataset, differences: &'a Differences, job: &'a Job) -> Self {
        Self { data, differences, job, open: None }
    }

    /// `number` counts the rows of its split, which for a file that cannot be split are those of the file.
    pub fn mark(&mut self, spark: &Cells, input: &Input, line: u64, number: u64) -> Marks {
        let all_cells = |cause| Marks {
            flaws: (0..spark.len()).map(|at| Flaw { column: Some(at), cause }).collect(),
            written: None,
        };
        let file = self.data.meant_index_of(&input.entry).filter(|_| input.member.is_none());
        let judge = file.and_then(|file| self.differences.judge_of(file));
        let Some((file, judge)) = file.zip(judge) else {
            return self.why_all_invented(input).map(all_cells).unwrap_or_default();
        };
        // Rows that share a line, as in a JSON array, are told apart by their order.
        let is_by_order = judge.pairing == Pairing::InOrder || self.is_one_array(file);
        let wanted = if is_by_order { Wanted::Row(number) } else { Wanted::Line(line) };
        let has_line_breaks =
            self.data.meant.files[file].facts.as_ref().is_some_and(|facts| facts.seen.has_line_breaks);
        let Some(open) = self.seek(file, judge, wanted) else { return Marks::default() };
        if open.place.is_none_or(|place| !is_by_order && place.line != line) {
            return all_cells(judge.why_invented(spark, line, has_line_breaks && line > judge.layout.first_line));
        }
        let mut flaws = Vec::new();
        judge.judge(spark, &open.cells, line, &mut flaws);
        flaws.retain(|flaw| flaw.cause != Cause::Unchecked);
        Marks { written: (!flaws.is_empty()).then(|| open.cells.clone()), flaws }
    }

    fn why_all_invented(&self, input: &Input) -> Option<Cause> {
        let node = self.data.tree.node_of(&input.entry)?;
        let is_blamed = |cause: &Cause| {
            self.differences
                .causes
                .get(cause)
                .is_some_and(|harm| harm.invented > 0 && harm.nodes.binary_search(&node).is_ok())
        };
        [Cause::ForeignFile, Cause::Compression, Cause::JsonShape].into_iter().find(is_blamed)
    }

    fn is_one_array(&self, file: FileId) -> bool {
        let file = &self.data.meant.files[file];
        file.layout.form == Form::Json(JsonShape::Lines)
            && file.facts.as_ref().is_some_and(|facts| !facts.has_several_documents)
    }

    /// The file's first row at or after the one that is wanted.
    fn seek(&mut self, file: FileId, judge: &'a Judge, wanted: Wanted) -> Option<&Open<'a>> {
        if self.open.as_ref().is_none_or(|open| open.file != file || open.asked > wanted) {
            let meant = &self.data.meant.files[file];
            let facts = meant.facts.as_ref()?;
            let mark = match wanted {
                Wanted::Line(line) => {
                    facts.marks[..facts.marks.partition_point(|mark| mark.line < line)].last().copied()
                }
                Wanted::Row(row) => Mark::before(&facts.marks, row),
            };
            let rows = MeantRows::open(
                &self.data.items[meant.item].input,
                &judge.layout,
                facts.keys.as_deref(),
                mark,
                self.job,
            )
            .ok()?;
            let next_row = mark.map_or(0, |mark| mark.row);
            self.open = Some(Open {
                file,
                rows,
                cells: Cells::default(),
                place: Some(Place::default()),
                next_row,
                asked: wanted,
            });
        }
        let open = self.open.as_mut()?;
        let is_before = |place: Place, next_row: u64| match wanted {
            Wanted::Line(line) => place.line < line,
            Wanted::Row(row) => next_row <= row,
        };
        while open.place.is_some_and(|place| is_before(place, open.next_row)) {
            open.place = open.rows.next(&mut open.cells).ok()?;
            open.next_row += 1;
        }
        open.asked = wanted;
        Some(open)
    }
}
