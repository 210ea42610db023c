//! Bytes to lines and lines to text, in streams that keep byte offsets. Nothing here guesses.

mod charset;
mod chunks;
mod digits;
mod figures;
pub mod iso_date;
pub mod json;
mod legacy;
mod lines;
pub mod nested;
pub mod plain;
mod shortest;
mod unicode;
pub mod xml;

pub use charset::Charset;
pub use chunks::TextChunks;
pub use digits::{count_spaces, decimal_in_word, has_digit, has_form_of_day, non_digits, short_decimal};
pub use figures::Figures;
pub use lines::{Lines, after_line_ends, count_line_ends, filled_lines, lines_with_ends, without_line_end};
pub use shortest::{is_printed_double, is_surely_shortest};
pub use unicode::java_utf8;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// As `str::trim`, and faster for the many cells that need none.
#[inline]
pub fn trimmed(text: &str) -> &str {
    let is_graphic = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    let is_bare = |text: &str| is_graphic(text.as_bytes().first()) && is_graphic(text.as_bytes().last());
    if is_bare(text) {
        return text;
    }
    let unpadded = text.trim_ascii();
    if is_bare(unpadded) { unpadded } else { unpadded.trim() }
}

/// As `str::starts_with` for a mark that is not empty, and faster for one of a single byte.
#[inline]
pub fn begins(text: &str, mark: &str) -> bool {
    text.as_bytes().first() == mark.as_bytes().first() && (mark.len() == 1 || text.starts_with(mark))
}
