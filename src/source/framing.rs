//! Hadoop's own framing for Snappy and LZ4: a block's decoded length, then chunks that each carry their length.

use std::io::{self, Cursor, Read};

use super::Codec;
use crate::model::{Damage, Fault};

/// Hadoop's buffers hold 256 KiB by default. A far longer chunk is another format, misread.
const MAX_CHUNK_BYTES: usize = 16 << 20;

pub struct HadoopFrames<R> {
    stored: R,
    codec: Codec,
    /// Decoded bytes that the current block still owes.
    owed: usize,
    chunk: Cursor<Vec<u8>>,
}

impl<R: Read> HadoopFrames<R> {
    pub fn new(stored: R, codec: Codec) -> Self {
        Self { stored, codec, owed: 0, chunk: Cursor::default() }
    }

    /// Fewer bytes than `length` only where the file ends.
    fn bytes(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stored.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Hadoop takes a file that is cut short for a complete one.
    fn cut_short(&self) -> io::Result<Option<Vec<u8>>> {
        let is_hadoop = matches!(self.codec, Codec::SnappyChunks | Codec::Lz4Chunks);
        if is_hadoop { Ok(None) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    /// The next chunk, decoded.
    fn next_chunk(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.owed == 0 {
            match self.bytes(4)?[..] {
                [] | [0, 0, 0, 0] => return Ok(None),
                [a, b, c, d] => self.owed = u32::from_be_bytes([a, b, c, d]) as usize,
                _ => return self.cut_short(),
            }
        }
        let Ok(length) = self.bytes(4)?.try_into() else { return self.cut_short() };
        let length = u32::from_be_bytes(length) as usize;
        if length > MAX_CHUNK_BYTES {
            return Err(Fault::fatal(Damage::NoHadoopFraming).into());
        }
        let packed = self.bytes(length)?;
        if packed.len() < length {
            return self.cut_short();
        }
        let mut decoded = vec![0; self.owed.min(MAX_CHUNK_BYTES)];
        let size = match self.codec {
            Codec::HadoopLz4 | Codec::Lz4Chunks => {
                lz4_flex::block::decompress_into(&packed, &mut decoded).map_err(io::Error::other)?
            }
            _ => snap::raw::Decoder::new().decompress(&packed, &mut decoded)?,
        };
        decoded.truncate(size);
        self.owed -= size;
        Ok(Some(decoded))
    }
}

impl<R: Read> Read for HadoopFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let Some(chunk) = self.next_chunk()? else { return Ok(0) };
            self.chunk = Cursor::new(chunk);
        }
        self.chunk.read(buffer)
    }
}
