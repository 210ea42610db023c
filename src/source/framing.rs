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

    fn length(&mut self) -> io::Result<Option<usize>> {
        let mut bytes = [0; 4];
        match self.stored.read_exact(&mut bytes) {
            Ok(()) => Ok(Some(u32::from_be_bytes(bytes) as usize)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The next chunk, decoded. Hadoop takes a file that is cut short for a complete one.
    fn next_chunk(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.owed == 0 {
            let Some(length @ 1..) = self.length()? else { return Ok(None) };
            self.owed = length;
        }
        let Some(length) = self.length()? else { return Ok(None) };
        if length > MAX_CHUNK_BYTES {
            return Err(Fault::fatal(Damage::NoHadoopFraming).into());
        }
        let mut packed = Vec::new();
        if self.stored.by_ref().take(length as u64).read_to_end(&mut packed)? < length {
            return Ok(None);
        }
        let mut decoded = vec![0; self.owed.min(MAX_CHUNK_BYTES)];
        let size = match self.codec {
            Codec::HadoopLz4 => lz4_flex::block::decompress_into(&packed, &mut decoded).map_err(io::Error::other)?,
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
