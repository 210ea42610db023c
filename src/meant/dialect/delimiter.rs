//! Which mark stands between the cells.

use super::{Dialect, Sampled, usual_width};
use crate::meant::header::{self, FirstRow};
use crate::meant::probe::SAMPLE_RECORDS;
use crate::meant::{Hints, looks_like_value};
use crate::text::filled_lines;

/// Tried in this order, which also breaks ties.
pub const DELIMITERS: [&str; 5] = ["\t", ";", "|", ",", "\u{1}"];
/// These are common inside cells too, so they have to cut every line alike.
const RARE_DELIMITERS: [&str; 7] = ["\u{1f}", "¦", "#", "~", "^", ":", " "];

/// How well a delimiter makes a table. The fields are compared in their order.
#[derive(PartialEq, PartialOrd)]
struct Score {
    evenness: usize,
    is_declared: bool,
    values: usize,
}

pub fn choose(text: &str, hints: &Hints, most: usize) -> Dialect {
    if let Some(delimiter) = hints.overrule.delimiter.or(declared_delimiter(text)) {
        return with(&delimiter.to_string(), hints);
    }
    let scored = |dialect: Dialect| Some((score(&dialect, &dialect.sample(text, most), hints)?, dialect));
    let better = |best: (Score, Dialect), next: (Score, Dialect)| if next.0 > best.0 { next } else { best };
    let escaped = |dialect| super::quoting::with_likely_escape(dialect, text);
    let mut best = candidates(text, hints).map(escaped).filter_map(scored).reduce(better);
    if best.as_ref().is_none_or(|(_, dialect)| !cuts_first_lines_alike(&dialect.sample(text, most))) {
        let rare = rare_candidates(text, hints)
            .map(escaped)
            .filter(|dialect| cuts_every_line(dialect, &dialect.sample(text, most)));
        best = best.into_iter().chain(rare.filter_map(scored)).reduce(better);
    }
    // A single column keeps a delimiter that cuts none of its cells.
    let is_harmless = |mark: &&str| text.split('"').step_by(2).all(|outside| !outside.contains(mark));
    let harmless = || [hints.delimiter.as_deref().unwrap_or(","), ";", "\t"].into_iter().find(is_harmless);
    best.map_or_else(|| with(harmless().unwrap_or(","), hints), |(_, dialect)| dialect)
}

fn cuts_first_lines_alike(records: &[Sampled]) -> bool {
    records.iter().filter(|record| record.cells.len() == records[0].cells.len()).count() * 10 >= records.len() * 8
}

fn with(delimiter: &str, hints: &Hints) -> Dialect {
    Dialect { delimiter: delimiter.into(), comment: hints.comment, ..Dialect::default() }
}

/// The call's delimiter and the usual ones, as far as `text` has them.
pub fn candidates<'a>(text: &'a str, hints: &'a Hints) -> impl Iterator<Item = Dialect> + 'a {
    let long = long_delimiter(text);
    // A part of `||` cuts as evenly as all of it.
    let is_part = move |mark: &str| long.is_some_and(|long| long != mark && long.contains(mark));
    let marks = hints.delimiter.as_deref().into_iter().chain(long).chain(DELIMITERS);
    marks.filter(move |mark| text.contains(mark) && !is_part(mark)).map(|mark| with(mark, hints))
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

fn rare_candidates<'a>(text: &'a str, hints: &'a Hints) -> impl Iterator<Item = Dialect> + 'a {
    let single = RARE_DELIMITERS.into_iter().filter(|mark| text.contains(mark)).map(|mark| with(mark, hints));
    let aligned = [" ", "  "].into_iter().map(|gap| Dialect { is_aligned: true, ..with(gap, hints) });
    single.chain(aligned.filter(|_| text.contains("  ")))
}

fn cuts_every_line(dialect: &Dialect, records: &[Sampled]) -> bool {
    let titles = header::title_records(records);
    let table = &records[titles..];
    let [first, rows @ ..] = table else { return false };
    let width = first.cells.len();
    let is_value_column = |column: usize| {
        let filled = || rows.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.is_empty());
        filled().filter(|cell| looks_like_value(cell)).count() * 2 > filled().count()
    };
    let value_columns = (0..width).filter(|&column| is_value_column(column)).count();
    let has_header = header::evidence(table) == FirstRow::Header;
    let is_one_value = rows.iter().all(|row| looks_like_value(&row.cells.join(&dialect.delimiter))) && !has_header;
    let is_telling = match dialect.delimiter.as_str() {
        // Names, addresses and times split evenly too.
        " " | ":" if !dialect.is_aligned => value_columns > 0 && (width > 2 || (has_header && !is_date_and_time(rows))),
        _ if dialect.is_aligned => value_columns > 0 || width > 2,
        _ => value_columns > 0 || rows.len() > 1,
    };
    let uneven = rows.iter().filter(|row| row.cells.len() != width).count();
    let is_even = uneven == 0 || (has_header && uneven * 10 <= rows.len());
    let has_blank_name = dialect.delimiter == " " && first.cells.iter().any(String::is_empty);
    width > 1
        && !rows.is_empty()
        && is_even
        && is_telling
        && !is_one_value
        && !has_blank_name
        && (titles == 0 || has_header)
}

