//! Cuts a table into runs of rows that are copied side by side. The cut hangs on the table alone, not on the machine.

use std::ops::Range;

use crate::report::{Reading, Report};

/// Counted in the bytes of the source files.
const LEAST_BYTES: u64 = 32 << 20;
const MOST_BYTES: u64 = 512 << 20;
const USUAL_MOST_PIECES: u64 = 8;

pub fn pieces(report: &Report) -> Vec<Range<u64>> {
    let starts = report.row_starts(Reading::Meant);
    let rows = report.known_rows(Reading::Meant);
    let input = |part: usize| report.input_of_part(Reading::Meant, part);
    let bytes: u64 = (0..report.parts(Reading::Meant)).map(|part| input(part).subject(u64::MAX).cost).sum();
    let count = (bytes / LEAST_BYTES).next_power_of_two().min(USUAL_MOST_PIECES).max(bytes.div_ceil(MOST_BYTES));
    let border = |index: u64| {
        let row = rows / count * index;
        let part = starts.partition_point(|&start| start <= row) - 1;
        // A packed file has to be read from its start.
        if part < report.parts(Reading::Meant) && input(part).is_seekable() { row } else { starts[part] }
    };
    let mut borders: Vec<u64> = (1..count).map(border).filter(|row| (1..rows).contains(row)).collect();
    borders.dedup();
    let ends = borders.iter().copied().chain([rows]);
    [0].iter().chain(&borders).zip(ends).map(|(&start, end)| start..end).collect()
}
