//! The lines that one split owns, as Hadoop's line reader finds them.

use super::{LongLine, Reach, Span};
use crate::model::{Fault, Limit, Mark, Place};
use crate::text::{Lines, UTF8_BOM};
use crate::work::Job;

pub struct SplitLines {
    lines: Lines,
    /// A line that starts here or later belongs to the next split.
    limit: u64,
    reach: Reach,
}

/// The length that decides who owns a line. Of CRLF only the last byte counts.
pub fn separator_bytes(separator: Option<&[u8]>) -> u64 {
    separator.map_or(1, |bytes| bytes.len() as u64)
}

impl SplitLines {
    pub fn open(span: &Span, separator: Option<&[u8]>, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let (offset, next_line) = from.map_or((span.start, span.first_line), |mark| (mark.offset, mark.line));
        let reach = Reach { next_line, ..Reach::default() };
        if span.start == span.end {
            return Ok(Self { lines: Lines::new(Box::new(std::io::empty()), 0, None), limit: 0, reach });
        }
        let mut lines = Lines::new(span.input()?.open(offset, job)?, offset, separator);
        let limit = span.end.saturating_add(separator_bytes(separator));
        if from.is_none() && span.start > 0 {
            // The line under way belongs to the split before.
            lines.skip_until(limit)?;
        }
        Ok(Self { lines, limit, reach })
    }

    #[inline]
    pub fn advance(&mut self) -> Result<Option<Place>, Fault> {
        if self.lines.next_offset() >= self.limit || !self.lines.advance()? {
            return Ok(None);
        }
        if self.lines.next_offset() == UTF8_BOM.len() as u64 && self.lines.bytes() == UTF8_BOM {
            return Ok(None);
        }
        let line = self.reach.next_line;
        self.reach.next_line += 1;
        self.reach.end = self.lines.next_offset();
        if self.lines.length() > self.reach.longest.bytes {
            self.reach.longest = LongLine { bytes: self.lines.length(), line };
        }
        Ok(Some(Place { offset: Some(self.lines.offset()), line }))
    }

    /// The current line. A UTF-8 mark at the start of the file is dropped, whatever the encoding.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        let bytes = self.lines.bytes();
        if self.lines.offset() == 0 { bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes) } else { bytes }
    }

    /// The current line, for a format that must see all of it.
    pub fn whole(&self) -> Result<&[u8], Fault> {
        let line = self.reach.next_line - 1;
        if self.lines.is_cut() {
            Err(Fault::not_checked(Limit::RecordLength { line, bytes: Some(self.lines.length()) }))
        } else {
            Ok(self.bytes())
        }
    }

    /// Where the current line stands in the file, if [`Self::bytes`] has only its start.
    pub fn long_range(&self) -> Option<std::ops::Range<u64>> {
        let mark = (self.lines.bytes().len() - self.bytes().len()) as u64;
        self.lines.is_cut().then(|| self.lines.offset() + mark..self.lines.offset() + self.lines.length())
    }

    pub fn reach(&self) -> Reach {
        self.reach
    }
}
