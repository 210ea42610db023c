//! A JSON parser that keeps the source text of every value and can be as lenient as Spark's.
//!
//! Values go onto a flat tape that is used again for each record, so parsing allocates nothing.

mod borders;
mod elements;
mod parser;
mod skeleton;

use std::borrow::Cow;
use std::ops::Range;

pub use self::borders::next_element_start;
pub use self::elements::{Lead, OpenList, array_start};
use self::parser::Parser;
pub use self::skeleton::Skeleton;
use crate::model::{MAX_NESTING, MAX_RECORD_VALUES};

/// `text` as a JSON string. Spark's reading of a variant depends on these exact escapes.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("any text is a JSON string")
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Leniency {
    pub comments: bool,
    pub bare_keys: bool,
    pub single_quotes: bool,
    pub leading_zeros: bool,
    pub non_numbers: bool,
    pub any_escape: bool,
    pub raw_controls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    Boolean,
    Whole,
    /// A number with a fraction or an exponent, or NaN or an infinity.
    Real,
    String,
    Array,
    Object,
}

#[derive(Clone, Copy)]
struct Node {
    kind: Kind,
    has_escapes: bool,
    start: u32,
    end: u32,
    /// The index of the node after this one and all inside it.
    next: u32,
}

impl Node {
    /// No text that is parsed comes near 4 GiB.
    #[inline(always)]
    fn new(kind: Kind, place: Range<usize>, next: usize) -> Self {
        Self { kind, has_escapes: false, start: place.start as u32, end: place.end as u32, next: next as u32 }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError;

#[derive(Default)]
pub struct Tape {
    nodes: Vec<Node>,
    is_bounded: bool,
    /// Whether the last text had so many values that it was not even parsed.
    has_refused: bool,
}

impl Tape {
    /// One that fails on a record of too many values, so that memory stays in bounds. See [`Self::is_full`].
    pub fn bounded() -> Self {
        Self { is_bounded: true, ..Self::default() }
    }

    #[inline(always)]
    fn parser<'a>(&'a mut self, bytes: &'a [u8], leniency: Leniency) -> Parser<'a> {
        self.nodes.clear();
        self.has_refused = false;
        let most_nodes = if self.is_bounded { MAX_RECORD_VALUES } else { usize::MAX };
        Parser { bytes, nodes: &mut self.nodes, leniency, most_nodes }
    }

    /// Whether the last parse failed for the number of its values.
    pub fn is_full(&self) -> bool {
        self.has_refused || (self.is_bounded && self.nodes.len() + 2 >= MAX_RECORD_VALUES)
    }

    /// The first value of `text`, whatever follows it; `None` if there is only space.
    pub fn parse<'a>(&'a mut self, text: &'a str, leniency: Leniency) -> Result<Option<Value<'a>>, SyntaxError> {
        Ok(self.measure(text.as_bytes(), leniency)?.map(|_| self.root(text)))
    }

    /// The same for bytes that are not yet known to be text. Answers where the value ends.
    pub fn measure(&mut self, bytes: &[u8], leniency: Leniency) -> Result<Option<usize>, SyntaxError> {
        let may_be_full = self.is_bounded && bytes.len() > 2 * MAX_RECORD_VALUES;
        if may_be_full && borders::has_more_parts_than(bytes, MAX_RECORD_VALUES) {
            self.nodes.clear();
            self.has_refused = true;
            return Err(SyntaxError);
        }
        let mut parser = self.parser(bytes, leniency);
        let start = parser.skip_space(0)?;
        if start == bytes.len() { Ok(None) } else { parser.value(start, 0).map(Some) }
    }

    /// Whether the last parse failed at the limit of nesting. The values that it left open have no end yet.
    pub fn stopped_too_deep(&self) -> bool {
        self.nodes.iter().filter(|node| node.end == node.start).count() > MAX_NESTING
    }

    /// The value that was last parsed, from the same `text`.
    pub fn root<'a>(&'a self, text: &'a str) -> Value<'a> {
        Value { text, nodes: &self.nodes, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    text: &'a str,
    nodes: &'a [Node],
    index: usize,
}

impl<'a> Value<'a> {
    #[inline]
    pub fn kind(self) -> Kind {
        self.nodes[self.index].kind
    }

    /// Where the value ends in the text.
    #[inline]
    pub fn end(self) -> usize {
        self.nodes[self.index].end as usize
    }

    /// How many keys and values it holds, to any depth.
    #[inline]
    pub fn count_inside(self) -> usize {
        self.after(self.index) - self.index - 1
    }

    #[inline]
    fn after(self, index: usize) -> usize {
        self.nodes[index].next as usize
    }

    /// A handle for [`Self::at`], with which an array can be walked across calls.
    pub fn index(self) -> usize {
        self.index
    }

    #[inline]
    pub fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// The value as it is written.
    #[inline]
    pub fn source(self) -> &'a str {
        &self.text[self.nodes[self.index].start as usize..self.end()]
    }

    /// A string's or key's text, with its escapes resolved.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        if !self.nodes[self.index].has_escapes {
            return Cow::Borrowed(self.inner());
        }
        let mut text = String::new();
        self.push_text(&mut text);
        Cow::Owned(text)
    }

    #[inline]
    pub fn push_text(self, out: &mut String) {
        if self.nodes[self.index].has_escapes {
            _ = unescape(self.inner(), false, out)
        } else {
            out.push_str(self.inner())
        }
    }

    /// The same, but a backslash that escapes nothing stays, as in `C:\dir`. Answers whether there was one.
    #[inline]
    pub fn push_text_as_typed(self, out: &mut String) -> bool {
        if self.nodes[self.index].has_escapes {
            return unescape(self.inner(), true, out);
        }
        out.push_str(self.inner());
        false
    }

    #[inline]
    fn inner(self) -> &'a str {
        let [start, end] = [self.nodes[self.index].start as usize, self.end()];
        let quote = usize::from(matches!(self.text.as_bytes()[start], b'"' | b'\''));
        &self.text[start + quote..end - quote]
    }

