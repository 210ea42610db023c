//! A JSON parser that keeps the source text of every value and can be as lenient as Spark's.
//!
//! Values go onto a flat tape that is used again for each record, so parsing allocates nothing.

use std::borrow::Cow;

use crate::model::MAX_NESTING;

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
    start: usize,
    end: usize,
    /// The index of the node after this one and all inside it.
    next: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError;

#[derive(Default)]
pub struct Tape {
    nodes: Vec<Node>,
    is_outline: bool,
}

impl Tape {
    /// One that keeps nothing inside the elements of an outermost array, which can be all the rows of a file.
    pub fn for_outlines() -> Self {
        Self { is_outline: true, ..Self::default() }
    }

    /// The first value of `text`, whatever follows it; `None` if there is only space.
    pub fn parse<'a>(&'a mut self, text: &'a str, leniency: Leniency) -> Result<Option<Value<'a>>, SyntaxError> {
        Ok(self.measure(text.as_bytes(), leniency)?.map(|_| self.root(text)))
    }

    /// The same for bytes that are not yet known to be text. Answers where the value ends.
    pub fn measure(&mut self, bytes: &[u8], leniency: Leniency) -> Result<Option<usize>, SyntaxError> {
        self.nodes.clear();
        let mut parser = Parser { bytes, at: 0, nodes: &mut self.nodes, leniency, is_outline: self.is_outline };
        if parser.peek()?.is_none() {
            return Ok(None);
        }
        parser.value(0).map(|()| Some(parser.at))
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
        self.nodes[self.index].end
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
        &self.text[self.nodes[self.index].start..self.end()]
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
        let Node { start, end, .. } = self.nodes[self.index];
        let quote = usize::from(matches!(self.text.as_bytes()[start], b'"' | b'\''));
        &self.text[start + quote..end - quote]
    }

    /// An object's keys as they are written, each with its value.
    #[inline]
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> {
        let (mut key, end) = (self.index + 1, self.nodes[self.index].next);
        std::iter::from_fn(move || {
            let at = Some(key).filter(|&key| key + 1 < end)?;
            key = self.nodes[at + 1].next;
            Some((self.at(at), self.at(at + 1)))
        })
    }

    #[inline]
    pub fn elements(self) -> impl Iterator<Item = Self> {
        let end = self.nodes[self.index].next;
        let inside = move |index: usize| (index < end).then_some(self.at(index));
        std::iter::successors(inside(self.index + 1), move |element| inside(self.nodes[element.index].next))
    }

    #[inline]
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        self.pairs().map(|(key, value)| (key.text(), value))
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

/// How many bytes come before the first quote, backslash or control character, found eight at a time.
#[inline(always)]
fn plain_length(bytes: &[u8], quote: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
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

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    nodes: &'a mut Vec<Node>,
    is_outline: bool,
    leniency: Leniency,
}

impl Parser<'_> {
    /// The next byte that is neither space nor part of a comment.
    #[inline(always)]
    fn peek(&mut self) -> Result<Option<u8>, SyntaxError> {
        match self.bytes[self.at..] {
            [next, ..] if next > b' ' && next != b'/' => Ok(Some(next)),
            [b' ', next, ..] if next > b' ' && next != b'/' => {
                self.at += 1;
                Ok(Some(next))
            }
            _ => self.peek_further(),
        }
    }

    fn peek_further(&mut self) -> Result<Option<u8>, SyntaxError> {
        loop {
            self.at += match &self.bytes[self.at..] {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => 1,
                [b'/', b'/', rest @ ..] if self.leniency.comments => {
                    2 + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
                }
                [b'/', b'*', rest @ ..] if self.leniency.comments => {
                    4 + memchr::memmem::find(rest, b"*/").ok_or(SyntaxError)?
                }
                rest => return Ok(rest.first().copied()),
            };
        }
    }

    #[inline(always)]
    fn eat(&mut self, sign: u8) -> Result<bool, SyntaxError> {
        let found = self.peek()? == Some(sign);
        self.at += usize::from(found);
        Ok(found)
    }

