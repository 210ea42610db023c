//! `quick_xml` reads one piece of markup at a time here, so that a reader can go on from any character after an error.

use quick_xml::Reader;
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::events::{BytesStart, Event};

use super::pieces::{is_in_name, starts_name};
use crate::model::{Fault, MAX_RECORD_BYTES};
use crate::text::count_line_ends;

/// Appends some text, and answers false at the end.
pub type Chunks = Box<dyn FnMut(&mut String) -> Result<bool, Fault> + Send>;

const CDATA: &str = "<![CDATA[";

#[derive(Clone)]
pub struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

pub enum Token {
    /// The values of its attributes are as written. One that is not sound may lack some.
    Start {
        tag: Tag,
        is_empty: bool,
        is_sound: bool,
    },
    End(String),
    /// As written, up to the next `<`.
    Text(String),
    CData(String),
    Declaration,
    Doctype,
    /// A comment or a processing instruction.
    Remark {
        is_sound: bool,
    },
    /// A `<` that starts no markup.
    Bracket,
    /// The text ends inside markup.
    CutShort,
}

pub struct Tokens {
    chunks: Option<Chunks>,
    text: String,
    /// How much of `text` is done with, and the offset of its start.
    done: usize,
    base: u64,
    line: u64,
}

impl Tokens {
    pub fn new(chunks: Chunks) -> Self {
        Self { chunks: Some(chunks), ..Self::of_text(String::new(), 1) }
    }

    pub fn of_text(text: String, line: u64) -> Self {
        Self { chunks: None, text, done: 0, base: 0, line }
    }

    /// That of the next token.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn offset(&self) -> u64 {
        self.base + self.done as u64
    }

    /// Doubles what is held, so that a long token is not searched too often.
    fn read_more(&mut self) -> Result<bool, Fault> {
        let Some(chunks) = &mut self.chunks else { return Ok(false) };
        self.text.drain(..self.done);
        self.base += std::mem::take(&mut self.done) as u64;
        let held = self.text.len();
        if held > MAX_RECORD_BYTES {
            return Err(Fault::record_too_long(self.line));
        }
        while self.text.len() <= 2 * held {
            if !chunks(&mut self.text)? {
                self.chunks = None;
                break;
            }
        }
        Ok(self.text.len() > held)
    }

    /// At least enough to tell what comes.
    fn upcoming(&mut self) -> Result<&str, Fault> {
        while self.text.len() - self.done < CDATA.len() && self.read_more()? {}
        Ok(&self.text[self.done..])
    }

    fn pass(&mut self, length: usize) {
        self.line += count_line_ends(&self.text.as_bytes()[self.done..self.done + length]);
        self.done += length;
    }

    /// Has the end of the last token read again.
    pub fn give_back(&mut self, length: usize) {
        self.done -= length;
        self.line -= count_line_ends(&self.text.as_bytes()[self.done..self.done + length]);
    }

    /// Answers whether there was one.
    pub fn skip_character(&mut self) -> Result<bool, Fault> {
        let length = self.upcoming()?.chars().next().map_or(0, char::len_utf8);
        // A CR leaves the counting of its line to the LF behind it.
        if self.text[self.done..].starts_with("\r\n") {
            self.done += 1
        } else {
            self.pass(length)
        }
        Ok(length > 0)
    }

    pub fn skip_byte_order_mark(&mut self) -> Result<(), Fault> {
        if self.upcoming()?.starts_with('\u{feff}') {
            self.skip_character()?;
        }
        Ok(())
    }

    pub fn is_at_text(&mut self) -> Result<bool, Fault> {
        let rest = self.upcoming()?;
        Ok(rest.starts_with(|first| first != '<') || rest.starts_with(CDATA))
    }

    /// Behind a [`Token::Bracket`]: passes the name that follows, which may be empty, and the character behind that.
    pub fn take_name(&mut self) -> Result<(String, Option<char>), Fault> {
        let rest = self.upcoming()?;
        let length =
            if rest.starts_with(starts_name) { rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()) } else { 0 };
        let (name, next) = (rest[..length].to_owned(), rest[length..].chars().next());
        self.pass(length);
        self.skip_character()?;
        Ok((name, next))
    }

    pub fn next(&mut self) -> Result<Option<Token>, Fault> {
        if self.upcoming()?.is_empty() {
            return Ok(None);
        }
        let (token, length) = loop {
            if let Some(found) = first_token(&self.text[self.done..]) {
                break found;
            } else if !self.read_more()? {
                let rest = &self.text[self.done..];
                break (if rest.starts_with('<') { Token::CutShort } else { Token::Text(rest.into()) }, rest.len());
            }
        };
        self.pass(length);
        Ok(Some(token))
    }
}

