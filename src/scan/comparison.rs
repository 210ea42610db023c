//! Both readings of one file side by side, row by row, with a cause for every difference.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Intent, MeantRows};
use crate::meant::{Form, Keys, Layout, Spelling};
use crate::model::{Cells, DataType, Fault, FaultKind, Place, words};
use crate::source::Input;
use crate::spark::{InputFile, Reader, Span};
use crate::text::count_line_ends;
use crate::work::Job;

pub const EXAMPLES: usize = 3;
const EXAMPLE_CHARACTERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    HiddenFile,
    SkippedFolder,
    /// The call's own path or filter leaves the file out.
    Filtered,
    ForeignFile,
    Duplicate,
    FolderLayout,
    Unreadable,
    Compression,
    ColumnOrder,
    ColumnMismatch,
    ColumnName,
    HeaderOption,
    TitleRows,
    Encoding,
    Delimiter,
    Quoting,
    LineBreak,
    Ragged,
    EmptyRow,
    Type,
    JsonShape,
    SchemaDrift,
    Unexplained,
}

/// One row in both readings. Either can be missing.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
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
    pub examples: Vec<Evidence>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Comparison {
    pub causes: BTreeMap<Cause, Tally>,
    /// Each row once, however many causes it has.
    pub damaged: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pairing {
    ByLine,
    InOrder,
}

/// How one of Spark's columns is filled for this file.
#[derive(Clone, Debug, Hash)]
pub struct Pair {
    pub kind: DataType,
    /// The position whose value Spark puts there.
    pub read: Option<usize>,
    /// The position whose value belongs there.
    pub meant: Option<usize>,
    /// What to blame if the value is not the one written, where the column itself tells.
    pub blame: Option<Cause>,
}

/// All that the comparison of one file depends on.
#[derive(Debug, Hash)]
pub struct Judge {
    pub layout: Arc<Layout>,
    pub pairing: Pairing,
    pub pairs: Vec<Pair>,
    /// By position.
    pub spellings: Vec<Spelling>,
    /// The positions from which on Spark has no columns.
    pub spark_width: usize,
    pub intent: Intent,
    /// What makes nonsense of the whole file, if anything does.
    pub file_cause: Option<Cause>,
    /// Why columns land under other names, or nowhere.
    pub landing_cause: Cause,
    /// What is wrong with the columns that its folders should give, and which of Spark's columns that is.
    pub folder_cause: Option<(Cause, Option<usize>)>,
    pub garbles: bool,
    pub has_titles: bool,
    pub drops_header: bool,
    pub multi_line: bool,
    /// Whether the call's quote character is not the file's.
    pub quote_differs: bool,
}

/// A wrong cell by Spark's column, or a value that is lost, and why.
pub type Flaw = (Option<usize>, Cause);

impl Judge {
    /// Puts into `flaws` what is wrong with Spark's version of a row.
    pub fn judge(&self, spark: &Cells, own: &Cells, flaws: &mut Vec<Flaw>) {
        flaws.clear();
        for (column, pair) in self.pairs.iter().enumerate() {
            let holds = |position: Option<usize>| {
                let spelling = position.and_then(|at| self.spellings.get(at)).copied().unwrap_or(Spelling::Text);
                self.intent.agrees(spark.get(column), position.and_then(|at| own.get(at)), &pair.kind, spelling)
            };
            if pair.read.or(pair.meant).is_none() || holds(pair.meant) {
                continue;
            }
            if pair.read != pair.meant {
                flaws.push((Some(column), self.file_cause.unwrap_or(self.landing_cause)));
            }
            if pair.read == pair.meant || !holds(pair.read) {
                flaws.push((Some(column), self.misread(spark, own, pair)));
            }
        }
        if let Some(last) =
            (self.spark_width..own.len()).rfind(|&at| own.get(at).is_some_and(|cell| !cell.trim().is_empty()))
        {
            flaws.push((
                None,
                self.file_cause.unwrap_or(if last >= self.width() { Cause::Ragged } else { self.landing_cause }),
            ));
        }
        flaws.extend(self.folder_cause.map(|(cause, column)| (column, cause)));
    }

    fn width(&self) -> usize {
        self.layout.header.as_ref().map_or(self.layout.width, Vec::len)
    }

    fn is_delimited(&self) -> bool {
        self.layout.form == Form::Delimited
    }

    /// Why the cell that Spark read is not the one written.
    fn misread(&self, spark: &Cells, own: &Cells, pair: &Pair) -> Cause {
        let written = pair.read.and_then(|at| own.get(at)).unwrap_or_default();
        let is_corrupt =
            || self.pairs.iter().zip(spark.iter()).all(|(pair, cell)| pair.read.is_none() || cell.is_none());
        match (self.file_cause.or(pair.blame), self.row_cause(own)) {
            (Some(cause), _) => cause,
            _ if self.garbles && !written.is_ascii() => Cause::Encoding,
            (_, Some(Cause::Encoding)) if self.is_delimited() && pair.kind != DataType::String => Cause::Type,
            (_, Some(cause)) => cause,
            _ if !self.is_delimited() && is_corrupt() => Cause::JsonShape,
            _ if pair.kind != DataType::String || !self.is_delimited() => Cause::Type,
            _ if self.multi_line && spark.iter().flatten().any(|cell| cell.contains(['\n', '\r'])) => Cause::LineBreak,
            _ if spark.iter().flatten().any(|cell| cell.contains('"')) => Cause::Quoting,
            _ => Cause::Unexplained,
        }
    }

    /// What in a row as written is known to throw Spark.
    fn row_cause(&self, own: &Cells) -> Option<Cause> {
        let holds = |marks: &[char]| self.is_delimited() && own.iter().flatten().any(|cell| cell.contains(marks));
        if holds(&['\n', '\r']) && !self.multi_line {
            Some(Cause::LineBreak)
        } else if holds(&['"', '\\']) || self.quote_differs {
            Some(Cause::Quoting)
        } else {
            (self.garbles && own.iter().flatten().any(|cell| !cell.is_ascii())).then_some(Cause::Encoding)
        }
    }

    fn why_lost(&self, own: &Cells, number: u64, before: Option<Cause>) -> Cause {
        match self.file_cause {
            Some(cause) => cause,
            None if !self.is_delimited() => {
                if self.multi_line || self.row_cause(own).is_none() {
                    Cause::JsonShape
                } else {
                    Cause::Encoding
                }
            }
            None if number == 0 && self.drops_header && self.layout.header.is_none() && !self.has_titles => {
                Cause::HeaderOption
            }
            None if own.len() != self.width() => Cause::Ragged,
            // Under `multiLine`, the row before may have swallowed this one.
            None => match before
                .filter(|_| self.multi_line)
                .or(self.row_cause(own).filter(|&cause| cause != Cause::Encoding))
            {
                Some(cause) => cause,
                None if own.len() != self.spark_width => self.landing_cause,
                None if self.pairs.iter().any(|pair| pair.kind != DataType::String) => Cause::Type,
                None => Cause::Unexplained,
            },
        }
    }

    /// Why Spark has a row at a line where the file has none. `inside` says whether the row before spans that line.
    pub fn why_invented(&self, spark: &Cells, line: u64, inside: bool) -> Cause {
        match self.file_cause {
            _ if !self.is_delimited() => Cause::JsonShape,
            Some(Cause::Encoding) => Cause::Encoding,
            _ if inside => {
                if self.multi_line {
                    Cause::Quoting
                } else {
                    Cause::LineBreak
                }
            }
            _ if line < self.layout.first_line
                || (line == self.layout.first_line && self.has_titles && self.drops_header) =>
            {
                Cause::TitleRows
            }
            _ if line == self.layout.first_line => Cause::HeaderOption,
            _ if self
                .pairs
                .iter()
                .zip(spark.iter())
                .all(|(pair, cell)| pair.read.is_none() || cell.is_none_or(|cell| cell.trim().is_empty())) =>
            {
                Cause::EmptyRow
            }
            cause => cause.unwrap_or(Cause::HeaderOption),
        }
    }

    pub fn compare(
        &self,
        reader: &Reader,
        file: &InputFile,
        input: &Input,
        keys: Option<&Keys>,
        job: &Job,
    ) -> Result<Comparison, Fault> {
        let mut side = SparkSide::open(reader, file, input, job);
        let mut rows = MeantRows::open(input, &self.layout, keys, None, job)?;
        let (mut comparison, mut own, mut flaws) = (Comparison::default(), Cells::default(), Vec::new());
        let (mut spans_until, mut last_cause) = (0, None);
        for number in 0.. {
            // A fault of the file itself is reported with its rows as meant.
            let place = rows.next(&mut own).unwrap_or(None);
            let line = place.map_or(u64::MAX, |place| place.line);
            while let Some(early) =
                side.place.filter(|at| at.line < line && (self.pairing == Pairing::ByLine || place.is_none()))
            {
                let tally = comparison
                    .causes
                    .entry(self.why_invented(&side.row, early.line, early.line <= spans_until))
                    .or_default();
                tally.invented += 1;
                tally.keep(early.line, None, Some((side.number, &side.row)), || (0..side.row.len()).collect());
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
                comparison.add(&flaws, is_ragged, line, (number, &own), (side.number, &side.row));
                side.advance();
            }
            spans_until = line + if self.is_delimited() { count_line_ends(own.as_bytes()) } else { 0 };
        }
        Ok(comparison)
    }
}

impl Comparison {
    fn add(&mut self, flaws: &[Flaw], is_short: bool, line: u64, written: (u64, &Cells), spark: (u64, &Cells)) {
        self.damaged += u64::from(!flaws.is_empty());
        for (index, &(_, cause)) in flaws.iter().enumerate() {
            if flaws[..index].iter().all(|&(_, earlier)| earlier != cause) {
                let tally = self.causes.entry(cause).or_default();
                tally.damaged += 1;
                tally.keep(line, Some(written), Some(spark), || {
                    flaws.iter().filter(|flaw| flaw.1 == cause).filter_map(|flaw| flaw.0).collect()
                });
            }
        }
        if is_short {
            let tally = self.causes.entry(Cause::Ragged).or_default();
            tally.noticed += 1;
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
            self.examples.push(Evidence {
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
    number: u64,
    fault: Option<Fault>,
}

impl<'a> SparkSide<'a> {
    fn open(reader: &'a Reader, file: &'a InputFile, input: &Input, job: &Job) -> Self {
        let input = if input.member.is_some() { input } else { &file.input };
        let opened = reader.open(&Span { doom: file.doom.clone(), ..Span::whole(input.clone()) }, None, job);
        let (fault, folder_values) =
            (opened.as_ref().err().cloned(), file.folder_values.as_deref().unwrap_or_default());
        let mut side = Self {
            rows: opened.ok(),
            reader,
            folder_values,
            own: Cells::default(),
            row: Cells::default(),
            place: None,
            number: 0,
            fault,
        };
        side.advance();
        side
    }

    fn advance(&mut self) {
        self.number += u64::from(self.place.take().is_some());
        self.own.clear();
        match self.rows.as_mut().map(|rows| rows.next(Some(&mut self.own))) {
            Some(Ok(place)) => self.place = place,
            Some(Err(fault)) => (self.fault, self.rows) = (Some(fault), None),
            None => {}
        }
        self.reader.assemble(&self.own, self.folder_values, &mut self.row);
    }
}
