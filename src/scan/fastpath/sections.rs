//! Cuts a stream into sections of whole lines. They end where Hadoop's splits of that size would.

use std::io::{self, Read};

use super::wide::line_ends;
use crate::source::Stream;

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

pub struct Sections {
    stream: Stream,
    size: u64,
    offset: u64,
    titles: usize,
    line_end: &'static [u8],
    /// What was read beyond the last section.
    carried: Vec<u8>,
}

impl Sections {
    pub fn new(stream: Stream, size: usize, titles: usize, line_end: &'static [u8]) -> Self {
        Self {
            stream,
            size: size.next_multiple_of(line_end.len()) as u64,
            offset: 0,
            titles,
            line_end,
            carried: Vec::new(),
        }
    }

    /// False at the end.
    pub fn read_into(&mut self, part: &mut Part) -> io::Result<bool> {
        let boundary = (self.size - self.offset % self.size) as usize;
        let mut filled = self.carried.len();
        let mut searched = boundary;
        part.buffer.resize(part.buffer.len().max(filled), 0);
        part.buffer[..filled].copy_from_slice(&self.carried);
        part.length = loop {
            if let Some(at) =
                part.buffer.get(searched..filled).and_then(|beyond| line_ends(beyond, self.line_end).next())
            {
                break searched + at;
            }
            searched = searched.max(filled - filled % self.line_end.len());
            if searched > boundary + LONGEST_LINE_BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            part.buffer.resize(part.buffer.len().max(searched + STEP_BYTES), 0);
            match self.stream.read(&mut part.buffer[filled..searched + STEP_BYTES])? {
                0 => break filled,
                read => filled += read,
            }
        };
        self.carried.clear();
        self.carried.extend_from_slice(&part.buffer[part.length..filled]);
        part.offset = self.offset;
        part.titles = self.titles;
        self.offset += part.length as u64;
        self.titles -= line_ends(part.bytes(), self.line_end).take(self.titles).count();
        Ok(part.length > 0)
    }
}
