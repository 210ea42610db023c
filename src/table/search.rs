//! Finds the rows that hold some text, are damaged, or come from one place.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::batch::Row;
use super::stream::{Listing, Table};
use crate::compare::Marker;
use crate::model::{Fault, Limit};
use crate::report::{Reading, Report};
use crate::source::Input;
use crate::work::Job;

/// A search stops when its rows lie in this many separate runs.
const MAX_RUNS: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    /// A file or a folder, by its path.
    Entry(String),
    Partition(usize),
}

/// Which rows are sought.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sift {
    /// Sought in every cell, in any letter case.
    pub text: String,
    pub only_damaged: bool,
    pub scope: Scope,
}

/// The rows that a search has found so far. Its clones share them.
#[derive(Clone, Default)]
pub struct Found(Arc<Mutex<Runs>>);

#[derive(Default)]
struct Runs {
    /// Each with the number of found rows before it.
    runs: Vec<(u64, Range<u64>)>,
    share_searched: f32,
}

impl Found {
    fn lock(&self) -> MutexGuard<'_, Runs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> u64 {
        self.lock().runs.last().map_or(0, |(before, run)| before + run.end - run.start)
    }

    pub fn share_searched(&self) -> f32 {
        self.lock().share_searched
    }

    /// Where a row of the whole table, or else the next that was found, stands among these.
    pub fn index_of(&self, row: u64) -> Option<u64> {
        let runs = &self.lock().runs;
        let (before, run) = runs.get(runs.partition_point(|(_, run)| run.end <= row))?;
        Some(before + row.saturating_sub(run.start))
    }

    /// Answers whether there is room for more.
    fn add(&self, rows: Range<u64>) -> bool {
        let (before, runs) = (self.count(), &mut self.lock().runs);
        match runs.last_mut() {
            Some((_, last)) if last.end == rows.start => last.end = rows.end,
            _ => runs.push((before, rows)),
        }
        runs.len() < MAX_RUNS
    }

    pub(super) fn runs(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let runs = &self.lock().runs;
        let first = runs.partition_point(|(before, run)| before + run.end - run.start <= wanted.start);
        let inside = runs[first..].iter().take_while(|(before, _)| *before < wanted.end);
        let part = |(before, run): &(u64, Range<u64>)| {
            run.start + wanted.start.saturating_sub(*before)..run.end.min(run.start.saturating_add(wanted.end - before))
        };
        inside.map(part).collect()
    }
}

impl Sift {
    /// Fills `found` as it goes.
    pub fn run(&self, report: &Report, reading: Reading, found: &Found, job: &Job) -> Result<(), Fault> {
        let takes_all = self.text.is_empty() && !self.only_damaged;
        let in_scope = if takes_all { found.clone() } else { Found::default() };
        self.runs_in_scope(report, reading).into_iter().for_each(|run| _ = in_scope.add(run));
        if takes_all {
            return Ok(());
        }
        let sought = regex::bytes::RegexBuilder::new(&regex::escape(&self.text)).case_insensitive(true).build();
        let sought = sought.map_err(|_| Fault::not_checked(Limit::SearchText))?;
        let has_nested = report.columns(reading).iter().any(|column| column.kind.is_nested());
        let has_text = |row: &Row| {
            // One search of the whole row rules most rows out.
            (has_nested || sought.is_match(row.cells.as_bytes()))
                && row.all_shown().flatten().any(|cell| sought.is_match(cell.as_bytes()))
        };
        let total = in_scope.count();
        let mut searched = 0;
        let mut marker = Marker::new(&report.data, &report.differences, job);
        let mut has_room = true;
        Table::new(report, Listing::Found(reading, in_scope)).stream(0..total, job, |batch| {
            let mut matches = batch.rows.iter().filter(|row| {
                (self.text.is_empty() || has_text(row))
                    && (!self.only_damaged
                        || !marker.mark(&row.cells, row.input, row.line, row.in_part).flaws.is_empty())
            });
            has_room = matches.all(|row| found.add(row.number..row.number + 1));
            searched += batch.rows.len();
            found.lock().share_searched = searched as f32 / total as f32;
            if has_room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if has_room { Ok(()) } else { Err(Fault::not_checked(Limit::SearchMatches)) }
    }

    /// The rows of the splits or files that could hold any that is sought.
    fn runs_in_scope(&self, report: &Report, reading: Reading) -> Vec<Range<u64>> {
        let prediction = &report.data.spark.prediction;
        let is_harmed = |input: &Input| {
            let mut harms =
                report.differences.causes.values().filter(|harm| harm.damaged + harm.invented + harm.noticed > 0);
            report
                .data
                .tree
                .node_of(&input.entry)
                .is_some_and(|node| harms.any(|harm| harm.nodes.binary_search(&node).is_ok()))
        };
        let is_inside = |&part: &usize| {
            let input = report.input_of_part(reading, part);
            let piece = (reading == Reading::Spark).then(|| prediction.segments[part].piece);
            let is_in_scope = match &self.scope {
                Scope::All => true,
                Scope::Entry(path) => {
                    *path == input.entry.path || crate::source::paths::below(path, &input.entry.path).is_some()
                }
                Scope::Partition(wanted) => piece.is_some_and(|piece| prediction.plan.partition_of(piece) == *wanted),
            };
            is_in_scope && (!self.only_damaged || is_harmed(input))
        };
        let starts = report.row_starts(reading);
        let runs = (0..starts.len().saturating_sub(1)).filter(is_inside).map(|part| starts[part]..starts[part + 1]);
        runs.filter(|run| !run.is_empty()).collect()
    }
}
