//! The pages of rows that the table has, and the one that it waits for.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use crate::engine::{Errand, Wake};
use crate::model::Field;
use crate::report::{Page, Reading, Report};

const ROWS: u64 = 256;
/// Pages further than this from the screen are dropped.
const KEPT_AROUND: u64 = 6;

#[derive(Default)]
pub struct Pages {
    /// By number, each with the report that it came from. An old page stays up until its successor arrives.
    held: HashMap<u64, (Weak<Report>, Page)>,
    columns: Vec<Field>,
    fetch: Option<(u64, Weak<Report>, Errand<Page>)>,
}

impl Pages {
    pub fn row(&self, row: u64) -> Option<(&Page, usize)> {
        let (_, page) = self.held.get(&(row / ROWS))?;
        Some((page, (row % ROWS) as usize)).filter(|(page, index)| *index < page.sources.len())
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

    pub fn fault_at(&self, row: u64) -> Option<&str> {
        self.held.get(&(row / ROWS))?.1.fault.as_deref()
    }

    /// The bytes read so far for a page that is not on screen yet, as when it lies deep inside a gzip file.
    pub fn awaited(&self) -> Option<u64> {
        self.fetch.as_ref().filter(|(number, ..)| !self.held.contains_key(number)).map(|(.., errand)| errand.done())
    }

    pub fn take_arrival(&mut self, report: &Report, reading: Reading) {
        let is_same = |a: &Field, b: &Field| a.name == b.name;
        let columns = report.columns(reading);
        if self.columns.len() != columns.len() || !self.columns.iter().zip(columns).all(|(a, b)| is_same(a, b)) {
            *self = Self { columns: columns.into(), ..Self::default() };
        }
        if let Some(page) = self.fetch.as_ref().and_then(|(.., errand)| errand.take()) {
            self.held.extend(self.fetch.take().map(|(number, from, _)| (number, (from, page))));
        }
    }

    /// Asks for what `visible` lacks, and then for the page after it.
    pub fn cover(&mut self, visible: Range<u64>, report: &Arc<Report>, reading: Reading, wake: &Wake) {
        let (first, last) = (visible.start / ROWS, visible.end / ROWS + 1);
        self.held.retain(|number, _| (first.saturating_sub(KEPT_AROUND)..=last + KEPT_AROUND).contains(number));
        self.fetch.take_if(|(number, ..)| !(first..=last).contains(number));
        let lacks = |number: &u64| !self.held.contains_key(number);
        let is_stale =
            |number: &u64| self.held.get(number).is_some_and(|(from, _)| from.as_ptr() != Arc::as_ptr(report));
        let on_screen = first..last;
        let wanted = on_screen
            .clone()
            .find(lacks)
            .or_else(|| on_screen.clone().find(is_stale))
            .or(Some(last).filter(|next| lacks(next) || is_stale(next)));
        if let Some(number) = wanted.filter(|_| self.fetch.is_none()) {
            let (from, report) = (Arc::downgrade(report), report.clone());
            self.fetch = Some((
                number,
                from,
                Errand::start(wake.clone(), move |job| report.page(reading, number * ROWS..(number + 1) * ROWS, job)),
            ));
        }
    }
}
