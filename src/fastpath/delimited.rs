//! Abridges a section of a delimited file: one pass that cuts each line once, for both readings.

use std::borrow::Cow;
use std::sync::Arc;

use super::characters::Characters;
use super::column::Column;
use super::cutter::{BACKSLASH, Cell, Cutter, DOUBLED_QUOTE};
use super::masks::Masks;
use super::sampler::{LineSampler, Novelty};
use super::shapes::CellShape;
use crate::meant::{Text, spells_name};
use crate::model::Encoding;
use crate::source::Section;
use crate::spark::CsvTerms;
use crate::spark::values::{SkippedDays, Zone};

const GARBLED: u64 = 1;
/// From this bit of a signature on, each tells of leading zeros in one column.
const FIRST_ZERO_LED: u32 = 4;

pub struct Delimited<'a> {
    cutter: Cutter,
    encoding: &'static encoding_rs::Encoding,
    characters: Characters,
    width: usize,
    /// The first row in the file's encoding. A repeat of it may be no row.
    names: Vec<Cow<'a, [u8]>>,
    /// By byte: whether a cell that starts with it may be one of the names.
    starts_name: [bool; 256],
    /// `None` if Spark cuts these lines otherwise. The abridgement then serves only the reading as meant.
    pub terms: Option<&'a CsvTerms>,
    skipped: Option<Arc<SkippedDays>>,
}

/// A section, and what its rows have shown.
pub struct Seen {
    pub section: Section,
    pub columns: Vec<Column>,
    /// Whether every line that was looked at is a row with nothing odd and no other trait than leading zeros.
    pub is_plain: bool,
}

impl<'a> Delimited<'a> {
    pub fn of_text(text: &'a Text, ends_with_crlf: bool, terms: Option<&'a CsvTerms>) -> Option<Self> {
        let (dialect, Encoding::Web(encoding)) = (&text.dialect, text.guess.encoding) else { return None };
        // In GBK and its kin the second byte of a character can be a bar or a backslash, but never a comma.
        let marks_are_safe =
            (dialect.delimiter.as_bytes()[0] < b'0' || dialect.delimiter == ";") && !dialect.backslash_escapes;
        let cuts_bytes = encoding.is_ascii_compatible()
            && (encoding == encoding_rs::UTF_8 || encoding.is_single_byte() || marks_are_safe);
        let is_usual = dialect.is_simple() && cuts_bytes && text.width > 0;
        let (delimiter, quote) = (dialect.delimiter.as_bytes()[0], dialect.quote?);
        let names = text.first_row.iter().map(|name| encoding.encode(name).0).collect();
        let cutter = Cutter { delimiter, quote, ends_with_crlf, garbles_doubled: false };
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
        let mut starts_name = [false; 256];
        for first in names.iter().filter_map(|name| name.trim_ascii().first()).chain(b" \t\x0c\xEF") {
            starts_name[usize::from(first.to_ascii_lowercase())] = true;
            starts_name[usize::from(first.to_ascii_uppercase())] = true;
        }
        (is_mark(delimiter) && matches!(quote, b'"' | b'\'') && delimiter != quote).then(|| Self {
            cutter: Cutter { garbles_doubled: terms.is_some_and(|terms| !terms.reads_doubled_quotes), ..cutter },
            encoding,
            characters: Characters::of(encoding, terms.map(|terms| terms.charset)),
            width,
            names,
            starts_name,
            terms,
            skipped: terms.map_or(Some(Zone::UTC), |terms| terms.iso_zone).map(Zone::skipped_days),
        })
    }

