//! bzip2 block by block. Hadoop splits such a file at the 48-bit markers of its blocks, which stand at any bit.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::fmt;
use std::io::{self, BufReader, Bytes, Cursor, Read};

use super::{Input, Stream, Unpacked};
use crate::work::{self, Job};

const BLOCK_MARKER: u64 = 0x3141_5926_5359;
const END_MARKER: u64 = 0x1772_4538_5090;
const MARKER_BITS: u64 = 48;
/// `BZh9`, with which a stream starts.
const HEAD_BITS: u64 = 32;
const SUM_BITS: u64 = 32;
const MOST_BLOCKS_AHEAD: usize = 16;
/// A block with long runs of one byte unpacks to as much as 45 MB.
const MOST_BYTES_AHEAD: usize = 32 << 20;
/// A block holds at most 900 kB, and compresses to little more than that at worst.
const MAX_BLOCK_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Block {
    /// The byte of the file in which the block's marker begins.
    pub marker_byte: u64,
    pub decoded_start: u64,
}

/// All blocks of a file. The list ends with a damaged block, if there is one; reading that block fails.
pub fn blocks(input: &Input, job: &Job) -> io::Result<Vec<Block>> {
    let mut reader = BlockReader::as_hadoop(input.open_stored(0, job)?);
    let mut blocks = Vec::new();
    let mut decoded_start = 0;
    let mut unpacked = Unpacked::of(input.entry.size, 0);
    while let Some(next) = reader.next_block()? {
        blocks.push(Block { marker_byte: next.bit / 8, decoded_start });
        let Ok(decoded) = next.bytes else { break };
        decoded_start += decoded.len() as u64;
        unpacked.add(decoded.len() as u64)?;
    }
    Ok(blocks)
}

/// The checksums of a stream's blocks do not combine to its own.
#[derive(Debug)]
pub struct WrongStreamSum;

impl fmt::Display for WrongStreamSum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(say!(bzip_wrong_stream_sum))
    }
}

impl std::error::Error for WrongStreamSum {}

/// A block, packed or unpacked.
struct Found {
    /// Where its marker starts.
    bit: u64,
    bytes: io::Result<Vec<u8>>,
}

pub struct BlockReader {
    stored: Bytes<BufReader<Stream>>,
    /// The last eight bytes read.
    window: u64,
    bits_read: u64,
    /// The marker at which reading stands, and its first bit.
    marker: Option<(u64, u64)>,
    /// Where the next marker has to start, if no byte may lie outside the blocks and the frames around them.
    expected: Option<u64>,
    /// The checksums of this stream's blocks so far, combined as its own is.
    stream_sum: u32,
    /// Unpacked ahead, on all cores. A reader that wants only the head of the file should not pay for many.
    ahead: VecDeque<Found>,
    most_ahead: usize,
    decoded: Cursor<Vec<u8>>,
}

impl BlockReader {
    /// Takes whatever blocks it finds.
    pub fn as_hadoop(stored: Stream) -> Self {
        let stored = BufReader::with_capacity(64 << 10, stored).bytes();
        Self {
            stored,
            window: 0,
            bits_read: 0,
            marker: None,
            expected: None,
            stream_sum: 0,
            ahead: VecDeque::new(),
            most_ahead: 1,
            decoded: Cursor::default(),
        }
    }

    pub fn strict(stored: Stream) -> Self {
        Self { expected: Some(HEAD_BITS), ..Self::as_hadoop(stored) }
    }

    fn next_block(&mut self) -> io::Result<Option<Found>> {
        if self.ahead.is_empty() {
            let mut packed: Vec<Found> = Vec::new();
            while packed.len() < self.most_ahead && packed.last().is_none_or(|last| last.bytes.is_ok()) {
                match self.seek_block() {
                    Ok(Some(bit)) => packed.push(Found { bit, bytes: self.as_own_file() }),
                    Ok(None) => break,
                    Err(error) if packed.is_empty() => return Err(error),
                    Err(error) => packed.push(Found { bit: self.bits_read, bytes: Err(error) }),
                }
            }
            let unpack = |found: &Found| Ok::<_, Infallible>(found.bytes.as_deref().ok().map(unpack));
            let Ok(unpacked) = work::on_all_cores(&packed, unpack);
            self.ahead = packed
                .into_iter()
                .zip(unpacked)
                .map(|(found, bytes)| Found { bytes: bytes.unwrap_or(found.bytes), ..found })
                .collect();
            let largest = self.ahead.iter().flat_map(|found| &found.bytes).map(Vec::len).max().unwrap_or(0);
            let room = (MOST_BYTES_AHEAD / (largest + 1)).clamp(1, MOST_BLOCKS_AHEAD);
            self.most_ahead = (2 * self.most_ahead).min(4 * work::cores()).min(room);
        }
        Ok(self.ahead.pop_front())
    }

