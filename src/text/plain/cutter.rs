//! Cuts a record into cells, if it is so plain that every reader cuts it alike.

use std::ops::Range;

use super::masks::Marks;
use super::traits::{BACKSLASH, CUT_AGAIN, DOUBLED_QUOTE, ESCAPE, LINE_BREAK, MOST_LINES, NULL_MARK, SHORT};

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
    pub delimiter: u8,
    pub quote: u8,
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
    /// Fills `cells` from the line at `start`, and answers its end and what is peculiar to it. `None` if it has
    /// more, or fewer and something else is odd; `marks` then stand anywhere.
    #[inline(always)]
    pub fn cut(self, bytes: &[u8], mut start: usize, marks: &mut Marks, cells: &mut [Cell]) -> Option<(usize, u64)> {
        let (last, others) = cells.split_last_mut()?;
        let mut traits = 0;
        for (at, cell) in others.iter_mut().enumerate() {
            let mut end = marks.next();
            *cell = Cell { start: start as u32, end: end as u32 };
            if bytes.get(end) != Some(&self.delimiter) {
                let (after, byte) = self.cell(bytes, marks, cell, &mut traits)?;
                if byte != Some(self.delimiter) {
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
            end = self.closing_quote(bytes, marks, traits)?;
            *cell = Cell { start: start as u32 + 1, end: end as u32 };
            return (marks.next() == end + 1).then(|| (end + 1, bytes.get(end + 1).copied()));
        }
        if byte == Some(b'\\') && end == start && matches!(bytes[end + 1..], [b'N'] | [b'N', ..b'0' | b';' | b'|', ..])
        {
            *traits |= NULL_MARK;
        }
        while byte == Some(b'\\') {
            *traits |= if bytes.get(end + 1).copied().is_some_and(is_escaped_letter) { ESCAPE } else { 0 };
            end = marks.next();
            *traits |= BACKSLASH;
            byte = bytes.get(end).copied();
        }
        *cell = Cell { start: start as u32, end: end as u32 };
        Some((end, byte))
    }

    #[inline(always)]
    fn closing_quote(self, bytes: &[u8], marks: &mut Marks, traits: &mut u64) -> Option<usize> {
        let mut if_cut = 0;
        let mut lines = 0;
        loop {
            let at = marks.next();
            match *bytes.get(at)? {
                byte if byte == self.delimiter => *traits |= if_cut,
                b'\n' if lines == MOST_LINES || self.line_end == LineEnd::Cr => return None,
                b'\n' => {
                    lines += 1;
                    *traits |= if_cut | LINE_BREAK;
                }
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => {}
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
}
