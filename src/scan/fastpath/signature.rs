//! The bits of a row's signature, beside its [traits](crate::text::plain::traits). Rows of one signature suffer the same
//! from Spark's reading.

pub const GARBLED: u64 = 1 << 6;
pub const ROUNDED: u64 = 1 << 7;
/// From this bit on stand the counts of all lines and of filled ones, in six bits each, for a record that has several.
pub const LINE_COUNTS: u32 = 8;
/// From this bit on, each tells of leading zeros in one column.
pub const FIRST_ZERO_LED: u32 = 21;