/// With its length. `None` if it may go on.
fn first_token(text: &str) -> Option<(Token, usize)> {
    let Some(after) = text.strip_prefix('<') else {
        return memchr::memchr(b'<', text.as_bytes()).map(|end| (Token::Text(text[..end].into()), end));
    };
    let bracket = Some((Token::Bracket, 1));
    let first = after.chars().next()?;
    if !starts_name(first) && !"/!?".contains(first) {
        return bracket;
    }
    // No tag holds a `<`, and without this a quote would be followed to the end of the file.
    let end = memchr::memchr(b'<', after.as_bytes()).filter(|_| !"!?".contains(first));
    let mut reader = Reader::from_str(end.map_or(text, |end| &text[..=end]));
    reader.config_mut().allow_unmatched_ends = true;
    let token = match reader.read_event() {
        Ok(Event::Start(tag)) => start(&tag, false),
        Ok(Event::Empty(tag)) => start(&tag, true),
        Ok(Event::End(tag)) => Token::End(tag.name().0.into()),
        Ok(Event::CData(data)) => Token::CData(data.into_inner().into()),
        Ok(Event::Comment(words)) => Token::Remark { is_sound: !words.contains("--") && !words.ends_with('-') },
        Ok(Event::PI(_)) => Token::Remark { is_sound: true },
        Ok(Event::Decl(_)) => Token::Declaration,
        Ok(Event::DocType(_)) => Token::Doctype,
        Err(Error::Syntax(SyntaxError::InvalidBangMarkup)) if after.len() > 1 => return bracket,
        Err(Error::Syntax(_)) if end.is_none() => return None,
        Ok(_) | Err(_) => return bracket,
    };
    if matches!(token, Token::Bracket) { bracket } else { Some((token, reader.buffer_position() as usize)) }
}

fn start(tag: &BytesStart, is_empty: bool) -> Token {
    let is_name = |name: &str| name.starts_with(starts_name) && name.chars().all(is_in_name);
    let name = tag.name().0;
    if !is_name(name) {
        return Token::Bracket;
    }
    let mut is_sound = tag.attributes().all(|attribute| attribute.is_ok_and(|own| is_name(own.key.0)));
    let all = tag.html_attributes().flatten();
    let attributes: Vec<(String, String)> = all.map(|own| (own.key.0.into(), own.value.into())).collect();
    is_sound &= has_spaces_between(tag.attributes_raw());
    Token::Start { tag: Tag { name: name.into(), attributes }, is_empty, is_sound }
}

/// `quick_xml` takes `a="1"b="2"`, which XML forbids.
fn has_spaces_between(mut attributes: &str) -> bool {
    while let Some(open) = attributes.find(['"', '\'']) {
        let Some((_, rest)) = attributes[open + 1..].split_once(&attributes[open..=open]) else { return false };
        if rest.starts_with(|next: char| !next.is_ascii_whitespace()) {
            return false;
        }
        attributes = rest;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(mut tokens: Tokens) -> Vec<String> {
        let shown = |token| match token {
            Token::Start { tag, is_sound, .. } => format!("start {} {:?} {is_sound}", tag.name, tag.attributes),
            Token::End(name) => format!("end {name}"),
            Token::Text(text) | Token::CData(text) => text,
            Token::Bracket => "<".into(),
            Token::CutShort => "cut".into(),
            Token::Declaration | Token::Doctype | Token::Remark { .. } => "other".into(),
        };
        std::iter::from_fn(|| Some(format!("{}@{}", shown(tokens.next().unwrap()?), tokens.line()))).collect()
    }

    #[test]
    fn any_text_gives_the_same_tokens_in_chunks_of_any_length() {
        #[rustfmt::skip]
        let parts = [
            "<a>", "</a>", "<b k='>'/>", "<", ">", "&", "é", "\r\n", "<![CDATA[", "]]>", "<!--", "-->", "<?p ", "?>", "'",
            "<!DOCTYPE a [<!ENTITY e 'x'>]>", "<!", "text ", "<c k=\"",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            let text: String = (0..random.usize(..25)).map(|_| random.choice(parts).unwrap()).collect();
            let mut letters = text.chars().collect::<Vec<_>>().into_iter();
            let one_by_one: Chunks = Box::new(move |out| Ok(letters.next().map(|c| out.push(c)).is_some()));
            assert_eq!(all(Tokens::new(one_by_one)), all(Tokens::of_text(text.clone(), 1)), "{text:?}");
        }
    }
}
