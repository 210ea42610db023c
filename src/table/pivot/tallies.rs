//! The one pass of a pivot over the rows, on all cores.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::tally::{Figure, Summary, Tally};
use super::{Axis, Pivot};
use crate::model::{DataType, Fault, Limit};
use crate::table::{Batch, Row, Table, position_of};
use crate::work::{Job, lock};

const MOST_CELLS: usize = 1_000_000;
/// Of labels and distinct values, on one core.
const MOST_BYTES: usize = 256 << 20;
/// A longer fraction is no amount of money, and is not filled up with zeros.
const MOST_PLACES: u8 = 4;
/// In place of the hash of some labels: all of them together.
pub const TOTAL: u64 = 0;

/// The value of each field; `None` for null.
pub type Labels = Box<[Option<Box<str>>]>;

#[derive(Default)]
pub struct Tallies {
    /// For the rows and for the columns: the labels by their hash, each with the number of the first row that has it.
    pub labels: [HashMap<u64, (Labels, u64)>; 2],
    /// By the hashes of its labels: where the tallies of a cell start.
    cells: HashMap<[u64; 2], usize>,
    all: Vec<Tally>,
    bytes: usize,
}

/// A pivot, with the position of each of its columns in one table.
struct Placed<'a> {
    axes: [Vec<(&'a Axis, Option<usize>)>; 2],
    measured: Vec<Option<usize>>,
    blanks: Vec<Tally>,
}

impl Tallies {
    pub fn of(pivot: &Pivot, table: Table, job: &Job) -> Result<Self, Fault> {
        let placed = Placed::new(pivot, &table);
        let of_axes = placed.axes.iter().flatten().map(|(_, at)| at);
        let table = table.needing(of_axes.chain(&placed.measured).flatten().copied());
        // A core goes on with the tallies of an earlier chunk, so that few have to be joined.
        let idle: Mutex<Vec<Self>> = Mutex::default();
        let start = |_: &_| lock(&idle).pop().unwrap_or_default();
        let add = |own: &mut Self, batch: &Batch| {
            if !own.is_too_large() {
                batch.rows.iter().for_each(|row| own.add(&placed, row));
            }
        };
        table.scan_into(job, start, add, |own| lock(&idle).push(own), drop)?;

        let mut parts = idle.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut all = parts.pop().unwrap_or_default();
        parts.into_iter().for_each(|part| all.absorb(part, &placed.blanks));
        if all.is_too_large() {
            return Err(Fault::not_checked(Limit::PivotSize));
        }
        all.add_totals(&placed.blanks);
        Ok(all)
    }

    pub fn figure(&self, cell: [u64; 2], measure: usize, summary: Summary) -> Figure<'_> {
        self.cells.get(&cell).map_or(Figure::Nothing, |start| self.all[start + measure].figure(summary))
    }

    fn is_too_large(&self) -> bool {
        self.cells.len() > MOST_CELLS || self.bytes > MOST_BYTES
    }

    #[inline]
    fn add(&mut self, placed: &Placed, row: &Row) {
        let cell = [0, 1].map(|side| hash_of_labels(&placed.axes[side], row));
        let start = self.cells.get(&cell).copied().unwrap_or_else(|| self.start_cell(cell, placed, row));
        for (tally, at) in self.all[start..].iter_mut().zip(&placed.measured) {
            self.bytes += tally.add(at.and_then(|at| row.named(at)).as_deref());
        }
    }

    #[cold]
    fn start_cell(&mut self, cell: [u64; 2], placed: &Placed, row: &Row) -> usize {
        for ((known, axes), hash) in self.labels.iter_mut().zip(&placed.axes).zip(cell) {
            let label = |(axis, at): &(&Axis, Option<usize>)| Some(Box::from(axis.label(&row.named((*at)?)?)));
            known.entry(hash).or_insert_with(|| {
                let labels: Labels = axes.iter().map(label).collect();
                self.bytes += labels.iter().flatten().map(|label| label.len()).sum::<usize>();
                (labels, row.number)
            });
        }
        self.place_of(cell, &placed.blanks)
    }

    fn place_of(&mut self, cell: [u64; 2], blanks: &[Tally]) -> usize {
        *self.cells.entry(cell).or_insert_with(|| {
            self.all.extend_from_slice(blanks);
            self.all.len() - blanks.len()
        })
    }

    fn absorb(&mut self, other: Self, blanks: &[Tally]) {
        self.bytes = self.bytes.max(other.bytes);
        for (own, more) in self.labels.iter_mut().zip(other.labels) {
            for (hash, (labels, first)) in more {
                let (_, known) = own.entry(hash).or_insert((labels, first));
                *known = first.min(*known);
            }
        }
        for (cell, from) in other.cells {
            let into = self.place_of(cell, blanks);
            let more = &other.all[from..from + blanks.len()];
            self.all[into..].iter_mut().zip(more).for_each(|(own, more)| own.absorb(more));
        }
    }

    /// A side with no field has only its total, and that is there already.
    fn add_totals(&mut self, blanks: &[Tally]) {
        for side in 0..2 {
            let parts = self.cells.iter().filter(|(cell, _)| cell[side] != TOTAL);
            for (mut cell, from) in parts.map(|(cell, from)| (*cell, *from)).collect::<Vec<_>>() {
                cell[side] = TOTAL;
                let into = self.place_of(cell, blanks);
                let (parts, totals) = self.all.split_at_mut(into);
                totals.iter_mut().zip(&parts[from..from + blanks.len()]).for_each(|(own, more)| own.absorb(more));
            }
        }
    }
}

impl<'a> Placed<'a> {
    fn new(pivot: &'a Pivot, table: &Table) -> Self {
        let position = |name: &str| position_of(table.columns(), name);
        let place = |axes: &'a [Axis]| axes.iter().map(|axis| (axis, position(&axis.column))).collect();
        let measured: Vec<Option<usize>> =
            pivot.measures.iter().map(|own| position(&own.column).filter(|_| own.summary != Summary::Rows)).collect();
        let is_number = |at: &Option<usize>| {
            at.zip(table.listing.reading()).is_some_and(|(at, reading)| table.report.holds_numbers(reading, at))
        };
        let places = |at: &Option<usize>| match at.map(|at| &table.columns()[at].kind) {
            Some(&DataType::Decimal { scale: scale @ ..=MOST_PLACES, .. }) => scale,
            _ => 0,
        };
        let blanks =
            pivot.measures.iter().zip(&measured).map(|(own, at)| Tally::new(own.summary, is_number(at), places(at)));
        Self { axes: [place(&pivot.rows), place(&pivot.columns)], blanks: blanks.collect(), measured }
    }
}

#[inline]
fn hash_of_labels(axes: &[(&Axis, Option<usize>)], row: &Row) -> u64 {
    if axes.is_empty() {
        return TOTAL;
    }
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    for (axis, at) in axes {
        at.and_then(|at| row.named(at)).as_deref().map(|value| axis.label(value)).hash(&mut hasher);
    }
    hasher.finish().max(TOTAL + 1)
}
