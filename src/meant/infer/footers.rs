//! Whether a line below the rows is a note.

use std::sync::LazyLock;

use regex::Regex;

use super::total_words::{is_only_total, total_word_in};
use super::totals::{Nearness, Setting, is_date, is_word};
use super::weights::{footer, weigh, when};
use crate::meant::{WORDS, looks_like_value};

/// A mark such as `*`, `1)` or `(a)` before some words, or a number before a whole sentence.
static FOOTNOTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([*†‡※]+|\\\d+ |\(?[0-9a-z]{1,2}\) |\d{1,2}\. ).*\p{L}|^\d{1,2} (\S+ ){3}")
        .expect("the pattern is sound")
});

/// Above 0 for a footer. `is_apart` says that it does not stand right below a row of data.
pub fn points(cells: &[&str], is_apart: bool, above: &Setting) -> f32 {
    let (rows, width) = (above.sums.rows, above.sums.columns.len());
    let Some((at, first)) = cells.iter().enumerate().find(|(_, cell)| !cell.is_empty()) else { return 0.0 };
    let texts = || cells.iter().copied().filter(|cell| !cell.is_empty() && !WORDS.marks_no_value(cell));
    if looks_like_value(first) && texts().nth(2).is_some() {
        return 0.0;
    }
    let texts: Vec<&str> = texts().collect();
    let is_footnote =
        texts.len() <= 2 && texts.last().is_some_and(|last| is_word(last)) && FOOTNOTE.is_match(&texts.join(" "));
    if rows == 0 || width < 2 || (looks_like_value(first) && !is_footnote) {
        return 0.0;
    }
    let filled = texts.len();
    let is_longer_than_any =
        above.sums.columns.get(at).is_none_or(|column| first.split(' ').count() > column.most_words + 1);
    let is_sentence = is_apart || (is_longer_than_any && width > 2) || first.contains([':', '：']);
    let has_total_word = total_word_in(first).is_some();
    let lacks_sure_cell = above.beside(cells).any(|(cell, column)| cell.is_empty() && column.filled == rows);
    let is_about_the_sum = has_total_word && above.nearness(cells).iter().any(|own| *own > Nearness::Far);
    let has_many_values = texts.iter().filter(|text| looks_like_value(text)).count() > 2;
    weigh([
        (footer::DOUBT, 1.0),
        (footer::OWN_FIGURES, when(has_total_word && !is_only_total(first) && has_many_values && !is_about_the_sum)),
        (footer::SPARSE, when(filled == 1 || filled * 2 <= width || (cells.len() == 2 && width > 2))),
        (footer::UNCUT, when(cells.len() == 1)),
        (footer::WORD_AMONG_VALUES, when(above.has_word_among_values(cells))),
        (footer::SENTENCE, when(filled == 1 && is_sentence)),
        (footer::FOOTNOTE, when(is_footnote && above.gaps(cells) > 0)),
        (footer::TOTAL_WORD, when(has_total_word)),
        (footer::ROUNDED_SUM, when(is_only_total(first) && nearness_of_total(cells, above) == Nearness::Rounded)),
        (footer::BARE_TOTAL, when(has_total_word && above.gaps(cells) > 1)),
        (
            footer::SET_OFF,
            when(lacks_sure_cell && rows > 2 && (is_only_total(first) || is_as_bare_as_total(cells, above))),
        ),
    ])
}

/// Whether a row with no word for a total is no footer, whatever rows of data stand above it.
/// `filled` does not count marks such as `n.a.`.
#[inline]
pub fn is_surely_none(filled: usize, width: usize, starts_with_value: impl Fn() -> bool) -> bool {
    let is_full = filled * 2 > width && weigh([(footer::DOUBT, 1.0), (footer::WORD_AMONG_VALUES, 1.0)]) <= 0.0;
    filled > 2 && (is_full || starts_with_value())
}

/// That of the amount that is furthest from its sum, in a row that starts with a word for a total.
pub fn nearness_of_total(cells: &[&str], above: &Setting) -> Nearness {
    let is_called_total =
        cells.iter().find(|cell| !cell.is_empty()).is_some_and(|first| total_word_in(first).is_some());
    is_called_total.then(|| above.nearness(cells).into_iter().min()).flatten().unwrap_or(Nearness::Far)
}

/// After a subtotal, data goes on with all its cells.
fn is_as_bare_as_total(cells: &[&str], above: &Setting) -> bool {
    let Some(total) = above.last_total else { return false };
    let is_empty_in_total = |at: usize| total.get(at).is_none_or(|cell| cell.trim().is_empty());
    let others = || cells.iter().enumerate().filter(|(at, cell)| !cell.is_empty() && is_empty_in_total(*at));
    let amounts = cells.iter().filter(|cell| !cell.is_empty() && !is_word(cell)).count();
    above.gaps(cells) >= amounts && others().count() < 2 && !others().any(|(_, cell)| is_date(cell))
}
