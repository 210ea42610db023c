//! The bits of a row's signature, beside its [traits](crate::text::plain::traits). Rows of one signature suffer the same
//! from Spark's reading.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::text::plain::traits;

pub const GARBLED: u64 = 1 << traits::COUNT;
pub const ROUNDED: u64 = GARBLED << 1;
/// From this bit on stand the counts of all lines and of filled ones, in six bits each, for a record that has several.
pub const LINE_COUNTS: u32 = traits::COUNT + 2;
/// From this bit on, each tells of a code such as `007` in one column.
pub const FIRST_CODE: u32 = LINE_COUNTS + 12;

/// What has no bit of its own goes into a signature as a hash. The details of a row are added up.
#[inline]
pub fn detail(what: impl Hash) -> u64 {
    FixedState::default().hash_one(what)
}
