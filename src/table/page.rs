//! Some rows, ready to be shown.

use std::ops::{ControlFlow, Range};

use super::stream::{Listing, Table};
use crate::compare::{Marker, Marks};
use crate::model::{Cells, Fault, words};
use crate::report::Reading;
use crate::source::Input;
use crate::work::Job;

/// A page shows no more of one cell than this.
const CELL_CHARACTERS: usize = 2_000;

/// Where a row comes from.
#[derive(Clone, Debug)]
pub struct RowSource {
    pub input: Input,
    pub line: u64,
    /// Its number in the whole table.
    pub row: u64,
    pub marks: Marks,
}

/// A run of rows, each cell as text.
pub struct Page {
    pub first_row: u64,
    rows: Vec<Cells>,
    pub sources: Vec<RowSource>,
    /// Why there are fewer rows than the report promised.
    pub fault: Option<Fault>,
}

impl Page {
    /// Whether the cell is longer than the page holds.
    pub fn is_cut(&self, row: usize, column: usize) -> bool {
        self.cell(row, column).is_some_and(|cell| cell.chars().nth(CELL_CHARACTERS).is_some())
    }

    pub fn cell(&self, row: usize, column: usize) -> Option<&str> {
        self.rows.get(row)?.get(column)
    }
}

impl Table<'_> {
    pub fn page(&self, rows: Range<u64>, job: &Job) -> Page {
        let Listing::Found(reading, found) = &self.listing else { return self.page_in_file_order(rows, job) };
        let Some(order) = found.order() else { return self.page_in_file_order(rows, job) };
        // Damage is marked by reading on through the files, so the rows are put in order last.
        let wanted = super::stream::part_of(&order, rows.clone());
        let mut ascending = wanted.to_vec();
        ascending.sort_unstable();
        let page =
            Table::new(self.report, Listing::Found(*reading, super::Found::of(ascending))).page(0..u64::MAX, job);
        let places = wanted.iter().map_while(|row| page.sources.binary_search_by_key(row, |source| source.row).ok());
        let (cells, sources) = places.map(|at| (page.rows[at].clone(), page.sources[at].clone())).unzip();
        Page { first_row: rows.start, rows: cells, sources, fault: page.fault }
    }

    fn page_in_file_order(&self, rows: Range<u64>, job: &Job) -> Page {
        let mut page = Page { first_row: rows.start, rows: Vec::new(), sources: Vec::new(), fault: None };
        let mut marker = Marker::new(&self.report.data, &self.report.differences, job);
        let is_sparks = matches!(self.listing, Listing::All(Reading::Spark) | Listing::Found(Reading::Spark, _));
        let read = self.each_row(rows, job, |row| {
            let mut cells = Cells::default();
            for cell in (0..row.columns.len()).map(|column| row.named(column)) {
                cells.push(cell.as_deref().map(|text| words::shortened(text, CELL_CHARACTERS)).as_deref());
            }
            let marks =
                if is_sparks { marker.mark(&row.cells, row.input, row.line, row.in_part) } else { Marks::default() };
            page.rows.push(cells);
            page.sources.push(RowSource { input: row.input.clone(), line: row.line, row: row.number, marks });
            ControlFlow::Continue(())
        });
        Page { fault: read.err(), ..page }
    }
}
