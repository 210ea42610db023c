//! Reading rows: what every format offers, and the reader that adds the columns of `key=value` folders.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::{Cells, Fault, Mark, Place};
use crate::source::{Input, Question, Section, Shortcut, Walk};
use crate::work::{Job, QueryKey, Subject, Urgency};

/// The part of an input that one split owns. Its offsets count decompressed bytes.
#[derive(Clone, Debug)]
pub struct Span {
    pub input: Input,
    pub start: u64,
    /// `u64::MAX` for the end of the input.
    pub end: u64,
    /// The number of the first line that it owns, once that is known.
    pub first_line: u64,
    pub open_failure: Option<Fault>,
    /// Where the split starts in a packed file. Hadoop counts the offsets of its lines from there.
    pub packed_start: Option<u64>,
}

impl Span {
    pub fn whole(input: Input) -> Self {
        Self { input, start: 0, end: u64::MAX, first_line: 1, open_failure: None, packed_start: None }
    }

    pub fn is_whole(&self) -> bool {
        self.start == 0 && self.end == u64::MAX
    }

    pub fn subject(&self) -> Subject {
        self.input.subject(self.end - self.start)
    }

    /// `question`, asked of this span.
    pub fn key_for(&self, question: QueryKey) -> QueryKey {
        self.input.key_for(question).and((self.start, self.end, &self.open_failure))
    }

    /// For a pass over this span.
    pub fn question(&self, pass: QueryKey, urgency: Urgency) -> Question {
        Question { of_any_file: pass, of_this_file: self.key_for(pass), subject: self.subject(), urgency }
    }

    /// The input's shortcut, if it can serve this span.
    pub fn shortcut(&self, of_input: Shortcut) -> Shortcut {
        let serves = match of_input {
            Shortcut::Lookalike(..) => self.is_whole() && self.input.checksums().is_none(),
            _ => self.is_whole() || self.input.can_jump(),
        };
        if serves && self.open_failure.is_none() { of_input } else { Shortcut::None }
    }

    /// For a reader whose lines end as usual: spans that together own the same lines, each with where it starts.
    pub fn stretches(&self, job: &Job) -> Option<Vec<(Self, Option<Mark>)>> {
        let starts = self.input.line_starts(self.start..self.end, job)?;
        let ends = starts.iter().map(|start| start - 1).chain([self.end]);
        let marks = starts.iter().map(|&offset| Some(Mark { offset, line: 1, row: 0 }));
        let stretch = |(from, end): (Option<Mark>, u64)| {
            (Self { start: from.map_or(self.start, |mark| mark.offset), end, ..self.clone() }, from)
        };
        Some([None].into_iter().chain(marks).zip(ends).map(stretch).collect())
    }

    /// The input, unless it is known not to open.
    pub(super) fn input(&self) -> Result<&Input, Fault> {
        self.open_failure.as_ref().map_or(Ok(&self.input), |open_failure| Err(open_failure.clone()))
    }
}

/// How far a span's reader went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// The number of the line after the last one read; 0 for a format that numbers its records itself.
    pub next_line: u64,
    /// Where its last line ends, which can be far beyond the span.
    pub end: u64,
    pub longest: LongLine,
}

/// The longest line of some stretch. The longer of two is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LongLine {
    pub bytes: u64,
    pub line: u64,
}

pub trait Rows {
    /// Moves to the next row and appends its cells, if they are wanted. Faults do not depend on that.
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault>;

    /// Lets it leave the other cells null, where that changes no row and no wanted cell.
    fn convert_only(&mut self, _wanted: Vec<bool>) {}

    fn reach(&self) -> Reach {
        Reach::default()
    }

    /// The numbers in the file of the rows that are still to come, if the format stores them.
    fn remaining(&self) -> Option<std::ops::Range<u64>> {
        None
    }
}

pub(super) trait Format: Send + Sync {
    /// The rows of `span`, from its first or from a mark that an earlier pass left.
    fn open<'a>(&'a self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault>;

