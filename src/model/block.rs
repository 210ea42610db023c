//! Some rows in one buffer, to be worked on a column at a time. A cell that stays as it is costs no copy.

use std::ops::Range;

use super::{Cells, Place};

/// With these, a block stays in the processor's cache.
const USUAL_BYTES: usize = 48 << 10;
const USUAL_CELLS: usize = 8 << 10;

/// Where a cell stands in the text of its block.
#[derive(Clone, Copy)]
pub struct CellSpan {
    start: u32,
    end: u32,
}

impl CellSpan {
    /// No block is that long, so nothing stands there.
    pub const NULL: Self = Self { start: u32::MAX, end: u32::MAX };

    #[inline(always)]
    fn of(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// A cell in the text of its block.
#[derive(Clone, Copy)]
pub struct BlockCell<'a> {
    text: &'a str,
    span: CellSpan,
}

impl<'a> BlockCell<'a> {
    #[inline(always)]
    pub fn text(self) -> Option<&'a str> {
        self.text.get(self.span.start as usize..self.span.end as usize)
    }

    /// For a cell of one to eight bytes: the eight from its start on, the first lowest, and its length. It takes one
    /// load, whatever that length is. `None` also near the end of the block.
    #[inline(always)]
    pub fn word(self) -> Option<(u64, usize)> {
        let length = (self.span.end - self.span.start) as usize;
        let bytes = self.text.as_bytes().get(self.span.start as usize..)?.first_chunk()?;
        (1..=8).contains(&length).then_some((u64::from_le_bytes(*bytes), length))
    }
}

#[derive(Clone, Copy)]
struct BlockRow {
    place: Place,
    /// The cells that it has. Those up to the block's width are null.
    length: usize,
}

#[derive(Default)]
pub struct Block {
    text: String,
    /// Row after row.
    spans: Vec<CellSpan>,
    width: usize,
    rows: Vec<BlockRow>,
}

impl Block {
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.rows.clear();
        self.width = 0;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.text.len() >= USUAL_BYTES || self.spans.len().max(self.rows.len()) >= USUAL_CELLS
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// All cells in one text, for a quick search. Other text may stand between them.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    #[inline]
    pub fn place(&self, row: usize) -> Place {
        self.rows[row].place
    }

    #[inline(always)]
    pub fn text_of(&self, span: CellSpan) -> Option<&str> {
        self.text.get(span.start as usize..span.end as usize)
    }

    #[inline(always)]
    pub fn span(&self, row: usize, column: usize) -> CellSpan {
        if column < self.width { self.spans[row * self.width + column] } else { CellSpan::NULL }
    }

    /// `None` for null, and beyond the last column.
    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> Option<&str> {
        self.text_of(self.span(row, column))
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> impl ExactSizeIterator<Item = Option<&str>> + Clone {
        self.cells(column, 0..self.len()).map(BlockCell::text)
    }

    /// Some cells of a column.
    #[inline(always)]
    pub fn cells(&self, column: usize, rows: Range<usize>) -> impl ExactSizeIterator<Item = BlockCell<'_>> + Clone {
        // In locals, these stay in registers whatever the loop around them writes.
        let (text, width) = (self.text.as_str(), self.width);
        let spans = if column < width { self.spans.get(column..).unwrap_or_default() } else { &[] };
        rows.map(move |row| BlockCell { text, span: spans.get(row * width).copied().unwrap_or(CellSpan::NULL) })
    }

