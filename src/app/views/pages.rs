//! The pages of rows that a table has, and the one that it waits for.

use std::collections::HashMap;
use std::ops::Range;

use super::{Scene, SeenReport};
use crate::engine::BackgroundTask;
use crate::model::{Fault, Field};
use crate::table::{Listing, Page, Table};

const PAGE_CELLS: u64 = 32_000;
/// Pages further than this from the screen are dropped.
const KEPT_AROUND: u64 = 12;

/// The report that a page came from and, for a search, how many of its rows had been found.
type Origin = (SeenReport, u64);

#[derive(Default)]
pub struct Pages {
    /// By number. An old page stays up until its successor arrives.
    held: HashMap<u64, (Origin, Page)>,
    names: Vec<String>,
    fetch: Option<(u64, Origin, BackgroundTask<Page>)>,
}

impl Pages {
    fn page_rows(&self) -> u64 {
        (PAGE_CELLS / self.names.len().max(1) as u64).clamp(32, 64)
    }

    pub fn row(&self, row: u64) -> Option<(&Page, usize)> {
        let (_, page) = self.held.get(&(row / self.page_rows()))?;
        Some((page, (row % self.page_rows()) as usize)).filter(|(page, index)| *index < page.sources.len())
    }

    /// The end of the rows that are held. Before a file is counted, these are all that is known of it.
    pub fn end(&self) -> u64 {
        self.held
            .values()
            .filter(|(_, page)| !page.sources.is_empty())
            .map(|(_, page)| page.first_row + page.sources.len() as u64)
            .max()
            .unwrap_or(0)
    }

    pub fn fault_at(&self, row: u64) -> Option<&Fault> {
        self.held.get(&(row / self.page_rows()))?.1.fault.as_ref()
    }

    /// The bytes read so far for a page that is not on screen yet, as when it lies deep inside a gzip file.
    pub fn awaited(&self) -> Option<u64> {
        self.fetch.as_ref().filter(|(number, ..)| !self.held.contains_key(number)).map(|(.., task)| task.done())
    }

    pub fn take_arrival(&mut self, columns: &[Field]) {
        if !self.names.iter().eq(columns.iter().map(|column| &column.name)) {
            *self = Self { names: columns.iter().map(|column| column.name.clone()).collect(), ..Self::default() };
        }
        if let Some(page) = self.fetch.as_ref().and_then(|(.., task)| task.take()) {
            crate::app::trace::note(format_args!(
                "page {}",
                if page.sources.is_empty() { "empty".into() } else { page.first_row.to_string() }
            ));
            self.held.extend(self.fetch.take().map(|(number, from, _)| (number, (from, page))));
        }
    }

    /// Asks for what `visible` lacks, and then for the page after it.
    pub fn cover(&mut self, visible: Range<u64>, listing: &Listing, scene: &Scene) {
        let size = self.page_rows();
        let first = visible.start / size;
        let last = visible.end / size + 1;
        self.held.retain(|number, _| (first.saturating_sub(KEPT_AROUND)..=last + KEPT_AROUND).contains(number));
        self.fetch.take_if(|(number, ..)| !(first..=last).contains(number));
        let found = if let Listing::Found(_, found) = listing { found.count() } else { 0 };
        let expected = |number: u64| found.saturating_sub(number * size).min(size);
        let lacks = |number: &u64| !self.held.contains_key(number);
        let is_stale = |number: &u64| {
            self.held.get(number).is_some_and(|((from, rows), _)| !from.is(scene.report) || *rows != expected(*number))
        };
        let wanted = (first..last).find(lacks).or_else(|| (first..last).find(is_stale));
        if let Some(number) =
            wanted.or(Some(last).filter(|next| lacks(next) || is_stale(next))).filter(|_| self.fetch.is_none())
        {
            let report = scene.report.clone();
            let listing = listing.clone();
            let task = BackgroundTask::start(scene.wake.clone(), move |job| {
                Table::new(&report, listing).page(number * size..(number + 1) * size, job)
            });
            self.fetch = Some((number, (SeenReport::of(scene.report), expected(number)), task));
        }
    }
}
