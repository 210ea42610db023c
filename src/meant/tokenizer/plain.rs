//! The lines that need no guess: each is one row of data, with as many cells as the table has.

use super::CTRL_Z;
use crate::meant::NameStarts;
use crate::text::plain::Cell;
use crate::text::trimmed;

pub struct PlainRows<'a> {
    /// Those that tell nothing new, and leave the cells as they are written.
    pub known_traits: u64,
    /// Of all rows of the header.
    pub name_starts: &'a NameStarts,
    /// The first line that is not wanted.
    pub until_line: u64,
}

impl PlainRows<'_> {
    /// By its first cell and its last: whether a row is neither empty nor a header.
    #[inline(always)]
    pub fn is_surely_data(&self, text: &str, cells: &[Cell]) -> bool {
        let (first, last) = (&text[cells[0].range()], &text[cells[cells.len() - 1].range()]);
        let may_be_name = |cell: &str| {
            !cell.is_empty() && self.name_starts.allow(cell.as_bytes()) && self.name_starts.allow_whole(cell.as_bytes())
        };
        let is_filled = |cell: &str| cell.starts_with(|c: char| c.is_ascii_graphic()) || !trimmed(cell).is_empty();
        !may_be_name(first) && !may_be_name(last) && (is_filled(first) || is_filled(last)) && !last.ends_with(CTRL_Z)
    }
}