    /// A part of [`Self::as_str`] that holds some rows.
    pub fn text_of_rows(&self, rows: Range<usize>) -> &str {
        if rows.len() == self.len() {
            return &self.text;
        }
        let is_filled = |span: &&CellSpan| span.start != CellSpan::NULL.start;
        let spans = || self.spans[rows.start * self.width..rows.end * self.width].iter().filter(is_filled);
        let ends = spans().map(|span| span.start).min().zip(spans().map(|span| span.end).max());
        ends.map_or("", |(start, end)| &self.text[start as usize..end as usize])
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> impl Iterator<Item = Option<&str>> + Clone {
        self.spans[row * self.width..][..self.rows[row].length].iter().map(|span| self.text_of(*span))
    }

    pub fn copy_row(&self, row: usize, cells: &mut Cells) {
        cells.clear();
        self.row(row).for_each(|cell| cells.push(cell));
    }

    pub fn push_row(&mut self, cells: &Cells, place: Place) {
        self.widen(cells.len());
        let shift = self.text.len();
        self.text.push_str(cells.as_str());
        let span = |own: Option<Range<usize>>| {
            own.map_or(CellSpan::NULL, |own| CellSpan::of(own.start + shift..own.end + shift))
        };
        self.spans.extend(cells.ranges().map(span));
        self.end_row(cells.len(), place);
    }

    /// Adds a row whose text is still to come: see [`Self::push_text`]. An empty cell is null.
    #[inline(always)]
    pub fn push_ranges(&mut self, cells: impl ExactSizeIterator<Item = Range<usize>>, place: Place) {
        let length = cells.len();
        self.widen(length);
        // `extend` is not inlined, and a call for each row costs more than its cells.
        for cell in cells {
            self.spans.push(if cell.is_empty() { CellSpan::NULL } else { CellSpan::of(cell) });
        }
        self.end_row(length, place);
    }

    #[inline(always)]
    fn end_row(&mut self, length: usize, place: Place) {
        self.rows.push(BlockRow { place, length });
        if length < self.width {
            self.spans.resize(self.rows.len() * self.width, CellSpan::NULL);
        }
    }

    pub fn push_text(&mut self, text: &str) -> CellSpan {
        let start = self.text.len();
        self.text.push_str(text);
        CellSpan::of(start..self.text.len())
    }

    /// Leaves of each cell of a column the piece that `part_of` answers. An empty one is null.
    #[inline(always)]
    pub fn shorten(&mut self, column: usize, mut part_of: impl FnMut(&str) -> &str) {
        let text = self.text.as_str();
        for row in self.spans.chunks_exact_mut(self.width) {
            let span = &mut row[column];
            let Some(part) = text.get(span.start as usize..span.end as usize).map(&mut part_of) else { continue };
            let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
            *span = if part.is_empty() { CellSpan::NULL } else { CellSpan::of(start..start + part.len()) };
        }
    }

    /// The column must be within the width.
    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, span: CellSpan) {
        self.spans[row * self.width + column] = span;
    }

    #[inline(always)]
    pub fn widen(&mut self, width: usize) {
        if width > self.width {
            self.lay_out(width, Some);
        }
    }

    /// Gives every row `width` cells. Each column takes those of its `source`, and is null if it has none.
    pub fn rearrange(&mut self, width: usize, source: impl Fn(usize) -> Option<usize>) {
        if width != self.width || (0..width).any(|column| source(column) != Some(column)) {
            self.lay_out(width, source);
        }
        self.rows.iter_mut().for_each(|row| row.length = width);
    }

    #[inline(never)]
    fn lay_out(&mut self, width: usize, source: impl Fn(usize) -> Option<usize>) {
        let mut spans = vec![CellSpan::NULL; self.len() * width];
        for (column, source) in (0..width).filter_map(|column| Some((column, source(column)?))) {
            (0..self.len()).for_each(|row| spans[row * width + column] = self.span(row, source));
        }
        self.spans = spans;
        self.width = width;
    }

    pub fn make_null(&mut self, is_null: impl Fn(&str) -> bool) {
        for at in 0..self.spans.len() {
            if self.text_of(self.spans[at]).is_some_and(&is_null) {
                self.spans[at] = CellSpan::NULL;
            }
        }
    }

    /// `keeps` is asked about each row in turn, by the number that it had.
    pub fn retain(&mut self, mut keeps: impl FnMut(&Self, usize) -> bool) {
        let mut kept = 0;
        for row in 0..self.len() {
            if !keeps(self, row) {
                continue;
            }
            if kept < row {
                self.spans.copy_within(row * self.width..(row + 1) * self.width, kept * self.width);
                self.rows[kept] = self.rows[row];
            }
            kept += 1;
        }
        self.rows.truncate(kept);
        self.spans.truncate(kept * self.width);
    }

    /// So that no reader starts at one of its rows.
    pub fn forget_offsets(&mut self) {
        self.rows.iter_mut().for_each(|row| row.place.offset = None);
    }
}
