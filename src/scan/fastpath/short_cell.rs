//! A short cell as one number, which is found in a table with no look at its bytes.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShortCell(u128);

impl ShortCell {
    /// `None` for more than 15 bytes. `from_start` holds the cell, and all that follows it.
    #[inline(always)]
    pub fn of(from_start: &[u8], length: usize) -> Option<Self> {
        let bytes = u128::from_le_bytes(*from_start.first_chunk().filter(|_| length < 16)?);
        Some(Self(bytes & !(u128::MAX << (8 * length)) | (length as u128) << 120))
    }
}
