//! The text between tags or inside quotes, cut at its references.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;

pub enum Piece<'a> {
    Plain(&'a str),
    /// `&amp;` or `&#38;`
    Character(char),
    /// Any other `&name;`
    Entity(&'a str),
    /// An ampersand that starts no reference, with the name that follows it.
    Ampersand,
    /// A character that XML does not allow, or a reference to one.
    Forbidden(char),
}

pub(super) fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_' || c == ':'
}

pub(super) fn is_in_name(c: char) -> bool {
    let is_mark = matches!(c, '-' | '.' | '\u{b7}' | '\u{300}'..='\u{36f}' | '\u{900}'..='\u{eff}' | '\u{30fb}');
    starts_name(c) || c.is_ascii_digit() || is_mark
}

fn is_forbidden(c: char) -> bool {
    c < ' ' && !matches!(c, '\t' | '\n' | '\r')
}

/// With its length. `None` for no text.
pub fn first_piece(raw: &str) -> Option<(Piece<'_>, usize)> {
    let first = raw.chars().next()?;
    let Some(after) = raw.strip_prefix('&') else {
        let end = raw.find(|c| c == '&' || is_forbidden(c)).unwrap_or(raw.len());
        return Some(if end == 0 { (Piece::Forbidden(first), 1) } else { (Piece::Plain(&raw[..end]), end) });
    };
    let length = match after.strip_prefix('#') {
        Some(digits) => 1 + digits.bytes().take_while(u8::is_ascii_alphanumeric).count(),
        None if after.starts_with(starts_name) => after.find(|c| !is_in_name(c)).unwrap_or(after.len()),
        None => 0,
    };
    let (name, rest) = after.split_at(length);
    let piece = match name.strip_prefix('#') {
        _ if name.is_empty() || !rest.starts_with(';') => None,
        Some(digits) => {
            let code = digits.strip_prefix('x').map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
            let character = code.ok().and_then(char::from_u32);
            character.map(|c| if is_forbidden(c) { Piece::Forbidden(c) } else { Piece::Character(c) })
        }
        None => {
            let known = resolve_xml_entity(name).and_then(|text| text.chars().next());
            Some(known.map_or(Piece::Entity(name), Piece::Character))
        }
    };
    Some(piece.map_or((Piece::Ampersand, 1 + length), |piece| (piece, 2 + length)))
}

/// XML reads CRLF and CR as LF.
pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}
