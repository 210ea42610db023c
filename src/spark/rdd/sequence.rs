//! Hadoop's SequenceFile. Records change hands between splits only at its sync markers.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::writable::{HadoopRead, Printer, printer};
use crate::model::{Cells, Damage, Fault, Limit, MAX_RECORD_BYTES, Mark, Place, ReadRefusal, Unmodelled};
use crate::source::{Codec, Stream};
use crate::spark::reader::{Format, Rows};
use crate::spark::{Reach, Span};
use crate::work::{Job, QueryKey};

const VERSION: u8 = 6;
/// Stands in place of a record's length before each sync marker.
const SYNC_ESCAPE: i32 = -1;
const SYNC_BYTES: usize = 16;

pub struct SequenceFiles;

/// A stream that knows its position.
struct Stored(io::Take<BufReader<Stream>>);

impl Stored {
    fn open(span: &Span, offset: u64, job: &Job) -> Result<Self, Fault> {
        Ok(Self(BufReader::new(span.input()?.open(offset, job)?).take(u64::MAX - offset)))
    }

    fn position(&self) -> u64 {
        u64::MAX - self.0.limit()
    }
}

struct Header {
    printers: [Printer; 2],
    codec: Codec,
    in_blocks: bool,
    sync: [u8; SYNC_BYTES],
}

impl Header {
    fn read(stored: &mut impl Read) -> Result<Self, Fault> {
        match stored.array() {
            Ok([b'S', b'E', b'Q', VERSION]) => {}
            Ok([b'S', b'E', b'Q', ..VERSION]) => {
                return Err(Fault::not_checked(Unmodelled::OldSequenceFile));
            }
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error.into()),
            _ => return Err(Fault::corrupt(Damage::NotSequenceFile)),
        }
        let printers = [printer(&stored.text()?)?, printer(&stored.text()?)?];
        let [compressed, in_blocks] = stored.array()?.map(|flag| flag != 0);
        let class = if compressed { stored.text()? } else { String::new() };
        let codec = match class.trim_start_matches("org.apache.hadoop.io.compress.") {
            "" => Codec::None,
            "DefaultCodec" | "DeflateCodec" => Codec::Zlib,
            "GzipCodec" => Codec::Gzip,
            "BZip2Codec" => Codec::Bzip2,
            "SnappyCodec" => Codec::SnappyChunks,
            "Lz4Codec" => Codec::Lz4Chunks,
            "ZStandardCodec" => {
                return Err(Fault::corrupt(ReadRefusal::NoNativeZstd));
            }
            _ => return Err(Fault::not_checked(Unmodelled::SequenceFileCodec { class: class.to_string() })),
        };
        for _ in 0..2 * i64::from(stored.int()?) {
            stored.text()?;
        }
        Ok(Self { printers, codec, in_blocks, sync: stored.array()? })
    }

    fn decode(&self, packed: Vec<u8>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.codec.decode(Box::new(Cursor::new(packed)))?.take(MAX_RECORD_BYTES as u64).read_to_end(&mut bytes)?
            < MAX_RECORD_BYTES
        {
            return Ok(bytes);
        }
        Err(Fault::not_checked(Limit::UnpackedBlockLength).into())
    }
}

impl Format for SequenceFiles {
    fn open<'a>(&'a self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        let mut stored = Stored::open(span, 0, job)?;
        let header = Header::read(&mut stored.0)?;
        if let Some(mark) = from {
            stored = Stored::open(span, mark.offset, job)?;
        } else if span.start > stored.position() {
            stored = Stored::open(span, next_sync(span, &header, job)?, job)?;
        }
        let done = from.is_none() && stored.position() >= span.end;
        let next_line = from.map_or(span.first_line, |mark| mark.line);
        Ok(Box::new(Records { stored, header, end: span.end, done, waiting: VecDeque::new(), next_line }))
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of("sequence files")
    }
}

/// Where the escape of the first sync marker in or after the span stands; the end of the file if there is none.
fn next_sync(span: &Span, header: &Header, job: &Job) -> Result<u64, Fault> {
    let start = span.start + 4;
    let mut pieces = crate::text::Lines::new(span.input()?.open(start, job)?, start, Some(&header.sync));
    pieces.skip_until(u64::MAX)?;
    let size = span.input.entry.size;
    Ok(if pieces.next_offset() < size { pieces.next_offset() - SYNC_BYTES as u64 - 4 } else { size })
}

struct Records {
    stored: Stored,
    header: Header,
    end: u64,
    done: bool,
    /// Keys and values that are read and not yet handed out.
    waiting: VecDeque<[Vec<u8>; 2]>,
    next_line: u64,
}

impl Records {
    /// Reads a record, a block of them, or a sync marker alone.
    fn read_on(&mut self) -> io::Result<()> {
        let position = self.stored.position();
        let stored = &mut self.stored.0;
        if stored.fill_buf()?.is_empty() {
            self.done = true;
            return Ok(());
        }
        let length = stored.int()?;
        if length != SYNC_ESCAPE && !self.header.in_blocks {
            let key_length = stored.int()?;
            let key = stored.bytes_of(key_length.into())?;
            let value = self.header.decode(stored.bytes_of(i64::from(length) - i64::from(key_length))?)?;
            self.waiting.push_back([key, value]);
            return Ok(());
        }
        if stored.array()? != self.header.sync {
            return Err(Fault::corrupt(Damage::BadSyncMarker).into());
        }
        self.done = position >= self.end;
        if self.header.in_blocks && !self.done && !stored.fill_buf()?.is_empty() {
            let count = stored.varint()?;
            let mut column = || -> io::Result<Vec<Vec<u8>>> {
                let lengths = self.header.decode(stored.counted_bytes()?)?;
                let items = self.header.decode(stored.counted_bytes()?)?;
                let mut lengths = &lengths[..];
                let mut items = &items[..];
                (0..count).map(|_| items.bytes_of(lengths.varint()?)).collect()
            };
            self.waiting.extend(column()?.into_iter().zip(column()?).map(<[_; 2]>::from));
        }
        Ok(())
    }
}

impl Rows for Records {
    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        let offset = self.waiting.is_empty().then(|| self.stored.position());
        while self.waiting.is_empty() && !self.done {
            self.read_on()?;
        }
        let Some(pair) = self.waiting.pop_front() else { return Ok(None) };
        let mut unwanted = Cells::default();
        let cells = cells.unwrap_or(&mut unwanted);
        for (print, bytes) in self.header.printers.iter().zip(&pair) {
            cells.push_with(|out| print(&mut &bytes[..], out).map(|()| true))?;
        }
        self.next_line += 1;
        Ok(Some(Place { offset, line: self.next_line - 1 }))
    }

    fn reach(&self) -> Reach {
        Reach { next_line: self.next_line, ..Reach::default() }
    }
}
