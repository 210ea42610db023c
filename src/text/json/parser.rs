//! Puts the values of a text onto a tape. Each step takes the position where it starts, and answers where it ended.

use super::{Kind, Leniency, NON_NUMBERS, Node, SyntaxError};
use crate::model::MAX_NESTING;

type End = Result<usize, SyntaxError>;

pub struct Parser<'a> {
    pub bytes: &'a [u8],
    pub nodes: &'a mut Vec<Node>,
    pub most_nodes: usize,
    pub leniency: Leniency,
}

impl Parser<'_> {
    /// Comments count as space.
    #[inline(always)]
    pub fn skip_space(&self, at: usize) -> End {
        let is_filled = |byte: u8| byte > b' ' && byte != b'/';
        match self.bytes[at..] {
            [next, ..] if is_filled(next) => Ok(at),
            [b' ', next, ..] if is_filled(next) => Ok(at + 1),
            _ => self.skip_more_space(at),
        }
    }

    fn skip_more_space(&self, mut at: usize) -> End {
        loop {
            at += match &self.bytes[at..] {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => 1,
                [b'/', b'/', rest @ ..] if self.leniency.comments => {
                    2 + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
                }
                [b'/', b'*', rest @ ..] if self.leniency.comments => {
                    4 + memchr::memmem::find(rest, b"*/").ok_or(SyntaxError)?
                }
                _ => return Ok(at),
            };
        }
    }

    /// Zero past the end, which nothing expects.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn push_leaf(&mut self, kind: Kind, start: usize, end: usize, has_escapes: bool) -> End {
        self.nodes.push(Node { has_escapes, ..Node::new(kind, start..end, self.nodes.len() + 1) });
        Ok(end)
    }

    #[inline(always)]
    pub fn value(&mut self, start: usize, depth: usize) -> End {
        let first = self.byte(start);
        // One test for both signs, as the processor cannot foresee which comes.
        if self.byte(start + usize::from(first == b'-')).is_ascii_digit() {
            return self.number(start);
        }
        match first {
            b'"' | b'\'' => self.string(start, first),
            b'[' => self.nested(Kind::Array, start, depth),
            b'{' => self.nested(Kind::Object, start, depth),
            _ => self.word(start),
        }
    }

    fn word(&mut self, start: usize) -> End {
        let rest = &self.bytes[start..];
        let non_number = || NON_NUMBERS.into_iter().find(|word| rest.starts_with(word.as_bytes()));
        let (kind, word) = match rest {
            _ if rest.starts_with(b"true") => (Kind::Boolean, "true"),
            _ if rest.starts_with(b"false") => (Kind::Boolean, "false"),
            _ if rest.starts_with(b"null") => (Kind::Null, "null"),
            _ => (Kind::Real, non_number().filter(|_| self.leniency.non_numbers).ok_or(SyntaxError)?),
        };
        self.push_leaf(kind, start, start + word.len(), false)
    }

    fn nested(&mut self, kind: Kind, start: usize, depth: usize) -> End {
        let index = self.nodes.len();
        self.nodes.push(Node::new(kind, start..start, index));
        if depth >= MAX_NESTING {
            return Err(SyntaxError);
        }
        let close = if kind == Kind::Object { b'}' } else { b']' };
        let mut at = self.skip_space(start + 1)?;
        let mut has_more = self.byte(at) != close;
        while has_more {
            if self.nodes.len() + 2 >= self.most_nodes {
                return Err(SyntaxError);
            }
            if kind == Kind::Object {
                at = self.key(at)?;
            }
            at = self.value(at, depth + 1)?;
            at = self.skip_space(at)?;
            has_more = self.byte(at) == b',';
            if has_more {
                at = self.skip_space(at + 1)?;
            }
        }
        if self.byte(at) != close {
            return Err(SyntaxError);
        }
        self.nodes[index] = Node::new(kind, start..at + 1, self.nodes.len());
        Ok(at + 1)
    }

    /// It ends where its value starts.
    #[inline(always)]
    fn key(&mut self, start: usize) -> End {
        let end = match self.byte(start) {
            quote @ (b'"' | b'\'') => self.string(start, quote)?,
            _ => self.bare_key(start)?,
        };
        let colon = self.skip_space(end)?;
        if self.byte(colon) == b':' { self.skip_space(colon + 1) } else { Err(SyntaxError) }
    }

    fn bare_key(&mut self, start: usize) -> End {
        let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$@#*+-".contains(byte) || !byte.is_ascii();
        match self.bytes[start..].iter().take_while(is_bare).count() {
            length @ 1.. if self.leniency.bare_keys => self.push_leaf(Kind::String, start, start + length, false),
            _ => Err(SyntaxError),
        }
    }

    #[inline(always)]
    fn string(&mut self, start: usize, quote: u8) -> End {
        if quote == b'\'' && !self.leniency.single_quotes {
            return Err(SyntaxError);
        }
        let mut at = start + 1;
        let mut has_escapes = false;
        loop {
            at += plain_length(&self.bytes[at..], quote).ok_or(SyntaxError)?;
            if self.bytes[at] == quote {
                return self.push_leaf(Kind::String, start, at + 1, has_escapes);
            }
            has_escapes = true;
            at += self.escape_length(at).ok_or(SyntaxError)?;
        }
    }

    /// The length of an escape or a control character, if it is allowed.
    fn escape_length(&self, at: usize) -> Option<usize> {
        let Leniency { single_quotes, any_escape, raw_controls, .. } = self.leniency;
        match &self.bytes[at..] {
            [b'\\', b'u', hex @ ..] => hex.get(..4).filter(|hex| hex.iter().all(u8::is_ascii_hexdigit)).map(|_| 6),
            [b'\\', next, ..] => {
                (any_escape || b"\"\\/bfnrt".contains(next) || (*next == b'\'' && single_quotes)).then_some(2)
            }
            [control, ..] => (*control < b' ' && raw_controls).then_some(1),
            [] => None,
        }
    }

    #[inline(always)]
    fn digits(&self, start: usize) -> End {
        match digits_length(&self.bytes[start..]) {
            0 => Err(SyntaxError),
            length => Ok(start + length),
        }
    }

    #[inline(always)]
    fn number(&mut self, start: usize) -> End {
        let first_digit = start + usize::from(self.byte(start) == b'-');
        let end_of_whole = self.digits(first_digit)?;
        if (end_of_whole > first_digit + 1) & (self.byte(first_digit) == b'0') & !self.leniency.leading_zeros {
            return Err(SyntaxError);
        }
        let mut end = end_of_whole;
        if self.byte(end) == b'.' {
            end = self.digits(end + 1)?;
        }
        if matches!(self.byte(end), b'e' | b'E') {
            end = self.digits(end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-')))?;
        }
        self.push_leaf(if end == end_of_whole { Kind::Whole } else { Kind::Real }, start, end, false)
    }
}

const ONES: u64 = u64::MAX / 255;

/// How many bytes come before the first quote, backslash or control character, found eight at a time.
#[inline(always)]
fn plain_length(bytes: &[u8], quote: u8) -> Option<usize> {
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    let mut at = 0;
    while let Some(word) = bytes[at..].first_chunk() {
        let word = u64::from_le_bytes(*word);
        let found = below(word ^ (ONES * u64::from(quote)), 1) | below(word ^ (ONES * 0x5C), 1) | below(word, b' ');
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    bytes[at..].iter().position(|&byte| byte == quote || byte == b'\\' || byte < b' ').map(|rest| at + rest)
}

/// How many digits stand at the start, found eight at a time.
#[inline(always)]
fn digits_length(bytes: &[u8]) -> usize {
    let mut at = 0;
    while let Some(word) = bytes[at..].first_chunk() {
        let values = u64::from_le_bytes(*word) ^ (ONES * u64::from(b'0'));
        let above_nine = (values.wrapping_add(ONES * (0x7F - 9)) | values) & (ONES << 7);
        if above_nine != 0 {
            return at + above_nine.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}
