//! Cuts the lines of a section into rows, and stops at each line of which only the readers can tell.

use std::borrow::Cow;
use std::ops::Range;

use super::Delimited;
use crate::meant::spells_any_name;
use crate::model::Encoding;
use crate::scan::fastpath::columns::{Batch, CellReader, CutRow};
use crate::scan::fastpath::recut;
use crate::scan::fastpath::sampler::Row;
use crate::scan::fastpath::signature::{GARBLED, LINE_COUNTS};
use crate::text::plain::traits::{
    BACKSLASH, CUT_AGAIN, DOUBLED_QUOTE, ESCAPED_MARK, LINE_BREAK, MOST_LINES, QUOTED_BACKSLASH, SHORT,
};
use crate::text::plain::{Cell, LineEnd};

const LONGEST_GAP: usize = 6;

impl Delimited<'_> {
    /// Fills `batch` with up to `room` rows from `start` on. It stops at a line of which only the readers can tell.
    #[inline(never)]
    pub(super) fn cut_rows(
        &self,
        reader: &CellReader,
        mut start: usize,
        is_all_text: bool,
        room: usize,
        batch: &mut Batch,
    ) {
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
            if self.terms.is_some_and(|terms| terms.may_skip_any(&bytes[start..end])) || !batch.footing.admits(traits) {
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
