use std::io::{self, Read};

use super::Charset;
use super::unicode::{Order, decode_wide, unit};
use crate::model::MAX_RECORD_BYTES;
use crate::source::{Input, Stream};
use crate::work::Job;

const READ_BYTES: usize = 64 << 10;

/// Decodes a stream in chunks that end with a line wherever they can, so that each has a known byte offset.
pub struct TextChunks {
    stream: Stream,
    charset: Charset,
    order: Order,
    bytes: Vec<u8>,
    offset: u64,
}

impl TextChunks {
    /// Starts at `offset`, which is 0 or the offset of an earlier chunk.
    pub fn open(input: &Input, charset: Charset, offset: u64, job: &Job) -> io::Result<Self> {
        let mut head = Vec::new();
        if charset.width() > 1 {
            input.open(0, job)?.take(4).read_to_end(&mut head)?;
        }
        let (order, mark) = charset.byte_order(&head);
        let offset = offset.max(mark as u64);
        Ok(Self { stream: input.open(offset, job)?, charset, order, bytes: Vec::new(), offset })
    }

    /// Appends the next chunk to `text` and answers its offset; `None` at the end.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<Option<u64>> {
        let end = loop {
            let held = self.bytes.len();
            self.bytes.resize(held + READ_BYTES, 0);
            let read = self.stream.read(&mut self.bytes[held..]);
            self.bytes.truncate(held + *read.as_ref().unwrap_or(&0));
            if read? == 0 || held > MAX_RECORD_BYTES {
                break self.bytes.len();
            }
            if let Some(end) = self.safe_end(held) {
                break end;
            }
        };
        match self.charset.width() {
            1 => text.push_str(&self.charset.decode(&self.bytes[..end])),
            width => decode_wide(&self.bytes[..end], width, self.order, text),
        }
        self.bytes.drain(..end);
        let start = self.offset;
        self.offset += end as u64;
        Ok((end > 0).then_some(start))
    }

    /// A place beyond `from` that is inside no character and no CRLF; after the last line end if there is one.
    fn safe_end(&self, from: usize) -> Option<usize> {
        let width = self.charset.width();
        let from = from - from % width;
        let units = || self.bytes[from..].chunks_exact(width).map(|bytes| unit(bytes, self.order));
        let count = units().len();
        let last = units()
            .rposition(|unit| unit == 0x0A)
            .or_else(|| units().take(count.saturating_sub(1)).rposition(|unit| unit == 0x0D))
            .or_else(|| units().rposition(|unit| unit < 0x30 && unit != 0x0D))?;
        Some(from + (last + 1) * width)
    }
}
