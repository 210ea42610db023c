//! Cuts a line into cells, if it is so plain that every reader cuts it alike.

use std::ops::Range;

use super::masks::Marks;

pub const DOUBLED_QUOTE: u64 = 1 << 1;
pub const BACKSLASH: u64 = 1 << 2;
/// A cell is `\N`.
const NULL_MARK: u64 = 1 << 3;

#[derive(Clone, Copy)]
pub struct Cutter {
    pub delimiter: u8,
    pub quote: u8,
    pub ends_with_crlf: bool,
    /// Spark's default garbles a cell with a doubled quote, and cuts it again at any delimiter.
    pub garbles_doubled: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// Without its quotes.
    start: u32,
    end: u32,
}

impl Cell {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Cutter {
    /// Fills `cells` from the line at `start`, and answers its end and what is peculiar to it. `None` unless it has
    /// exactly that many; `marks` then stand anywhere.
    #[inline(always)]
    pub fn cut(self, bytes: &[u8], mut start: usize, marks: &mut Marks, cells: &mut [Cell]) -> Option<(usize, u64)> {
        let (last, others) = cells.split_last_mut()?;
        let mut traits = 0;
        for cell in others {
            let mut end = marks.next();
            *cell = Cell { start: start as u32, end: end as u32 };
            if bytes.get(end) != Some(&self.delimiter) {
                end = self.cell(bytes, marks, cell, &mut traits).filter(|(_, byte)| *byte == Some(self.delimiter))?.0;
            }
            start = end + 1;
        }
        *last = Cell { start: start as u32, end: marks.next() as u32 };
        let end = match self.cell(bytes, marks, last, &mut traits)? {
            (end, Some(b'\n')) if !self.ends_with_crlf => end + 1,
            (end, Some(b'\r')) if self.ends_with_crlf && bytes.get(end + 1) == Some(&b'\n') => marks.next() + 1,
            (end, None) => end,
            _ => return None,
        };
        Some((end, traits))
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
            (end, *traits) = (marks.next(), *traits | BACKSLASH);
            byte = bytes.get(end).copied();
        }
        *cell = Cell { start: start as u32, end: end as u32 };
        Some((end, byte))
    }

    #[inline(always)]
    fn closing_quote(self, bytes: &[u8], marks: &mut Marks, traits: &mut u64) -> Option<usize> {
        let (mut has_doubled, mut is_cut_again) = (false, false);
        loop {
            let at = marks.next();
            match *bytes.get(at)? {
                byte if byte == self.delimiter => is_cut_again |= has_doubled,
                byte if byte != self.quote => return None,
                _ if bytes.get(at + 1) == Some(&self.quote) => {
                    marks.next();
                    (has_doubled, *traits) = (true, *traits | DOUBLED_QUOTE);
                }
                _ => return (!(is_cut_again && self.garbles_doubled)).then_some(at),
            }
        }
    }
}
