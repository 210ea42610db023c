//! The lines of one text file as they are written, decoded by its own encoding.

use std::ops::{ControlFlow, Range};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::Report;
use crate::model::Fault;
use crate::text::Lines;
use crate::work::Job;

impl Report {
    /// Visits the lines in a range that counts from 0. Answers how many lines lie before the place where it stopped.
    pub fn visit_lines(
        &self,
        item: usize,
        wanted: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(u64, &str) -> ControlFlow<()>,
    ) -> Result<u64, Fault> {
        let (input, encoding) =
            (&self.items[item].input, self.items[item].text().map_or(UTF_8, |text| text.guess.encoding));
        let separator = [(UTF_16LE, b"\n\0"), (UTF_16BE, b"\0\n")].into_iter().find(|(wide, _)| *wide == encoding);
        // Spark's pass has left marks at the starts of lines.
        let segments = self.spark.prediction.segments.iter().zip(&self.spark.counts);
        let has_marks = separator.is_none()
            && input.is_seekable()
            && self.option("lineSep").is_none()
            && !self.call.conf.iter().any(|(key, _)| key.ends_with(".delimiter"));
        let is_by_lines =
            self.spark.prediction.reader.as_ref().is_some_and(|reader| reader.separator_bytes().is_some());
        let own = segments.filter(|(segment, _)| {
            has_marks
                && is_by_lines
                && segment.span.input.entry.revision == input.entry.revision
                && segment.span.input.is_seekable()
        });
        let marks = own.filter_map(|(_, count)| count.as_ref()).flat_map(|count| &count.marks);
        let mark = marks.filter(|mark| mark.line - 1 <= wanted.start).max_by_key(|mark| mark.line);
        let (offset, mut number) = mark.map_or((0, 0), |mark| (mark.offset, mark.line - 1));

        let mut lines = Lines::new(input.open(offset, job)?, offset, separator.map(|(_, bytes)| &bytes[..]));
        while number < wanted.end && lines.advance()? {
            if number >= wanted.start {
                let text = encoding.decode_without_bom_handling(lines.bytes()).0;
                let text = if lines.is_cut() { format!("{text}…").into() } else { text };
                if visit(number, text.trim_end_matches('\r')).is_break() {
                    break;
                }
            }
            number += 1;
        }
        Ok(number)
    }

    pub fn count_lines(&self, item: usize, job: &Job) -> Result<u64, Fault> {
        self.visit_lines(item, u64::MAX - 1..u64::MAX, job, |_, _| ControlFlow::Continue(()))
    }
}
