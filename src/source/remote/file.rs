//! Reads a remote file in pieces: small ones for a glance, and large ones ahead of a reader that goes on and on.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::connection::Awaited;
use super::spool::Spool;
use super::{Answer, Client, ListedFile, RemoteStore, lock};
use crate::model::{Fault, RemoteProblem, words};
use crate::source::entry::remote_head_bytes;
use crate::source::store::OpenFile;

const LEAST_PIECE: u64 = 32 << 10;
const LARGEST_PIECE: u64 = 4 << 20;
/// A reader that has come this far without a jump is likely to go on.
const STEADY_RUN: u64 = 256 << 10;
const MOST_AHEAD: u64 = 32 << 20;

/// What was asked for of one version of a file, by where it starts. No two pieces overlap.
pub struct Pieces {
    version: ListedFile,
    asked: Mutex<BTreeMap<u64, Piece>>,
}

#[derive(Clone)]
struct Piece {
    range: Range<u64>,
    /// In the spool. A failure is kept too, so that no later pass waits for it again.
    position: Awaited<u64>,
}

impl Pieces {
    pub fn of(version: &ListedFile) -> Arc<Self> {
        Arc::new(Self { version: version.clone(), asked: Mutex::default() })
    }

    /// Forgets the pieces that failed or made way. Answers whether any is left.
    pub fn keep_those_in(&self, spool: &Spool) -> bool {
        let is_there = |answer: &Answer<u64>| answer.as_ref().is_ok_and(|position| spool.holds(*position));
        let mut asked = lock(&self.asked);
        asked.retain(|_, piece| piece.position.get().is_none_or(is_there));
        !asked.is_empty()
    }
}

pub struct RemoteFile {
    store: RemoteStore,
    pieces: Arc<Pieces>,
    /// What was read since the last jump.
    run: Range<u64>,
}

impl RemoteFile {
    pub fn new(store: RemoteStore, pieces: Arc<Pieces>) -> Self {
        Self { store, pieces, run: 0..0 }
    }

    /// The piece that holds a byte. If there is none, one of about `length` is asked for.
    fn piece_at(&self, offset: u64, length: u64) -> Answer<Piece> {
        let ListedFile { path, stat } = &self.pieces.version;
        let mut asked = lock(&self.pieces.asked);
        let before = asked.range(..=offset).next_back().map(|(_, piece)| piece);
        if let Some(piece) = before.filter(|piece| piece.range.contains(&offset)) {
            return Ok(piece.clone());
        }
        let free = before.map_or(0, |piece| piece.range.end)
            ..asked.range(offset..).next().map_or(stat.size, |(start, _)| *start);
        let range = match offset {
            0 => 0..remote_head_bytes(path).min(free.end),
            // A footer is read from its end backwards.
            _ => {
                offset.min(stat.size.saturating_sub(LEAST_PIECE)).max(free.start)
                    ..(offset + length.clamp(LEAST_PIECE, LARGEST_PIECE)).min(free.end)
            }
        };
        let piece = Piece { position: self.fetch(range.clone())?, range };
        asked.insert(piece.range.start, piece.clone());
        Ok(piece)
    }

    fn fetch(&self, range: Range<u64>) -> Answer<Awaited<u64>> {
        let length = range.end - range.start;
        let pieces = self.pieces.clone();
        let spool = self.store.0.spool.clone();
        let allowance = self.store.0.allowance.clone();
        allowance.spend(length)?;
        Ok(self.store.connection().start(move |client: Answer<Arc<dyn Client>>| async move {
            let chunks = async { client?.read(&pieces.version, range).await }.await;
            let chunks = chunks.inspect_err(|_| allowance.refund(length))?;
            if chunks.iter().map(|chunk| chunk.len() as u64).sum::<u64>() != length {
                return Err(RemoteProblem::Failed { code: say!(remote_wrong_length).into() });
            }
            spool.add(&chunks, length).map_err(no_room)
        }))
    }

    fn ask_ahead(&self, mut next: u64) {
        let run = self.run.end - self.run.start;
        let end = (self.run.end + MOST_AHEAD.min(4 * run)).min(self.pieces.version.stat.size);
        while run >= STEADY_RUN
            && next < end
            && let Ok(piece) = self.piece_at(next, 2 * run)
        {
            next = piece.range.end;
        }
    }
}

impl OpenFile for RemoteFile {
    fn read_range(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Fault> {
        if offset >= self.pieces.version.stat.size {
            return Ok(0);
        } else if offset != self.run.end {
            self.run = offset..offset;
        }
        loop {
            let piece = self.piece_at(offset, (2 * (offset - self.run.start)).max(buffer.len() as u64))?;
            self.ask_ahead(piece.range.end);
            let position = piece.position.wait().clone()? + (offset - piece.range.start);
            let length = (piece.range.end - offset).min(buffer.len() as u64);
            if self.store.0.spool.read(position, &mut buffer[..length as usize]).map_err(no_room)? {
                self.run.end += length;
                return Ok(length as usize);
            }
            lock(&self.pieces.asked).remove(&piece.range.start);
        }
    }
}

fn no_room(error: std::io::Error) -> RemoteProblem {
    RemoteProblem::NoRoom { detail: words::system_error(&error.kind().into()) }
}
