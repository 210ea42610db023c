//! The two readings of one file, each a row at a time.

use crate::model::{Cells, Fault, Place, Stretch};
use crate::scan::{MeantFacts, MeantRows};
use crate::source::{Input, Walk};
use crate::spark::{InputFile, Reader, Rows, Span};
use crate::work::Job;

pub struct MeantSide<'a> {
    rows: MeantRows<'a>,
    pub facts: &'a MeantFacts,
    stretch: Stretch,
    pub row: Cells,
    place: Option<Place>,
    pub walk: Walk,
    /// How many rows came before this one, less those that were left out.
    met: u64,
}

impl<'a> MeantSide<'a> {
    /// `rows` stand at the start of `stretch`.
    pub fn new(rows: MeantRows<'a>, input: &Input, facts: &'a MeantFacts, stretch: Stretch) -> Self {
        let met = stretch.from.map_or(0, |mark| mark.row);
        Self { rows, facts, stretch, row: Cells::default(), place: None, walk: Walk::as_meant(input), met }
    }

    pub fn number(&self) -> u64 {
        self.met + self.walk.left_out
    }

    pub fn advance(&mut self) -> Option<Place> {
        self.met += u64::from(self.place.take().is_some());
        // A fault of the file itself is reported with its rows as meant.
        if self.facts.fault.is_none() || self.met < self.facts.rows {
            let place = self.rows.next(&mut self.row).unwrap_or(None);
            self.place = place.filter(|place| !self.stretch.ends_at(*place)).map(|place| self.walk.meet(place));
        }
        self.place
    }
}

/// Spark's rows, one ahead.
pub struct SparkSide<'a> {
    rows: Option<Box<dyn Rows + 'a>>,
    reader: &'a Reader,
    folder_values: &'a [Option<String>],
    own: Cells,
    pub row: Cells,
    pub place: Option<Place>,
    pub walk: Walk,
    met: u64,
    pub fault: Option<Fault>,
}

impl<'a> SparkSide<'a> {
    pub fn open(reader: &'a Reader, listed: &'a InputFile, input: &Input, stretch: Stretch, job: &Job) -> Self {
        let span = Span { open_failure: listed.open_failure.clone(), ..Span::whole(input.clone()) };
        let opened = reader.open(&span, stretch.from, job);
        let mut side = Self {
            fault: opened.as_ref().err().cloned(),
            rows: opened.ok(),
            reader,
            folder_values: listed.folder_values(),
            own: Cells::default(),
            row: Cells::default(),
            place: None,
            walk: reader.walk(input),
            met: 0,
        };
        side.advance();
        side
    }

    /// Counted from the start of the stretch.
    pub fn number(&self) -> u64 {
        self.met + self.walk.left_out
    }

    pub fn advance(&mut self) {
        self.met += u64::from(self.place.take().is_some());
        self.own.clear();
        match self.rows.as_mut().map(|rows| rows.next(Some(&mut self.own))) {
            Some(Ok(place)) => self.place = place.map(|place| self.walk.meet(place)),
            Some(Err(fault)) => {
                self.fault = Some(fault);
                self.rows = None;
            }
            None => {}
        }
        self.reader.assemble(&self.own, self.folder_values, &mut self.row);
    }
}
