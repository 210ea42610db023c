//! The lines of a text with their ends, decoded one by one, and with a way to look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::plain::{PlainRows, undouble};
use crate::model::{Block, Encoding, Fault, MAX_RECORD_BYTES, Mark, Place};
use crate::source::{Input, Stream};
use crate::text::plain::traits::DOUBLED_QUOTE;
use crate::text::plain::{Cell, Cutter, Masks};
use crate::text::{after_line_ends, without_line_end};
use crate::work::Job;

#[derive(Default)]
pub struct Line {
    /// With its end.
    pub text: String,
    pub number: u64,
    pub offset: u64,
}

impl Line {
    #[inline]
    pub fn body(&self) -> &str {
        without_line_end(&self.text)
    }
}

pub struct TextLines<'a> {
    bytes: Box<dyn BufRead + Send + 'a>,
    encoding: Encoding,
    /// For UTF-16 and UTF-32, which arrive here as UTF-8: the bytes of a unit in the file.
    unit: Option<usize>,
    buffer: Vec<u8>,
    /// Whole lines, which are decoded many at a time, and how much of them is handed out.
    checked: String,
    handed_out: usize,
    /// The same lines in the file's own encoding, if they are other bytes there, and how much of those is handed out.
    written: Vec<u8>,
    written_out: usize,
    masks: Option<Masks>,
    ahead: VecDeque<Line>,
    /// Of the first line that is not read yet.
    number: u64,
    offset: u64,
}

impl<'a> TextLines<'a> {
    pub fn of_text(text: &'a str) -> Self {
        Self::new(Box::new(text.as_bytes()), Encoding::UTF_8, None)
    }

    pub fn open(input: &Input, encoding: Encoding, from: Option<Mark>, job: &Job) -> io::Result<Self> {
        let offset = from.map_or(0, |mark| mark.offset);
        let stored = input.open(offset, job)?;
        let unit = encoding.wide_line_end().map(<[u8]>::len);
        let (stream, encoding) =
            if unit.is_some() { (Decoded::stream(stored, encoding), Encoding::UTF_8) } else { (stored, encoding) };
        let capacity = input.entry.size.clamp(1 << 10, 64 << 10) as usize;
        Ok(Self { unit, ..Self::new(Box::new(BufReader::with_capacity(capacity, stream)), encoding, from) })
    }

    fn new(bytes: Box<dyn BufRead + Send + 'a>, encoding: Encoding, from: Option<Mark>) -> Self {
        let Mark { offset, line, .. } = from.unwrap_or(Mark { line: 1, ..Mark::default() });
        Self {
            bytes,
            encoding,
            unit: None,
            buffer: Vec::new(),
            checked: String::new(),
            handed_out: 0,
            written: Vec::new(),
            written_out: 0,
            masks: None,
            ahead: VecDeque::new(),
            number: line,
            offset,
        }
    }

    #[inline]
    pub fn next_number(&self) -> u64 {
        self.ahead.front().map_or(self.number, |line| line.number)
    }

    /// False at the end.
    #[inline]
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

