//! The lines of one text file as they are written, decoded by its own encoding.

use std::ops::{ControlFlow, Range};

use crate::dataset::Dataset;
use crate::model::{Encoding, Fault, ItemId};
use crate::source::{Codec, Input};
use crate::text::Lines;
use crate::work::Job;

/// Visits the lines in a range that counts from 0. Answers how many lines lie before the place where it stopped.
pub(super) fn visit_lines(
    data: &Dataset,
    item: ItemId,
    wanted: Range<u64>,
    job: &Job,
    mut visit: impl FnMut(u64, &str) -> ControlFlow<()>,
) -> Result<u64, Fault> {
    let input = &data.items[item].input;
    let encoding = data.items[item].text().map_or(Encoding::UTF_8, |text| text.guess.encoding);
    let separator = encoding.wide_line_end();
    // Spark's pass has left marks at the starts of lines.
    let segments = data.spark.prediction.segments.iter().zip(&data.spark.counts);
    let has_marks = separator.is_none()
        && input.is_seekable()
        && data.option("lineSep").is_none()
        && !data.call.conf.iter().any(|(key, _)| key.ends_with(".delimiter"));
    let is_by_lines = data.spark.prediction.reader.as_ref().is_some_and(|reader| reader.separator_bytes().is_some());
    let own = segments.filter(|(segment, _)| {
        has_marks
            && is_by_lines
            && segment.span.input.entry.revision == input.entry.revision
            && segment.span.input.is_seekable()
    });
    let marks = own.filter_map(|(_, count)| count.as_ref()).flat_map(|count| &count.marks);
    let mark = marks.filter(|mark| mark.line - 1 <= wanted.start).max_by_key(|mark| mark.line);
    let (offset, mut number) = mark.map_or((0, 0), |mark| (mark.offset, mark.line - 1));

    let mut lines = Lines::new(input.open(offset, job)?, offset, separator);
    while number < wanted.end && lines.advance()? {
        if number >= wanted.start {
            let text = encoding.decode(lines.bytes());
            let text = if lines.is_cut() { format!("{text}…").into() } else { text };
            if visit(number, text.trim_end_matches('\r')).is_break() {
                break;
            }
        }
        number += 1;
    }
    Ok(number)
}

pub fn count_lines(data: &Dataset, item: ItemId, job: &Job) -> Result<u64, Fault> {
    visit_lines(data, item, u64::MAX - 1..u64::MAX, job, |_, _| ControlFlow::Continue(()))
}

/// Some bytes of a file as they stand on the disk, not unpacked.
pub fn stored_bytes(input: &Input, range: Range<u64>, job: &Job) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let stored = Input::new(input.entry.clone(), Codec::None).open(range.start, job)?;
    std::io::Read::read_to_end(&mut std::io::Read::take(stored, range.end - range.start), &mut bytes)?;
    Ok(bytes)
}