    /// Reads up to and including the next marker of either kind, handing each byte to `keep`.
    fn next_marker(&mut self, mut keep: impl FnMut(u8) -> io::Result<()>) -> io::Result<()> {
        self.marker = None;
        for byte in self.stored.by_ref() {
            let byte = byte?;
            keep(byte)?;
            self.window = self.window << 8 | u64::from(byte);
            self.bits_read += 8;
            for spare in 0..8 {
                let word = (self.window >> spare) & ((1 << MARKER_BITS) - 1);
                if (word == BLOCK_MARKER || word == END_MARKER) && self.bits_read >= spare + MARKER_BITS {
                    self.marker = Some((word, self.bits_read - spare - MARKER_BITS));
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Moves to the next block's marker, and answers its first bit.
    fn seek_block(&mut self) -> io::Result<Option<u64>> {
        loop {
            if let Some((BLOCK_MARKER, bit)) = self.marker {
                return Ok(Some(bit));
            }
            // A stream ends with its checksum and a whole byte. Another may follow.
            if let Some((_, bit)) = self.marker.filter(|_| self.expected.is_some()) {
                let end = bit + MARKER_BITS + SUM_BITS;
                self.verify_stream(end)?;
                self.expected = Some(end.next_multiple_of(8) + HEAD_BITS);
            }
            self.next_marker(|_| Ok(()))?;
            match (self.expected, self.marker) {
                (Some(expected), Some((_, bit))) if bit != expected => {
                    return Err(io::Error::other(say!(bzip_bytes_between_blocks)));
                }
                (Some(expected), None) if self.bits_read + HEAD_BITS != expected => {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
                (_, None) => return Ok(None),
                (_, Some(_)) => {}
            }
        }
    }

    /// Reads a stream's checksum, which stops at the bit `end`. It shows a block that is missing or out of order.
    fn verify_stream(&mut self, end: u64) -> io::Result<()> {
        while self.bits_read < end {
            let byte = self.stored.next().ok_or(io::ErrorKind::UnexpectedEof)??;
            self.window = self.window << 8 | u64::from(byte);
            self.bits_read += 8;
        }
        let stored_sum = (self.window >> (self.bits_read - end)) as u32;
        if stored_sum != std::mem::take(&mut self.stream_sum) {
            return Err(io::Error::other(WrongStreamSum));
        }
        Ok(())
    }

    /// The block at the current marker, wrapped as a file of its own.
    fn as_own_file(&mut self) -> io::Result<Vec<u8>> {
        let start = self.marker.map_or(0, |(_, bit)| bit);
        let held = (self.bits_read / 8 - start / 8) as usize;
        let mut bytes = self.window.to_be_bytes()[8 - held..].to_vec();
        self.next_marker(|byte| {
            bytes.push(byte);
            if bytes.len() > MAX_BLOCK_BYTES { Err(io::Error::other(say!(bzip_endless_block))) } else { Ok(()) }
        })?;
        let (_, end) = self.marker.ok_or(io::ErrorKind::UnexpectedEof)?;
        let shift = start % 8;
        let aligned = bytes.windows(2).map(|pair| (u16::from_be_bytes([pair[0], pair[1]]) >> (8 - shift)) as u8);
        let mut file: Vec<u8> = b"BZh9".iter().copied().chain(aligned).collect();
        // A file of one block has that block's checksum, which follows the marker.
        let checksum = file.get(10..14).ok_or(io::ErrorKind::UnexpectedEof)?;
        let checksum = checksum.iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte));
        self.stream_sum = self.stream_sum.rotate_left(1) ^ checksum as u32;
        let whole = 4 + (end - start) as usize / 8;
        let spare = (end - start) as u32 % 8;
        let last = u128::from(file[whole]) >> (8 - spare);
        let tail = (last << 80 | u128::from(END_MARKER) << 32 | checksum) << (48 - spare);
        file.truncate(whole);
        file.extend(&tail.to_be_bytes()[..11]);
        Ok(file)
    }
}

fn unpack(file: &[u8]) -> io::Result<Vec<u8>> {
    let mut decoded = Vec::new();
    let mut decoder = bzip2::bufread::BzDecoder::new(file);
    let mut unpacked = Unpacked::of(file.len() as u64, 0);
    while let read @ 1.. = decoder.by_ref().take(MAX_BLOCK_BYTES as u64).read_to_end(&mut decoded)? {
        unpacked.add(read as u64)?;
    }
    Ok(decoded)
}

impl Read for BlockReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let Some(found) = self.next_block()? else { return Ok(0) };
            self.decoded = Cursor::new(found.bytes?);
        }
        self.decoded.read(buffer)
    }
}
