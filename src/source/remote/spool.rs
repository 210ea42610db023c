//! Keeps fetched bytes in a temporary file with no name, so that a second pass over them costs nothing.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, OnceLock};

use bytes::Bytes;
use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use crate::work::lock;

pub const USUAL_BYTES: u64 = 4 << 30;

/// Once it is full, new bytes take the place of the oldest. A position counts all bytes ever added.
pub struct Spool {
    capacity: u64,
    file: OnceLock<RandomAccessFile>,
    end: AtomicU64,
    /// Writers take turns. Readers do not wait for them, as a write is slow.
    writing: Mutex<()>,
}

impl Spool {
    pub fn of_size(capacity: u64) -> Self {
        Self { capacity, file: OnceLock::new(), end: AtomicU64::new(0), writing: Mutex::default() }
    }

    /// Answers their position.
    pub fn add(&self, chunks: &[Bytes], length: u64) -> io::Result<u64> {
        let _turn = lock(&self.writing);
        let mut file = match self.file.get() {
            Some(file) => file,
            None => {
                let made = RandomAccessFile::try_new(tempfile::tempfile()?)?;
                self.file.get_or_init(|| made)
            }
        };
        let end = self.end.load(SeqCst);
        let fits = end % self.capacity + length <= self.capacity;
        let position = if fits { end } else { end.next_multiple_of(self.capacity) };
        self.end.store(position + length, SeqCst);
        let mut offset = position % self.capacity;
        for chunk in chunks {
            file.write_all_at(offset, chunk)?;
            offset += chunk.len() as u64;
        }
        Ok(position)
    }

    pub fn holds(&self, position: u64) -> bool {
        self.end.load(SeqCst) <= position + self.capacity
    }

    /// Answers false if the bytes have made way for others, before the read or during it.
    pub fn read(&self, position: u64, buffer: &mut [u8]) -> io::Result<bool> {
        let Some(file) = self.file.get() else { return Ok(false) };
        file.read_exact_at(position % self.capacity, buffer)?;
        Ok(self.holds(position))
    }
}
