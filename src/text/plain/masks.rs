//! One bit for each byte of a section, found with the widest vector instructions that the processor has.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

pub struct Masks {
    /// Line ends, quotes, delimiters, backslashes and NUL; and every bit past the end.
    marks: Vec<u64>,
    /// In bytes, so that one load finds the bits of a cell wherever it starts.
    non_digits: Vec<u8>,
}

impl Masks {
    pub fn of(bytes: &[u8], delimiter: u8, quote: u8) -> Self {
        let words = bytes.len() / 64 + 2;
        let mut masks = Self { marks: vec![u64::MAX; words], non_digits: vec![u8::MAX; words * 8] };
        dispatch!(Level::new(), simd => masks.fill(simd, bytes, delimiter, quote));
        masks
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, bytes: &[u8], delimiter: u8, quote: u8) {
        let (blocks, rest) = bytes.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let outputs = self.marks.iter_mut().zip(self.non_digits.as_chunks_mut().0);
        for (block, (marks, non_digits)) in blocks.iter().chain([&last]).zip(outputs) {
            let block = u8x64::from_slice(simd, block);
            let ends = block.simd_eq(b'\n') | block.simd_eq(b'\r') | block.simd_eq(delimiter);
            *marks = (ends | block.simd_eq(quote) | block.simd_eq(b'\\') | block.simd_eq(0)).to_bitmask();
            *non_digits = (block - b'0').simd_gt(9).to_bitmask().to_le_bytes();
        }
    }

    /// A bit for each byte that is no digit, for a cell of at most 56.
    #[inline(always)]
    pub fn non_digits(&self, cell: Range<usize>) -> u64 {
        let word = self.non_digits[cell.start / 8..].first_chunk().map_or(u64::MAX, |word| u64::from_le_bytes(*word));
        word >> (cell.start % 8) & !(u64::MAX << (cell.end.wrapping_sub(cell.start) % 64))
    }

    pub fn marks_from(&self, offset: usize) -> Marks<'_> {
        Marks { words: &self.marks, word: offset / 64, bits: self.marks[offset / 64] & u64::MAX << (offset % 64) }
    }
}

#[derive(Clone, Copy)]
pub struct Marks<'a> {
    words: &'a [u64],
    word: usize,
    bits: u64,
}

impl Marks<'_> {
    /// Passes over the line ends that follow, which have so many bytes.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.next());
    }

    /// The offset of the next mark. After the last comes the length of the section.
    #[inline(always)]
    pub fn next(&mut self) -> usize {
        while self.bits == 0 {
            self.word += 1;
            self.bits = self.words[self.word];
        }
        let offset = self.word * 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        offset
    }
}
