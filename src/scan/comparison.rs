//! Both readings of one file side by side, row by row, with a cause for every difference.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Cause, Flaw, Judge, MeantFacts, MeantRows, Pairing};
use crate::model::{Cells, Fault, FaultKind, Place, words};
use crate::source::{Abridged, Input, Walk};
use crate::spark::{InputFile, Reader, Span};
use crate::text::count_line_ends;
use crate::work::Job;

pub const EXAMPLES: usize = 3;
const EXAMPLE_CHARACTERS: usize = 200;

/// One row in both readings. Either can be missing.
#[derive(Clone, Debug, PartialEq)]
pub struct RowExample {
    pub line: u64,
    /// Its number among the file's rows, and its cells by the file's positions.
    pub written: Option<(u64, Vec<Option<String>>)>,
    /// The same in Spark, by Spark's columns.
    pub spark: Option<(u64, Vec<Option<String>>)>,
    pub wrong_columns: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub lost: u64,
    pub invented: u64,
    pub damaged: u64,
    /// Rows that are odd and arrive unharmed.
    pub noticed: u64,
    pub examples: Vec<RowExample>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Comparison {
    pub causes: BTreeMap<Cause, Tally>,
    /// Each row once, however many causes it has.
    pub damaged: u64,
}

/// One file as Spark opens it and as it is meant.
#[derive(Clone)]
pub struct Sides {
    pub reader: Arc<Reader>,
    pub listed: InputFile,
    pub input: Input,
    pub facts: Arc<MeantFacts>,
}

impl Judge {
    /// The comparison of a file's abridgement; `None` if that cannot tell.
    pub fn compare_abridged(&self, sides: &Sides, lines: &Abridged, job: &Job) -> Option<Comparison> {
        lines.range().filter(|range| sides.listed.input.is_intact(range.clone(), job))?;
        let lines = lines.only(|section| sides.reader.converts(section) && self.is_even_on(section));
        let listed = InputFile { input: lines.stand_in(&sides.listed.input), ..sides.listed.clone() };
        self.compare(&Sides { listed, input: lines.stand_in(&sides.input), ..sides.clone() }, job).ok()
    }

    /// Whether Spark is sure to get every row of a file right if it gets those of its model right.
    pub fn trusts(&self, reader: &Reader, model: &Abridged) -> bool {
        model.sections.iter().all(|section| reader.converts(section) && self.is_even_on(section))
    }

