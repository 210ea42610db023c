//! How much a packed file may unpack to.

use crate::model::{Fault, Limit};

/// Unpacking stops beyond both the bytes and the ratio of either pair. Only one byte over and over reaches the first.
const LIMITS: [(u64, u64); 2] = [(16 << 20, 20_000), (1 << 30, 200)];

pub struct Unpacked {
    packed_bytes: u64,
    bytes: u64,
}

impl Unpacked {
    /// For a file of this size, of which `bytes` are unpacked already.
    pub fn of(packed_bytes: u64, bytes: u64) -> Self {
        Self { packed_bytes, bytes }
    }

    pub fn add(&mut self, more: u64) -> Result<(), Fault> {
        self.bytes += more;
        let is_past = |&(bytes, ratio): &(u64, u64)| self.bytes > bytes.max(self.packed_bytes.saturating_mul(ratio));
        let limit = LIMITS.into_iter().find(is_past);
        limit.map_or(Ok(()), |(bytes, ratio)| Err(Fault::not_checked(Limit::Unpacking { bytes, ratio })))
    }
}
