//! Keeps fetched bytes in a temporary file with no name, so that a second pass over them costs nothing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use bytes::Bytes;

use super::lock;

pub const USUAL_BYTES: u64 = 4 << 30;

/// Once it is full, new bytes take the place of the oldest. A position counts all bytes ever added.
pub struct Spool {
    capacity: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    file: Option<File>,
    end: u64,
}

impl Spool {
    pub fn of_size(capacity: u64) -> Self {
        Self { capacity, state: Mutex::default() }
    }

    /// Answers their position.
    pub fn add(&self, chunks: &[Bytes], length: u64) -> io::Result<u64> {
        let state = &mut *lock(&self.state);
        let file = match &mut state.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let fits = state.end % self.capacity + length <= self.capacity;
        let position = if fits { state.end } else { state.end.next_multiple_of(self.capacity) };
        state.end = position + length;
        file.seek(SeekFrom::Start(position % self.capacity))?;
        chunks.iter().try_for_each(|chunk| file.write_all(chunk))?;
        Ok(position)
    }

    pub fn holds(&self, position: u64) -> bool {
        lock(&self.state).end <= position + self.capacity
    }

    /// Answers false if the bytes have made way for others.
    pub fn read(&self, position: u64, buffer: &mut [u8]) -> io::Result<bool> {
        let state = &mut *lock(&self.state);
        let Some(file) = state.file.as_mut().filter(|_| state.end <= position + self.capacity) else {
            return Ok(false);
        };
        file.seek(SeekFrom::Start(position % self.capacity))?;
        file.read_exact(buffer).map(|()| true)
    }
}
