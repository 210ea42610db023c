//! Abridges a section of a delimited file: one pass that cuts each line once, for both readings.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::characters::Characters;
use super::column::{MeantColumn, SparkColumn};
use super::cutter::{BACKSLASH, CUT_AGAIN, Cell, Cutter, DOUBLED_QUOTE, LINE_BREAK, SHORT};
use super::masks::Masks;
use super::recut;
use super::sampler::{LineSampler, Novelty, Row};
use super::shapes::CellShape;
use crate::meant::{NameStarts, Text, spells_any_name};
use crate::model::Encoding;
use crate::scan::Decodings;
use crate::source::Section;
use crate::spark::CsvTerms;
use crate::spark::values::{SkippedDays, Zone};

// A signature starts with the cutter's traits.
const GARBLED: u64 = 1 << 6;
const ROUNDED: u64 = 1 << 7;
/// From this bit on stand the counts of all lines and of filled ones, for a record that has several.
const LINE_COUNTS: u32 = 8;
/// From this bit on, each tells of leading zeros in one column.
const FIRST_ZERO_LED: u32 = 21;

pub struct Delimited<'a> {
    cutter: Cutter,
    encoding: &'static encoding_rs::Encoding,
    characters: Characters,
    width: usize,
    /// The first row in the file's encoding. A repeat of it may be no row.
    names: Vec<Cow<'a, [u8]>>,
    name_starts: NameStarts,
    /// `None` if Spark cuts these lines otherwise. The abridgement then serves only the reading as meant.
    pub terms: Option<&'a CsvTerms>,
    skipped: Option<Arc<SkippedDays>>,
}

/// A section, and what its rows have shown.
pub struct Seen {
    pub section: Section,
    pub in_spark: Vec<SparkColumn>,
    /// Whether every line that was looked at is a row with nothing odd and no other trait than leading zeros.
    pub is_plain: bool,
}

impl<'a> Delimited<'a> {
    pub fn of_text(text: &'a Text, ends_with_crlf: bool, terms: Option<&'a CsvTerms>) -> Option<Self> {
        let dialect = &text.dialect;
        let own = text.guess.encoding;
        let decodes_it = |terms: &&CsvTerms| match own.is_wide() {
            true => Decodings { own, spark: terms.charset, as_stream: terms.multi_line }.surely_agree(text.guess),
            false => terms.charset.width() == 1,
        };
        let terms = terms.filter(decodes_it);
        // Wide text is given as UTF-8.
        let Encoding::Web(encoding) = (if own.is_wide() { Encoding::UTF_8 } else { own }) else { return None };
        // In GBK and its kin the second byte of a character can be a bar or a backslash, but never a comma.
        let marks_are_safe =
            (dialect.delimiter.as_bytes()[0] < b'0' || dialect.delimiter == ";") && !dialect.backslash_escapes;
        let cuts_bytes = encoding.is_ascii_compatible()
            && (encoding == encoding_rs::UTF_8 || encoding.is_single_byte() || marks_are_safe);
        let is_usual = dialect.is_simple() && cuts_bytes && text.width > 0;
        let delimiter = dialect.delimiter.as_bytes()[0];
        let quote = dialect.quote?;
        let names = text.first_row.iter().map(|name| encoding.encode(name).0).collect();
        let cutter = Cutter { delimiter, quote, ends_with_crlf };
        is_usual.then(|| Self::new(cutter, encoding, text.width, names, terms)).flatten()
    }

