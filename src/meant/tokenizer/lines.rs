//! The lines of a text with their ends, decoded one by one, and with a way to look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::{Encoding, Fault, MAX_RECORD_BYTES, Mark};
use crate::source::{Input, Stream};
use crate::work::Job;

#[derive(Default)]
pub struct Line {
    /// With its end.
    pub text: String,
    pub number: u64,
    pub offset: u64,
}

impl Line {
    pub fn body(&self) -> &str {
        self.text.trim_end_matches(['\n', '\r'])
    }
}

pub struct TextLines<'a> {
    bytes: Box<dyn BufRead + Send + 'a>,
    encoding: Encoding,
    buffer: Vec<u8>,
    ahead: VecDeque<Line>,
    /// Of the first line that is not read yet.
    number: u64,
    offset: u64,
}

impl<'a> TextLines<'a> {
    pub fn of_text(text: &'a str) -> Self {
        Self::new(Box::new(text.as_bytes()), Encoding::UTF_8, None)
    }

    /// The offsets of UTF-16 and UTF-32 are those of the text as UTF-8.
    pub fn open(input: &Input, encoding: Encoding, from: Option<Mark>, job: &Job) -> io::Result<Self> {
        let offset = from.map_or(0, |mark| mark.offset);
        let (stream, encoding) = match encoding.is_wide() {
            true => (as_utf8(input, encoding, offset, job)?, Encoding::UTF_8),
            false => (input.open(offset, job)?, encoding),
        };
        let capacity = input.entry.size.clamp(1 << 10, 64 << 10) as usize;
        Ok(Self::new(Box::new(BufReader::with_capacity(capacity, stream)), encoding, from))
    }

    fn new(bytes: Box<dyn BufRead + Send + 'a>, encoding: Encoding, from: Option<Mark>) -> Self {
        let Mark { offset, line, .. } = from.unwrap_or(Mark { line: 1, ..Mark::default() });
        Self { bytes, encoding, buffer: Vec::new(), ahead: VecDeque::new(), number: line, offset }
    }

    pub fn next_number(&self) -> u64 {
        self.ahead.front().map_or(self.number, |line| line.number)
    }

    /// False at the end.
    pub fn next(&mut self, line: &mut Line) -> Result<bool, Fault> {
        match self.ahead.pop_front() {
            Some(next) => *line = next,
            None => return self.read(line),
        }
        Ok(true)
    }

    /// The line after `skipped` others, which stays to be read.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Line>, Fault> {
        while self.ahead.len() <= skipped {
            let mut line = Line::default();
            if !self.read(&mut line)? {
                break;
            }
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    /// Drops lines that were looked at.
    pub fn pass(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    fn read(&mut self, line: &mut Line) -> Result<bool, Fault> {
        self.buffer.clear();
        loop {
            let held = self.bytes.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', held);
            let length = end.map_or(held.len(), |end| end + 1);
            if self.buffer.len() + length > MAX_RECORD_BYTES {
                return Err(Fault::record_too_long(self.number));
            }
            self.buffer.extend_from_slice(&held[..length]);
            self.bytes.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        if self.buffer.ends_with(b"\r") && self.bytes.fill_buf()?.starts_with(b"\n") {
            self.buffer.push(b'\n');
            self.bytes.consume(1);
        }
        line.text.clear();
        let text = if self.offset == 0 {
            self.encoding.decode_start(&self.buffer)
        } else {
            self.encoding.decode(&self.buffer)
        };
        line.text.push_str(&text);
        (line.number, line.offset) = (self.number, self.offset);
        self.number += u64::from(!self.buffer.is_empty());
        self.offset += self.buffer.len() as u64;
        Ok(!self.buffer.is_empty())
    }
}

/// The file as UTF-8, from an offset in that form.
pub fn as_utf8(input: &Input, encoding: Encoding, offset: u64, job: &Job) -> io::Result<Stream> {
    let stored = input.open(0, job)?;
    let mut stream: Stream = match encoding {
        Encoding::Web(web) => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(web)).strip_bom(true).build(stored))
        }
        _ => Box::new(Decoded { stored: BufReader::new(stored), encoding, text: io::Cursor::default() }),
    };
    io::copy(&mut stream.by_ref().take(offset), &mut io::sink())?;
    Ok(stream)
}

/// A stream in an encoding that `encoding_rs` lacks.
struct Decoded {
    stored: BufReader<Stream>,
    encoding: Encoding,
    text: io::Cursor<String>,
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.fill_buf()?.is_empty() {
            let mut bytes = Vec::new();
            match self.encoding.is_wide() {
                true => self.stored.by_ref().take(64 << 10).read_to_end(&mut bytes)?,
                false => self.stored.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut bytes)?,
            };
            self.text = io::Cursor::new(self.encoding.decode(&bytes).into_owned());
        }
        self.text.read(buffer)
    }
}
