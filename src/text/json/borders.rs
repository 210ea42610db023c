//! What the commas and brackets of a long text tell, far sooner than a parser would. Nothing is checked.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct State {
    depth: i64,
    is_in_string: bool,
    is_escaped: bool,
}

impl State {
    fn pass(&mut self, byte: u8) {
        match byte {
            _ if std::mem::take(&mut self.is_escaped) => {}
            b'\\' => self.is_escaped = true,
            b'"' => self.is_in_string = !self.is_in_string,
            b'{' | b'[' if !self.is_in_string => self.depth += 1,
            b'}' | b']' if !self.is_in_string => self.depth -= 1,
            _ => {}
        }
    }

    #[inline(always)]
    fn pass_blocks<S: Simd>(&mut self, simd: S, blocks: &[[u8; 64]]) {
        for bytes in blocks {
            let block = u8x64::from_slice(simd, bytes);
            if self.is_escaped || block.simd_eq(b'\\').to_bitmask() != 0 {
                bytes.iter().for_each(|byte| self.pass(*byte));
                continue;
            }
            // Each bit becomes the parity of the quotes up to it.
            let parity =
                [1, 2, 4, 8, 16, 32].iter().fold(block.simd_eq(b'"').to_bitmask(), |bits, shift| bits ^ bits << shift);
            let outside = if self.is_in_string { parity } else { !parity };
            let opening = (block.simd_eq(b'{') | block.simd_eq(b'[')).to_bitmask() & outside;
            let closing = (block.simd_eq(b'}') | block.simd_eq(b']')).to_bitmask() & outside;
            self.depth += i64::from(opening.count_ones()) - i64::from(closing.count_ones());
            self.is_in_string = outside >> 63 == 0;
        }
    }
}

/// The start of an element beyond `least`, in bytes that start with one. `None` if they or the array end first.
pub fn next_element_start(bytes: &[u8], least: usize) -> Option<usize> {
    let blocks = bytes.get(..least)?.as_chunks().0;
    let mut state = State::default();
    dispatch!(Level::new(), simd => state.pass_blocks(simd, blocks));
    for (at, &byte) in bytes.iter().enumerate().skip(blocks.len() * 64) {
        state.pass(byte);
        if state.depth < 0 {
            return None;
        } else if byte == b',' && at >= least && state == State::default() {
            return bytes[at + 1..].iter().position(|byte| !byte.is_ascii_whitespace()).map(|space| at + 1 + space);
        }
    }
    None
}

/// Whether the value that `bytes` start with has more than `most` parts between commas.
pub fn has_more_parts_than(bytes: &[u8], most: usize) -> bool {
    let mut state = State::default();
    let mut commas = 0;
    for &byte in bytes.trim_ascii_start() {
        state.pass(byte);
        commas += usize::from(byte == b',' && !state.is_in_string);
        if state.depth <= 0 || commas >= most {
            break;
        }
    }
    commas >= most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_comma_inside_an_element_is_taken_for_a_border() {
        let elements =
            [r#"{"a":[{"b":1},{"b":2}]}"#, r#"{"a":"},{"}"#, r#"{"a":"\"],[\\"}"#, r#"{"one":"some text","n":7}"#];
        let mut random = fastrand::Rng::with_seed(1);
        let (mut text, mut starts) = (String::new(), Vec::new());
        for _ in 0..60 {
            text += elements[random.usize(..9).min(3)];
            starts.push((text.len(), text.len() + 3));
            text += ",\n ";
        }
        text += r#"{}], "more": 1}"#;
        for least in 0..text.len() {
            let wanted = starts.iter().find(|(comma, _)| *comma >= least).map(|(_, start)| *start);
            assert_eq!(next_element_start(text.as_bytes(), least), wanted, "{least}");
        }
    }
}
