//! Which mark stands around a cell, and how it is protected inside one.

use super::{Dialect, usual_width};
use crate::meant::Hints;
use crate::meant::infer::SAMPLE_RECORDS;
use crate::text::filled_lines;

pub fn settle(dialect: &mut Dialect, text: &str, late_lines: &str, hints: &Hints) {
    let wrapped = |quote: u8| {
        let cells = filled_lines(text).take(SAMPLE_RECORDS).flat_map(|line| line.split(dialect.delimiter.as_str()));
        cells.filter(|cell| matches!(cell.as_bytes(), [first, .., last] if *first == quote && *last == quote)).count()
    };
    let rows = filled_lines(text).take(SAMPLE_RECORDS).count();
    let has_quoted_cells = wrapped(b'"') > 0;
    dialect.quote = match (hints.overrule.quote, hints.quote) {
        (Some(quote), _) => Some(quote as u8),
        (_, Some(Some(quote))) if text.contains(char::from(quote)) || !has_quoted_cells => Some(quote),
        (_, Some(None)) if !has_quoted_cells && !cuts_better_with_quotes(dialect, text) => None,
        _ if !text.contains('"') && wrapped(b'\'') >= rows.saturating_sub(1).max(2) => Some(b'\''),
        _ => Some(b'"'),
    };
    let faults = |backslash| {
        // A late line may be only a part of its record.
        let late: usize = filled_lines(late_lines).map(|line| faults(dialect, line, backslash).misplaced).sum();
        faults(dialect, text, backslash).all() + late
    };
    let doubled = faults(false);
    let escaped = faults(true);
    dialect.backslash_escapes = hints.overrule.backslash_escapes.unwrap_or(escaped < doubled);
    // In many tab-separated files a quote is only text.
    let are_quotes_text =
        dialect.delimiter == "\t" && doubled.min(escaped) > wrapped(b'"') && !cuts_better_with_quotes(dialect, text);
    if hints.overrule.quote.is_none() && are_quotes_text {
        dialect.quote = None;
        dialect.backslash_escapes = false;
    }
    if text.contains("\\\n") || text.contains("\\\r") || text.contains(&format!("\\{}", dialect.delimiter)) {
        let escaping = Dialect { escapes_bare_cells: true, ..dialect.clone() };
        dialect.escapes_bare_cells = uneven_records(&escaping, text) == 0 && uneven_records(dialect, text) > 0;
    }
}

fn cuts_better_with_quotes(dialect: &Dialect, text: &str) -> bool {
    let with = |quote| uneven_records(&Dialect { quote, ..dialect.clone() }, text);
    with(Some(b'"')) < with(None)
}

fn uneven_records(dialect: &Dialect, text: &str) -> usize {
    let records = dialect.sample(text, usize::MAX);
    let width = usual_width(records.iter().map(|record| record.cells.len()));
    records.iter().filter(|record| record.cells.len() != width).count()
}

pub fn are_escapes_likely(dialect: &Dialect, text: &str) -> bool {
    text.contains("\\\"") && faults(dialect, text, true).all() < faults(dialect, text, false).all()
}

#[derive(Default)]
struct QuoteFaults {
    /// Quoted cells that do not end at a delimiter or line end.
    misplaced: usize,
    is_unclosed: bool,
}

impl QuoteFaults {
    fn all(&self) -> usize {
        self.misplaced + usize::from(self.is_unclosed)
    }
}

/// Under one way to escape.
fn faults(dialect: &Dialect, text: &str, backslash: bool) -> QuoteFaults {
    let Some(quote) = dialect.quote else { return QuoteFaults::default() };
    let bytes = text.as_bytes();
    let delimiter = dialect.delimiter.as_bytes();
    let mut faults = 0;
    let mut at = 0;
    while let Some(open) = memchr::memchr(quote, &bytes[at..]).map(|found| at + found) {
        at = open + 1;
        if !(open == 0 || bytes[..open].ends_with(delimiter) || matches!(bytes[open - 1], b'\n' | b'\r')) {
            continue;
        }
        loop {
            at += match &bytes[at..] {
                [] => return QuoteFaults { misplaced: faults, is_unclosed: true },
                [b'\\', _, ..] if backslash => 2,
                [first, second, ..] if !backslash && *first == quote && *second == quote => 2,
                [first, ..] if *first == quote => break,
                _ => 1,
            };
        }
        at += 1;
        // In `"a 12\" tray" 5`, a space as the delimiter makes the escaped quote look like the end.
        let closes_later = || {
            let rest = &bytes[at..];
            memchr::memchr2(quote, b'\n', rest)
                .is_some_and(|next| rest[next] == quote && !rest[..next].ends_with(delimiter))
        };
        faults +=
            usize::from(!backslash && bytes[at - 2] == b'\\' && bytes[at..].starts_with(delimiter) && closes_later());
        let after = bytes[at..].trim_ascii_start();
        faults += usize::from(
            !(after.is_empty() || bytes[at..].starts_with(delimiter) || matches!(bytes[at], b'\n' | b'\r')),
        );
    }
    QuoteFaults { misplaced: faults, is_unclosed: false }
}
