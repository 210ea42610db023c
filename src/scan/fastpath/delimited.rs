//! Abridges a section of a delimited file: one pass that cuts each line once, for both readings.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::characters::Characters;
use super::column::SparkColumn;
use super::columns::{Batch, CellReader, Columns, CutRow, KnownColumns};
use super::fates::{Doubts, KnownFates};
use super::recut;
use super::sampler::{LineSampler, Novelty, Row};
use super::signature::{FIRST_CODE, GARBLED, LINE_COUNTS, detail};
use super::templates::Template;
use crate::meant::{NameStarts, ROWS_THAT_PROVE, Text, spells_any_name};
use crate::model::Encoding;
use crate::scan::Decodings;
use crate::source::{LineCount, Section};
use crate::spark::CsvTerms;
use crate::spark::values::{SkippedDays, Zone};
use crate::text::count_line_ends;
use crate::text::plain::traits::{
    BACKSLASH, CUT_AGAIN, DOUBLED_QUOTE, ESCAPED_MARK, LINE_BREAK, MOST_LINES, QUOTED_BACKSLASH, SHORT,
};
use crate::text::plain::{Cell, Cutter, LineEnd, Masks};

/// A batch stays in the processor's first cache.
const MOST_BATCH_ROWS: usize = 128;
const MOST_BATCH_CELLS: usize = 4_096;
const LONGEST_GAP: usize = 6;

pub struct Delimited<'a> {
    cutter: Cutter,
    encoding: &'static encoding_rs::Encoding,
    characters: Characters,
    width: usize,
    /// The first row in the file's encoding. A repeat of it may be no row.
    names: Vec<Cow<'a, [u8]>>,
    name_starts: NameStarts,
    /// The call's `nullValue` in the file's encoding. It may be empty.
    null: Cow<'a, [u8]>,
    /// `None` if Spark cuts these lines otherwise. The abridgement then serves only the reading as meant.
    pub terms: Option<&'a CsvTerms>,
    skipped: Option<Arc<SkippedDays>>,
    template: Option<Template>,
    pub doubts: Option<&'a Doubts<'a>>,
}

/// What one thread keeps from a section to its next.
#[derive(Default)]
pub struct Learnt {
    pub columns: KnownColumns,
    fates: KnownFates,
}

/// A section, and what its rows have shown.
pub struct Seen {
    pub section: Section,
    pub in_spark: Vec<SparkColumn>,
    /// Whether every line that was looked at is a row with nothing odd and no other trait than leading zeros.
    pub is_plain: bool,
}

impl<'a> Delimited<'a> {
    pub fn of_text(text: &'a Text, line_end: LineEnd, terms: Option<&'a CsvTerms>) -> Option<Self> {
        let dialect = &text.dialect;
        let own = text.guess.encoding;
        let decodes_it = |terms: &&CsvTerms| match own.is_wide() {
            true => Decodings { own, spark: terms.charset, as_stream: terms.multi_line }.surely_agree(text.guess),
            false => terms.charset.width() == 1,
        };
        let terms = terms.filter(decodes_it).filter(|terms| !(terms.multi_line && line_end == LineEnd::Cr));
        // Wide text is given as UTF-8.
        let Encoding::Web(encoding) = (if own.is_wide() { Encoding::UTF_8 } else { own }) else { return None };
        // In GBK and its kin the second byte of a character can be a bar or a backslash, but never a comma.
        let marks_are_safe =
            dialect.delimiter.bytes().all(|byte| byte < b'0' || byte == b';') && !dialect.backslash_escapes;
        let cuts_bytes = encoding.is_ascii_compatible()
            && (encoding == encoding_rs::UTF_8 || encoding.is_single_byte() || marks_are_safe);
        let may_pad_nulls = text.null.as_ref().is_some_and(|null| null.may_be_padded);
        let is_usual = cuts_bytes && text.width > 0 && !may_pad_nulls;
        let null = text.null.as_ref().map_or("", |null| &null.text);
        let mut cutter = dialect.plain_cutter(line_end)?;
        // A space before a cell changes its type as meant in no way, so Spark's cells can stand for both.
        let in_spark = terms.filter(|_| null.is_empty()).map(|terms| terms.delimiter.as_bytes());
        let spaced = cutter.delimiter.leaving_space().filter(|spaced| Some(spaced.taken()) == in_spark);
        cutter.delimiter = spaced.unwrap_or(cutter.delimiter);
        let names = text.first_row.iter().map(|name| encoding.encode(name).0).collect();
        is_usual.then(|| Self::new(cutter, encoding, text.width, names, terms, null)).flatten()
    }

