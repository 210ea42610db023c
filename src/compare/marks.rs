//! Finds the damaged cells of a page of Spark's rows, by reading the same lines as meant.

use super::differences::Differences;
use super::judge::{Cause, Flaw, Judge, Pairing};
use crate::dataset::Dataset;
use crate::meant::{Form, JsonShape};
use crate::model::{Cells, FileId, Place};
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
    /// The line of the last row of Spark's that was looked up.
    asked: u64,
}

impl<'a> Marker<'a> {
    pub fn new(data: &'a Dataset, differences: &'a Differences, job: &'a Job) -> Self {
        Self { data, differences, job, open: None }
    }

    pub fn mark(&mut self, spark: &Cells, input: &Input, line: u64) -> Marks {
        let all_cells = |cause| Marks {
            flaws: (0..spark.len()).map(|at| Flaw { column: Some(at), cause }).collect(),
            written: None,
        };
        let file = self.data.meant_index_of(&input.entry).filter(|_| input.member.is_none());
        let judge =
            file.and_then(|file| self.differences.judge_of(file)).filter(|judge| judge.pairing == Pairing::ByLine);
        let Some((file, judge)) = file.zip(judge) else {
            return self.why_all_invented(input).map(all_cells).unwrap_or_default();
        };
        // Rows that share a line, as in a JSON array, cannot be told apart from the middle of a page.
        if judge.layout.form != Form::Delimited && self.shares_line(file, line) {
            return Marks::default();
        }
        let has_line_breaks = self.data.meant.files[file].facts.as_ref().is_some_and(|facts| facts.has_line_breaks);
        let Some(open) = self.seek(file, judge, line) else { return Marks::default() };
        if open.place.is_none_or(|place| place.line != line) {
            return all_cells(judge.why_invented(spark, line, has_line_breaks && line > judge.layout.first_line));
        }
        let mut flaws = Vec::new();
        judge.judge(spark, &open.cells, &mut flaws);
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

    /// Whether a JSON file has more rows than lines up to here, which is so when it holds arrays.
    fn shares_line(&self, file: FileId, line: u64) -> bool {
        let is_one_array = self.data.meant.files[file]
            .facts
            .as_ref()
            .is_some_and(|facts| !facts.has_several_documents && facts.rows > 1);
        let is_spread = self.data.meant.files[file].layout.form == Form::Json(JsonShape::Spread);
        (is_one_array && !is_spread) || self.open.as_ref().is_some_and(|open| open.file == file && open.asked == line)
    }

    /// The file's first row at or after `line`.
    fn seek(&mut self, file: FileId, judge: &'a Judge, line: u64) -> Option<&Open<'a>> {
        if self.open.as_ref().is_none_or(|open| open.file != file || open.asked > line) {
            let meant = &self.data.meant.files[file];
            let facts = meant.facts.as_ref()?;
            let mark = facts.marks[..facts.marks.partition_point(|mark| mark.line < line)].last().copied();
            let rows = MeantRows::open(
                &self.data.items[meant.item].input,
                &judge.layout,
                facts.keys.as_deref(),
                mark,
                self.job,
            )
            .ok()?;
            self.open = Some(Open { file, rows, cells: Cells::default(), place: Some(Place::default()), asked: line });
        }
        let open = self.open.as_mut()?;
        while open.place.is_some_and(|place| place.line < line) {
            open.place = open.rows.next(&mut open.cells).ok()?;
        }
        open.asked = line;
        Some(open)
    }
}
