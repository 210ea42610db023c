//! A map by the revisions of entries, which count up in the order of the listing.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub type ByRevision<T> = HashMap<u64, T, BuildHasherDefault<KeepsNeighbours>>;

/// Puts 16 revisions in a row side by side. Files are mostly looked up in order, so in a large folder far fewer
/// lookups then wait for memory.
#[derive(Default)]
pub struct KeepsNeighbours(u64);

impl Hasher for KeepsNeighbours {
    fn write_u64(&mut self, revision: u64) {
        let mixed = |number: u64| number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // The low bits of a hash choose the place, and the high ones tell neighbours apart.
        let place = (mixed(revision / 16) >> 36) * 16 + revision % 16;
        self.0 = mixed(revision) & u64::MAX << 32 | place;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(self.0 ^ u64::from(byte)));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