    pub fn new(
        cutter: Cutter,
        encoding: &'static encoding_rs::Encoding,
        width: usize,
        mut names: Vec<Cow<'a, [u8]>>,
        terms: Option<&'a CsvTerms>,
        null: &'a str,
    ) -> Option<Self> {
        let Cutter { delimiter, quote, .. } = cutter;
        let (null, _, lacks_characters) = encoding.encode(null);
        // Only the readers can tell which cells are such a null.
        if lacks_characters || null.contains(&quote) || null.iter().skip(1).any(|byte| *byte == b'\\') {
            return None;
        }
        let is_mark = |byte: u8| !byte.is_ascii_alphanumeric() && !b"\\\r\n\0 ".contains(&byte);
        let has_its_marks = |terms: &CsvTerms| terms.delimiter.as_bytes() == delimiter.taken() && terms.quote == quote;
        let terms = terms.filter(|terms| has_its_marks(terms) && width < terms.max_columns);
        // Such a name is written otherwise than it reads.
        names
            .iter_mut()
            .filter(|name| name.contains(&quote) || (cutter.has_escapes && name.contains(&b'\\')))
            .for_each(|name| *name = Cow::default());
        let name_starts = NameStarts::of(names.iter().map(|name| &name[..]));
        (is_mark(delimiter.first()) && matches!(quote, b'"' | b'\'') && delimiter.first() != quote).then(|| Self {
            cutter,
            encoding,
            characters: Characters::of(
                encoding,
                terms.map(|terms| terms.charset).filter(|charset| charset.width() == 1),
            ),
            width,
            names,
            name_starts,
            null,
            terms,
            skipped: terms.map_or(Some(Zone::UTC), |terms| terms.iso_zone).map(Zone::skipped_days),
            template: terms
                .and_then(|terms| terms.timestamp_pattern.as_ref())
                .and_then(|(pattern, zone)| Template::of(pattern, *zone)),
            doubts: None,
        })
    }

    pub fn masks_of(&self, bytes: &[u8]) -> Masks {
        Masks::of(bytes, self.cutter.delimiter.first(), self.cutter.quote)
    }

    /// The first `titles` lines are kept with no look at them.
    pub fn abridge(&self, bytes: &[u8], masks: &Masks, is_utf8: bool, titles: usize, learnt: &mut Learnt) -> Seen {
        let mut sampler = LineSampler::new(bytes);
        let mut start = 0;
        let mut is_plain = true;
        for _ in 0..titles {
            start = if start < bytes.len() { sampler.keep_line(start, self.cutter.line_end) } else { break };
        }

        // A stray quote at the end of the section above is judged by these.
        if titles == 0 {
            sampler.keep_next(ROWS_THAT_PROVE);
        }

        let reader = CellReader {
            bytes,
            masks,
            quote: self.cutter.quote,
            encoding: Encoding::Web(self.encoding),
            garbles: self.characters.garbles(),
            terms: self.terms,
            null: &self.null,
            skipped: self.skipped.as_deref(),
            template: self.template.as_ref(),
        };
        let mut columns = Columns::new(reader, self.width, &mut learnt.columns, self.doubts);
        let is_all_text =
            if let Characters::Utf8 = self.characters { is_utf8 } else { self.characters.are_plain(bytes) };
        let mut batch = Batch::default();
        let most_rows = (MOST_BATCH_CELLS / self.width).clamp(1, MOST_BATCH_ROWS);
        let mut rows_seen = 0;
        while start < bytes.len() && !sampler.is_full() {
            // The first rows teach the most, so the first batches are short.
            let room = most_rows.min(rows_seen + 4);
            self.cut_rows(&reader, start, is_all_text, room, &mut batch);
            let is_cut_short = batch.rows.len() < room;
            if rows_seen > 0 && !batch.rows.is_empty() {
                columns.find_familiar_rows(&mut batch);
            } else {
                batch.rows.iter_mut().for_each(|cut| cut.is_familiar = false);
            }
            rows_seen += batch.rows.len();
            for (index, cut) in batch.rows.iter_mut().enumerate() {
                let cells = || &batch.cells[index * self.width..][..self.width];
                if !cut.is_familiar || cut.alike < self.width {
                    columns.learn(cut, cells());
                }
                if let Some(doubts) = self.doubts {
                    learnt.fates.judge(doubts, &reader, cut, cells());
                }
                if cut.gap > 0 {
                    add_gap(cut, bytes);
                }
                let row = &cut.row;
                is_plain &=
                    row.novelty != Novelty::Odd && row.details == 0 && row.signature & !(u64::MAX << FIRST_CODE) == 0;
                start = row.range.end;
                sampler.add_row(row);
                if sampler.is_full() {
                    break;
                }
            }
            if is_cut_short && start < bytes.len() && !sampler.is_full() {
                let end = sampler.keep_line(start, self.cutter.line_end);
                if bytes[start..end].contains(&self.cutter.quote) {
                    sampler.keep_next(ROWS_THAT_PROVE);
                }
                start = end;
                is_plain = false;
                batch.footing.pass_unknown_line();
            }
        }
        let Columns { in_spark, recut_from, .. } = columns;
        let mut section = sampler.finish(start);
        if section.lines.rows > 0 {
            section = Section {
                kinds: in_spark[..self.width].iter().map(|column| column.kinds).collect(),
                recut_from,
                ..section
            };
        }
        Seen { section, in_spark, is_plain: is_plain && start == bytes.len() }
    }

