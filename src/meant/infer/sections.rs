//! Several tables in one file or sheet, one below the other.

use std::ops::Range;

use super::body::Body;
use super::first_row::{self, FirstRow};
use super::record::{Kind, Record};
use super::{MOST_HEADER_ROWS, start};
use crate::meant::{Hints, WORDS, total_word_in};

/// Above a table with three times its rows, one of up to so many is a part of the title.
const MOST_ROWS_OF_TITLE: usize = 5;
const MOST_SECTIONS: usize = 50;

/// The records between two gaps, from the title of a table to its last row.
struct Section<'a> {
    records: Range<usize>,
    names: &'a Record,
    body: Body<'a>,
    rows: usize,
}

/// The records of each table, with the lines above and below it. Empty unless there are several.
pub fn find(records: &[Record], hints: &Hints) -> Vec<Range<usize>> {
    let breaks = (1..records.len()).filter(|&at| may_start_table(records, at)).take(MOST_SECTIONS);
    let ends: Vec<usize> = std::iter::once(0).chain(breaks).chain([records.len()]).collect();
    let mut tables: Vec<Section> = Vec::new();
    for own in
        ends.windows(2).filter(|_| ends.len() > 2).filter_map(|pair| Section::of(records, pair[0]..pair[1], hints))
    {
        if tables.len() == 1 && tables[0].is_title_of(&own) {
            tables.clear();
        }
        match tables.last() {
            Some(last) if !own.is_other_than(last) || own.sums_up(records) => {}
            // The rows of one table would lie on both sides of another.
            _ if tables.iter().any(|earlier| !own.is_other_than(earlier)) => return Vec::new(),
            _ => tables.push(own),
        }
    }
    let starts = std::iter::once(0).chain(tables.iter().skip(1).map(|table| table.records.start));
    let ends: Vec<usize> = starts.chain([records.len()]).collect();
    ends.windows(2).filter(|_| tables.len() > 1).map(|pair| pair[0]..pair[1]).collect()
}

/// Whether rows end above a gap, and below it stands a line of names, perhaps under a title.
fn may_start_table(records: &[Record], at: usize) -> bool {
    let is_full = |record: &&Record| record.filled().nth(1).is_some();
    let mut before = records[..at].iter().rev().take_while(|record| !record.follows_gap || is_full(record));
    records[at].follows_gap
        && before.find(is_full).is_some_and(Record::has_value)
        && records[at..].iter().take(MOST_HEADER_ROWS).find(is_full).is_some_and(|names| !names.has(Kind::Number))
}

impl<'a> Section<'a> {
    /// `None` unless they hold a header and two rows.
    fn of(all: &'a [Record], records: Range<usize>, hints: &Hints) -> Option<Self> {
        let own = &all[records.clone()];
        let (start, _) = start::choose(own, hints);
        let (names, rest) = own[start.at..].split_first()?;
        let body = Body::below(names, rest);
        let rows = rest.iter().filter(|row| row.has_value() && row.filled().nth(1).is_some()).count();
        let is_headed = start.looks == FirstRow::Header && first_row::coverage(names, &body) >= 0.75;
        (is_headed && rows > 1).then_some(Self { records, names, body, rows })
    }

    fn is_title_of(&self, next: &Self) -> bool {
        let is_list_of_labels = self.body.used().count() == 2 && next.body.used().count() > 2;
        let is_small = self.rows <= MOST_ROWS_OF_TITLE && self.rows * 3 <= next.rows;
        (is_small || (is_list_of_labels && first_row::usual_names(self.names) < 1.0)) && next.is_other_than(self)
    }

    /// A report may give new names to the same columns halfway down. Its rows keep their shape.
    fn is_other_than(&self, earlier: &Self) -> bool {
        let shared = self.names.shared_with(&earlier.names.cells);
        let fewer = self.names.filled().count().min(earlier.names.filled().count());
        let shape =
            |body: &Body| body.used().map(|at| (body.holds_values(at), body.holds_dates(at))).collect::<Vec<_>>();
        let has_own_names = first_row::usual_names(self.names) >= 0.5 && !self.names.has_value();
        shared * 2 <= fewer && (has_own_names || shape(&self.body) != shape(&earlier.body))
    }

    fn sums_up(&self, all: &[Record]) -> bool {
        let is_summary = |text: &str| total_word_in(text).is_some() || WORDS.names_a_side_sheet(text);
        self.rows <= MOST_ROWS_OF_TITLE && all[self.records.start].texts().take(1).any(is_summary)
    }
}
