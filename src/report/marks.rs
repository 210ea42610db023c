//! Finds the damaged cells of a page of Spark's rows, by reading the same lines as meant.

use super::Report;
use super::page::RowSource;
use crate::meant::{Form, JsonShape};
use crate::model::{Cells, Place};
use crate::scan::{Cause, Judge, MeantRows, Pairing};
use crate::work::Job;

pub struct Marker<'a> {
    report: &'a Report,
    job: &'a Job,
    open: Option<Open<'a>>,
}

/// A file as meant, read up to some row.
struct Open<'a> {
    file: usize,
    rows: MeantRows<'a>,
    cells: Cells,
    place: Option<Place>,
    /// The line of the last row of Spark's that was looked up.
    asked: u64,
}

impl<'a> Marker<'a> {
    pub fn new(report: &'a Report, job: &'a Job) -> Self {
        Self { report, job, open: None }
    }

    pub fn mark(&mut self, spark: &Cells, source: &mut RowSource) {
        let (report, entry) = (self.report, &source.input.entry);
        let judged = report.meant_index_of(entry).and_then(|file| Some((file, report.differences.judge_of(file)?)));
        let Some((file, judge)) =
            judged.filter(|(_, judge)| judge.pairing == Pairing::ByLine && source.input.member.is_none())
        else {
            let is_blamed = |cause: &Cause| {
                report
                    .differences
                    .causes
                    .get(cause)
                    .zip(report.tree.node_of(entry))
                    .is_some_and(|(harm, node)| harm.invented > 0 && harm.nodes.binary_search(&node).is_ok())
            };
            let cause = [Cause::ForeignFile, Cause::Compression, Cause::JsonShape].into_iter().find(is_blamed);
            return source
                .flaws
                .extend(cause.into_iter().flat_map(|cause| (0..spark.len()).map(move |column| (Some(column), cause))));
        };
        // Rows that share a line, as in a JSON array, cannot be told apart from the middle of a page.
        if judge.layout.form != Form::Delimited && self.shares_line(file, source.line) {
            return;
        }
        let Some(open) = self.seek(file, judge, source.line) else { return };
        if open.place.is_some_and(|place| place.line == source.line) {
            judge.judge(spark, &open.cells, &mut source.flaws);
            source.written = (!source.flaws.is_empty()).then(|| open.cells.clone());
        } else {
            let inside = report.meant.files[file].facts.as_ref().is_some_and(|facts| facts.has_line_breaks)
                && source.line > judge.layout.first_line;
            let cause = judge.why_invented(spark, source.line, inside);
            source.flaws.extend((0..spark.len()).map(|column| (Some(column), cause)));
        }
    }

    /// Whether a JSON file has more rows than lines up to here, which is so when it holds arrays.
    fn shares_line(&self, file: usize, line: u64) -> bool {
        let is_one_array = self.report.meant.files[file]
            .facts
            .as_ref()
            .is_some_and(|facts| !facts.has_several_documents && facts.rows > 1);
        let is_spread = self.report.meant.files[file].layout.form == Form::Json(JsonShape::Spread);
        (is_one_array && !is_spread) || self.open.as_ref().is_some_and(|open| open.file == file && open.asked == line)
    }

    /// The file's first row at or after `line`.
    fn seek(&mut self, file: usize, judge: &'a Judge, line: u64) -> Option<&Open<'a>> {
        if self.open.as_ref().is_none_or(|open| open.file != file || open.asked > line) {
            let meant = &self.report.meant.files[file];
            let facts = meant.facts.as_ref()?;
            let mark = facts.marks[..facts.marks.partition_point(|mark| mark.line < line)].last().copied();
            let rows = MeantRows::open(
                &self.report.items[meant.item].input,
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
