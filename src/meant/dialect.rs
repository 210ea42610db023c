//! How a delimited file marks its cells.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8};

use super::Hints;
use super::profile::looks_like_value;

/// Tried in this order, which also breaks ties.
pub(super) const DELIMITERS: [&str; 5] = ["\t", ";", "|", ",", "\u{1}"];
const SAMPLE_RECORDS: usize = 60;
/// Stands in for a delimiter of several bytes, since the csv crate takes one.
pub const STAND_IN: &str = "\u{1f}";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dialect {
    /// With the space that follows it, if one always does.
    pub delimiter: String,
    pub quote: Option<u8>,
    /// Whether a backslash, rather than a second quote, protects a quote.
    pub backslash_escapes: bool,
    pub comment: Option<u8>,
}

/// A record of a file's head.
pub struct Sampled {
    /// Counted from 1.
    pub line: u64,
    pub cells: Vec<String>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { delimiter: ",".into(), quote: Some(b'"'), backslash_escapes: false, comment: None }
    }
}

impl Dialect {
    pub fn sniff(text: &str, late_lines: &str, hints: &Hints) -> Self {
        let overrule = &hints.overrule;
        let plain = Self { comment: hints.comment, ..Self::default() };
        let with = |delimiter: &str| Self { delimiter: delimiter.into(), ..plain.clone() };
        let mut dialect = match overrule.delimiter.or(declared_delimiter(text)) {
            Some(delimiter) => with(&delimiter.to_string()),
            None => {
                let candidates =
                    hints.delimiter.as_deref().into_iter().chain(DELIMITERS).filter(|mark| text.contains(mark));
                let scored = candidates.map(with).filter_map(|dialect| Some((dialect.score(text, hints)?, dialect)));
                let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
                // A single column keeps a delimiter that cuts none of its cells.
                let harmless = || {
                    [hints.delimiter.as_deref().unwrap_or(","), ";", "\t"]
                        .into_iter()
                        .find(|mark| !is_cut_by(text, mark))
                };
                best.map_or_else(|| with(harmless().unwrap_or(",")), |(_, dialect)| dialect)
            }
        };
        dialect.settle_spaces(text);
        dialect.settle_quotes(text, late_lines, hints);
        dialect
    }

    /// The delimiter less the space behind it.
    pub fn bare_delimiter(&self) -> &str {
        self.delimiter.strip_suffix(' ').filter(|bare| !bare.is_empty()).unwrap_or(&self.delimiter)
    }

    pub fn is_spaced(&self) -> bool {
        self.bare_delimiter() != self.delimiter
    }

    /// Whether the file's own bytes can be cut into cells, with no need to decode them first.
    pub fn cuts_bytes_of(&self, encoding: &'static Encoding) -> bool {
        // In GBK and its kin the second byte of a character can be a bar or a backslash, but never a comma.
        let marks_are_safe = (self.delimiter.as_bytes()[0] < b'0' || self.delimiter == ";") && !self.backslash_escapes;
        self.delimiter.len() == 1
            && encoding.is_ascii_compatible()
            && (encoding == UTF_8 || encoding.is_single_byte() || marks_are_safe)
    }

    pub(super) fn reader(&self) -> csv::ReaderBuilder {
        let mut builder = csv::ReaderBuilder::new();
        let delimiter = if self.delimiter.len() == 1 { &self.delimiter } else { STAND_IN };
        builder.has_headers(false).flexible(true).delimiter(delimiter.as_bytes()[0]).comment(self.comment);
        builder.quoting(self.quote.is_some()).quote(self.quote.unwrap_or(b'"'));
        builder.escape(self.backslash_escapes.then_some(b'\\'));
        builder
    }

