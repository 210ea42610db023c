//! Cuts a record into cells, if it is so plain that every reader cuts it alike.

use std::ops::Range;

use super::Delimiter;
use super::masks::Marks;
use super::traits::{
    BACKSLASH, CUT_AGAIN, DOUBLED_QUOTE, ESCAPE, ESCAPED_MARK, FORMULA, INNER_QUOTE, LINE_BREAK, MOST_LINES, NULL_MARK,
    QUOTED_BACKSLASH, SHORT,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineEnd {
    Lf,
    CrLf,
    Cr,
}

impl LineEnd {
    /// That of the first line, or LF if it has none.
    pub fn first_in(bytes: &[u8]) -> Self {
        match memchr::memchr2(b'\n', b'\r', bytes).map(|at| &bytes[at..]) {
            Some([b'\r', b'\n', ..]) => Self::CrLf,
            Some([b'\r', ..]) => Self::Cr,
            _ => Self::Lf,
        }
    }

    pub fn last_byte(self) -> u8 {
        if self == Self::Cr { b'\r' } else { b'\n' }
    }
}

/// Whether a backslash before this byte is an escape of a database's.
pub fn is_escaped_letter(byte: u8) -> bool {
    matches!(byte, b'n' | b'r' | b't' | b'\\')
}

#[derive(Clone, Copy)]
pub struct Cutter {
    pub delimiter: Delimiter,
    pub quote: u8,
    /// Whether a backslash inside quotes protects a quote, or another backslash.
    pub has_escapes: bool,
    /// A line that starts with it is no row.
    pub comment: Option<u8>,
    pub line_end: LineEnd,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// Without its quotes.
    start: u32,
    end: u32,
}

impl Cell {
    /// Stands for a cell that the line lacks, and is empty.
    const ABSENT: Self = Self { start: 0, end: 0 };

    /// Those that a short line has.
    pub fn present(cells: &[Self]) -> &[Self] {
        &cells[..1 + cells[1..].iter().take_while(|cell| cell.end > 0).count()]
    }

    #[inline(always)]
    pub fn is_quoted(self, bytes: &[u8], quote: u8) -> bool {
        self.end > 0 && bytes.get(self.end as usize) == Some(&quote)
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Cutter {
    /// Fills `cells` from the line at `start`, and answers its end and what is peculiar to it. `None` if it is
    /// a comment, has more, or has fewer and something else is odd; `marks` then stand anywhere.
    #[inline(always)]
    pub fn cut(self, bytes: &[u8], mut start: usize, marks: &mut Marks, cells: &mut [Cell]) -> Option<(usize, u64)> {
        if self.comment.is_some_and(|mark| bytes.get(start) == Some(&mark)) {
            return None;
        }
        if self.delimiter.is_long() {
            return apart(marks, |marks| self.cut_at_long_delimiter(bytes, start, marks, cells));
        }
        let (last, others) = cells.split_last_mut()?;
        let delimiter = self.delimiter.first();
        let mut traits = 0;
        for (at, cell) in others.iter_mut().enumerate() {
            let mut end = marks.next();
            *cell = Cell { start: start as u32, end: end as u32 };
            if bytes.get(end) != Some(&delimiter) {
                let (after, byte) = self.cell(bytes, marks, cell, &mut traits)?;
                if byte != Some(delimiter) {
                    let end = self.line_end(bytes, marks, after, byte).filter(|_| at > 0 && traits == 0)?;
                    others[at + 1..].fill(Cell::ABSENT);
                    *last = Cell::ABSENT;
                    return Some((end, SHORT));
                }
                end = after;
            }
            start = end + 1;
        }
        *last = Cell { start: start as u32, end: marks.next() as u32 };
        let (after, byte) = self.cell(bytes, marks, last, &mut traits)?;
        Some((self.line_end(bytes, marks, after, byte)?, traits))
    }

    /// Only a line with no quotes is plain under such a one.
    fn cut_at_long_delimiter(
        self,
        bytes: &[u8],
        mut start: usize,
        marks: &mut Marks,
        cells: &mut [Cell],
    ) -> Option<(usize, u64)> {
        let (last, others) = cells.split_last_mut()?;
        for cell in others {
            let end = marks.next();
            *cell = Cell { start: start as u32, end: end as u32 };
            for (at, &byte) in self.delimiter.as_bytes().iter().enumerate() {
                (bytes.get(end + at) == Some(&byte)).then_some(())?;
                if at > 0 && byte == self.delimiter.first() {
                    marks.next();
                }
            }
            start = end + self.delimiter.taken().len();
        }
        let end = marks.next();
        *last = Cell { start: start as u32, end: end as u32 };
        Some((self.line_end(bytes, marks, end, bytes.get(end).copied())?, 0))
    }

    /// Where the next line starts, if the mark `byte` at `at` ends this one.
    #[inline(always)]
    fn line_end(self, bytes: &[u8], marks: &mut Marks, at: usize, byte: Option<u8>) -> Option<usize> {
        match (byte, self.line_end) {
            (Some(b'\n'), LineEnd::Lf) => Some(at + 1),
            (Some(b'\r'), LineEnd::CrLf) if bytes.get(at + 1) == Some(&b'\n') => Some(marks.next() + 1),
            (Some(b'\r'), LineEnd::Cr) if bytes.get(at + 1) != Some(&b'\n') => Some(at + 1),
            (None, _) => Some(at),
            _ => None,
        }
    }

    /// Finds the true end of a cell that ends at its first mark. Answers the mark after it, and that mark's byte.
    #[inline(always)]
    fn cell(self, bytes: &[u8], marks: &mut Marks, cell: &mut Cell, traits: &mut u64) -> Option<(usize, Option<u8>)> {
        let Range { start, mut end } = cell.range();
        let mut byte = bytes.get(end).copied();
        if byte == Some(self.quote) && end == start {
            end = self.closing_quote(bytes, start + 1, marks, traits)?;
            *cell = Cell { start: start as u32 + 1, end: end as u32 };
            if bytes[start + 1] == b'=' {
                *traits |= quoted_formula(&bytes[cell.range()])?;
            }
            return (marks.next() == end + 1).then(|| (end + 1, bytes.get(end + 1).copied()));
        }
        if byte == Some(b'\\') || byte == Some(self.quote) {
            let (own_end, own_traits) = apart(marks, |marks| self.marked_cell(bytes, marks, start..end))?;
            (end, *traits) = (own_end, *traits | own_traits);
            byte = bytes.get(end).copied();
        }
        *cell = Cell { start: start as u32, end: end as u32 };
        Some((end, byte))
    }

    /// The end and the traits of a cell with no quotes around it, whose first mark is a backslash or a quote.
    fn marked_cell(self, bytes: &[u8], marks: &mut Marks, cell: Range<usize>) -> Option<(usize, u64)> {
        let Range { start, mut end } = cell;
        let mut traits = 0;
        let mut quotes = 0;
        loop {
            match bytes.get(end) {
                Some(b'\\') => traits |= BACKSLASH | escape_before(bytes.get(end + 1)),
                Some(byte) if *byte == self.quote => quotes += 1,
                _ => break,
            }
            end = marks.next();
        }
        traits |= match (&bytes[start..end], quotes) {
            (b"\\N", _) => NULL_MARK,
            (_, 0) => 0,
            // The quotes of a formula may hold a delimiter.
            ([b'=', b'"', ..], 1) => return None,
            ([b'=', b'"', .., b'"'], 2) => INNER_QUOTE | FORMULA,
            _ => INNER_QUOTE,
        };
        Some((end, traits))
    }

    #[inline(always)]
    fn closing_quote(self, bytes: &[u8], start: usize, marks: &mut Marks, traits: &mut u64) -> Option<usize> {
        let mut if_cut = 0;
        let mut lines = 0;
        loop {
            let at = marks.next();
            match *bytes.get(at)? {
                byte if byte == self.delimiter.first() => *traits |= if_cut,
                b'\n' if lines == MOST_LINES || self.line_end == LineEnd::Cr => return None,
                b'\n' => {
                    lines += 1;
                    *traits |= if_cut | LINE_BREAK;
                }
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
                // A cell that starts with it may be a mark for null.
                b'\\' if at > start || bytes.get(at + 1) == Some(&self.quote) => {
                    *traits |= apart(marks, |marks| self.quoted_backslash(bytes, at, marks))?
                }
                byte if byte != self.quote => return None,
                _ if bytes.get(at + 1) == Some(&self.quote) => {
                    marks.next();
                    if_cut = CUT_AGAIN;
                    *traits |= DOUBLED_QUOTE;
                }
                _ => return Some(at),
            }
        }
    }

    /// Passes over what the backslash at `at` protects, and answers its traits.
    fn quoted_backslash(self, bytes: &[u8], at: usize, marks: &mut Marks) -> Option<u64> {
        let next = *bytes.get(at + 1)?;
        let own = match next {
            b'\r' | b'\n' => return None,
            _ if next != self.quote && next != b'\\' => escape_before(Some(&next)),
            b'\\' if !self.has_escapes => ESCAPED_MARK | ESCAPE,
            // What follows the pair tells whether the one backslash that is left is an escape.
            b'\\' if bytes.get(at + 2) != Some(&b'\\') => ESCAPED_MARK | escape_before(bytes.get(at + 2)),
            _ if next == self.quote && self.has_escapes => ESCAPED_MARK,
            _ => return None,
        };
        if own & ESCAPED_MARK != 0 && self.has_escapes {
            marks.next();
        }
        Some(own | BACKSLASH | QUOTED_BACKSLASH)
    }
}

/// Runs a rare step outside the loop over the cells, on a copy of the marks. So they can stay in registers there.
#[inline(always)]
fn apart<'a, T>(marks: &mut Marks<'a>, step: impl FnOnce(&mut Marks<'a>) -> T) -> T {
    #[inline(never)]
    fn run<'a, T>(mut marks: Marks<'a>, step: impl FnOnce(&mut Marks<'a>) -> T) -> (Marks<'a>, T) {
        let outcome = step(&mut marks);
        (marks, outcome)
    }
    let outcome;
    (*marks, outcome) = run(*marks, step);
    outcome
}

/// The traits of a quoted cell that starts with `=`.
#[inline(never)]
fn quoted_formula(cell: &[u8]) -> Option<u64> {
    match cell {
        _ if !cell.contains(&b'"') => Some(0),
        [b'=', b'"', b'"', inside @ .., b'"', b'"'] if !inside.contains(&b'"') => Some(FORMULA),
        _ => None,
    }
}

#[inline(always)]
fn escape_before(next: Option<&u8>) -> u64 {
    if next.copied().is_some_and(is_escaped_letter) { ESCAPE } else { 0 }
}
