//! The rows of a delimited file under a settled layout.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use csv::ByteRecord;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Layout;
use super::dialect::{STAND_IN, gap_before_record};
use crate::model::{Cells, Fault, Limit, MAX_COLUMNS, MAX_RECORD_BYTES, Mark, Place};
use crate::source::{Input, Stream};
use crate::text::{UTF8_BOM, count_line_ends};
use crate::work::Job;

pub struct DelimitedRows<'a> {
    layout: &'a Layout,
    /// The encoding of the bytes that are tokenised: the file's own, or UTF-8 if they were converted first.
    encoding: &'static Encoding,
    reader: csv::Reader<Tap>,
    record: ByteRecord,
    /// The offset of the first byte that the reader was given.
    base: u64,
    next_line: u64,
    /// Whether the last record ended with a CR, so that an LF after it ends no further line.
    after_cr: bool,
    /// Whether rows of nothing but delimiters, or copies of the header, were passed over.
    pub has_fillers: bool,
    /// Whether a record has spanned lines.
    pub has_line_breaks: bool,
}

/// Keeps the bytes of the record under way, which the csv crate does not, to count its lines and limit its length.
struct Tap {
    stream: Stream,
    bytes: Vec<u8>,
    /// How many bytes went before `bytes`, and how many of `bytes` are done with.
    dropped: u64,
    done: usize,
}

impl Read for Tap {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.drain(..self.done);
        self.dropped += std::mem::take(&mut self.done) as u64;
        // One byte beyond the limit would double both this buffer and the csv crate's.
        let room = buffer.len().min(MAX_RECORD_BYTES - self.bytes.len());
        if room == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let read = self.stream.read(&mut buffer[..room])?;
        self.bytes.extend_from_slice(&buffer[..read]);
        Ok(read)
    }
}

impl<'a> DelimitedRows<'a> {
    pub fn open(input: &Input, layout: &'a Layout, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let (dialect, base) = (&layout.dialect, from.map_or(0, |mark| mark.offset));
        let is_direct = dialect.cuts_bytes_of(layout.encoding);
        let stream = if is_direct { input.open(base, job)? } else { converted(input, layout, base, job)? };
        Ok(Self {
            layout,
            encoding: if is_direct { layout.encoding } else { UTF_8 },
            reader: dialect.reader().buffer_capacity(32 << 10).from_reader(Tap {
                stream,
                bytes: Vec::new(),
                dropped: 0,
                done: 0,
            }),
            record: ByteRecord::new(),
            base,
            next_line: from.map_or(1, |mark| mark.line),
            after_cr: false,
            has_fillers: false,
            has_line_breaks: false,
        })
    }

    /// Moves to the next row of data and puts its cells into `cells`, as they are written.
    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        while let Some(place) = self.next_record()? {
            if place.line < self.layout.first_line + u64::from(self.layout.header.is_some()) {
                continue;
            }
            self.decode(cells);
            let is_header = |names: &Vec<String>| {
                names.len() == cells.len()
                    && names
                        .iter()
                        .zip(cells.iter())
                        .all(|(name, cell)| *name == cell.unwrap_or_default().trim_start_matches('\u{feff}'))
            };
            let is_empty = cells.iter().flatten().all(|cell| cell.trim().is_empty());
            if !is_empty && !self.layout.header.as_ref().is_some_and(|names| names.len() > 1 && is_header(names)) {
                return Ok(Some(place));
            }
            self.has_fillers = true;
        }
        Ok(None)
    }

    fn next_record(&mut self) -> Result<Option<Place>, Fault> {
        let read = self.reader.read_byte_record(&mut self.record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) if error.kind() != io::ErrorKind::FileTooLarge => error.into(),
            _ => Fault::record_too_long(self.next_line),
        })?;
        if !read {
            return Ok(None);
        }
        let end = self.reader.position().byte();
        let tap = self.reader.get_mut();
        let end = (end - tap.dropped) as usize;
        let mark =
            if tap.dropped == 0 && tap.done == 0 && tap.bytes.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
        let from = tap.done + mark + usize::from(self.after_cr && tap.bytes[tap.done] == b'\n');
        let start = from + gap_before_record(&tap.bytes[from..end], self.layout.dialect.comment);
        let line = self.next_line + count_line_ends(&tap.bytes[from..start]);
        self.next_line = line + count_line_ends(&tap.bytes[start..end]);
        self.has_line_breaks |= self.next_line > line + u64::from(matches!(tap.bytes[end - 1], b'\n' | b'\r'));
        (self.after_cr, tap.done) = (tap.bytes[end - 1] == b'\r', end);
        if self.record.len() > MAX_COLUMNS {
            return Err(Fault::not_checked(Limit::CellsInLine { line }));
        }
        Ok(Some(Place { offset: Some(self.base + tap.dropped + start as u64), line }))
    }

    fn decode(&self, cells: &mut Cells) {
        cells.clear();
        let (delimiter, all) = (&self.layout.dialect.delimiter, self.record.as_slice());
        let whole = simdutf8::basic::from_utf8(all)
            .ok()
            .filter(|_| delimiter.len() == 1 && (self.encoding == UTF_8 || all.is_ascii()));
        let mut start = 0;
        for bytes in &self.record {
            match whole.and_then(|text| text.get(start..start + bytes.len())) {
                _ if bytes.is_empty() => cells.push(None),
                Some(cell) => cells.push(Some(cell)),
                None if delimiter.len() == 1 => cells.push(Some(&self.encoding.decode_without_bom_handling(bytes).0)),
                None => cells.push(Some(&String::from_utf8_lossy(bytes).replace(STAND_IN, delimiter))),
            }
            start += bytes.len();
        }
    }
}

/// The file as UTF-8 with a delimiter of one byte, from an offset in that form.
pub(super) fn converted(input: &Input, layout: &Layout, offset: u64, job: &Job) -> io::Result<Stream> {
    let decoded =
        DecodeReaderBytesBuilder::new().encoding(Some(layout.encoding)).strip_bom(true).build(input.open(0, job)?);
    let mut stream: Stream = match layout.dialect.delimiter.clone() {
        delimiter if delimiter.len() == 1 => Box::new(decoded),
        delimiter => Box::new(Swapped { lines: BufReader::new(decoded), delimiter, line: Cursor::default() }),
    };
    io::copy(&mut stream.by_ref().take(offset), &mut io::sink())?;
    Ok(stream)
}

struct Swapped<R> {
    lines: R,
    delimiter: String,
    line: Cursor<String>,
}

impl<R: BufRead> Read for Swapped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            let mut line = Vec::new();
            self.lines.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut line)?;
            self.line = Cursor::new(String::from_utf8_lossy(&line).replace(&self.delimiter, STAND_IN));
        }
        self.line.read(buffer)
    }
}
