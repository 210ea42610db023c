//! XML as a stream of tokens. It judges nothing, expands no entity that a DTD defines, and opens nothing.

mod pieces;
mod tokens;

use std::io::Read;

pub use pieces::{Piece, first_piece, with_plain_line_ends};
pub use tokens::{Chunks, Tag, Token, Tokens};

use crate::model::{Damage, Fault, MAX_RECORD_BYTES};
use crate::source::Stream;

/// Elements are read by recursion, and a row is held whole.
pub const MOST_DEPTH: usize = 100;
pub const MOST_ELEMENTS: usize = 1_000_000;
const READ_BYTES: u64 = 64 << 10;

/// What one row has taken so far.
pub struct RowSize {
    line: u64,
    start: u64,
    elements: usize,
}

impl RowSize {
    pub fn starting_at(line: u64, start: u64) -> Self {
        Self { line, start, elements: 0 }
    }

    /// Counts one more part, which ends at `offset`.
    pub fn grow(&mut self, offset: u64) -> Result<(), Fault> {
        self.elements += 1;
        if offset.saturating_sub(self.start) > MAX_RECORD_BYTES as u64 {
            Err(Fault::record_too_long(self.line))
        } else if self.elements > MOST_ELEMENTS {
            Err(too_large(self.line))
        } else {
            Ok(())
        }
    }
}

pub fn too_large(line: u64) -> Fault {
    Fault::not_checked(crate::model::Limit::Elements { line, depth: MOST_DEPTH, parts: MOST_ELEMENTS })
}

/// A name less the prefix of its namespace.
pub fn local_name(name: &str) -> &str {
    name.trim_end_matches(':').rsplit(':').next().unwrap_or(name)
}

/// The value of `version` or `encoding` in the declaration that `start` begins with.
pub fn declared<'a>(start: &'a str, key: &str) -> Option<&'a str> {
    let declaration = start.strip_prefix("<?xml")?.split("?>").next()?;
    let value = declaration.split_once(key)?.1.trim_start().strip_prefix('=')?.trim_start();
    Some(value.strip_prefix(['"', '\''])?.split_once(['"', '\''])?.0)
}

/// Bytes that are not UTF-8 are a fault.
pub fn utf8_chunks(mut stream: Stream) -> Chunks {
    let mut bytes = Vec::new();
    Box::new(move |text| {
        let read = stream.by_ref().take(READ_BYTES).read_to_end(&mut bytes)?;
        let sound = match str::from_utf8(&bytes) {
            Ok(sound) => sound,
            Err(error) if error.error_len().is_none() && read > 0 => {
                str::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default()
            }
            Err(_) => return Err(Fault::corrupt(Damage::NotInDeclaredEncoding)),
        };
        text.push_str(sound);
        let length = sound.len();
        bytes.drain(..length);
        Ok(read > 0)
    })
}
