//! Both readings of one file side by side, row by row, with a cause for every difference.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::doubts;
use super::dropped_columns::filled_rows;
use super::judge::{Cause, Flaw, Judge, Pairing};
use super::sides::{MeantSide, SparkSide};
use crate::model::{DataType, EXAMPLES, Fault, FaultKind, Hashed, Mark, Place, Stretch, words};
use crate::scan::fastpath::Cutting;
use crate::scan::{MeantFacts, MeantRows};
use crate::source::{Abridged, Input, Pass, Section};
use crate::spark::{InputFile, Reader};
use crate::text::{count_line_ends, nested};
use crate::work::{self, Job};

const EXAMPLE_CHARACTERS: usize = 200;
/// Abridging a file again costs about as much as comparing one in so many of its sections row by row.
const SECTIONS_PER_PASS: usize = 8;
/// Where Spark cannot even cut a file into its cells, this many rows are compared and the rest is counted as damaged.
pub const ROWS_OF_EVIDENCE: u64 = 1_000;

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

impl Comparison {
    /// Takes in a later stretch, above which Spark has `spark_rows`.
    fn absorb(&mut self, later: Self, spark_rows: u64) {
        self.damaged += later.damaged;
        for (cause, mut more) in later.causes {
            let tally = self.causes.entry(cause).or_default();
            tally.lost += more.lost;
            tally.invented += more.invented;
            tally.damaged += more.damaged;
            tally.noticed += more.noticed;
            more.examples.iter_mut().flat_map(|example| &mut example.spark).for_each(|side| side.number += spark_rows);
            tally.examples.append(&mut more.examples);
            tally.examples.truncate(EXAMPLES);
        }
    }
}

/// The pass over one file as Spark opens it and as it is meant.
#[derive(Clone)]
pub struct Compare {
    pub judge: Hashed<Judge>,
    pub reader: Arc<Reader>,
    pub listed: InputFile,
    pub input: Input,
    pub facts: Arc<MeantFacts>,
    pub cutting: Option<Arc<Cutting>>,
    /// How many rows Spark gets, if one cause makes nonsense of them all.
    pub ruined_rows: Option<u64>,
    /// Whether the file stores its types, and Spark gets each column either as it is or not at all.
    pub only_drops_columns: bool,
}

impl Pass for Compare {
    type Found = Comparison;

    fn in_full(&self, job: &Job) -> Result<Comparison, Fault> {
        let mut sides = self.open(Stretch::default(), job)?;
        sides.compare(None)?;
        Ok(sides.found)
    }

    /// Both readings start at the marks of the reading as meant. Each stretch proves that Spark arrives at the next.
    fn in_stretches(&self, job: &Job) -> Option<Comparison> {
        let is_in_step = self.judge.pairing == Pairing::ByLine
            && self.judge.file_cause != Some(Cause::Encoding)
            && self.ruined_rows.is_none();
        let stretches = Some(self.facts.stretches(&self.judge.layout))
            .filter(|all| all.len() > 1 && is_in_step && self.input.is_seekable())?;
        let compare = |stretch: &Stretch| {
            let mut sides = self.open(*stretch, job).map_err(drop)?;
            sides.compare(stretch.until).map_err(drop)?;
            let is_at = |mark: Mark| {
                sides.spark.place.is_some_and(|place| {
                    place.line == mark.line && place.offset.is_none_or(|offset| offset == mark.offset)
                })
            };
            let arrives =
                stretch.until.is_none_or(is_at) || (self.judge.is_delimited() && self.reader.goes_by_usual_lines());
            if arrives && sides.spark.fault.is_none() { Ok((sides.spark.number(), sides.found)) } else { Err(()) }
        };
        let mut all = Comparison::default();
        let mut spark_rows = 0;
        for (rows, found) in work::on_all_cores(&stretches, compare).ok()? {
            all.absorb(found, spark_rows);
            spark_rows += rows;
        }
        Some(all)
    }

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<Comparison> {
        let needs_every_line = self.ruined_rows.is_some() || self.facts.seen_in_json.spans_lines;
        lines.range().filter(|range| !needs_every_line && self.listed.input.is_intact(range.clone(), job))?;
        let is_in_step = self.judge.pairing == Pairing::ByLine || lines.list.is_some();
        let is_trusted = |section: &Section| is_in_step && self.trusts(section);
        let doubted = lines.sections.iter().filter(|section| section.lines.rows > 0 && !is_trusted(section)).count();
        let is_worth_a_pass = is_in_step && doubted * SECTIONS_PER_PASS > lines.sections.len();
        let by_fates = is_worth_a_pass.then(|| self.abridge_by_fates(lines, job)).flatten();
        let lines = by_fates.or_else(|| lines.only(&self.input, is_trusted))?;
        let listed = InputFile { input: lines.stand_in(&self.listed.input), ..self.listed.clone() };
        Self { listed, input: lines.stand_in(&self.input), ..self.clone() }.in_full(job).ok()
    }