    pub fn compare(&self, Sides { reader, listed, input, facts }: &Sides, job: &Job) -> Result<Comparison, Fault> {
        let mut side = SparkSide::open(reader, listed, input, job);
        let (mut rows, mut walk) =
            (MeantRows::open(input, &self.layout, facts.keys.as_deref(), None, job)?, Walk::of(input));
        let (mut comparison, mut own, mut flaws) = (Comparison::default(), Cells::default(), Vec::new());
        let (mut spans_until, mut last_cause) = (0, None);
        for met in 0.. {
            // A fault of the file itself is reported with its rows as meant.
            let is_at_fault = facts.fault.is_some() && met == facts.rows;
            let place =
                if is_at_fault { None } else { rows.next(&mut own).unwrap_or(None) }.map(|place| walk.meet(place));
            let number = met + walk.left_out;
            let line = place.map_or(u64::MAX, |place| place.line);
            while let Some(early) =
                side.place.filter(|at| at.line < line && (self.pairing == Pairing::ByLine || place.is_none()))
            {
                let tally = comparison
                    .causes
                    .entry(self.why_invented(&side.row, early.line, early.line <= spans_until))
                    .or_default();
                tally.invented += 1;
                tally.keep(early.line, None, Some((side.number(), &side.row)), || (0..side.row.len()).collect());
                side.advance();
            }
            if place.is_none() {
                break;
            }
            if side.place.is_none_or(|at| self.pairing == Pairing::ByLine && at.line != line) {
                let stopped = side.fault.as_ref().filter(|_| side.place.is_none()).map(|fault| fault.kind);
                let cause = if stopped.is_none_or(|kind| kind == FaultKind::Fatal) {
                    self.why_lost(&own, number, last_cause)
                } else {
                    Cause::Unreadable
                };
                let tally = comparison.causes.entry(cause).or_default();
                tally.lost += 1;
                tally.keep(line, Some((number, &own)), None, Vec::new);
                if stopped == Some(FaultKind::Fatal) {
                    break;
                }
            } else {
                self.judge(&side.row, &own, &mut flaws);
                last_cause = flaws.last().map(|&(_, cause)| cause);
                let is_ragged = self.is_delimited() && own.len() < self.width() && self.file_cause.is_none();
                comparison.add(&flaws, is_ragged, walk.weight, line, (number, &own), (side.number(), &side.row));
                side.advance();
            }
            spans_until = line + if self.is_delimited() { count_line_ends(own.as_bytes()) } else { 0 };
        }
        walk.finish().and(side.walk.finish()).map(|()| comparison)
    }
}

impl Comparison {
    fn add(
        &mut self,
        flaws: &[Flaw],
        is_short: bool,
        rows: u64,
        line: u64,
        written: (u64, &Cells),
        spark: (u64, &Cells),
    ) {
        self.damaged += if flaws.is_empty() { 0 } else { rows };
        for (index, &(_, cause)) in flaws.iter().enumerate() {
            if flaws[..index].iter().all(|&(_, earlier)| earlier != cause) {
                let tally = self.causes.entry(cause).or_default();
                tally.damaged += rows;
                tally.keep(line, Some(written), Some(spark), || {
                    flaws.iter().filter(|flaw| flaw.1 == cause).filter_map(|flaw| flaw.0).collect()
                });
            }
        }
        if is_short {
            let tally = self.causes.entry(Cause::Ragged).or_default();
            tally.noticed += rows;
            tally.keep(line, Some(written), Some(spark), Vec::new);
        }
    }
}

impl Tally {
    fn keep(
        &mut self,
        line: u64,
        written: Option<(u64, &Cells)>,
        spark: Option<(u64, &Cells)>,
        wrong: impl FnOnce() -> Vec<usize>,
    ) {
        let copy = |(number, cells): (u64, &Cells)| {
            (number, cells.iter().map(|cell| Some(words::shortened(cell?, EXAMPLE_CHARACTERS).into())).collect())
        };
        if self.examples.len() < EXAMPLES {
            self.examples.push(RowExample {
                line,
                written: written.map(copy),
                spark: spark.map(copy),
                wrong_columns: wrong(),
            });
        }
    }
}

/// Spark's rows of the whole file, one ahead.
struct SparkSide<'a> {
    rows: Option<Box<dyn crate::spark::Rows + 'a>>,
    reader: &'a Reader,
    folder_values: &'a [Option<String>],
    own: Cells,
    row: Cells,
    place: Option<Place>,
    walk: Walk,
    met: u64,
    fault: Option<Fault>,
}

impl<'a> SparkSide<'a> {
    fn open(reader: &'a Reader, file: &'a InputFile, input: &Input, job: &Job) -> Self {
        let input = if input.member.is_some() { input } else { &file.input };
        let opened =
            reader.open(&Span { open_failure: file.open_failure.clone(), ..Span::whole(input.clone()) }, None, job);
        let (fault, folder_values) =
            (opened.as_ref().err().cloned(), file.folder_values.as_deref().unwrap_or_default());
        let mut side = Self {
            rows: opened.ok(),
            reader,
            folder_values,
            own: Cells::default(),
            row: Cells::default(),
            place: None,
            walk: Walk::of(input),
            met: 0,
            fault,
        };
        side.advance();
        side
    }

    fn number(&self) -> u64 {
        self.met + self.walk.left_out
    }

    fn advance(&mut self) {
        self.met += u64::from(self.place.take().is_some());
        self.own.clear();
        match self.rows.as_mut().map(|rows| rows.next(Some(&mut self.own))) {
            Some(Ok(place)) => self.place = place.map(|place| self.walk.meet(place)),
            Some(Err(fault)) => (self.fault, self.rows) = (Some(fault), None),
            None => {}
        }
        self.reader.assemble(&self.own, self.folder_values, &mut self.row);
    }
}