    fn eat_word(&mut self, words: &[&str]) -> bool {
        let found = words.iter().find(|word| self.bytes[self.at..].starts_with(word.as_bytes()));
        found.inspect(|word| self.at += word.len()).is_some()
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Result<(), SyntaxError> {
        match self.peek()?.ok_or(SyntaxError)? {
            quote @ (b'"' | b'\'') => self.string(quote),
            first => self.other_value(first, depth),
        }
    }

    fn other_value(&mut self, first: u8, depth: usize) -> Result<(), SyntaxError> {
        let (index, start) = (self.nodes.len(), self.at);
        self.nodes.push(Node { kind: Kind::Null, has_escapes: false, start, end: start, next: index });
        let kind = match first {
            b'[' | b'{' if depth >= MAX_NESTING => return Err(SyntaxError),
            b'[' => self.items(b']', depth).map(|()| Kind::Array)?,
            b'{' => self.items(b'}', depth).map(|()| Kind::Object)?,

            b'0'..=b'9' => self.number()?,
            _ if self.eat_word(&["true", "false"]) => Kind::Boolean,
            _ if self.eat_word(&["null"]) => Kind::Null,
            _ if self.leniency.non_numbers && self.eat_word(&NON_NUMBERS) => Kind::Real,
            _ => self.number()?,
        };
        self.nodes[index] = Node { kind, has_escapes: false, start, end: self.at, next: self.nodes.len() };
        Ok(())
    }

    fn items(&mut self, close: u8, depth: usize) -> Result<(), SyntaxError> {
        self.at += 1;
        if self.eat(close)? {
            return Ok(());
        }
        loop {
            if close == b'}' {
                self.key()?;
            }
            let item = self.nodes.len();
            self.value(depth + 1)?;
            if depth == 0 && close == b']' && self.is_outline {
                self.nodes.truncate(item + 1);
                self.nodes[item].next = item + 1;
            }
            if !self.eat(b',')? {
                return self.eat(close)?.then_some(()).ok_or(SyntaxError);
            }
        }
    }

    #[inline(always)]
    fn key(&mut self) -> Result<(), SyntaxError> {
        let (first, start) = (self.peek()?.ok_or(SyntaxError)?, self.at);
        let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$@#*+-".contains(byte) || !byte.is_ascii();
        match first {
            b'"' | b'\'' => self.string(first)?,
            _ if self.leniency.bare_keys && is_bare(&&first) => {
                self.at += self.bytes[start..].iter().take_while(is_bare).count();
                self.push_string(start, false);
            }
            _ => return Err(SyntaxError),
        }

        self.eat(b':')?.then_some(()).ok_or(SyntaxError)
    }

    #[inline(always)]
    fn push_string(&mut self, start: usize, has_escapes: bool) {
        self.nodes.push(Node { kind: Kind::String, has_escapes, start, end: self.at, next: self.nodes.len() + 1 });
    }

    #[inline(always)]
    fn string(&mut self, quote: u8) -> Result<(), SyntaxError> {
        if quote == b'\'' && !self.leniency.single_quotes {
            return Err(SyntaxError);
        }
        let (start, mut at, mut has_escapes) = (self.at, self.at + 1, false);
        loop {
            at += plain_length(&self.bytes[at..], quote).ok_or(SyntaxError)?;
            if self.bytes[at] == quote {
                break;
            }
            has_escapes = true;
            at += self.escape_length(at).ok_or(SyntaxError)?;
        }
        self.at = at + 1;
        self.push_string(start, has_escapes);
        Ok(())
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

    fn digits(&mut self) -> Result<usize, SyntaxError> {
        let count = self.bytes[self.at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        if count == 0 { Err(SyntaxError) } else { Ok(count) }
    }

    fn number(&mut self) -> Result<Kind, SyntaxError> {
        self.eat_word(&["-"]);
        let starts_with_zero = self.bytes.get(self.at) == Some(&b'0');
        if self.digits()? > 1 && starts_with_zero && !self.leniency.leading_zeros {
            return Err(SyntaxError);
        }
        let mut kind = Kind::Whole;
        for starts in [&["."][..], &["e+", "e-", "e", "E+", "E-", "E"]] {
            if self.bytes.get(self.at).is_some_and(|next| b".eE".contains(next)) && self.eat_word(starts) {
                self.digits()?;
                kind = Kind::Real;
            }
        }
        Ok(kind)
    }
}

pub const NON_NUMBERS: [&str; 6] = ["NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF"];