    /// Fills `batch` with up to `room` rows from `start` on. It stops at a line of which only the readers can tell.
    #[inline(never)]
    fn cut_rows(&self, reader: &CellReader, mut start: usize, is_all_text: bool, room: usize, batch: &mut Batch) {
        let bytes = reader.bytes;
        let mut marks = reader.masks.marks_from(start);
        let garbles = self.characters.garbles();
        batch.rows.clear();
        batch.cells.resize(room * self.width, Cell::default());
        for cells in batch.cells.chunks_exact_mut(self.width) {
            if start == bytes.len() {
                return;
            }
            let Some((end, traits)) = self.cutter.cut(bytes, start, &mut marks, cells) else { return };
            if !batch.footing.admits(traits) {
                return;
            }
            if traits == 0 && is_all_text && self.is_plainly_data(bytes, cells) {
                let is_garbled = garbles && !bytes[start..end].is_ascii();
                let row = Row::of_line(start..end, if is_garbled { GARBLED } else { 0 });
                batch.rows.push(CutRow { row, alike: self.width, is_familiar: true, gap: 0 });
            } else {
                let Some(row) = self.row(bytes, start..end, traits, cells, is_all_text) else { return };
                batch.rows.push(row);
            }
            start = end;
            if matches!(bytes.get(end), Some(b'\n' | b'\r'))
                && let Some(cut) = batch.rows.last_mut()
            {
                cut.gap = self.gap_below(cut, bytes);
                marks.skip(cut.gap);
                start += cut.gap;
            }
        }
    }

    /// The bytes of the empty lines below a row, if they are few and no reader takes them for a row.
    #[inline(never)]
    fn gap_below(&self, cut: &CutRow, bytes: &[u8]) -> usize {
        let rest = &bytes[cut.row.range.end..];
        let length = rest.iter().take(LONGEST_GAP + 1).take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        let own_end: &[u8] = if self.cutter.line_end == LineEnd::CrLf { b"\r\n" } else { b"\n" };
        // With `multiLine`, only one kind of line end counts.
        let is_empty_in_spark = self.terms.is_none_or(|terms| !terms.multi_line)
            || rest[..length].chunks(own_end.len()).all(|end| end == own_end);
        if length <= LONGEST_GAP && is_empty_in_spark && cut.alike == self.width { length } else { 0 }
    }

    /// A record as a row. `None` if only the readers can tell.
    #[inline(never)]
    fn row(
        &self,
        bytes: &[u8],
        range: Range<usize>,
        mut traits: u64,
        cells: &[Cell],
        is_all_text: bool,
    ) -> Option<CutRow> {
        let record = &bytes[range.clone()];
        let cells = if traits & SHORT == 0 { cells } else { Cell::present(cells) };
        if self.terms.is_none_or(|terms| terms.reads_doubled_quotes) {
            traits &= !CUT_AGAIN;
        }
        if traits & QUOTED_BACKSLASH != 0 && !self.has_plain_backslashes(traits) {
            return None;
        }
        let mut row = Row::of_line(
            range,
            self.signature(record, traits, is_all_text).filter(|_| self.is_data(bytes, record, cells))?,
        );
        if traits & LINE_BREAK != 0 {
            recut::count_lines(
                &mut row,
                record,
                self.cutter.delimiter.first(),
                self.width,
                self.terms.is_some_and(|terms| !terms.multi_line),
            )?;
            // With `multiLine`, the number of its lines has no bearing on a record.
            if self.terms.is_none_or(|terms| !terms.multi_line) {
                row.signature |= u64::from(row.lines.all * (MOST_LINES + 1) + row.lines.filled) << LINE_COUNTS;
            }
        }
        let alike = match self.terms {
            _ if traits & (LINE_BREAK | CUT_AGAIN) == 0 => self.width,
            None => self.width,
            Some(terms) if terms.multi_line => (traits & CUT_AGAIN == 0).then_some(self.width)?,
            Some(terms) => terms.iso_zone.and(recut::first_astray(bytes, cells, self.cutter, traits))?,
        };
        Some(CutRow { row, alike, is_familiar: true, gap: 0 })
    }

