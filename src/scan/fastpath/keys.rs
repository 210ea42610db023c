//! The keys of JSON objects as they are written, with their quotes. Most are short, and are compared as one number.

use foldhash::HashMap;

/// Up to sixteen bytes, filled up with zeros.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ShortKey([u64; 2]);

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Short(ShortKey),
    Long(&'a str),
}

impl<'a> Key<'a> {
    /// `onwards` starts with `written`, and goes on to the end of the section.
    #[inline(always)]
    pub fn new(written: &'a str, onwards: &[u8]) -> Self {
        let number = match onwards.first_chunk() {
            _ if written.len() > 16 => return Self::Long(written),
            Some(bytes) => u128::from_le_bytes(*bytes) & u128::MAX >> (128 - 8 * written.len()),
            None => written.bytes().rev().fold(0, |number, byte| number << 8 | u128::from(byte)),
        };
        Self::Short(ShortKey([number as u64, (number >> 64) as u64]))
    }
}

pub enum OwnedKey {
    Short(ShortKey),
    Long(Box<str>),
}

impl OwnedKey {
    pub fn of(key: Key) -> Self {
        match key {
            Key::Short(short) => Self::Short(short),
            Key::Long(long) => Self::Long(long.into()),
        }
    }

    #[inline(always)]
    pub fn is(&self, key: Key) -> bool {
        match (self, key) {
            (Self::Short(own), Key::Short(other)) => *own == other,
            (Self::Long(own), Key::Long(other)) => **own == *other,
            _ => false,
        }
    }
}

impl Default for OwnedKey {
    /// One that equals no key.
    fn default() -> Self {
        Self::Short(ShortKey::default())
    }
}

/// An index for each key.
#[derive(Default)]
pub struct KeyIndex {
    short: HashMap<ShortKey, usize>,
    long: HashMap<Box<str>, usize>,
}

impl KeyIndex {
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<usize> {
        match key {
            Key::Short(short) => self.short.get(&short).copied(),
            Key::Long(long) => self.long.get(long).copied(),
        }
    }

    pub fn insert(&mut self, key: Key, index: usize) {
        match key {
            Key::Short(short) => self.short.insert(short, index),
            Key::Long(long) => self.long.insert(long.into(), index),
        };
    }

    pub fn count(&self) -> usize {
        self.short.len() + self.long.len()
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.short.values().chain(self.long.values()).copied()
    }
}