    /// The dropped columns alone tell which rows are damaged. Both readings are needed only for the examples.
    fn on_sound_file(&self, job: &Job) -> Option<Comparison> {
        (self.only_drops_columns && self.judge.folder_flaw.is_none()).then_some(())?;
        let filled = filled_rows(&self.input, &self.judge, job).ok()?;
        let row = filled.last_example;
        let stretch = Stretch { from: None, until: Some(Mark { offset: row, line: row + 1, row }) };
        let mut sides = self.open(stretch, job).ok()?;
        sides.compare(stretch.until).ok()?;
        let mut found = sides.found;
        found.damaged = filled.count;
        found.causes.values_mut().for_each(|tally| tally.damaged = filled.count);
        found.causes.keys().all(|cause| *cause == Cause::SchemaDrift).then_some(found)
    }

    /// Evidence has to come from the file itself, so the model can tell only that there is none.
    fn on_model(&self, model: &Arc<Abridged>) -> Option<Comparison> {
        (self.judge.pairing == Pairing::ByLine && model.sections.iter().all(|section| self.trusts(section)))
            .then_some(())?;
        self.on_abridgement(model, &Job::default()).filter(|comparison| comparison.causes.is_empty())
    }
}

impl Compare {
    fn open<'a>(&'a self, stretch: Stretch, job: &Job) -> Result<Sides<'a>, Fault> {
        let rows = MeantRows::open(&self.input, &self.judge.layout, self.facts.keys.as_deref(), stretch.from, job)?;
        let in_spark = if self.input.member.is_some() { &self.input } else { &self.listed.input };
        Ok(Sides {
            judge: &self.judge,
            spark: SparkSide::open(&self.reader, &self.listed, in_spark, stretch, job),
            meant: MeantSide::new(rows, &self.input, &self.facts, stretch),
            ruined_rows: self.ruined_rows,
            found: Comparison::default(),
        })
    }

    /// Rows are alike in it only if their doubtful cells fare alike.
    fn abridge_by_fates(&self, lines: &Abridged, job: &Job) -> Option<Arc<Abridged>> {
        let in_doubt = |section: &Section| doubts::positions(&self.judge, &self.reader, section);
        let abridged = lines.sections.iter().filter(|section| section.lines.rows > 0);
        let positions: BTreeSet<usize> = abridged.filter_map(|section| in_doubt(section)).flatten().collect();
        let cutting = self.cutting.as_ref().filter(|_| !positions.is_empty())?;
        let doubts = doubts::of_positions(&self.judge, &self.reader, &positions);
        let again = cutting.abridge_by_fates(&self.input, &doubts, job)?;
        let is_judged = |own: BTreeSet<usize>| own.into_iter().all(|position| doubts.are_about(position));
        again.only(&self.input, |section| in_doubt(section).is_some_and(is_judged))
    }

    /// Whether the lines that were left out of a section fare as those that stand for them.
    fn trusts(&self, section: &Section) -> bool {
        self.reader.converts(section) && self.judge.is_even_on(section)
    }
}

struct Sides<'a> {
    judge: &'a Judge,
    spark: SparkSide<'a>,
    meant: MeantSide<'a>,
    ruined_rows: Option<u64>,
    found: Comparison,
}

impl Sides<'_> {
    fn compare(&mut self, until: Option<Mark>) -> Result<(), Fault> {
        let is_by_line = self.judge.pairing == Pairing::ByLine;
        let mut flaws = Vec::new();
        // The last line of the row before, which can span several.
        let mut last_line = 0;
        while let Some(Place { line, .. }) = self.meant.advance() {
            if let Some((rows, cause)) =
                self.ruined_rows.zip(self.judge.file_cause).filter(|_| self.meant.number() == ROWS_OF_EVIDENCE)
            {
                self.add_rest(rows, cause);
                return Ok(());
            }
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
        // Beyond a fault there are no rows as meant, so Spark's cannot be called invented.
        if self.meant.facts.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::NotChecked) {
            return Ok(());
        }
        while let Some(late) = self.spark.place.filter(|late| until.is_none_or(|mark| late.line < mark.line)) {
            self.add_invented(late.line, last_line);
        }
        self.meant.walk.finish()?;
        self.spark.walk.finish()
    }

    fn add_rest(&mut self, spark_rows: u64, cause: Cause) {
        let meant = self.meant.facts.rows - self.meant.number();
        let in_spark = spark_rows.saturating_sub(self.spark.number());
        let damaged = meant.min(in_spark);
        let tally = self.found.causes.entry(cause).or_default();
        tally.lost = tally.lost + meant - damaged;
        tally.invented = tally.invented + in_spark - damaged;
        tally.damaged += damaged;
        self.found.damaged += damaged;
    }

    fn add_invented(&mut self, line: u64, last_line_as_meant: u64) {
        let cause = self.judge.why_invented(&self.spark.row, line, line <= last_line_as_meant);
        self.found.causes.entry(cause).or_default().invented += self.spark.walk.weight;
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
