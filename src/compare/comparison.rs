//! Both readings of one file side by side, row by row, with a cause for every difference.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::judge::{Cause, Flaw, Judge, Pairing};
use crate::model::{Cells, DataType, EXAMPLES, Fault, FaultKind, Hashed, Place, words};
use crate::scan::{MeantFacts, MeantRows};
use crate::source::{Abridged, Input, Pass, Section, Walk};
use crate::spark::{InputFile, Reader, Rows, Span};
use crate::text::{count_line_ends, nested};
use crate::work::Job;

const EXAMPLE_CHARACTERS: usize = 200;

/// One row in both readings. Either can be missing.
#[derive(Clone, Debug, PartialEq)]
pub struct RowExample {
    pub line: u64,
    /// By the file's positions.
    pub written: Option<ExampleSide>,
    /// By Spark's columns.
    pub spark: Option<ExampleSide>,
    pub wrong_columns: Vec<usize>,
    /// For each of those that is nested: the path from the column to the first wrong value, such as `.address.zip`.
    pub wrong_paths: BTreeMap<usize, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExampleSide {
    /// Among the rows that this reading gets from the file.
    pub number: u64,
    pub cells: Vec<Option<String>>,
}

/// What one cause does to one file.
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

/// The pass over one file as Spark opens it and as it is meant.
#[derive(Clone)]
pub struct Compare {
    pub judge: Hashed<Judge>,
    pub reader: Arc<Reader>,
    pub listed: InputFile,
    pub input: Input,
    pub facts: Arc<MeantFacts>,
}

impl Pass for Compare {
    type Found = Comparison;

    fn in_full(&self, job: &Job) -> Result<Comparison, Fault> {
        let rows = MeantRows::open(&self.input, &self.judge.layout, self.facts.keys.as_deref(), None, job)?;
        let meant = MeantSide {
            rows,
            facts: &self.facts,
            row: Cells::default(),
            place: None,
            walk: Walk::of(&self.input),
            met: 0,
        };
        Sides { judge: &self.judge, spark: SparkSide::open(self, job), meant, found: Comparison::default() }.compare()
    }

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<Comparison> {
        lines.range().filter(|range| self.listed.input.is_intact(range.clone(), job))?;
        let lines = lines.only(|section| self.trusts(section));
        let listed = InputFile { input: lines.stand_in(&self.listed.input), ..self.listed.clone() };
        Self { listed, input: lines.stand_in(&self.input), ..self.clone() }.in_full(job).ok()
    }

    /// Evidence has to come from the file itself, so the model can tell only that there is none.
    fn on_model(&self, model: &Arc<Abridged>) -> Option<Comparison> {
        model.sections.iter().all(|section| self.trusts(section)).then_some(())?;
        self.on_abridgement(model, &Job::default()).filter(|comparison| comparison.causes.is_empty())
    }
}

impl Compare {
    /// Whether the lines that were left out of a section fare as those that stand for them.
    fn trusts(&self, section: &Section) -> bool {
        self.reader.converts(section) && self.judge.is_even_on(section)
    }
}

struct Sides<'a> {
    judge: &'a Judge,
    spark: SparkSide<'a>,
    meant: MeantSide<'a>,
    found: Comparison,
}

