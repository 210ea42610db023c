//! The labels of totals. A label alone proves nothing.

use std::sync::LazyLock;

use regex::Regex;

use crate::meant::{WORDS, is_unspaced};
use crate::model::Cells;

/// The label that pandas gives a total. It is too common a word to be looked for inside other text.
#[inline]
pub fn is_margin(cell: &str) -> bool {
    crate::text::trimmed(cell).eq_ignore_ascii_case("all")
}

pub fn is_total_label(cell: &str) -> bool {
    is_margin(cell) || total_word_in(cell).is_some()
}

/// A quick test for text of any length. It also finds the words inside others.
pub fn has_total_word(text: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let spellings = |word: &String| {
            let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
            [word.to_owned(), first.to_uppercase() + rest, word.to_uppercase()]
        };
        Regex::new(&WORDS.totals.iter().flat_map(spellings).collect::<Vec<_>>().join("|")).expect("the words are plain")
    });
    PATTERN.is_match(text)
}

/// A quick test for one cell. Unlike [`has_total_word`], it misses no mix of capitals.
fn may_have_total_word(cell: &str) -> bool {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("(?i){}", WORDS.totals.join("|"))).expect("the words are plain"));
    // Threads that share one pattern wait for each other.
    thread_local!(static OWN: Regex = PATTERN.clone());
    cell.bytes().any(|byte| byte >= b'A') && OWN.with(|own| own.is_match(cell))
}

/// A quick test for all cells of a row at once.
pub fn may_have_total_label(row: &Cells) -> bool {
    may_have_total_word(row.as_str()) || row.iter().flatten().any(is_margin)
}

/// The same test for the words alone, in the text of many rows. Plain words are found far sooner than any mix of capitals.
pub fn may_hold_total_word(text: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let words = WORDS.totals.iter().map(String::as_str).filter(|word| word.is_ascii());
        Regex::new(&words.collect::<Vec<_>>().join("|")).expect("the words are plain")
    });
    if text.is_ascii() { PATTERN.is_match(&text.to_ascii_lowercase()) } else { may_have_total_word(text) }
}

/// `Total:` and `Grand total`, but not `Total Wine`.
pub fn is_only_total(cell: &str) -> bool {
    // None of the words has a digit.
    if cell.bytes().any(|byte| byte.is_ascii_digit()) || !may_have_total_word(cell) {
        return false;
    }
    let label = cell.trim().trim_end_matches([':', '：']).to_lowercase();
    WORDS.totals.iter().any(|word| word == label.strip_prefix("grand ").unwrap_or(&label))
}

/// The same as a regular expression, which Rust and Java read alike.
pub fn total_label_pattern() -> String {
    format!("(?iu)^(grand )?({})[:： ]*$", WORDS.totals.join("|"))
}

pub fn total_word_in(cell: &str) -> Option<&'static str> {
    let cell = Some(cell).filter(|cell| cell.len() < 100 && may_have_total_word(cell))?.to_lowercase();
    let has = |word: &&str| match is_unspaced(word) {
        true => cell.contains(*word),
        false => cell.split(|c: char| !c.is_alphabetic() && c != '-').any(|own| own == *word),
    };
    WORDS.totals.iter().map(String::as_str).find(has)
}
