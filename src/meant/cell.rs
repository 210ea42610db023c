//! What one cell is by its looks alone: a null, a mark or a value.

use super::amounts::CURRENCY_SIGNS;
use super::dates::{Moment, Order};
use super::numbers::{Number, real};
use super::with_century;
use crate::model::without_formula;
use crate::text::has_digit;

/// It stands in for the call's own mark wherever a cell is judged by its looks.
pub(super) const NULL_WORD: &str = "null";

pub const NULL_WORDS: [&str; 12] =
    ["\0", "null", "NULL", "Null", "NA", "N/A", "n/a", "#N/A", "\\N", "None", "NaN", "nan"];

#[inline]
pub fn is_null_word(text: &str) -> bool {
    let starts_like_one = matches!(text.as_bytes().first(), Some(b'n' | b'N' | b'#' | b'\\' | 0));
    text.len() <= 4 && starts_like_one && NULL_WORDS.contains(&text)
}

pub fn is_nan(text: &str) -> bool {
    matches!(text, "NaN" | "nan")
}

pub(super) fn is_infinity(text: &str) -> bool {
    matches!(text, "Infinity" | "-Infinity")
}

/// A cell of a delimited file as it is meant: `\N` and NUL are null, and `="007"` is the text `007`.
pub fn unmarked(cell: &str) -> Option<&str> {
    Some(without_formula(cell)).filter(|_| !matches!(cell, "\\N" | "\0"))
}

/// Whether a cell is a number, date or time of any kind, and so unlikely to be a column's name.
#[inline]
pub fn looks_like_value(cell: &str) -> bool {
    let is_word = cell.starts_with(|first: char| first.is_ascii_alphabetic()) && !may_start_value(cell);
    !is_word && is_written_as_value(cell)
}

/// For a cell that starts with a letter: only a boolean and a date with the name of its month do so.
#[inline(always)]
pub(super) fn may_start_value(cell: &str) -> bool {
    let Some(start) = cell.as_bytes().first_chunk::<3>() else { return false };
    match &start.map(|letter| letter | 0x20) {
        b"tru" | b"fal" => true,
        b"jan" | b"feb" | b"mar" | b"apr" | b"may" | b"jun" | b"jul" | b"aug" | b"sep" | b"oct" | b"nov" | b"dec" => {
            has_digit(cell)
        }
        _ => false,
    }
}

fn is_written_as_value(cell: &str) -> bool {
    let is_figure = |text: &str| {
        text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b':' | b'/' | b'-' | b'+' | b' ' | b'T'))
    };
    if cell.starts_with(|first: char| first.is_ascii_digit()) && is_figure(cell) {
        return true;
    }
    let body = unmarked(cell.trim()).unwrap_or_default().trim_start_matches(['-', '+', '−', '(', '\'', ' ']);
    let body = body.trim_matches(CURRENCY_SIGNS).trim_end_matches(['%', 'Z', ' ', ')', '\u{a0}']).trim_start();
    if !body.bytes().any(|byte| byte.is_ascii_digit()) {
        return boolean(body).is_some();
    }
    (is_figure(body) && !body.starts_with('T'))
        || real(body).is_some()
        || [Order::DayFirst, Order::MonthFirst].into_iter().any(|order| Moment::parse(body, order).is_some())
        || Number::is_any(body)
        || with_century(body).is_some()
}

pub(super) fn boolean(text: &str) -> Option<&'static str> {
    ["true", "false"].into_iter().find(|word| text.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_time_is_a_value_whether_its_day_or_its_month_comes_first() {
        assert!(["25/1/2024 3:04 PM", "1/25/2024 3:04 PM", "Jan 25, 2024"].into_iter().all(super::looks_like_value));
        assert!(!["Janet 2", "13/25/2024 3:04 PM"].into_iter().any(super::looks_like_value));
    }
}