impl Sides<'_> {
    fn compare(mut self) -> Result<Comparison, Fault> {
        let is_by_line = self.judge.pairing == Pairing::ByLine;
        let mut flaws = Vec::new();
        // The last line of the row before, which can span several.
        let mut last_line = 0;
        while let Some(Place { line, .. }) = self.meant.advance() {
            while let Some(early) = self.spark.place.filter(|at| is_by_line && at.line < line) {
                self.add_invented(early.line, last_line);
            }
            if self.spark.place.is_some_and(|at| !is_by_line || at.line == line) {
                self.judge.judge(&self.spark.row, &self.meant.row, line, &mut flaws);
                self.add_pair(&flaws, line);
            } else {
                let stopped = self.spark.fault.as_ref().filter(|_| self.spark.place.is_none()).map(|fault| fault.kind);
                let cause = match stopped {
                    None | Some(FaultKind::Fatal) => {
                        self.judge.why_lost(&self.meant.row, self.meant.number(), flaws.last().map(|flaw| flaw.cause))
                    }
                    Some(_) => Cause::Unreadable,
                };
                self.found.causes.entry(cause).or_default().lost += 1;
                self.keep(cause, |sides| RowExample { spark: None, ..sides.example(line, Vec::new()) });
                if stopped == Some(FaultKind::Fatal) {
                    break;
                }
            }
            last_line = line + if self.judge.is_delimited() { count_line_ends(self.meant.row.as_bytes()) } else { 0 };
        }
        while let Some(late) = self.spark.place {
            self.add_invented(late.line, last_line);
        }
        self.meant.walk.finish()?;
        self.spark.walk.finish()?;
        Ok(self.found)
    }

    fn add_invented(&mut self, line: u64, last_line_as_meant: u64) {
        let cause = self.judge.why_invented(&self.spark.row, line, line <= last_line_as_meant);
        self.found.causes.entry(cause).or_default().invented += 1;
        self.keep(cause, |sides| RowExample {
            written: None,
            ..sides.example(line, (0..sides.spark.row.len()).collect())
        });
        self.spark.advance();
    }

    fn add_pair(&mut self, flaws: &[Flaw], line: u64) {
        let rows = self.meant.walk.weight;
        let is_damaged = flaws.iter().any(|flaw| flaw.cause != Cause::Unchecked);
        self.found.damaged += if is_damaged { rows } else { 0 };
        for (index, &Flaw { cause, .. }) in flaws.iter().enumerate() {
            if flaws[..index].iter().all(|earlier| earlier.cause != cause) {
                let tally = self.found.causes.entry(cause).or_default();
                *(if cause == Cause::Unchecked { &mut tally.noticed } else { &mut tally.damaged }) += rows;
                let wrong = flaws.iter().filter(|flaw| flaw.cause == cause).filter_map(|flaw| flaw.column);
                self.keep(cause, |sides| sides.example(line, wrong.collect()));
            }
        }
        if self.judge.is_delimited() && self.meant.row.len() < self.judge.width() && self.judge.file_cause.is_none() {
            self.found.causes.entry(Cause::Ragged).or_default().noticed += rows;
            self.keep(Cause::Ragged, |sides| sides.example(line, Vec::new()));
        }
        self.spark.advance();
    }

    fn keep(&mut self, cause: Cause, example: impl FnOnce(&Self) -> RowExample) {
        if self.found.causes[&cause].examples.len() < EXAMPLES {
            let example = example(self);
            self.found.causes.entry(cause).or_default().examples.push(example);
        }
    }

    fn example(&self, line: u64, wrong_columns: Vec<usize>) -> RowExample {
        let short = |cell: Option<&str>, kind: Option<&DataType>| {
            let shown = nested::shown(cell?, kind.unwrap_or(&DataType::String));
            Some(words::shortened(&shown, EXAMPLE_CHARACTERS).into_owned())
        };
        let stored_kinds = self.meant.facts.kinds.as_deref();
        let written = self
            .meant
            .row
            .iter()
            .enumerate()
            .map(|(at, cell)| short(cell, stored_kinds.and_then(|kinds| kinds.get(at))));
        let spark = self.spark.row.iter().zip(&self.judge.pairs).map(|(cell, pair)| short(cell, Some(&pair.kind)));
        let path =
            |&column: &usize| Some((column, self.judge.mismatch_in(&self.spark.row, &self.meant.row, column)?.path));
        RowExample {
            line,
            wrong_paths: wrong_columns.iter().filter_map(path).collect(),
            written: Some(ExampleSide { number: self.meant.number(), cells: written.collect() }),
            spark: Some(ExampleSide { number: self.spark.number(), cells: spark.collect() }),
            wrong_columns,
        }
    }
}

/// The file's rows as meant.
struct MeantSide<'a> {
    rows: MeantRows<'a>,
    facts: &'a MeantFacts,
    row: Cells,
    place: Option<Place>,
    walk: Walk,
    /// How many rows came before this one, less those that were left out.
    met: u64,
}

impl MeantSide<'_> {
    fn number(&self) -> u64 {
        self.met + self.walk.left_out
    }

    fn advance(&mut self) -> Option<Place> {
        self.met += u64::from(self.place.take().is_some());
        // A fault of the file itself is reported with its rows as meant.
        if self.facts.fault.is_none() || self.met < self.facts.rows {
            self.place = self.rows.next(&mut self.row).unwrap_or(None).map(|place| self.walk.meet(place));
        }
        self.place
    }
}

/// Spark's rows of the whole file, one ahead.
struct SparkSide<'a> {
    rows: Option<Box<dyn Rows + 'a>>,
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
    fn open(Compare { reader, listed, input, .. }: &'a Compare, job: &Job) -> Self {
        let input = if input.member.is_some() { input } else { &listed.input };
        let span = Span { open_failure: listed.open_failure.clone(), ..Span::whole(input.clone()) };
        let opened = reader.open(&span, None, job);
        let mut side = Self {
            fault: opened.as_ref().err().cloned(),
            rows: opened.ok(),
            reader,
            folder_values: listed.folder_values(),
            own: Cells::default(),
            row: Cells::default(),
            place: None,
            walk: Walk::of(input),
            met: 0,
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
            Some(Err(fault)) => {
                self.fault = Some(fault);
                self.rows = None;
            }
            None => {}
        }
        self.reader.assemble(&self.own, self.folder_values, &mut self.row);
    }
}
