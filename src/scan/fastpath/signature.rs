//! The bits of a row's signature. Rows of one signature suffer the same from Spark's reading.

pub const DOUBLED_QUOTE: u64 = 1;
pub const BACKSLASH: u64 = 1 << 1;
/// A cell is `\N`.
pub const NULL_MARK: u64 = 1 << 2;
pub const LINE_BREAK: u64 = 1 << 3;
/// A delimiter or a line break follows a doubled quote. Spark's default garbles that cell, and cuts it there.
pub const CUT_AGAIN: u64 = 1 << 4;
pub const ESCAPE: u64 = 1 << 5;
pub const GARBLED: u64 = 1 << 6;
pub const ROUNDED: u64 = 1 << 7;
/// From this bit on stand the counts of all lines and of filled ones, for a record that has several.
pub const LINE_COUNTS: u32 = 8;
/// Each of those counts has six bits.
pub const MOST_LINES: u32 = 63;
/// The line lacks its last cells.
pub const SHORT: u64 = 1 << 20;
/// From this bit on, each tells of leading zeros in one column.
pub const FIRST_ZERO_LED: u32 = 21;
