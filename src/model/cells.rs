//! The cells of one row in a single buffer, so that a reader allocates nothing per row.

use std::hash::{Hash, Hasher};
use std::ops::Range;

/// No text is that long, so nothing stands there.
const NULL: Range<usize> = usize::MAX..usize::MAX;

#[derive(Clone, Debug, Default)]
pub struct Cells {
    text: String,
    /// Where each cell stands in `text`.
    spans: Vec<Range<usize>>,
}

impl Cells {
    #[inline]
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    #[inline]
    pub fn push(&mut self, cell: Option<&str>) {
        let start = self.text.len();
        self.text.push_str(cell.unwrap_or_default());
        self.spans.push(if cell.is_some() { start..self.text.len() } else { NULL });
    }

    /// Adds all cells of another row.
    #[inline]
    pub fn append(&mut self, other: &Self) {
        let shift = self.text.len();
        self.text.push_str(&other.text);
        let shifted = |span: &Range<usize>| span.start.saturating_add(shift)..span.end.saturating_add(shift);
        self.spans.extend(other.spans.iter().map(shifted));
    }

    /// Adds the pieces of a line between its delimiters. An empty one is null.
    #[inline]
    pub fn push_pieces(&mut self, line: &str, delimiter: u8) {
        let piece = |start: usize, end: usize| if start < end { start..end } else { NULL };
        let mut start = self.text.len();
        self.text.push_str(line);
        for (block_start, block) in (start..).step_by(64).zip(line.as_bytes().chunks(64)) {
            let mut delimiters = positions_of(delimiter, block);
            while delimiters != 0 {
                let end = block_start + delimiters.trailing_zeros() as usize;
                self.spans.push(piece(start, end));
                start = end + 1;
                delimiters &= delimiters - 1;
            }
        }
        self.spans.push(piece(start, self.text.len()));
    }

    /// Adds the cell that `write` appends. It is null when `write` answers false or fails.
    #[inline]
    pub fn push_with<E>(&mut self, write: impl FnOnce(&mut String) -> Result<bool, E>) -> Result<(), E> {
        let start = self.text.len();
        let written = write(&mut self.text);
        if matches!(written, Ok(true)) {
            self.spans.push(start..self.text.len());
        } else {
            self.text.truncate(start);
            self.spans.push(NULL);
        }
        written.map(|_| ())
    }

    pub fn make_null(&mut self, is_null: impl Fn(&str) -> bool) {
        for span in &mut self.spans {
            if self.text.get(span.clone()).is_some_and(&is_null) {
                *span = NULL;
            }
        }
    }

    /// The cell at `index`; `None` for null and beyond the last cell.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&str> {
        self.text.get(self.spans.get(index)?.clone())
    }

    /// A quick proof that `line` is these cells with a delimiter between each two. False says nothing.
    #[inline]
    pub fn are_pieces_of(&self, line: &str, delimiter: u8) -> bool {
        let mut start = 0;
        for span in &self.spans {
            let end = if *span == NULL { start } else { span.end };
            let is_in_place = *span == NULL || span.start == start;
            if !is_in_place || line.as_bytes().get(end).is_some_and(|&after| after != delimiter) {
                return false;
            }
            start = end + 1;
        }
        start == line.len() + 1 && self.text == line
    }

    /// All cells in one text, for a quick search. Their delimiters may stand between them.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where each cell stands in that text.
    #[inline]
    pub(super) fn ranges(&self) -> impl Iterator<Item = Option<Range<usize>>> {
        self.spans.iter().map(|span| Some(span.clone()).filter(|span| *span != NULL))
    }

    /// The same as bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&str>> + Clone {
        self.spans.iter().map(|span| self.text.get(span.clone()))
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Cells {}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|cell| cell.hash(state));
    }
}

/// A bit for each place at which a block of up to 64 bytes has `sought`. It looks at eight bytes at once.
#[inline(always)]
fn positions_of(sought: u8, block: &[u8]) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    const LOW_BITS: u64 = 0x7F * ONES;
    /// Multiplying by it moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let in_word = |word: &[u8; 8]| {
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(sought));
        let equal = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
        equal.wrapping_mul(GATHER) >> 56
    };
    let Some(last) = block.last_chunk() else {
        return block.iter().rev().fold(0, |found, &byte| found << 1 | u64::from(byte == sought));
    };
    let words = block.as_chunks().0.iter().enumerate();
    words.fold(in_word(last) << (block.len() - 8), |found, (at, word)| found | in_word(word) << (8 * at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_in_pieces_equals_the_same_cells_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let line: String =
                (0..random.usize(..200)).map(|_| random.choice([',', '-', '+', '¬', '\0']).unwrap()).collect();
            let mut one_by_one = Cells::default();
            one_by_one.push(Some(""));
            let mut in_pieces = one_by_one.clone();
            line.split(',').for_each(|cell| one_by_one.push(Some(cell).filter(|cell| !cell.is_empty())));
            in_pieces.push_pieces(&line, b',');
            assert_eq!(in_pieces, one_by_one, "{line}");

            in_pieces.clear();
            in_pieces.push_pieces(&line, b',');
            assert!(in_pieces.are_pieces_of(&line, b','), "{line}");
            assert!(!in_pieces.are_pieces_of(&format!("{line}x"), b','), "{line}");
            assert_eq!(in_pieces.are_pieces_of(&line, b';'), !line.contains(','), "{line}");
        }
    }
}
