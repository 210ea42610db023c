//! The records that need no guess: each is one row of data, with as many cells as the table has.

use super::CTRL_Z;
use crate::meant::NameStarts;
use crate::model::Block;
use crate::text::plain::breaks::is_surely_one_record;
use crate::text::plain::traits::LINE_BREAK;
use crate::text::plain::{Cell, Cutter};
use crate::text::{count_line_ends, trimmed};

pub struct PlainRows<'a> {
    /// Those that tell nothing new, and need no more than a doubled quote made single.
    pub known_traits: u64,
    /// Of all rows of the header.
    pub name_starts: &'a NameStarts,
    /// The first line that is not wanted.
    pub until_line: u64,
}

impl PlainRows<'_> {
    /// The lines of a record that has these traits. `None` if it needs a closer look.
    #[inline(always)]
    pub fn lines_of(&self, record: &[u8], traits: u64, cutter: Cutter, width: usize) -> Option<u64> {
        match traits {
            _ if traits & !self.known_traits != 0 => None,
            _ if traits & LINE_BREAK == 0 => Some(1),
            _ => is_surely_one_record(record, cutter.delimiter.first(), width).then(|| count_line_ends(record)),
        }
    }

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

/// Makes single the doubled quotes of some cells, each given by its row and column.
pub fn undouble(cells: &[(usize, usize)], quote: u8, block: &mut Block) {
    let [single, double] = [1, 2].map(|times| String::from(char::from(quote)).repeat(times));
    for &(row, column) in cells {
        let text = block.get(row, column).unwrap_or_default().replace(&double, &single);
        let span = block.push_text(&text);
        block.set(row, column, span);
    }
}