fn is_date_and_time(rows: &[Sampled]) -> bool {
    rows.iter().all(|row| row.cells.last().is_some_and(|cell| cell.contains(':')))
}

/// `None` if the records are no table.
fn score(dialect: &Dialect, records: &[Sampled], hints: &Hints) -> Option<Score> {
    let width = usual_width(records);
    let count = |test: &dyn Fn(&Sampled) -> bool| records.iter().filter(|record| test(record)).count();
    // Lines above the table do not count against a delimiter as much as ragged rows do.
    let titles = records.iter().take_while(|record| record.cells.len() == 1).count();
    let even = count(&|record| record.cells.len() == width);
    let cut = count(&|record| record.cells.len() > 1);
    let joined_are_numbers = || records[titles..].iter().all(|record| looks_like_value(&record.cells.join(",")));
    if width < 2
        || cut * 2 < records.len() - titles
        || (titles == 1 && dialect.delimiter == "," && joined_are_numbers())
    {
        return None;
    }
    // One name above lists of addresses is the header of a single column.
    let is_one_name = titles == 1 && !records[0].cells[0].contains(' ');
    if is_one_name
        && records[1..].iter().all(|record| header::is_address(&record.cells[0]))
        && !hints.delimiter.iter().eq([&dialect.delimiter])
    {
        return None;
    }
    let is_stray = |cell: &String| cell.ends_with('"') && cell.matches('"').count() % 2 == 1;
    let stray_quotes = count(&|record| record.cells.iter().any(is_stray));
    Some(Score {
        evenness: (400 * even + 200 * cut + 100 * titles).saturating_sub(50 * stray_quotes) / records.len(),
        is_declared: hints.delimiter.as_ref() == Some(&dialect.delimiter),
        values: records.iter().flat_map(|record| &record.cells).filter(|cell| looks_like_value(cell)).count(),
    })
}

pub fn settle_spaces(dialect: &mut Dialect, text: &str) {
    let spaced = Dialect { delimiter: format!("{} ", dialect.delimiter), ..dialect.clone() };
    if dialect.delimiter.trim().len() != 1 || !text.contains(&spaced.delimiter) {
        return;
    }
    let unquoted: String = text.split('"').step_by(2).collect::<Vec<_>>().join("q");
    let always_spaced = unquoted.matches(&dialect.delimiter).count() == unquoted.matches(&spaced.delimiter).count();
    if always_spaced && usual_width(&spaced.sample(text, SAMPLE_RECORDS)) > 1 {
        *dialect = spaced;
    }
}

/// Excel's first line `sep=;`.
pub fn declared_delimiter(text: &str) -> Option<char> {
    let first = text.split(['\r', '\n']).next()?.trim_matches('"');
    first.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).and_then(|_| first[4..].parse().ok())
}