    /// The first records of `text` that hold anything.
    pub(super) fn sample(&self, text: &str) -> Vec<Sampled> {
        let swapped = if self.delimiter.len() == 1 { text.into() } else { text.replace(&self.delimiter, STAND_IN) };
        let (mut line, mut counted) = (1, 0);
        let records = self.reader().from_reader(swapped.as_bytes()).into_records().map_while(Result::ok);
        let sampled = records.map(|record| {
            let from = record.position().map_or(0, |position| position.byte() as usize);
            let start = from + gap_before_record(&swapped.as_bytes()[from..], self.comment);
            line += crate::text::count_line_ends(&swapped.as_bytes()[counted..start]);
            counted = start;
            Sampled { line, cells: record.iter().map(|cell| cell.replace(STAND_IN, &self.delimiter)).collect() }
        });
        sampled.filter(|record| record.cells.iter().any(|cell| !cell.trim().is_empty())).take(SAMPLE_RECORDS).collect()
    }

    /// How well this delimiter makes a table of `text`; `None` if it makes none.
    fn score(&self, text: &str, hints: &Hints) -> Option<(usize, bool, usize)> {
        let records = self.sample(text);
        let width = usual_width(&records);
        // Lines above the table do not count against a delimiter as much as ragged rows do.
        let titles = records.iter().take_while(|record| record.cells.len() == 1).count();
        let even = records.iter().filter(|record| record.cells.len() == width).count();
        let cut = records.iter().filter(|record| record.cells.len() > 1).count();
        let is_declared = hints.delimiter.as_ref() == Some(&self.delimiter);
        let values = records.iter().flat_map(|record| &record.cells).filter(|cell| looks_like_value(cell)).count();
        let joined_are_numbers = || records[titles..].iter().all(|record| looks_like_value(&record.cells.join(",")));
        let is_one_column = width < 2
            || cut * 2 < records.len() - titles
            || (titles == 1 && self.delimiter == "," && joined_are_numbers());
        let stray_quotes = records.iter().filter(|record| record.cells.iter().any(|cell| cell.ends_with('"'))).count();
        (!is_one_column).then(|| {
            (
                (400 * even + 200 * cut + 100 * titles).saturating_sub(50 * stray_quotes) / records.len(),
                is_declared,
                values,
            )
        })
    }

    fn settle_spaces(&mut self, text: &str) {
        let spaced = Self { delimiter: format!("{} ", self.delimiter), ..self.clone() };
        if self.delimiter.trim().len() != 1 || !text.contains(&spaced.delimiter) {
            return;
        }
        let unquoted: String = text.split('"').step_by(2).collect::<Vec<_>>().join("q");
        let always_spaced = unquoted.matches(&self.delimiter).count() == unquoted.matches(&spaced.delimiter).count();
        if always_spaced && usual_width(&spaced.sample(text)) > 1 {
            *self = spaced;
        }
    }

    fn settle_quotes(&mut self, text: &str, late_lines: &str, hints: &Hints) {
        let wrapped = |quote: u8| {
            let cells = text.lines().take(SAMPLE_RECORDS).flat_map(|line| line.split(self.delimiter.as_str()));
            cells
                .filter(|cell| matches!(cell.as_bytes(), [first, .., last] if *first == quote && *last == quote))
                .count()
        };
        let rows = text.lines().take(SAMPLE_RECORDS).count();
        self.quote = match (hints.overrule.quote, hints.quote) {
            (Some(quote), _) => Some(quote as u8),
            (_, Some(Some(quote))) if text.contains(char::from(quote)) || wrapped(b'"') == 0 => Some(quote),
            (_, Some(None)) if wrapped(b'"') == 0 => None,
            _ if !text.contains('"') && wrapped(b'\'') >= rows.max(2) => Some(b'\''),
            _ => Some(b'"'),
        };
        let faults = |backslash| self.quoting_faults(text, backslash) + self.quoting_faults(late_lines, backslash);
        let (doubled, escaped) = (faults(false), faults(true));
        self.backslash_escapes = hints.overrule.backslash_escapes.unwrap_or(escaped < doubled);
        if hints.overrule.quote.is_none() && doubled.min(escaped) > 0 {
            // Quotes that are only text, as in many tab-separated files, swallow rows or lose characters.
            let unquoted = Self { quote: None, backslash_escapes: false, ..self.clone() };
            let even = |dialect: &Self| {
                let records = dialect.sample(text);
                let width = usual_width(&records);
                (records.iter().filter(|record| record.cells.len() == width).count(), records.len())
            };
            let ((even_unquoted, all), (even_quoted, _)) = (even(&unquoted), even(self));
            if even_unquoted == all && (even_unquoted > even_quoted || wrapped(b'"') == 0) {
                *self = unquoted;
            }
        }
    }

