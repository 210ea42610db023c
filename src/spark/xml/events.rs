//! The events of Woodstox, Spark's XML parser. Spark catches its errors and asks again, so what it does then counts too.

use crate::model::{Fault, Unmodelled};
use crate::text::xml::{MOST_DEPTH, Piece, RowSize, Tag, Token, Tokens, first_piece, too_large, with_plain_line_ends};

#[derive(Clone)]
pub enum Event {
    Start(Tag),
    End(String),
    Text(String),
    Finish,
}

/// Why a row is not read as it should be.
pub enum Halt {
    Malformed,
    CutShort,
    /// A value does not fit its type, or an element its place.
    Misfit,
    /// The same for a double, for which Java has an exception of another kind.
    NoNumber,
    /// Spark cannot catch this one.
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What the parser has left to do before it reads on.
#[derive(Default)]
enum Arrears {
    #[default]
    None,
    /// The end of an element such as `<a/>`.
    End(String),
    Error,
    SkipText,
    /// It failed at a place from which it is not followed.
    Unknown,
}

pub struct Events {
    tokens: Tokens,
    peeked: Option<Event>,
    open: Vec<String>,
    has_root: bool,
    is_first: bool,
    /// It closes an element only when asked for the next event, and so once more after an error.
    is_after_end: bool,
    arrears: Arrears,
    /// Where the last event or error starts.
    pub line: u64,
    size: Option<RowSize>,
}

impl Events {
    pub fn new(tokens: Tokens) -> Self {
        Self {
            line: tokens.line(),
            tokens,
            peeked: None,
            open: Vec::new(),
            has_root: false,
            is_first: true,
            is_after_end: false,
            arrears: Arrears::None,
            size: None,
        }
    }

    /// Goes to the next element whose name passes `is_row`.
    pub fn next_row(&mut self, is_row: impl Fn(&str) -> bool) -> Result<Option<Tag>, Halt> {
        self.size = None;
        loop {
            match self.next()? {
                Event::Start(tag) if is_row(&tag.name) => {
                    self.size = Some(RowSize::starting_at(self.line, self.tokens.offset()));
                    return Ok(Some(tag));
                }
                Event::Finish => return Ok(None),
                _ => {}
            }
        }
    }

    pub fn peek(&mut self) -> Result<&Event, Halt> {
        let event = self.next()?;
        Ok(self.peeked.insert(event))
    }

    pub fn next(&mut self) -> Result<Event, Halt> {
        if let Some(event) = self.peeked.take() {
            return Ok(event);
        }
        if let Some(size) = &mut self.size {
            size.grow(self.tokens.offset())?;
        }
        match std::mem::take(&mut self.arrears) {
            Arrears::None => {}
            Arrears::End(name) => return Ok(self.end(name)),
            Arrears::Error => return Err(Halt::Malformed),
            Arrears::SkipText => drop(self.text(true)?),
            Arrears::Unknown => return Err(Fault::not_checked(Unmodelled::XmlAfterError { line: self.line }).into()),
        }
        if self.is_after_end {
            self.open.pop();
        }
        loop {
            if let Some(event) = self.read()? {
                return Ok(event);
            }
        }
    }

    fn end(&mut self, name: String) -> Event {
        self.is_after_end = true;
        Event::End(name)
    }

    fn lose_track(&mut self) -> Halt {
        self.arrears = Arrears::Unknown;
        Halt::Malformed
    }

    /// `None` for what Spark filters out.
    fn read(&mut self) -> Result<Option<Event>, Halt> {
        self.line = self.tokens.line();
        let is_outside = self.open.is_empty();
        if !is_outside && self.tokens.is_at_text()? {
            return self.text(false).map(|text| Some(Event::Text(text)));
        }
        let is_first = std::mem::take(&mut self.is_first);
        match self.tokens.next()? {
            None if is_outside && self.has_root => return Ok(Some(Event::Finish)),
            None | Some(Token::CutShort) => return Err(Halt::CutShort),
            Some(Token::Start { .. }) if is_outside && self.has_root => return Err(Halt::Malformed),
            Some(Token::Start { tag, is_empty, is_sound: true }) => return self.start(tag, is_empty).map(Some),
            Some(Token::End(name)) if self.open.last() == Some(&name) => return Ok(Some(self.end(name))),
            Some(Token::End(_)) => {
                self.tokens.give_back(1);
                return Err(Halt::Malformed);
            }
            Some(Token::Bracket) => return Err(self.after_bracket()?),
            Some(Token::Text(text)) if text.chars().all(|c| " \t\r\n".contains(c)) => {}
            Some(Token::Text(_)) => return Err(Halt::Malformed),
            Some(Token::Declaration) if is_first => {}
            Some(Token::Doctype) if !self.has_root => {}
            Some(Token::Remark { is_sound: true }) => {}
            Some(_) => return Err(self.lose_track()),
        }
        self.is_after_end = false;
        Ok(None)
    }

