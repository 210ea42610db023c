//! Cuts a stream into sections of whole lines, which end where Hadoop's splits of that size would, or of whole
//! elements of a JSON array.

use std::io::{self, Read};

use super::wide::line_ends;
use crate::source::Stream;
use crate::text::json::next_element_start;

/// A file with a longer line is left to the plain readers.
const LONGEST_LINE_BYTES: usize = 4 << 20;
/// Read beyond a boundary at a time, in search of the line's end.
const STEP_BYTES: usize = 16 << 10;

#[derive(Default)]
pub struct Part {
    buffer: Vec<u8>,
    length: usize,
    pub offset: u64,
    /// How many of its lines stand above the file's first row of data.
    pub titles: usize,
}

impl Part {
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }
}

#[derive(Clone, Copy)]
pub enum Border {
    LineEnd(&'static [u8]),
    /// Of a list whose first element starts there.
    Element {
        first: usize,
    },
}

pub struct Sections {
    stream: Stream,
    size: u64,
    offset: u64,
    titles: usize,
    border: Border,
    /// What was read beyond the last section.
    carried: Vec<u8>,
}

impl Sections {
    pub fn new(stream: Stream, size: usize, titles: usize, border: Border) -> Self {
        let unit = if let Border::LineEnd(line_end) = border { line_end.len() } else { 1 };
        Self { stream, size: size.next_multiple_of(unit) as u64, offset: 0, titles, border, carried: Vec::new() }
    }

    /// False at the end.
    pub fn read_into(&mut self, part: &mut Part) -> io::Result<bool> {
        let boundary = (self.size - self.offset % self.size) as usize;
        let mut filled = self.carried.len();
        let mut wanted = boundary + STEP_BYTES;
        part.buffer.resize(part.buffer.len().max(filled), 0);
        part.buffer[..filled].copy_from_slice(&self.carried);
        part.length = loop {
            if let Some(length) = self.border_in(&part.buffer[..filled], boundary) {
                break length;
            } else if filled > boundary + LONGEST_LINE_BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            } else if filled >= wanted {
                wanted = filled + (filled - boundary);
            }
            part.buffer.resize(part.buffer.len().max(wanted), 0);
            let before = filled;
            while let read @ 1.. = self.stream.read(&mut part.buffer[filled..wanted])? {
                filled += read;
                if filled == wanted {
                    break;
                }
            }
            if filled == before {
                break filled;
            }
        };
        self.carried.clear();
        self.carried.extend_from_slice(&part.buffer[part.length..filled]);
        part.offset = self.offset;
        part.titles = self.titles;
        self.offset += part.length as u64;
        if let Border::LineEnd(line_end) = self.border {
            self.titles -= line_ends(part.bytes(), line_end).take(self.titles).count();
        }
        Ok(part.length > 0)
    }

    /// The first beyond `boundary`.
    fn border_in(&self, bytes: &[u8], boundary: usize) -> Option<usize> {
        match self.border {
            // A line feed after it is part of the same line end.
            Border::LineEnd(line_end @ b"\r") => {
                let end = boundary + line_ends(bytes.get(boundary..)?, line_end).next()?;
                Some(end + usize::from(*bytes.get(end)? == b'\n'))
            }
            Border::LineEnd(line_end) => Some(boundary + line_ends(bytes.get(boundary..)?, line_end).next()?),
            Border::Element { first } => {
                let first = if self.offset == 0 { first } else { 0 };
                Some(first + next_element_start(bytes.get(first..)?, boundary.saturating_sub(first))?)
            }
        }
    }
}
