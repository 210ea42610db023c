//! When two small files are sure to be guessed alike, so that one look serves for both.
//!
//! They must share their first line, and each later line must be a sound row of as many cells. What else could sway
//! a guess is ruled out here.

use super::cell::{is_null_word, looks_like_value};
use super::dialect::DELIMITERS;
use super::probe::is_binary;
use super::{Dialect, FirstRow, Hints, Text};
use crate::model::{Encoding, Overrule};

/// The only delimiter in a first line, which then outscores any other.
pub fn sole_delimiter(first_line: &str, hints: &Hints) -> Option<u8> {
    let declared = hints.delimiter.as_deref().filter(|declared| !DELIMITERS.contains(declared));
    let mut present = DELIMITERS.into_iter().chain(declared).filter(|mark| first_line.contains(mark));
    let (&[only], None) = (present.next()?.as_bytes(), present.next()) else { return None };
    let is_spaced = first_line.as_bytes().windows(2).any(|pair| pair == [only, b' ']);
    let is_hinted =
        hints.comment.is_some() || !hints.merges.is_empty() || hints.quote.is_some_and(|quote| quote != Some(b'"'));
    (!is_spaced && !is_hinted && hints.overrule == Overrule::default()).then_some(only)
}

/// Whether rows can be told from the first line and nothing else in them bears on the dialect. `is_of_values` says
/// for each column whether its first row has a number, date or boolean and no row has anything else.
pub fn has_telling_rows(text: &str, rows: &str, names: &[&str], is_of_values: &[bool]) -> bool {
    let values = is_of_values.iter().filter(|&&is| is).count();
    let repeats_a_name = || names.iter().zip(is_of_values).any(|(name, is)| !is && rows.contains(name.trim()));
    let could_quote = || memchr::memchr_iter(b'\'', text.as_bytes()).nth(3).is_some() && !text.contains('"');
    values > 0
        && (2 * values > names.len() - values || !repeats_a_name())
        && !could_quote()
        && !is_binary(text)
        && !super::encoding::has_japanese_escape(text.as_bytes())
}

impl Text {
    /// Whether this is UTF-8 under a first line of names, and the look at it can serve for others.
    pub fn is_plainly_headed(&self, delimiter: u8) -> bool {
        let is_name = |name: &String| !name.trim().is_empty() && !is_null_word(name.trim()) && !looks_like_value(name);
        self.dialect == Dialect { delimiter: char::from(delimiter).into(), ..Dialect::default() }
            && (self.guess.encoding, self.first_line, self.header) == (Encoding::UTF_8, 1, FirstRow::Header)
            && self.json.is_none()
            && self.label_lines.is_empty()
            && self.joined.is_none()
            && self.first_row.iter().all(is_name)
    }
}
