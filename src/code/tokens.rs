//! Python and Scala as far as they look alike: names, strings, signs, and groups in brackets.

use std::ops::Range;

use super::Problem;

const MAX_DEPTH: usize = 60;
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A name or a number.
    Word(String),
    /// As written between its quotes.
    Text {
        prefix: String,
        quote: &'static str,
        raw: String,
    },
    Sign(&'static str),
    /// With its opening bracket.
    Group(char, Vec<Token>),
    /// A sign that no read call needs.
    Other,
    LineEnd,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub at: Range<usize>,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn is(&self, sign: &str) -> bool {
        matches!(self.kind, Kind::Sign(own) if own == sign)
    }

    pub fn group(&self, bracket: char) -> Option<&[Token]> {
        match &self.kind {
            Kind::Group(own, tokens) if *own == bracket => Some(tokens),
            _ => None,
        }
    }
}

pub fn extent(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.at.start..last.at.end)
}

/// The parts between the commas.
pub fn items(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.is(",")).filter(|item| !item.is_empty())
}

pub fn statements(code: &str) -> Result<Vec<Vec<Token>>, Problem> {
    if code.len() > MAX_BYTES {
        return Err(Problem::new(0..0, say!(code_too_long)));
    }
    let tokens = Lexer { code, at: 0 }.group(None, 0)?;
    let mut statements: Vec<Vec<Token>> = Vec::new();
    for line in tokens.split(|token| token.kind == Kind::LineEnd).filter(|line| !line.is_empty()) {
        let is_open = |last: &Token| [".", "=", "+", "::"].iter().any(|sign| last.is(sign));
        match statements.last_mut() {
            Some(open) if line[0].is(".") || open.last().is_some_and(is_open) => open.extend_from_slice(line),
            _ => statements.push(line.into()),
        }
    }
    Ok(statements)
}

/// Python's `16 // 4`, which looks like a comment in Scala.
fn is_division(before: Option<&Token>, rest: &str) -> bool {
    before.is_some_and(|token| token.word().is_some())
        && rest[2..].trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit() || c == '(')
}

struct Lexer<'a> {
    code: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.code[self.at..]
    }

    /// The tokens up to the bracket that closes `opener`, or up to the end.
    fn group(&mut self, opener: Option<(char, usize)>, depth: usize) -> Result<Vec<Token>, Problem> {
        let mut tokens = Vec::new();
        while let Some(c) = self.rest().chars().next() {
            let start = self.at;
            let rest = self.rest();
            let here = start..start + c.len_utf8();
            let skipped = match c {
                _ if c == '#' || (rest.starts_with("//") && !is_division(tokens.last(), rest)) => {
                    rest.find('\n').unwrap_or(rest.len())
                }
                _ if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
                '\\' => rest.len() - rest[1..].trim_start().len(),
                _ if c.is_whitespace() && (c != '\n' || opener.is_some()) => c.len_utf8(),
                _ => 0,
            };
            self.at += skipped;
            let kind = match c {
                _ if skipped > 0 => continue,
                '(' | '[' | '{' if depth == MAX_DEPTH => return Err(Problem::new(here, say!(code_too_deep))),
                '(' | '[' | '{' => {
                    self.at += 1;
                    Kind::Group(c, self.group(Some((c, start)), depth + 1)?)
                }
                ')' | ']' | '}' => {
                    self.at += 1;
                    let closes =
                        matches!((opener, c), (Some(('(', _)), ')') | (Some(('[', _)), ']') | (Some(('{', _)), '}'));
                    return if closes { Ok(tokens) } else { Err(Problem::new(here, say!(code_unopened_bracket))) };
                }
                '“' | '”' | '‘' | '’' => return Err(Problem::new(here, say!(code_curly_quotes))),
                _ => self.plain(c)?,
            };
            tokens.push(Token { kind, at: start..self.at });
        }
        opener.map_or(Ok(tokens), |(_, at)| Err(Problem::new(at..at + 1, say!(code_unclosed_bracket))))
    }

    fn plain(&mut self, first: char) -> Result<Kind, Problem> {
        let rest = self.rest();
        let in_word = |c: char| c.is_alphanumeric() || c == '_' || (c == '.' && first.is_ascii_digit());
        let word = &rest[..rest.find(|c| !in_word(c)).unwrap_or(rest.len())];
        if let Some(quote) =
            ["\"\"\"", "\'\'\'", "\"", "'"].into_iter().find(|quote| rest[word.len()..].starts_with(quote))
        {
            return self.text(word, quote);
        }
        let sign =
            ["->", "::", "==", "**", ".", ",", "=", ":", "+", "-", "*"].into_iter().find(|sign| rest.starts_with(sign));
        let (kind, length) = match sign {
            _ if !word.is_empty() => (Kind::Word(word.into()), word.len()),
            Some(sign) => (Kind::Sign(sign), sign.len()),
            None if matches!(first, '\n' | ';') => (Kind::LineEnd, 1),
            None => (Kind::Other, first.len_utf8()),
        };
        self.at += length;
        Ok(kind)
    }

    fn text(&mut self, prefix: &str, quote: &'static str) -> Result<Kind, Problem> {
        let opening = self.at..self.at + prefix.len() + quote.len();
        let body = &self.code[opening.end..];
        let mut letters = body.char_indices();
        while let Some((at, c)) = letters.next() {
            // Scala's """\""" holds one backslash.
            if c == '\\' && (quote.len() == 1 || !body[at + 1..].starts_with(quote)) {
                letters.next();
            } else if body[at..].starts_with(quote) {
                self.at = opening.end + at + quote.len();
                return Ok(Kind::Text { prefix: prefix.to_lowercase(), quote, raw: body[..at].into() });
            } else if c == '\n' && quote.len() == 1 {
                break;
            }
        }
        Err(Problem::new(opening, say!(code_unclosed_quote)))
    }
}
