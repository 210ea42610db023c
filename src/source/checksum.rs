//! Hadoop's `.NAME.crc` files: a magic word, the chunk size, then one CRC-32 for each chunk.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use super::{Entry, RandomAccess};
use crate::model::{Damage, Fault};
use crate::work::Job;

const HEADER_BYTES: u64 = 8;
/// Hadoop fills a buffer of this size at a time, and one bad chunk loses all of it.
const BUFFER_BYTES: u64 = 64 << 10;
const MAX_CHUNK_BYTES: u64 = 16 << 20;

pub struct Verified {
    file: RandomAccess,
    sums: BufReader<RandomAccess>,
    sums_name: String,
    chunk_bytes: u64,
    buffer: Cursor<Vec<u8>>,
    /// Bytes between the start of the first chunk and the offset asked for.
    skip: u64,
}

impl Verified {
    /// `None` when the sidecar is no checksum file, which Hadoop ignores.
    pub fn open(entry: &Entry, sidecar: &Entry, offset: u64, job: &Job) -> io::Result<Option<Self>> {
        let Ok(mut sums) = RandomAccess::open(sidecar, job) else { return Ok(None) };
        let head = sums.range(0, HEADER_BYTES).unwrap_or_default();
        let [b'c', b'r', b'c', 0, a, b, c, d] = head[..] else { return Ok(None) };
        let chunk_bytes = u64::from(u32::from_be_bytes([a, b, c, d]));
        if !(1..=MAX_CHUNK_BYTES).contains(&chunk_bytes) {
            return Err(Fault::corrupt(Damage::BadChecksumFile { name: sidecar.name().into() }).into());
        }
        let chunk = offset / chunk_bytes;
        let skip = offset % chunk_bytes;
        let mut file = RandomAccess::open(entry, job)?;
        file.seek(SeekFrom::Start(offset - skip))?;
        sums.seek(SeekFrom::Start(HEADER_BYTES + 4 * chunk))?;
        let sums = BufReader::new(sums);
        let sums_name = sidecar.name().to_owned();
        Ok(Some(Self { file, sums, sums_name, chunk_bytes, buffer: Cursor::default(), skip }))
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(self.buffer.get_mut());
        bytes.clear();
        self.file.by_ref().take(BUFFER_BYTES.next_multiple_of(self.chunk_bytes)).read_to_end(&mut bytes)?;
        for chunk in bytes.chunks(self.chunk_bytes as usize) {
            let mut sum = [0; 4];
            if self.sums.read_exact(&mut sum).is_err() || u32::from_be_bytes(sum) != crc32fast::hash(chunk) {
                let cause = Damage::StaleChecksum { name: self.sums_name.clone() };
                return Err(Fault::corrupt(cause).into());
            }
        }
        self.buffer = Cursor::new(bytes);
        self.buffer.set_position(std::mem::take(&mut self.skip));
        Ok(())
    }
}

impl Read for Verified {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.buffer.position() >= self.buffer.get_ref().len() as u64 {
            self.refill()?;
        }
        self.buffer.read(into)
    }
}