    /// An object's keys as they are written, each with its value.
    #[inline]
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let mut key = self.index + 1;
        let end = self.after(self.index);
        std::iter::from_fn(move || {
            let at = Some(key).filter(|&key| key + 1 < end)?;
            key = self.after(at + 1);
            Some((self.at(at), self.at(at + 1)))
        })
    }

    #[inline]
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let end = self.after(self.index);
        let inside = move |index: usize| (index < end).then_some(self.at(index));
        std::iter::successors(inside(self.index + 1), move |element| inside(self.after(element.index)))
    }

    #[inline]
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        self.pairs().map(|(key, value)| (key.text(), value))
    }

    /// Whether it is or holds an object in which two keys are the same.
    pub fn has_key_twice(self) -> bool {
        match self.kind() {
            Kind::Array => self.elements().any(Self::has_key_twice),
            Kind::Object => {
                let mut keys = foldhash::HashSet::default();
                self.members().any(|(key, value)| !keys.insert(key) || value.has_key_twice())
            }
            _ => false,
        }
    }
}

fn unescape(mut escaped: &str, keeps_idle: bool, out: &mut String) -> bool {
    let mut has_idle = false;
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    while let Some(at) = escaped.bytes().position(|byte| byte == b'\\') {
        out.push_str(&escaped[..at]);
        escaped = &escaped[at..];
        let (letter, length) = match (unit(escaped), escaped[1..].chars().next().unwrap_or('\\')) {
            (Some(first), _) => {
                let second = (0xD800..0xDC00).contains(&first).then(|| unit(&escaped[6..])).flatten();
                // Java writes half a surrogate pair as a question mark.
                let letter =
                    char::decode_utf16([first, second.unwrap_or(0)]).next().and_then(Result::ok).unwrap_or('?');
                (letter, 6 * letter.len_utf16())
            }
            (_, 'n') => ('\n', 2),
            (_, 't') => ('\t', 2),
            (_, 'r') => ('\r', 2),
            (_, 'b') => ('\u{8}', 2),
            (_, 'f') => ('\u{c}', 2),
            (_, other) if keeps_idle && !"\"'\\/".contains(other) => {
                has_idle = true;
                ('\\', 1)
            }
            (_, other) => (other, 1 + other.len_utf8()),
        };
        out.push(letter);
        escaped = escaped.get(length..).unwrap_or_default();
    }
    out.push_str(escaped);
    has_idle
}

pub const NON_NUMBERS: [&str; 6] = ["NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF"];
