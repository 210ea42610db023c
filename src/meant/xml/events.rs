//! A reader that forgives what is not well-formed, and notes the first place where it had to.

use super::entities;
use crate::meant::tokenizer::as_utf8;
use crate::model::{Damage, Encoding, Fault};
use crate::source::Input;
use crate::text::xml::{
    MOST_DEPTH, Piece, RowSize, Tag, Token, Tokens, first_piece, too_large, utf8_chunks, with_plain_line_ends,
};
use crate::work::Job;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mend {
    Ampersand,
    HtmlEntity(String),
    /// It is kept as written.
    UnknownEntity(String),
    Bracket,
    ControlCharacter,
    Attributes,
    /// An element is closed with its parent.
    LeftOpen(String),
    /// An end tag closes nothing, and is passed over.
    NeverOpened(String),
    SecondRoot,
    TextOutsideRoot,
    LateDeclaration,
}

/// Each start has its end.
pub enum Event {
    Start(Tag),
    End,
    /// All between two tags.
    Text(String),
}

pub struct Events {
    tokens: Tokens,
    /// The tag that ended a text, with its line.
    held: Option<(Token, u64)>,
    open: Vec<String>,
    owed_ends: usize,
    has_root: bool,
    is_first: bool,
    /// Where the last tag starts.
    pub line: u64,
    pub first_mend: Option<(u64, Mend)>,
}

impl Events {
    pub fn open(input: &Input, encoding: Encoding, job: &Job) -> Result<Self, Fault> {
        let stream = if encoding == Encoding::UTF_8 { input.open(0, job)? } else { as_utf8(input, encoding, 0, job)? };
        let mut tokens = Tokens::new(utf8_chunks(stream));
        tokens.skip_byte_order_mark()?;
        let open = Vec::new();
        Ok(Self { tokens, held: None, open, owed_ends: 0, has_root: false, is_first: true, line: 1, first_mend: None })
    }

    pub fn offset(&self) -> u64 {
        self.tokens.offset()
    }

    fn mend(&mut self, mend: Mend) {
        self.first_mend.get_or_insert((self.line, mend));
    }

    pub fn next(&mut self) -> Result<Option<Event>, Fault> {
        let mut text = String::new();
        let mut size = RowSize::starting_at(self.tokens.line(), self.offset());
        while self.owed_ends == 0 {
            size.grow(self.offset())?;
            let line = self.tokens.line();
            let held = self.held.take();
            self.line = held.as_ref().map_or(line, |(_, line)| *line);
            let token = if let Some((token, _)) = held { Some(token) } else { self.tokens.next()? };
            let is_first = std::mem::take(&mut self.is_first);
            if self.open.is_empty() && !std::mem::take(&mut text).trim().is_empty() {
                self.mend(Mend::TextOutsideRoot);
            }
            match token {
                None if self.open.is_empty() => return Ok(None),
                None | Some(Token::CutShort) => return Err(Fault::corrupt(Damage::CutShort)),
                Some(Token::Text(raw)) => self.unescape(&raw, false, &mut text),
                Some(Token::CData(data)) => text.push_str(&with_plain_line_ends(&data)),
                Some(Token::Bracket) => {
                    self.mend(Mend::Bracket);
                    text.push('<');
                }
                Some(Token::Declaration) if !is_first => self.mend(Mend::LateDeclaration),
                Some(Token::Declaration | Token::Doctype | Token::Remark { .. }) => {}
                Some(tag) if !text.is_empty() => {
                    self.held = Some((tag, self.line));
                    return Ok(Some(Event::Text(text)));
                }
                Some(Token::End(name)) => self.close(name),
                Some(Token::Start { tag, is_empty, is_sound }) => return self.start(tag, is_empty, is_sound).map(Some),
            }
        }
        self.owed_ends -= 1;
        self.open.pop();
        Ok(Some(Event::End))
    }

    fn start(&mut self, mut tag: Tag, is_empty: bool, is_sound: bool) -> Result<Event, Fault> {
        if self.open.len() >= MOST_DEPTH {
            return Err(too_large(self.line));
        } else if !is_sound {
            self.mend(Mend::Attributes);
        } else if self.open.is_empty() && self.has_root {
            self.mend(Mend::SecondRoot);
        }
        // These only say what the prefixes stand for.
        tag.attributes.retain(|(name, _)| name != "xmlns" && !name.starts_with("xmlns:"));
        for (_, value) in &mut tag.attributes {
            self.unescape(&std::mem::take(value), true, value);
        }
        self.open.push(tag.name.clone());
        (self.has_root, self.owed_ends) = (true, is_empty.into());
        Ok(Event::Start(tag))
    }

    fn close(&mut self, name: String) {
        match self.open.iter().rev().position(|open| *open == name) {
            None => self.mend(Mend::NeverOpened(name)),
            Some(inner) => {
                if let Some(last) = self.open.last().filter(|_| inner > 0) {
                    self.mend(Mend::LeftOpen(last.clone()));
                }
                self.owed_ends = inner + 1;
            }
        }
    }

    fn unescape(&mut self, mut raw: &str, is_attribute: bool, out: &mut String) {
        while let Some((piece, length)) = first_piece(raw) {
            let (written, rest) = raw.split_at(length);
            match piece {
                Piece::Plain(_) if is_attribute => {
                    out.push_str(&with_plain_line_ends(written).replace(['\n', '\t'], " "))
                }
                Piece::Plain(_) => out.push_str(&with_plain_line_ends(written)),
                Piece::Character(c) => out.push(c),
                Piece::Forbidden(c) => {
                    self.mend(Mend::ControlCharacter);
                    out.push(c);
                }
                Piece::Entity(name) if let Some(c) = entities::of_html(name) => {
                    self.mend(Mend::HtmlEntity(written.into()));
                    out.push(c);
                }
                Piece::Entity(_) => {
                    self.mend(Mend::UnknownEntity(written.into()));
                    out.push_str(written);
                }
                Piece::Ampersand => {
                    self.mend(Mend::Ampersand);
                    out.push_str(written);
                }
            }
            raw = rest;
        }
    }
}