    #[inline]
    fn read(&mut self, line: &mut Line) -> Result<bool, Fault> {
        if self.handed_out == self.checked.len() {
            self.check_more()?;
        }
        let rest = &self.checked[self.handed_out..];
        let Some(end) = memchr::memchr2(b'\n', b'\r', rest.as_bytes()) else { return self.decode_one(line) };
        let text = &rest[..end + if rest.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 }];
        line.text.clear();
        line.text.push_str(text);
        line.number = self.number;
        line.offset = self.offset;
        self.hand_out(line.text.len(), 1);
        Ok(true)
    }

    /// Adds the next lines to `block` for as long as they are plain rows. `cells` has the width of one.
    pub(super) fn cut_plain(
        &mut self,
        cutter: Cutter,
        rows: &PlainRows,
        cells: &mut [Cell],
        block: &mut Block,
    ) -> Result<(), Fault> {
        if self.handed_out == self.checked.len() {
            self.check_more()?;
        }
        let (bytes, first) = (self.checked.as_bytes(), self.handed_out);
        if !self.ahead.is_empty() || first == bytes.len() {
            return Ok(());
        }
        let masks = self.masks.get_or_insert_with(|| Masks::of(bytes, cutter.delimiter.first(), cutter.quote));
        let mut marks = masks.marks_from(first);
        let keeps_offsets = self.unit.is_none() && self.written.is_empty();
        let held = block.as_str().len();
        let (mut start, mut line) = (first, self.number);
        let mut doubled = Vec::new();
        while start < bytes.len() && line < rows.until_line && !block.is_full() {
            if matches!(bytes[start], b'\n' | b'\r') {
                let length = 1 + usize::from(bytes[start..].starts_with(b"\r\n"));
                marks.skip(length);
                (start, line) = (start + length, line + 1);
                continue;
            }
            let Some((end, traits)) = cutter.cut(bytes, start, &mut marks, cells) else { break };
            let lines = rows.lines_of(&bytes[start..end], traits, cutter, cells.len());
            let Some(lines) = lines.filter(|_| rows.is_surely_data(&self.checked, cells)) else { break };
            if traits & DOUBLED_QUOTE != 0 {
                let has_one =
                    |cell: &Cell| cell.is_quoted(bytes, cutter.quote) && bytes[cell.range()].contains(&cutter.quote);
                doubled.extend((0..cells.len()).filter(|&at| has_one(&cells[at])).map(|at| (block.len(), at)));
            }
            let offset = (keeps_offsets || start == first).then_some(self.offset + (start - first) as u64);
            let in_block = |cell: &Cell| held + cell.range().start - first..held + cell.range().end - first;
            block.push_ranges(cells.iter().map(in_block), Place { offset, line });
            (start, line) = (end, line + lines);
        }
        block.push_text(&self.checked[first..start]);
        if !doubled.is_empty() {
            undouble(&doubled, cutter.quote, block);
        }
        self.hand_out(start - first, line - self.number);
        Ok(())
    }

    /// Passes over so many bytes and lines of those that are checked.
    #[inline]
    fn hand_out(&mut self, length: usize, lines: u64) {
        let in_file = match self.unit {
            Some(unit) => wide_length(&self.checked[self.handed_out..][..length], unit),
            None if self.written.is_empty() => length,
            None => after_line_ends(&self.written[self.written_out..]).take(lines as usize).last().unwrap_or(0),
        };
        self.handed_out += length;
        self.written_out += in_file;
        self.number += lines;
        self.offset += in_file as u64;
    }

    /// Takes the whole lines that are at hand. In UTF-8, those up to the first that is not sound.
    fn check_more(&mut self) -> io::Result<()> {
        self.checked.clear();
        self.written.clear();
        (self.handed_out, self.written_out, self.masks) = (0, 0, None);
        let ends_lines_as_ascii = matches!(self.encoding, Encoding::Web(own) if own.is_ascii_compatible());
        // The first line may start with a byte order mark.
        if !ends_lines_as_ascii || self.offset == 0 {
            return Ok(());
        }
        let held = self.bytes.fill_buf()?;
        // A line feed may follow a last carriage return.
        let held = held.strip_suffix(b"\r").unwrap_or(held);
        let whole_lines = |bytes: &[u8]| memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1);
        if self.encoding != Encoding::UTF_8 {
            self.written.extend_from_slice(&held[..whole_lines(held)]);
            self.checked.push_str(&self.encoding.decode(&self.written));
            self.bytes.consume(self.written.len());
            return Ok(());
        }
        let sound = simdutf8::compat::from_utf8(held)
            .unwrap_or_else(|error| simdutf8::basic::from_utf8(&held[..error.valid_up_to()]).unwrap_or_default());
        self.checked.push_str(&sound[..whole_lines(sound.as_bytes())]);
        self.bytes.consume(self.checked.len());
        Ok(())
    }

    fn decode_one(&mut self, line: &mut Line) -> Result<bool, Fault> {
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
        line.number = self.number;
        line.offset = self.offset;
        self.number += u64::from(!self.buffer.is_empty());
        let in_file = |unit: usize| wide_length(&self.encoding.decode(&self.buffer), unit);
        self.offset += self.unit.map_or(self.buffer.len(), in_file) as u64;
        Ok(!self.buffer.is_empty())
    }
}

/// The bytes that a text takes in UTF-16 or UTF-32, whose units have this many.
pub fn wide_length(text: &str, unit: usize) -> usize {
    // A character of four bytes in UTF-8 takes two units of UTF-16.
    let pairs = if unit == 2 { text.bytes().filter(|&byte| byte >= 0xF0).count() } else { 0 };
    (text.chars().count() + pairs) * unit
}

/// The file as UTF-8, from an offset in that form.
pub fn as_utf8(input: &Input, encoding: Encoding, offset: u64, job: &Job) -> io::Result<Stream> {
    let stored = input.open(0, job)?;
    let mut stream: Stream = match encoding {
        Encoding::Web(web) => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(web)).strip_bom(true).build(stored))
        }
        _ => Decoded::stream(stored, encoding),
    };
    io::copy(&mut stream.by_ref().take(offset), &mut io::sink())?;
    Ok(stream)
}

/// A stream as UTF-8, with any byte order mark left in.
struct Decoded {
    stored: BufReader<Stream>,
    encoding: Encoding,
    text: io::Cursor<String>,
}

impl Decoded {
    fn stream(stored: Stream, encoding: Encoding) -> Stream {
        Box::new(Self { stored: BufReader::new(stored), encoding, text: io::Cursor::default() })
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.fill_buf()?.is_empty() {
            let mut bytes = Vec::new();
            match self.encoding.is_wide() {
                true => self.stored.by_ref().take(64 << 10).read_to_end(&mut bytes)?,
                false => self.stored.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut bytes)?,
            };
            let high_byte = match (self.encoding, bytes.last_chunk()) {
                (own, Some(&[_, high])) if own == Encoding::UTF_16LE => high,
                (own, Some(&[high, _])) if own == Encoding::UTF_16BE => high,
                _ => 0,
            };
            // The second half of a surrogate pair belongs with the first.
            self.stored.by_ref().take(if (0xD8..0xDC).contains(&high_byte) { 2 } else { 0 }).read_to_end(&mut bytes)?;
            self.text = io::Cursor::new(self.encoding.decode(&bytes).into_owned());
        }
        self.text.read(buffer)
    }
}
