//! What is peculiar to a record that was cut, a bit for each.

pub const DOUBLED_QUOTE: u64 = 1;
pub const BACKSLASH: u64 = 1 << 1;
/// A cell is `\N`.
pub const NULL_MARK: u64 = 1 << 2;
pub const LINE_BREAK: u64 = 1 << 3;
/// A delimiter or a line break follows a doubled quote. Spark's default garbles that cell, and cuts it there.
pub const CUT_AGAIN: u64 = 1 << 4;
pub const ESCAPE: u64 = 1 << 5;
/// The line lacks its last cells.
pub const SHORT: u64 = 1 << 20;

/// A record with more lines is not plain.
pub const MOST_LINES: u32 = 63;
