//! What a table view lists: all rows of a reading, those that a search finds, or the lines of a file.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::marks::Marker;
use super::page::{Page, PageBuilder, RowSource};
use super::{Reading, Report};
use crate::model::{Cells, DataType, Fault, Field};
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

    fn runs(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let runs = &self.lock().runs;
        let first = runs.partition_point(|(before, run)| before + run.end - run.start <= wanted.start);
        let inside = runs[first..].iter().take_while(|(before, _)| *before < wanted.end);
        let part = |(before, run): &(u64, Range<u64>)| {
            run.start + wanted.start.saturating_sub(*before)..run.end.min(run.start.saturating_add(wanted.end - before))
        };
        inside.map(part).collect()
    }
}

#[derive(Clone)]
pub enum Listing {
    All(Reading),
    Found(Reading, Found),
    /// Of an item of the inventory.
    Lines(usize),
}

impl Report {
    pub fn page_of(&self, listing: &Listing, rows: Range<u64>, job: &Job) -> Page {
        match listing {
            Listing::All(reading) => self.page(*reading, rows, job),
            Listing::Found(reading, found) => self.page_of_runs(*reading, rows.start, &found.runs(rows), job),
            Listing::Lines(item) => {
                let (columns, first) = ([Field::new("text", DataType::String)], rows.start);
                let mut page = PageBuilder::new(&columns);
                let outcome = self.visit_lines(*item, rows, job, |row, text| {
                    page.add([Some(text)].into_iter(), RowSource::new(&self.items[*item].input, row + 1, row));
                    ControlFlow::Continue(())
                });
                page.finish(first, outcome.map(drop))
            }
        }
    }

    /// Visits listed rows with their cells in full, their file and their line.
    pub fn visit_listed(
        &self,
        listing: &Listing,
        rows: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(&Cells, &Input, u64) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        let (reading, runs) = match listing {
            Listing::All(reading) => (*reading, vec![rows]),
            Listing::Found(reading, found) => (*reading, found.runs(rows)),
            Listing::Lines(item) => {
                let mut cells = Cells::default();
                let visit = |row, text: &str| {
                    cells.clear();
                    cells.push(Some(text));
                    visit(&cells, &self.items[*item].input, row + 1)
                };
                return self.visit_lines(*item, rows, job, visit).map(drop);
            }
        };
        self.visit_runs(reading, &runs, job, |_, cells, input, line| visit(cells, input, line))
    }

    /// Fills `found` as it goes.
    pub fn sift(&self, reading: Reading, sift: &Sift, found: &Found, job: &Job) -> Result<(), Fault> {
        let runs = self.runs_in_scope(reading, sift);
        if sift.text.is_empty() && !sift.only_damaged {
            runs.into_iter().for_each(|run| _ = found.add(run));
            return Ok(());
        }
        let sought = regex::bytes::RegexBuilder::new(&regex::escape(&sift.text)).case_insensitive(true).build();
        let sought = sought.map_err(|_| Fault::not_checked("the text to find is too long"))?;
        let (total, mut searched) = (runs.iter().map(|run| run.end - run.start).sum::<u64>(), 0u64);
        let (mut marker, mut has_room) = (Marker::new(self, job), true);
        self.visit_runs(reading, &runs, job, |row, cells, input, line| {
            searched += 1;
            if searched.is_multiple_of(4_096) {
                found.lock().share_searched = searched as f32 / total as f32;
            }
            let has_text = || {
                sought.is_match(cells.as_bytes()) && cells.iter().flatten().any(|cell| sought.is_match(cell.as_bytes()))
            };
            let mut is_damaged = || {
                let mut source = RowSource::new(input, line, row);
                marker.mark(cells, &mut source);
                !source.flaws.is_empty()
            };
            if (sift.text.is_empty() || has_text()) && (!sift.only_damaged || is_damaged()) {
                has_room = found.add(row..row + 1);
            }
            if has_room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if has_room { Ok(()) } else { Err(Fault::not_checked("the search stopped after a million matches")) }
    }

    /// The rows of the splits or files that could hold any that is sought.
    fn runs_in_scope(&self, reading: Reading, sift: &Sift) -> Vec<Range<u64>> {
        let prediction = &self.spark.prediction;
        let is_harmed = |input: &Input| {
            let mut harms =
                self.differences.causes.values().filter(|harm| harm.damaged + harm.invented + harm.noticed > 0);
            self.tree
                .node_of(&input.entry)
                .is_some_and(|node| harms.any(|harm| harm.nodes.binary_search(&node).is_ok()))
        };
        let is_inside = |&part: &usize| {
            let (input, piece) = match reading {
                Reading::Spark => (&prediction.segments[part].span.input, Some(prediction.segments[part].piece)),
                Reading::Meant => (&self.items[self.meant.files[part].item].input, None),
            };
            let is_in_scope = match &sift.scope {
                Scope::All => true,
                Scope::Entry(path) => {
                    *path == input.entry.path || crate::source::paths::below(path, &input.entry.path).is_some()
                }
                Scope::Partition(wanted) => piece.is_some_and(|piece| prediction.plan.partition_of(piece) == *wanted),
            };
            is_in_scope && (!sift.only_damaged || is_harmed(input))
        };
        let starts = if reading == Reading::Spark { &self.spark.row_starts } else { &self.meant.row_starts };
        let runs = (0..starts.len().saturating_sub(1)).filter(is_inside).map(|part| starts[part]..starts[part + 1]);
        runs.filter(|run| !run.is_empty()).collect()
    }
}
