//! A second abridgement, for a file whose cells Spark harms by their values. Once the types are known, each doubtful
//! cell is converted and judged, and its fate goes into the signature of its row.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use super::columns::{CellReader, CutRow};
use super::pass::FilePass;
use super::sampler::Novelty;
use super::short_cell::ShortCell;
use super::signature::{GARBLED, detail};
use crate::meant::Text;
use crate::model::{Cells, Hashed};
use crate::source::{Abridged, Input};
use crate::spark::CsvTerms;
use crate::text::plain::traits::{DOUBLED_QUOTE, LINE_BREAK, QUOTED_BACKSLASH};
use crate::text::plain::{Cell, LineEnd};
use crate::work::Job;

/// Enough for the days of twenty years.
const MOST_KNOWN_CELLS: usize = 8_192;

/// All that it takes to abridge a delimited file again.
pub struct Cutting {
    pub(super) text: Hashed<Text>,
    pub(super) line_end: LineEnd,
    pub(super) terms: CsvTerms,
    pub(super) section_bytes: usize,
}

impl Cutting {
    pub fn abridge_by_fates(&self, input: &Input, doubts: &Doubts, job: &Job) -> Option<Arc<Abridged>> {
        let pass = FilePass { input, text: &self.text, section_bytes: self.section_bytes, job };
        let passed = pass.over_delimited(self.line_end, Some(&self.terms), Some(doubts)).ok()??;
        passed.suits_spark.then_some(passed.lines)
    }
}

/// What one row has for one of Spark's columns.
pub struct Doubted<'a> {
    /// The cell that Spark reads: as it decodes it, and as it is written.
    pub token: Option<&'a str>,
    pub read: Option<&'a str>,
    /// The cell that belongs there.
    pub meant: Option<&'a str>,
}

/// Equal for cells that are judged alike, and `None` where only the readers can tell. It may use the cells as it likes.
type FateOf<'a> = Box<dyn Fn(&Doubted, &mut Cells) -> Option<u8> + Sync + 'a>;

pub struct Doubt<'a> {
    /// Positions in the file.
    pub read: usize,
    pub meant: Option<usize>,
    /// Whether it has no say in a row that Spark cuts otherwise before it.
    pub yields_to_miscut: bool,
    pub fate: FateOf<'a>,
}

pub struct Doubts<'a> {
    pub columns: Vec<Doubt<'a>>,
    /// The first position that no column of Spark's takes.
    pub surplus_from: usize,
}

impl Doubts<'_> {
    pub fn are_about(&self, position: usize) -> bool {
        position >= self.surplus_from || self.columns.iter().any(|doubt| doubt.read == position)
    }
}

/// The fates that one thread has learnt.
#[derive(Default)]
pub struct KnownFates {
    /// By doubt and cell.
    by_cell: Vec<HashMap<ShortCell, Option<u8>>>,
    spare: Cells,
}

impl KnownFates {
    /// Adds to a row's signature the fates of its cells.
    pub(super) fn judge(&mut self, doubts: &Doubts, reader: &CellReader, cut: &mut CutRow, cells: &[Cell]) {
        self.by_cell.resize_with(doubts.columns.len(), HashMap::default);
        let is_filled = |cell: &Cell| match &reader.bytes[cell.range()] {
            [first, ..] if first.is_ascii_graphic() => true,
            written => !reader.encoding.decode(written).trim().is_empty(),
        };
        if let Some(last) = cells.iter().skip(doubts.surplus_from).rposition(is_filled) {
            cut.row.add_detail(detail(("surplus", last)));
        }
        let may_need_tokenizer = cut.row.signature & (DOUBLED_QUOTE | LINE_BREAK | QUOTED_BACKSLASH) != 0;
        if may_need_tokenizer || cut.row.signature & GARBLED != 0 {
            cut.row.add_detail(detail((cut.alike, marks_beside(doubts, reader, cells))));
        }
        let is_literal = |at: usize| {
            let is_marked = |cell: &Cell| {
                let marks = memchr::memchr3(reader.quote, b'\\', b'\n', &reader.bytes[cell.range()]);
                cell.is_quoted(reader.bytes, reader.quote) && marks.is_some()
            };
            !(may_need_tokenizer && cells.get(at).is_some_and(is_marked))
        };
        for (index, doubt) in doubts.columns.iter().enumerate() {
            let is_miscut = cut.alike < cells.len() && doubt.read >= cut.alike;
            let fate = match is_miscut {
                true if doubt.yields_to_miscut => Some(0),
                false if is_literal(doubt.read) && doubt.meant.is_none_or(is_literal) => {
                    self.fate(index, doubt, reader, cells)
                }
                _ => None,
            };
            match fate {
                Some(0) => {}
                Some(fate) => cut.row.add_detail(detail((index, fate))),
                None => cut.row.novelty = Novelty::Odd,
            }
        }
    }

    #[inline]
    fn fate(&mut self, index: usize, doubt: &Doubt, reader: &CellReader, cells: &[Cell]) -> Option<u8> {
        let written = |at: usize| cells.get(at).map_or(&[][..], |cell| &reader.bytes[cell.range()]);
        let own = written(doubt.read);
        let is_quoted = cells.get(doubt.read).is_some_and(|cell| cell.is_quoted(reader.bytes, reader.quote));
        let is_by_cell = doubt.meant == Some(doubt.read) && !(own.is_empty() && is_quoted);
        let key = cells.get(doubt.read).filter(|_| is_by_cell).and_then(|cell| reader.short_cell(*cell));
        let known = &mut self.by_cell[index];
        if let Some(fate) = key.and_then(|key| known.get(&key)) {
            return *fate;
        }
        let text_of =
            |at: usize| Some(written(at)).filter(|cell| !cell.is_empty()).map(|cell| reader.encoding.decode(cell));
        let read = text_of(doubt.read);
        let meant = doubt.meant.filter(|at| *at != doubt.read).and_then(text_of);
        let token = match (&read, reader.terms.filter(|_| reader.garbles)) {
            (None, _) => is_quoted.then_some(Cow::Borrowed("")),
            (Some(_), Some(terms)) => Some(terms.charset.decode(own)),
            (Some(text), None) => Some(Cow::Borrowed(&**text)),
        };
        let meant = if doubt.meant == Some(doubt.read) { &read } else { &meant };
        let doubted = Doubted { token: token.as_deref(), read: read.as_deref(), meant: meant.as_deref() };
        let fate = (doubt.fate)(&doubted, &mut self.spare);
        if let Some(key) = key.filter(|_| known.len() < MOST_KNOWN_CELLS) {
            known.insert(key, fate);
        }
        fate
    }
}

/// Which of the things that Spark misreads stand in the cells that are not in doubt. The traits of a row do not say
/// which of its cells has them.
fn marks_beside(doubts: &Doubts, reader: &CellReader, cells: &[Cell]) -> [bool; 4] {
    let others = || cells.iter().enumerate().filter(|(at, _)| !doubts.are_about(*at)).map(|(_, cell)| *cell);
    let quoted = || others().filter(|cell| cell.is_quoted(reader.bytes, reader.quote));
    let any_holds =
        |mark: &[u8]| quoted().any(|cell| reader.bytes[cell.range()].windows(mark.len()).any(|own| own == mark));
    let is_garbled = others().any(|cell| !reader.bytes[cell.range()].is_ascii());
    [is_garbled, any_holds(&[reader.quote]), any_holds(b"\\\\"), any_holds(b"\n")]
}