    /// How many quoted cells do not end at a delimiter or line end, under one way to escape.
    fn quoting_faults(&self, text: &str, backslash: bool) -> usize {
        let Some(quote) = self.quote else { return 0 };
        let (bytes, delimiter) = (text.as_bytes(), self.delimiter.as_bytes());
        let (mut faults, mut at) = (0, 0);
        while let Some(open) = memchr::memchr(quote, &bytes[at..]).map(|found| at + found) {
            at = open + 1;
            if !(open == 0 || bytes[..open].ends_with(delimiter) || matches!(bytes[open - 1], b'\n' | b'\r')) {
                continue;
            }
            loop {
                at += match &bytes[at..] {
                    [] => return faults + 1,
                    [b'\\', _, ..] if backslash => 2,
                    [first, second, ..] if !backslash && *first == quote && *second == quote => 2,
                    [first, ..] if *first == quote => break,
                    _ => 1,
                };
            }
            at += 1;
            let after = bytes[at..].trim_ascii_start();
            faults += usize::from(
                !(after.is_empty() || bytes[at..].starts_with(delimiter) || matches!(bytes[at], b'\n' | b'\r')),
            );
        }
        faults
    }
}

/// The length of the empty lines and comments that the csv crate passes over before a record.
pub(super) fn gap_before_record(bytes: &[u8], comment: Option<u8>) -> usize {
    let mut at = 0;
    loop {
        at += match bytes.get(at) {
            Some(b'\n' | b'\r') => 1,
            Some(&first) if Some(first) == comment => memchr::memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len() - at),
            _ => return at,
        };
    }
}

/// Excel's first line `sep=;`.
pub(super) fn declared_delimiter(text: &str) -> Option<char> {
    let first = text.split(['\r', '\n']).next()?.trim_matches('"');
    first.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).and_then(|_| first[4..].parse().ok())
}

/// The commonest number of cells; of two that tie, the larger.
pub(super) fn usual_width(records: &[Sampled]) -> usize {
    let titles = records.iter().take_while(|record| record.cells.len() == 1).count();
    // A few lines of title can outnumber the rows of a small table, but one stray delimiter makes no table.
    let table = if titles <= 10 && records.len() >= titles + 2 { &records[titles..] } else { records };
    let mut counts: HashMap<usize, usize> = HashMap::new();
    table.iter().for_each(|record| *counts.entry(record.cells.len()).or_default() += 1);
    let width = counts.into_iter().max_by_key(|&(width, count)| (count, width));
    width.filter(|&(_, count)| count > 1 || titles == 0).map_or(1, |(width, _)| width)
}

fn is_cut_by(text: &str, delimiter: &str) -> bool {
    text.split('"').step_by(2).any(|outside| outside.contains(delimiter))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn commas() {
        check_table(
            &[("d/a.csv", b"id,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            id: int | name: string
            1 | Ann
            2 | Bo
        "#]],
        );
    }

    #[test]
    fn semicolons_beside_decimal_commas() {
        check_table(
            &[("d/a.csv", b"id;price\n1;2,50\n2;3,75\n")],
            &expect![[r#"
            id: int | price: decimal(3,2)
            1 | 2.50
            2 | 3.75
        "#]],
        );
    }

    #[test]
    fn a_backslash_before_a_quote() {
        check_table(
            &[("d/a.csv", b"id,note\n1,\"a \\\"b\\\", c\"\n")],
            &expect![[r#"
            id: int | note: string
            1 | a "b", c
        "#]],
        );
    }

    #[test]
    fn quotes_that_are_only_text() {
        check_table(
            &[("d/a.csv", b"id\tsize\n1\t\"5 inch\n2\t7\n")],
            &expect![[r#"
            id: int | size: string
            1 | "5 inch
            2 | 7
        "#]],
        );
    }
}