    /// Whether Spark ends the cells of a row where they are meant to end, although it has a backslash inside quotes.
    fn has_plain_backslashes(&self, traits: u64) -> bool {
        let misses_escapes = self.cutter.has_escapes && self.terms.is_some_and(|terms| terms.reads_doubled_quotes);
        let is_only_text =
            !self.cutter.has_escapes && self.terms.is_none_or(|terms| terms.reads_doubled_quotes && terms.multi_line);
        is_only_text || (traits & (DOUBLED_QUOTE | LINE_BREAK) == 0 && !(misses_escapes && traits & ESCAPED_MARK != 0))
    }

    /// `None` for a line whose fate in Spark hangs on more than its traits.
    #[inline(always)]
    fn signature(&self, line: &[u8], traits: u64, is_all_text: bool) -> Option<u64> {
        if (is_all_text && self.encoding == encoding_rs::UTF_8) || line.is_ascii() {
            return Some(traits);
        }
        let garbles = self.characters.garbles();
        // The second byte of a character can look like a backslash.
        let unclear = if self.encoding == encoding_rs::UTF_8 { 0 } else { BACKSLASH }
            | if garbles { DOUBLED_QUOTE | LINE_BREAK } else { 0 };
        (traits & unclear == 0 && (is_all_text || self.characters.are_plain(line)))
            .then_some(traits | if garbles { GARBLED } else { 0 })
    }

    /// What [`Self::is_data`] answers for most rows, from the ends of two cells.
    #[inline(always)]
    fn is_plainly_data(&self, bytes: &[u8], cells: &[Cell]) -> bool {
        let (Some(first), Some(last), Some(name)) = (cells.first(), cells.last(), self.names.first()) else {
            return false;
        };
        let first = bytes[first.range()].trim_ascii_start();
        // With no branch, since it is a matter of chance whether that cell is empty.
        let may_end_with_name = !last.range().is_empty() & self.name_starts.allow(&bytes[last.range().start..]);
        first.first().is_some_and(u8::is_ascii_alphanumeric)
            && !(self.name_starts.allow(first) && self.name_starts.allow_whole(first))
            && name.last().is_some_and(|end| first.last() != Some(end))
            && !(may_end_with_name && self.name_starts.allow_whole(&bytes[last.range()]))
    }

    /// An empty row or a second header is a row for Spark, and none as meant.
    #[inline(always)]
    fn is_data(&self, bytes: &[u8], line: &[u8], cells: &[Cell]) -> bool {
        let ends_alike = |(cell, name): (&Cell, &Cow<[u8]>)| {
            let cell = &bytes[cell.range()];
            name.is_empty() || (cell.last() == name.last() && cell.ends_with(name))
        };
        let is_name = |cell: &Cell| {
            let cell = &bytes[cell.range()];
            !cell.is_empty()
                && self.name_starts.allow_whole(cell)
                && spells_any_name(cell, self.names.iter().map(|name| &name[..]))
        };
        // Without a header, the names are the values of the first row, which other rows share in part.
        let is_own_number = |cell: &Cell| {
            let written = &bytes[cell.range()];
            !written.is_empty() && written.iter().all(u8::is_ascii_digit) && !is_name(cell)
        };
        let may_be_header = || {
            !is_own_number(&cells[0])
                && [cells.first(), cells.last()].into_iter().flatten().any(is_name)
                && !cells.iter().any(is_own_number)
                && cells.iter().filter(|cell| is_name(cell)).count() > 1
        };
        let has_letter = || Encoding::Web(self.encoding).decode(line).contains(char::is_alphanumeric);
        let is_filled = if self.encoding == encoding_rs::UTF_8 {
            line.iter().any(u8::is_ascii_alphanumeric)
        } else {
            line.iter().any(u8::is_ascii_digit)
        };
        (is_filled || has_letter())
            && !cells.iter().zip(&self.names).all(ends_alike)
            && !may_be_header()
            && !bytes[cells[0].range()].starts_with(crate::text::UTF8_BOM)
    }
}

/// Joins a row and the empty lines below it.
#[inline(never)]
fn add_gap(CutRow { row, gap, .. }: &mut CutRow, bytes: &[u8]) {
    let empty_lines = &bytes[row.range.end..][..*gap];
    row.range.end += *gap;
    row.lines.add(LineCount::unknown(count_line_ends(empty_lines) as u32));
    row.add_detail(detail(empty_lines));
}