    pub fn new(
        cutter: Cutter,
        encoding: &'static encoding_rs::Encoding,
        width: usize,
        mut names: Vec<Cow<'a, [u8]>>,
        terms: Option<&'a CsvTerms>,
    ) -> Option<Self> {
        let Cutter { delimiter, quote, .. } = cutter;
        let is_mark = |byte: u8| !byte.is_ascii_alphanumeric() && !b"\\\r\n\0 ".contains(&byte);
        let terms =
            terms.filter(|terms| (terms.delimiter, terms.quote) == (delimiter, quote) && width < terms.max_columns);
        // Such a name is written otherwise than it reads.
        names.iter_mut().filter(|name| name.contains(&quote)).for_each(|name| *name = Cow::default());
        let name_starts = NameStarts::of(names.iter().map(|name| &name[..]));
        (is_mark(delimiter) && matches!(quote, b'"' | b'\'') && delimiter != quote).then(|| Self {
            cutter,
            encoding,
            characters: Characters::of(
                encoding,
                terms.map(|terms| terms.charset).filter(|charset| charset.width() == 1),
            ),
            width,
            names,
            name_starts,
            terms,
            skipped: terms.map_or(Some(Zone::UTC), |terms| terms.iso_zone).map(Zone::skipped_days),
        })
    }

    pub fn masks_of(&self, bytes: &[u8]) -> Masks {
        Masks::of(bytes, self.cutter.delimiter, self.cutter.quote)
    }