    /// The first `titles` lines are kept with no look at them.
    pub fn abridge(&self, bytes: &[u8], masks: &Masks, is_utf8: bool, titles: usize) -> Seen {
        let (mut sampler, mut start, mut is_plain) = (LineSampler::new(bytes), 0, true);
        for _ in 0..titles {
            start = if start < bytes.len() { sampler.keep_line(start) } else { break };
        }
        let (mut cells, mut columns) = (vec![Cell::default(); self.width], vec![Column::default(); self.width]);
        // The columns that are not known to be text.
        let mut open: Vec<usize> = (0..self.width).collect();
        let is_all_text =
            if let Characters::Utf8 = self.characters { is_utf8 } else { self.characters.are_plain(bytes) };
        let (mut marks, skipped) = (masks.marks_from(start), self.skipped.as_deref());
        let null = self.terms.map_or("", CsvTerms::null).as_bytes();
        while start < bytes.len() && !sampler.is_full() {
            let cut = self.cutter.cut(bytes, start, &mut marks, &mut cells);
            let signed =
                cut.and_then(|(end, traits)| Some((end, self.signature(&bytes[start..end], traits, is_all_text)?)));
            let Some((end, mut signature)) = signed.filter(|(end, _)| self.is_data(bytes, &bytes[start..*end], &cells))
            else {
                (start, is_plain) = (sampler.keep_line(start), false);
                marks = masks.marks_from(start);
                continue;
            };
            let mut novelty = Novelty::None;
            for &at in &open {
                let (range, column) = (cells[at].range(), &mut columns[at]);
                let cell = &bytes[range.clone()];
                let is_null = !null.is_empty() && cell == null;
                let shape = CellShape::of(cell, masks.non_digits(range.clone()), skipped);
                match shape {
                    Some(shape) if !is_null => {
                        if shape.is_zero_led() {
                            let bit = 1u64.checked_shl(FIRST_ZERO_LED + at as u32);
                            (signature, novelty) =
                                (signature | bit.unwrap_or(0), bit.map_or(Novelty::Odd, |_| novelty));
                        }
                        if column.knows(shape) {
                            continue;
                        }
                    }
                    // Between quotes, nothing is no null unless it is the word for null.
                    None if cell.is_empty()
                        && (null.is_empty() || bytes.get(range.end) != Some(&self.cutter.quote)) =>
                    {
                        continue;
                    }
                    _ => {}
                }
                novelty = novelty.max(self.look_closer(column, cell, shape));
            }
            if novelty != Novelty::None {
                open.retain(|&at| !columns[at].is_text);
            }
            is_plain &= novelty != Novelty::Odd && signature & !(u64::MAX << FIRST_ZERO_LED) == 0;
            sampler.add_row(start..end, signature, novelty);
            start = end;
        }
        let section =
            Section { kinds: columns.iter().map(|column| column.facts.kinds).collect(), ..sampler.finish(start) };
        Seen { section, columns, is_plain: is_plain && start == bytes.len() }
    }

    /// `None` for a line whose fate in Spark hangs on more than its traits.
    #[inline(always)]
    fn signature(&self, line: &[u8], traits: u64, is_all_text: bool) -> Option<u64> {
        if (is_all_text && self.encoding == encoding_rs::UTF_8) || line.is_ascii() {
            return Some(traits);
        }
        let garbles = self.characters.garbles();
        // The second byte of a character can look like a backslash.
        let unclear =
            if self.encoding == encoding_rs::UTF_8 { 0 } else { BACKSLASH } | if garbles { DOUBLED_QUOTE } else { 0 };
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
            cell.first().is_some_and(|first| self.starts_name[usize::from(*first)])
                && self.names.iter().any(|name| spells_name(cell, name))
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
            && !line.starts_with(crate::text::UTF8_BOM)
    }

    #[inline(never)]
    fn look_closer(&self, column: &mut Column, cell: &[u8], shape: Option<CellShape>) -> Novelty {
        let meant = Encoding::Web(self.encoding).decode(cell);
        let in_spark = self.terms.filter(|_| self.characters.garbles()).map(|terms| terms.charset.decode(cell));
        column.add_delimited(&meant, in_spark.as_deref().unwrap_or(&meant), shape, self.terms)
    }
}
