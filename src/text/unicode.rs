//! UTF-8, UTF-16 and UTF-32 with Java's count of U+FFFD for bad bytes.

use std::borrow::Cow;

const BAD: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Big,
    Little,
}

#[inline]
pub fn java_utf8(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| Cow::Owned(mend_utf8(bytes)), Cow::Borrowed)
}

fn mend_utf8(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len() * 2);
    while let Some(chunk) = bytes.utf8_chunks().next() {
        text.push_str(chunk.valid());
        bytes = &bytes[chunk.valid().len()..];
        // Java takes an encoded surrogate for one bad character; Rust takes it for three.
        let bad = match bytes {
            [] => break,
            [0xED, 0xA0..=0xBF, 0x80..=0xBF, ..] => 3,
            [0xED, 0xA0..=0xBF, ..] => 2,
            _ => chunk.invalid().len(),
        };
        text.push(BAD);
        bytes = &bytes[bad..];
    }
    text
}

/// The value of one code unit.
pub fn unit(bytes: &[u8], order: Order) -> u32 {
    let shift_in = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
    match order {
        Order::Big => bytes.iter().fold(0, shift_in),
        Order::Little => bytes.iter().rev().fold(0, shift_in),
    }
}

/// Decodes code units of `width` bytes: 2 or 4.
pub fn decode_wide(bytes: &[u8], width: usize, order: Order, text: &mut String) {
    let mut units = bytes.chunks_exact(width).map(|bytes| unit(bytes, order));
    while let Some(first) = units.next() {
        if width == 4 || !(0xD800..0xDC00).contains(&first) {
            text.push(char::from_u32(first).unwrap_or(BAD));
            continue;
        }
        // A high surrogate takes the next unit with it, whatever that is.
        let Some(second) = units.next() else { return text.push(BAD) };
        let joined = (0xDC00..0xE000).contains(&second).then(|| 0x10000 + ((first - 0xD800) << 10) + second - 0xDC00);
        text.push(joined.and_then(char::from_u32).unwrap_or(BAD));
    }
    if !bytes.len().is_multiple_of(width) {
        text.push(BAD);
    }
}
