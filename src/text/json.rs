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
    start: usize,
    end: usize,
    /// The index of the node after this one and all inside it.
    next: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError;

#[derive(Default)]
pub struct Tape(Vec<Node>);

impl Tape {
    /// The first value of `text`, whatever follows it; `None` if there is only space.
    pub fn parse<'a>(&'a mut self, text: &'a str, leniency: Leniency) -> Result<Option<Value<'a>>, SyntaxError> {
        self.0.clear();
        let mut parser = Parser { bytes: text.as_bytes(), at: 0, nodes: &mut self.0, leniency };
        if parser.peek()?.is_none() {
            return Ok(None);
        }
        parser.value(0)?;
        Ok(Some(self.root(text)))
    }

    /// The value that was last parsed, from the same `text`.
    pub fn root<'a>(&'a self, text: &'a str) -> Value<'a> {
        Value { text, nodes: &self.0, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    text: &'a str,
    nodes: &'a [Node],
    index: usize,
}

impl<'a> Value<'a> {
    pub fn kind(self) -> Kind {
        self.nodes[self.index].kind
    }

    /// Where the value ends in the text.
    pub fn end(self) -> usize {
        self.nodes[self.index].end
    }

    /// A handle for [`Self::at`], with which an array can be walked across calls.
    pub fn index(self) -> usize {
        self.index
    }

    pub fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    /// The value as it is written.
    pub fn source(self) -> &'a str {
        &self.text[self.nodes[self.index].start..self.end()]
    }

    /// A string's or key's text, with its escapes resolved.
    pub fn text(self) -> Cow<'a, str> {
        let source = self.source();
        let inner = if source.starts_with(['"', '\'']) { &source[1..source.len() - 1] } else { source };
        if inner.contains('\\') { Cow::Owned(unescape(inner)) } else { Cow::Borrowed(inner) }
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        let end = self.nodes[self.index].next;
        let inside = move |index: usize| (index < end).then_some(self.at(index));
        std::iter::successors(inside(self.index + 1), move |element| inside(self.nodes[element.index].next))
    }

    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut elements = self.elements();
        std::iter::from_fn(move || Some((elements.next()?.text(), elements.next()?)))
    }
}

fn unescape(escaped: &str) -> String {
    let (mut units, mut letters) = (Vec::new(), escaped.chars());
    while let Some(letter) = letters.next() {
        let letter = match if letter == '\\' { letters.next() } else { None } {
            None => letter,
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some('u') => {
                units.push(
                    letters.by_ref().take(4).fold(0, |unit, hex| unit << 4 | hex.to_digit(16).unwrap_or(0) as u16),
                );
                continue;
            }
            Some(other) => other,
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
    // Java writes half a surrogate pair as a question mark.
    char::decode_utf16(units).map(|unit| unit.unwrap_or('?')).collect()
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    nodes: &'a mut Vec<Node>,
    leniency: Leniency,
}

impl Parser<'_> {
    /// The next byte that is neither space nor part of a comment.
    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, SyntaxError> {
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

    #[inline]
    fn eat(&mut self, sign: u8) -> Result<bool, SyntaxError> {
        let found = self.peek()? == Some(sign);
        self.at += usize::from(found);
        Ok(found)
    }

    fn eat_word(&mut self, words: &[&str]) -> bool {
        let found = words.iter().find(|word| self.bytes[self.at..].starts_with(word.as_bytes()));
        found.inspect(|word| self.at += word.len()).is_some()
    }

    fn value(&mut self, depth: usize) -> Result<(), SyntaxError> {
        let first = self.peek()?.ok_or(SyntaxError)?;
        let (index, start) = (self.nodes.len(), self.at);
        self.nodes.push(Node { kind: Kind::Null, start, end: start, next: index });
        let kind = match first {
            b'[' | b'{' if depth >= MAX_NESTING => return Err(SyntaxError),
            b'[' => self.items(b']', depth).map(|()| Kind::Array)?,
            b'{' => self.items(b'}', depth).map(|()| Kind::Object)?,
            b'"' | b'\'' => self.string(first).map(|()| Kind::String)?,
            b'0'..=b'9' => self.number()?,
            _ if self.eat_word(&["true", "false"]) => Kind::Boolean,
            _ if self.eat_word(&["null"]) => Kind::Null,
            _ if self.leniency.non_numbers && self.eat_word(&NON_NUMBERS) => Kind::Real,
            _ => self.number()?,
        };
        self.nodes[index] = Node { kind, start, end: self.at, next: self.nodes.len() };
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
            self.value(depth + 1)?;
            if !self.eat(b',')? {
                return self.eat(close)?.then_some(()).ok_or(SyntaxError);
            }
        }
    }

    fn key(&mut self) -> Result<(), SyntaxError> {
        let (first, start) = (self.peek()?.ok_or(SyntaxError)?, self.at);
        let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$@#*+-".contains(byte) || !byte.is_ascii();
        match first {
            b'"' | b'\'' => self.string(first)?,
            _ if self.leniency.bare_keys && is_bare(&&first) => {
                self.at += self.bytes[start..].iter().take_while(is_bare).count()
            }
            _ => return Err(SyntaxError),
        }
        self.nodes.push(Node { kind: Kind::String, start, end: self.at, next: self.nodes.len() + 1 });
        self.eat(b':')?.then_some(()).ok_or(SyntaxError)
    }

    #[inline]
    fn string(&mut self, quote: u8) -> Result<(), SyntaxError> {
        let Leniency { single_quotes, any_escape, raw_controls, .. } = self.leniency;
        if quote == b'\'' && !single_quotes {
            return Err(SyntaxError);
        }
        self.at += 1;
        loop {
            let is_special = |&byte: &u8| byte == quote || byte == b'\\' || (byte < b' ' && !raw_controls);
            self.at += self.bytes[self.at..].iter().position(is_special).ok_or(SyntaxError)?;
            self.at += match &self.bytes[self.at..] {
                [first, ..] if *first == quote => break,
                [b'\\', b'u', hex @ ..] => hex.get(..4).filter(|hex| hex.iter().all(u8::is_ascii_hexdigit)).map(|_| 6),
                [b'\\', next, ..]
                    if any_escape || b"\"\\/bfnrt".contains(next) || (*next == b'\'' && single_quotes) =>
                {
                    Some(2)
                }
                _ => None,
            }
            .ok_or(SyntaxError)?;
        }
        self.at += 1;
        Ok(())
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
