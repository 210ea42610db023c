//! The one cell that decides how a whole column is read.

use crate::meant::{Moment, Order, Profile, is_word, looks_like_value};
use crate::model::words;
use crate::text::trimmed;

/// So many first rows show whether the words in a column of values are slips or codes.
pub(super) const TELLING_ROWS: usize = 200;
/// With more words than one among so many values, they are codes.
const VALUES_PER_SLIP: u64 = 20;
/// Of the days of a year, six in ten show their order. One that does is no proof among so many that do not.
pub(super) const DATES_PER_PROOF: u64 = 10;
/// From so many such dates on, their share is known.
const SURE_PROOFS: u64 = 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OddCell {
    pub position: usize,
    pub line: u64,
    /// Its start.
    pub text: String,
}

impl OddCell {
    pub(super) fn new(position: usize, line: u64, cell: &str) -> Self {
        Self { position, line, text: words::shortened(trimmed(cell), 40).into() }
    }

    /// Whether a column has little else than values, by the cells of its first rows.
    pub(super) fn are_slips<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
        let (mut values, mut words) = (0, 0);
        for cell in cells.take(TELLING_ROWS).map(trimmed) {
            values += u64::from(looks_like_value(cell));
            words += u64::from(is_word(cell));
        }
        values >= VALUES_PER_SLIP / 2 && (words <= 1 || words * VALUES_PER_SLIP <= values)
    }

    /// The first of these cells, each with its line, that makes text of the values above it.
    pub(super) fn turning<'a>(position: usize, mut cells: impl Iterator<Item = (u64, &'a str)>) -> Option<Self> {
        let mut profile = Profile::default();
        let mut had_values = false;
        let (line, cell) = cells.find(|(_, cell)| {
            had_values = profile.has_values;
            profile.add(cell);
            profile.is_text()
        })?;
        had_values.then(|| Self::new(position, line, cell))
    }
}

/// Counts the dates of a column that show the order of day and month, and those that do not.
pub(super) struct OrderProofs {
    pub position: usize,
    first: Option<OddCell>,
    proofs: u64,
    open: u64,
}

impl OrderProofs {
    pub fn of(position: usize) -> Self {
        Self { position, first: None, proofs: 0, open: 0 }
    }

    pub fn add(&mut self, line: u64, cell: &str) {
        match [Order::DayFirst, Order::MonthFirst].map(|order| Moment::parse(trimmed(cell), order)) {
            [Some(day_first), Some(month_first)] => self.open += u64::from(day_first != month_first),
            [None, None] => {}
            _ => {
                self.proofs += 1;
                self.first.get_or_insert_with(|| OddCell::new(self.position, line, cell));
            }
        }
    }

    /// Whether the rest of a file of so many rows needs no look.
    pub fn are_enough(&self, rows: u64) -> bool {
        self.outweigh(if self.proofs >= SURE_PROOFS { self.open } else { rows })
    }

    fn outweigh(&self, dates: u64) -> bool {
        self.proofs * DATES_PER_PROOF > dates
    }

    /// The first proof, if there are so few that they may be slips.
    pub fn stray(self) -> Option<OddCell> {
        if self.outweigh(self.open) { None } else { self.first }
    }
}