    /// The first `titles` lines are kept with no look at them. `meant` is what earlier sections have shown.
    pub fn abridge(
        &self,
        bytes: &[u8],
        masks: &Masks,
        is_utf8: bool,
        titles: usize,
        meant: &mut Vec<MeantColumn>,
    ) -> Seen {
        let mut sampler = LineSampler::new(bytes);
        let mut start = 0;
        let mut is_plain = true;
        for _ in 0..titles {
            start = if start < bytes.len() { sampler.keep_line(start) } else { break };
        }

        meant.resize(self.width, MeantColumn::default());
        let blank = self.terms.map_or_else(SparkColumn::of_no_concern, |_| SparkColumn::default());
        let mut columns =
            Columns { meant, in_spark: vec![blank; self.width], open: (0..self.width).collect(), recut_from: None };
        columns.close_texts();
        let is_all_text =
            if let Characters::Utf8 = self.characters { is_utf8 } else { self.characters.are_plain(bytes) };
        let mut cells = vec![Cell::default(); self.width];
        let mut marks = masks.marks_from(start);
        while start < bytes.len() && !sampler.is_full() {
            let cut = self.cutter.cut(bytes, start, &mut marks, &mut cells);
            let Some((mut row, astray)) =
                cut.and_then(|(end, traits)| self.row(bytes, start..end, traits, &cells, is_all_text))
            else {
                start = sampler.keep_line(start);
                is_plain = false;
                marks = masks.marks_from(start);
                continue;
            };
            self.add_cells(bytes, masks, &cells, astray.unwrap_or(self.width), &mut columns, &mut row);
            if let Some((from, terms)) = astray.zip(self.terms) {
                let offset = cells[from].range().start - start;
                row.novelty = row.novelty.max(recut::infer(
                    &bytes[row.range.clone()],
                    from,
                    offset,
                    &mut columns.in_spark,
                    terms,
                ));
                let from = if row.lines.all > 1 { 0 } else { from };
                columns.recut_from = Some(columns.recut_from.map_or(from, |earlier| earlier.min(from)));
            }
            if row.novelty != Novelty::None {
                columns.close_texts();
            }
            is_plain &= row.novelty != Novelty::Odd && row.signature & !(u64::MAX << FIRST_ZERO_LED) == 0;
            sampler.add_row(&row);
            start = row.range.end;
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

    /// A record as a row, with the position from which on Spark cuts it otherwise. `None` if only the readers can tell.
    #[inline(always)]
    fn row(
        &self,
        bytes: &[u8],
        range: Range<usize>,
        mut traits: u64,
        cells: &[Cell],
        is_all_text: bool,
    ) -> Option<(Row, Option<usize>)> {
        let record = &bytes[range.clone()];
        let cells = if traits & SHORT == 0 { cells } else { Cell::present(cells) };
        if self.terms.is_none_or(|terms| terms.reads_doubled_quotes) {
            traits &= !CUT_AGAIN;
        }
        let mut row = Row::of_line(
            range,
            self.signature(record, traits, is_all_text).filter(|_| self.is_data(bytes, record, cells))?,
        );
        if traits & (LINE_BREAK | CUT_AGAIN) == 0 {
            return Some((row, None));
        }
        if traits & LINE_BREAK != 0 {
            recut::count_lines(
                &mut row,
                record,
                self.cutter.delimiter,
                self.width,
                self.terms.is_some_and(|terms| !terms.multi_line),
            )?;
            row.signature |= u64::from(row.lines.all * (recut::MOST_LINES + 1) + row.lines.filled) << LINE_COUNTS;
        }
        match self.terms {
            None => Some((row, None)),
            Some(terms) if terms.multi_line => (traits & CUT_AGAIN == 0).then_some((row, None)),
            Some(terms) => {
                Some((row, Some(terms.iso_zone.and(recut::first_astray(bytes, cells, self.cutter, traits))?)))
            }
        }
    }

    /// The first `alike` cells are Spark's too.
    #[inline(always)]
    fn add_cells(
        &self,
        bytes: &[u8],
        masks: &Masks,
        cells: &[Cell],
        alike: usize,
        columns: &mut Columns,
        row: &mut Row,
    ) {
        let null = self.terms.map_or("", CsvTerms::null).as_bytes();
        let skipped = self.skipped.as_deref();
        for &at in &columns.open {
            let cell = &bytes[cells[at].range()];
            let non_digits = masks.non_digits(cells[at].range());
            let shape = CellShape::of(cell, non_digits, skipped);
            let in_spark = &mut columns.in_spark[at];
            if at >= alike || in_spark.is_text {
                row.novelty = row
                    .novelty
                    .max(columns.meant[at].add(cell, non_digits, shape, || Encoding::Web(self.encoding).decode(cell)));
                continue;
            }
            match shape {
                Some(shape) if null.is_empty() || cell != null => {
                    if shape.is_zero_led() {
                        let bit = 1u64.checked_shl(FIRST_ZERO_LED + at as u32);
                        row.signature |= bit.unwrap_or(0);
                        row.novelty = bit.map_or(Novelty::Odd, |_| row.novelty);
                    }
                    row.signature |= if shape.is_rounded() { ROUNDED } else { 0 };
                    if in_spark.shapes.contains(shape) {
                        continue;
                    }
                }
                // A quoted empty cell is null only if `nullValue` is empty.
                None if cell.is_empty() && (null.is_empty() || !cells[at].is_quoted(bytes, self.cutter.quote)) => {
                    continue;
                }
                _ => {}
            }
            row.novelty = row.novelty.max(self.look_closer(&mut columns.meant[at], in_spark, cell, shape));
        }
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
                && self.name_starts.allow(cell)
                && spells_any_name(cell, self.names.iter().map(|name| &name[..]))
        };
        let may_be_header = || {
            [cells.first(), cells.last()].into_iter().flatten().any(is_name)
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

    #[inline(never)]
    fn look_closer(
        &self,
        meant: &mut MeantColumn,
        in_spark: &mut SparkColumn,
        cell: &[u8],
        shape: Option<CellShape>,
    ) -> Novelty {
        let text = Encoding::Web(self.encoding).decode(cell);
        let novelty = meant.learn(&text, shape);
        let Some(terms) = self.terms else { return novelty };
        let token = if self.characters.garbles() { terms.charset.decode(cell) } else { text };
        novelty.max(in_spark.add(&token, shape, meant, terms))
    }
}

/// The columns of a section in both readings.
struct Columns<'a> {
    meant: &'a mut [MeantColumn],
    /// Spark can find more cells in a row than it has.
    in_spark: Vec<SparkColumn>,
    /// The positions that are not known to be text in both.
    open: Vec<usize>,
    recut_from: Option<usize>,
}

impl Columns<'_> {
    fn close_texts(&mut self) {
        self.open.retain(|&at| !(self.in_spark[at].is_text && self.meant[at].profile.is_text()));
    }
}
