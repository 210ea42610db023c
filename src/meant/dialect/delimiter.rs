//! The marks that may stand between the cells of a text.

use super::{Dialect, Fixed, Measure};
use crate::meant::Hints;
use crate::meant::infer::SAMPLE_RECORDS;
use crate::text::filled_lines;

/// Tried in this order, which also breaks ties.
pub const DELIMITERS: [&str; 5] = ["\t", ";", "|", ",", "\u{1}"];
/// Most of these are common inside cells too.
const RARE_DELIMITERS: [&str; 7] = ["\u{1f}", "¦", "#", "~", "^", ":", " "];

/// The call's delimiter and the usual ones, as far as `text` has them.
pub fn usual_candidates<'a>(text: &'a str, hints: &'a Hints) -> impl Iterator<Item = Dialect> + 'a {
    let long = long_delimiter(text);
    // A part of `||` cuts as evenly as all of it.
    let is_part = move |mark: &str| long.is_some_and(|long| long != mark && long.contains(mark));
    let marks = hints.delimiter.as_deref().into_iter().chain(long).chain(DELIMITERS);
    marks.filter(move |mark| text.contains(mark) && !is_part(mark)).map(|mark| Dialect::with(mark, hints))
}

/// A mark such as `||` or `~|~` that most lines have, and whose signs stand nowhere else in them.
fn long_delimiter(text: &str) -> Option<&str> {
    const SIGNS: &str = "|~^#@:*!$%";
    let lines: Vec<&str> = filled_lines(text).rev().take(SAMPLE_RECORDS).collect();
    let has_letters = |line: &&&str| line.contains(char::is_alphanumeric);
    let mut runs = lines.iter().filter(has_letters).take(5).flat_map(|line| line.split(|c| !SIGNS.contains(c)));
    runs.find(|run| {
        let is_mirrored = (2..=3).contains(&run.len()) && run.bytes().eq(run.bytes().rev());
        let count = |mark: &str| lines.iter().filter(|line| line.contains(mark)).count();
        // `a||b` is an empty cell where other lines have one bar.
        let mut outside_quotes = lines.iter().flat_map(|line| line.split('"').step_by(2));
        let mut has_lone_bar = || outside_quotes.any(|part| part.replace(run, "").contains('|'));
        is_mirrored
            && count(run) >= 2
            && if run.contains('|') { !has_lone_bar() } else { count(run) * 2 >= lines.len() }
    })
}

pub fn rare_candidates<'a>(text: &'a str, hints: &'a Hints) -> impl Iterator<Item = Dialect> + 'a {
    let single = RARE_DELIMITERS.into_iter().filter(|mark| text.contains(mark)).map(|mark| Dialect::with(mark, hints));
    let aligned = [" ", "  "].into_iter().map(|gap| Dialect { is_aligned: true, ..Dialect::with(gap, hints) });
    let fixed = Measure::all_for(text).iter().filter_map(|measure| Fixed::guess(text, *measure));
    single.chain(aligned.filter(|_| text.contains("  "))).chain(fixed.map(|fixed| Dialect::of_widths(fixed, hints)))
}

pub fn settle_spaces(dialect: &mut Dialect, text: &str) {
    let spaced = Dialect { delimiter: format!("{} ", dialect.delimiter), ..dialect.clone() };
    if dialect.delimiter.trim().len() != 1 || !text.contains(&spaced.delimiter) {
        return;
    }
    let unquoted: String = text.split('"').step_by(2).collect::<Vec<_>>().join("q");
    let always_spaced = unquoted.matches(&dialect.delimiter).count() == unquoted.matches(&spaced.delimiter).count();
    if always_spaced && spaced.usual_width(text, SAMPLE_RECORDS) > 1 {
        *dialect = spaced;
    }
}

/// Excel's first line `sep=;`.
pub fn declared_delimiter(text: &str) -> Option<char> {
    let first = text.split(['\r', '\n']).next()?.trim_matches('"');
    first.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).and_then(|_| first[4..].parse().ok())
}