    /// The parser opens an element as soon as it has the name, and fails at the character behind that.
    fn after_bracket(&mut self) -> Result<Halt, Fault> {
        Ok(match self.tokens.take_name()? {
            (_, None) => Halt::CutShort,
            (name, Some(next)) if name.is_empty() && !"/!?".contains(next) => Halt::Malformed,
            // Its table of the letters of names is not known here.
            (name, Some(next))
                if !name.is_empty() && (next.is_ascii_graphic() || next == '\u{fffd}') && next != '/' =>
            {
                self.open.push(name);
                Halt::Malformed
            }
            _ => self.lose_track(),
        })
    }

    fn start(&mut self, mut tag: Tag, is_empty: bool) -> Result<Event, Halt> {
        if self.open.len() >= MOST_DEPTH {
            return Err(too_large(self.line).into());
        }
        for (_, value) in &mut tag.attributes {
            *value = attribute_value(value).ok_or_else(|| self.lose_track())?;
        }
        self.open.push(tag.name.clone());
        (self.has_root, self.is_after_end) = (true, false);
        if is_empty {
            self.arrears = Arrears::End(tag.name.clone());
        }
        Ok(Event::Start(tag))
    }

    /// Text and CDATA up to the next other markup. After an error inside it, the parser skips the rest.
    fn text(&mut self, mut is_begun: bool) -> Result<String, Halt> {
        let mut text = String::new();
        // It puts off the error for a forbidden character only in plain text at the start.
        let mut is_plain = !is_begun;
        let mut size = RowSize::starting_at(self.line, self.tokens.offset());
        while self.tokens.is_at_text()? {
            size.grow(self.tokens.offset())?;
            let raw = match self.tokens.next()? {
                Some(Token::Text(raw)) => raw,
                Some(Token::CData(data)) if !data.contains(|c| c < ' ' && !"\t\r\n".contains(c)) => {
                    text.push_str(&with_plain_line_ends(&data));
                    (is_begun, is_plain, self.is_after_end) = (true, false, false);
                    continue;
                }
                Some(Token::CutShort) => return Err(Halt::CutShort),
                _ => return Err(self.lose_track()),
            };
            let mut rest = raw.as_str();
            while let Some((piece, length)) = first_piece(rest) {
                rest = &rest[length..];
                match piece {
                    Piece::Plain(plain) if plain.contains("]]>") => return Err(self.lose_track()),
                    Piece::Plain(plain) => text.push_str(&with_plain_line_ends(plain)),
                    Piece::Character(c) => text.push(c),
                    Piece::Forbidden(_) if is_begun && is_plain && length == 1 => self.arrears = Arrears::Error,
                    Piece::Entity(_) | Piece::Ampersand | Piece::Forbidden(_) => {
                        self.tokens.give_back(rest.len());
                        if matches!(piece, Piece::Ampersand) && !self.tokens.skip_character()? {
                            return Err(Halt::CutShort);
                        }
                        self.arrears = if is_begun { Arrears::SkipText } else { Arrears::None };
                        return Err(Halt::Malformed);
                    }
                }
                is_plain &= matches!(piece, Piece::Plain(plain) if !plain.contains('\r'));
                (is_begun, self.is_after_end) = (true, false);
            }
        }
        Ok(text)
    }
}

fn attribute_value(mut raw: &str) -> Option<String> {
    let mut value = String::new();
    while let Some((piece, length)) = first_piece(raw) {
        match piece {
            Piece::Plain(plain) => value.push_str(&with_plain_line_ends(plain).replace(['\n', '\t'], " ")),
            Piece::Character(c) => value.push(c),
            Piece::Entity(_) | Piece::Ampersand | Piece::Forbidden(_) => return None,
        }
        raw = &raw[length..];
    }
    Some(value)
}
