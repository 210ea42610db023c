//! Abridges a section of a delimited file: one pass that cuts each line once, for both readings.

mod rows;

use std::borrow::Cow;

use super::characters::Characters;
use super::column::SparkColumn;
use super::columns::{Batch, CellReader, Columns, CutRow, KnownColumns};
use super::fates::{Doubts, KnownFates};
use super::sampler::{LineSampler, Novelty};
use super::signature::{FIRST_CODE, detail};
use super::templates::Template;
use crate::meant::{NameStarts, ROWS_THAT_PROVE, Text};
use crate::model::Encoding;
use crate::scan::Decodings;
use crate::source::{LineCount, Section};
use crate::spark::CsvTerms;
use crate::spark::values::{SkippedDays, Zone};
use crate::text::count_line_ends;
use crate::text::plain::{Cutter, LineEnd, Masks};

/// A batch stays in the processor's first cache.
const MOST_BATCH_ROWS: usize = 128;
const MOST_BATCH_CELLS: usize = 4_096;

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
    skipped: Option<&'static SkippedDays>,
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
            skipped: self.skipped,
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
}

/// Joins a row and the empty lines below it.
#[inline(never)]
fn add_gap(CutRow { row, gap, .. }: &mut CutRow, bytes: &[u8]) {
    let empty_lines = &bytes[row.range.end..][..*gap];
    row.range.end += *gap;
    row.lines.add(LineCount::unknown(count_line_ends(empty_lines) as u32));
    row.add_detail(detail(empty_lines));
}