    /// All that the number of rows and the faults of a span depend on.
    fn count_key(&self) -> QueryKey;

    /// Whether a record's cells can make it vanish or fail.
    fn counts_by_cells(&self) -> bool {
        true
    }

    /// Whether every cell that was left out of a section is sure to arrive in a column, with its value.
    fn converts(&self, _: &Section) -> bool {
        false
    }

    /// The positions at which only a cell's value tells what becomes of it. `None` if a cell can take its row along.
    fn doubts(&self, _: &Section) -> Option<BTreeSet<usize>> {
        None
    }

    /// Makes the value of the token at such a position the only one of `cells`. `None` if Spark raises.
    fn convert_cell(&self, _position: usize, _token: Option<&str>, _cells: &mut Cells) -> Option<()> {
        None
    }

    /// For a format that reads lines, the length of their separator: a line belongs to the split in which the
    /// separator before it begins.
    fn separator_bytes(&self) -> Option<u64> {
        None
    }

    /// Whether a record ends at LF, CRLF or CR, and nowhere else.
    fn has_usual_line_ends(&self) -> bool {
        false
    }
}

/// Where a column's cells come from.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Origin {
    File(usize),
    Folder(usize),
}

pub struct Reader {
    format: Box<dyn Format>,
    origins: Vec<Origin>,
    has_only_own_columns: bool,
    pub count_key: QueryKey,
}

impl Reader {
    pub(super) fn new(format: Box<dyn Format>, origins: Vec<Origin>) -> Arc<Self> {
        let has_only_own_columns =
            origins.iter().enumerate().all(|(at, origin)| matches!(origin, Origin::File(own) if *own == at));
        Arc::new(Self { count_key: format.count_key(), format, origins, has_only_own_columns })
    }

    pub fn separator_bytes(&self) -> Option<u64> {
        self.format.separator_bytes()
    }

    /// Whether each line is read by itself, and ends at LF, CRLF or CR.
    pub fn goes_by_usual_lines(&self) -> bool {
        self.format.has_usual_line_ends()
    }

    pub fn walk(&self, input: &Input) -> Walk {
        Walk::in_spark(input, self.separator_bytes().is_some())
    }

    pub fn converts(&self, section: &Section) -> bool {
        self.format.converts(section)
    }

    pub fn doubts(&self, section: &Section) -> Option<BTreeSet<usize>> {
        self.format.doubts(section)
    }

    pub fn convert_cell(&self, position: usize, token: Option<&str>, cells: &mut Cells) -> Option<()> {
        self.format.convert_cell(position, token, cells)
    }

    /// Whether every line that was left out of a section is sure to be a row.
    pub fn counts(&self, section: &Section) -> bool {
        !self.format.counts_by_cells() || self.converts(section)
    }

    /// By a file's own columns: whether one of the table's `wanted` columns comes from it.
    pub fn own_columns_among(&self, wanted: &[bool]) -> Vec<bool> {
        let mut own = Vec::new();
        for (origin, _) in self.origins.iter().zip(wanted).filter(|(_, is_wanted)| **is_wanted) {
            if let Origin::File(at) = *origin {
                own.resize(own.len().max(at + 1), false);
                own[at] = true;
            }
        }
        own
    }

    pub fn comes_from_folder(&self, column: usize) -> bool {
        matches!(self.origins[column], Origin::Folder(_))
    }

    /// The rows of a span, with the file's own columns only.
    pub fn open(&self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + '_>, Fault> {
        span.input()?;
        self.format.open(span, from, job)
    }

    /// A row as Spark returns it, from the file's own cells and its folder's values.
    pub fn assemble(&self, own: &Cells, folder_values: &[Option<String>], row: &mut Cells) {
        row.clear();
        if self.has_only_own_columns && own.len() == self.origins.len() {
            return row.append(own);
        }
        for origin in &self.origins {
            row.push(match *origin {
                Origin::File(index) => own.get(index),
                Origin::Folder(index) => folder_values.get(index).and_then(Option::as_deref),
            });
        }
    }
}
