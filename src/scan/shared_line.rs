//! A quick sign that two large text files overlap, for which no row has to be parsed.

use std::io::{BufRead, BufReader, Read};

use crate::model::Fault;
use crate::source::Input;
use crate::work::Job;

const HEAD_BYTES: u64 = 64 << 10;

/// Whether `other` holds the bytes of line number `line` of `input`.
pub fn holds_line_of(other: &Input, input: &Input, line: u64, job: &Job) -> Result<bool, Fault> {
    let mut lines = BufReader::new(input.open(0, job)?.take(HEAD_BYTES)).split(b'\n');
    let sought = lines.nth(line as usize - 1).transpose()?.unwrap_or_default();
    let sought = sought.trim_ascii();
    Ok(!sought.is_empty() && other.holds(sought, job)?)
}
