//! Bytes to lines and lines to text, in streams that keep byte offsets. Nothing here guesses.

mod charset;
mod chunks;
mod figures;
pub mod iso_date;
pub mod json;
mod legacy;
mod lines;
pub mod nested;
mod unicode;

pub use charset::Charset;
pub use chunks::TextChunks;
pub use figures::{Figures, is_shortest_form};
pub use lines::{Lines, count_line_ends, filled_lines};
pub use unicode::java_utf8;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";
