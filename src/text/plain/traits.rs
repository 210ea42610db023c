//! What is peculiar to a record that was cut, a bit for each.

pub const DOUBLED_QUOTE: u64 = 1;
pub const BACKSLASH: u64 = 1 << 1;
/// A cell is `\N`.
pub const NULL_MARK: u64 = 1 << 2;
pub const LINE_BREAK: u64 = 1 << 3;
/// A delimiter or a line break follows a doubled quote. Spark's default garbles that cell, and cuts it there.
pub const CUT_AGAIN: u64 = 1 << 4;
/// A cell has `\n`, `\r`, `\t` or `\\`.
pub const ESCAPE: u64 = 1 << 5;
/// The line lacks its last cells.
pub const SHORT: u64 = 1 << 6;
/// A cell has a quote, and does not start with one.
pub const INNER_QUOTE: u64 = 1 << 7;
/// A cell is like `="007"`.
pub const FORMULA: u64 = 1 << 8;
pub const QUOTED_BACKSLASH: u64 = 1 << 9;
/// Inside quotes, a backslash stands before a quote or another backslash.
pub const ESCAPED_MARK: u64 = 1 << 10;
/// The first bit that is no trait.
pub const COUNT: u32 = 11;

/// A record with more lines is not plain.
pub const MOST_LINES: u32 = 63;
