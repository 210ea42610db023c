//! A delimiter that plain records can have.

const LONGEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Delimiter {
    bytes: [u8; LONGEST],
    length: u8,
    /// How many of its bytes are no part of the next cell.
    taken: u8,
}

impl Delimiter {
    pub fn of_byte(byte: u8) -> Self {
        Self { bytes: [byte; LONGEST], length: 1, taken: 1 }
    }

    /// `None` if it is long, or holds a byte that means something else.
    pub fn of(text: &str) -> Option<Self> {
        let is_mark = |byte: u8| byte.is_ascii() && !b"\\\r\n\0\"'".contains(&byte);
        let mut bytes = [0; LONGEST];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let length = text.len() as u8;
        (length > 0 && text.bytes().all(is_mark)).then_some(Self { bytes, length, taken: length })
    }

    /// For a reader that cuts at the comma of `, `, and leaves the space in the next cell.
    pub fn leaving_space(self) -> Option<Self> {
        matches!(self.as_bytes(), [_, b' ']).then_some(Self { taken: 1, ..self })
    }

    /// What such a reader takes for the delimiter.
    pub fn taken(&self) -> &[u8] {
        &self.bytes[..self.taken.into()]
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    #[inline(always)]
    pub fn first(self) -> u8 {
        self.bytes[0]
    }

    #[inline(always)]
    pub fn is_long(self) -> bool {
        self.length > 1
    }
}
