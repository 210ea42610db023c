//! Holds the compressed chunks of an ORC stripe to the file's block size, as Spark does. ORC has no checksums, and the
//! decoder would give wrong values for a chunk that fails this test.

use std::io::{self, Read};

use orc_rust::compression::{Compression, CompressionType};
use orc_rust::stripe::StripeMetadata;

use super::StoredFile;
use crate::model::{Damage, Fault};

const HEADER_BYTES: u64 = 3;

pub fn check(file: &StoredFile, stripe: &StripeMetadata, compression: Compression) -> Result<(), Fault> {
    let Some(block_size) = block_size(compression) else { return Ok(()) };
    let mut at = stripe.offset().saturating_add(stripe.index_length());
    let end = at.saturating_add(stripe.data_length());
    while at < end {
        let damaged = || Fault::corrupt(Damage::BadChunk { at });
        let [low, middle, high] = file.range(at, HEADER_BYTES)?[..] else { return Err(damaged()) };
        let header = u32::from_le_bytes([low, middle, high, 0]);
        let length = u64::from(header >> 1);
        let is_packed = header & 1 == 0;
        let next = at + HEADER_BYTES + length;
        if length > block_size || next > end {
            return Err(damaged());
        }
        if is_packed && !fits(&file.range(at + HEADER_BYTES, length)?, compression.compression_type(), block_size) {
            return Err(damaged());
        }
        at = next;
    }
    Ok(())
}

/// The crate tells it only in words: `Zlib (65536 byte max block size)`.
fn block_size(compression: Compression) -> Option<u64> {
    compression.to_string().split(['(', ' ']).find_map(|word| word.parse().ok())
}

fn fits(chunk: &[u8], kind: CompressionType, block_size: u64) -> bool {
    let unpacks = |reader: &mut dyn Read| {
        io::copy(&mut reader.take(block_size.saturating_add(1)), &mut io::sink()).is_ok_and(|size| size <= block_size)
    };
    match kind {
        CompressionType::Zlib => unpacks(&mut flate2::bufread::DeflateDecoder::new(chunk)),
        CompressionType::Zstd => zstd::Decoder::with_buffer(chunk).is_ok_and(|mut reader| unpacks(&mut reader)),
        CompressionType::Snappy => snap::raw::decompress_len(chunk).is_ok_and(|size| size as u64 <= block_size),
        CompressionType::Lz4 | CompressionType::Lzo => true,
    }
}
