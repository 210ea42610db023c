//! Headers of several rows: which lines belong to one, and the names that they give together.

use std::collections::HashSet;
use std::ops::Range;

use super::MOST_HEADER_ROWS;
use super::body::Body;
use super::record::{Kind, Record};
use super::weights::{lower, upper, weigh, when};
use crate::meant::{Hints, is_rule};

const MOST_LINES_BETWEEN: usize = 2;

/// How many of the lines under a header hold labels, units or more of its names.
pub fn below(names: &Record, rest: &[Record], body: &Body, hints: &Hints) -> usize {
    let mut count = 0;
    for (at, line) in rest.iter().take(MOST_HEADER_ROWS).enumerate() {
        // These belong to it only if a further row does.
        if is_rule(line.texts()) || is_heading(line, body) {
            continue;
        }
        let is_blank = |column: usize| names.kind(column) == Kind::Empty && column != body.corner();
        if line.cells == names.cells || lower_points(line, &is_blank, body, hints) <= 0.0 {
            break;
        }
        count = at + 1;
    }
    count
}

/// A line with nothing but a first cell, which is no unit of the amounts below it.
fn is_heading(line: &Record, body: &Body) -> bool {
    line.filled().eq([body.corner()]) && !line.has(Kind::Number) && !body.holds_amounts(body.corner())
}

fn lower_points(line: &Record, is_blank: &dyn Fn(usize) -> bool, body: &Body, hints: &Hints) -> f32 {
    let is_word = |at: usize| line.kind(at) == Kind::Word;
    let names_values = |at: usize| (is_word(at) && body.holds_values(at)) || body.is_named_by_period(line, at);
    let is_like_row = |at: usize| {
        let is_below = || body.rows.iter().any(|row| row.has(Kind::Number) && row.cell(at) == line.cell(at));
        match is_word(at) {
            true => (body.holds_values(at) && is_below()) || body.has_only_codes_like(line.cell(at), at),
            false => line.kind(at).is_value() && !names_values(at),
        }
    };
    let count = |test: &dyn Fn(usize) -> bool| line.filled().filter(|&at| test(at)).count();
    let names = count(&names_values);
    let blanks = count(&|at| is_blank(at) && (names_values(at) || (is_word(at) && !body.holds_text(at))));
    let lacks_corner = line.kind(body.corner()) == Kind::Empty
        && !line.has_value()
        && body.value_columns().next().is_some()
        && body.is_always_filled(body.corner());
    let is_under_merge = hints.merges.iter().any(|merge| merge.lines.end >= line.line && merge.lines.start < line.line);
    let points = weigh([
        (lower::NAME_ABOVE_VALUES, names.min(2) as f32),
        (lower::WORD_ABOVE_TEXT, when(count(&|at| is_word(at) && body.holds_text(at)) > 0)),
        (lower::BRACKETS, when(count(&|at| names_values(at) && line.cell(at).starts_with(['(', '['])) > 0)),
        (lower::FILLS_BLANK, blanks.min(3) as f32),
        (lower::NO_CORNER, when(lacks_corner)),
        (lower::UNDER_MERGE, when(is_under_merge)),
        (lower::LIKE_A_ROW, count(&is_like_row) as f32),
    ]);
    if line.width() > 1 && (names + blanks > 0 || (lacks_corner && line.has(Kind::Word))) { points } else { 0.0 }
}

/// The first of the records that make one header with those in `rows`.
pub fn top(records: &[Record], rows: &Range<usize>, body: &Body, hints: &Hints) -> usize {
    let mut top = rows.start;
    for at in (0..rows.start).rev().take(MOST_HEADER_ROWS) {
        let line = &records[at];
        let is_corner_alone = line.filled().eq([body.corner()]);
        if line.width() == 1 || line.has(Kind::Number) && is_corner_alone {
            break;
        } else if is_corner_alone {
            let is_blank_below = records[at + 1..rows.end].iter().all(|row| row.kind(body.corner()) == Kind::Empty);
            top = if is_blank_below && is_name_of_corner(records, at) { at } else { top };
        } else if upper_points(records, at..rows.end, body, hints) > 0.0 {
            top = at;
        }
        // A short line that says nothing by itself belongs to the header if one above it does.
        if top > at + MOST_LINES_BETWEEN || (top > at && line.texts().any(is_of_title)) {
            break;
        }
    }
    top
}

fn is_of_title(cell: &str) -> bool {
    const MOST_WORDS: usize = 4;
    cell.split(' ').count() > MOST_WORDS || cell.contains([':', '：'])
}

/// A short line that a gap parts from the title above it, and none from the header below it.
fn is_name_of_corner(records: &[Record], at: usize) -> bool {
    at > 0 && records[at].follows_gap && !records[at + 1].follows_gap && !records[at].texts().any(is_of_title)
}

/// For the first of `rows`.
fn upper_points(records: &[Record], rows: Range<usize>, body: &Body, hints: &Hints) -> f32 {
    let (line, lower) = (&records[rows.start], &records[rows.start + 1..rows.end]);
    let corner = body.corner();
    let unclear = |rows: &[Record]| unclear_names(&join(rows, body, hints), body);
    let first = line.filled().next().unwrap_or(0);
    let spans = line.filled().filter(|&at| at > corner && line.kind(at + 1) == Kind::Empty && at + 1 < body.width);
    let is_corner_named = |row: &Record| row.kind(corner) != Kind::Empty;
    let has_other_corner =
        lower.iter().take(1).any(|row| is_corner_named(row) && row.cell(corner) != line.cell(corner));
    let is_merged = hints.merges.iter().any(|merge| merge.lines.start == line.line && merge.columns.start > corner);
    weigh([
        (upper::COMPLETES_NAMES, when(unclear(&records[rows.clone()]) < unclear(lower))),
        (upper::STARTS_ABOVE_VALUES, when(first > corner && !body.holds_text(first))),
        (upper::SEVERAL_SPANS, when(spans.count() > 1)),
        (upper::MERGED, when(is_merged)),
        (upper::NAMES_CORNER, when(is_corner_named(line) && !has_other_corner)),
        (upper::OTHER_CORNER, when(is_corner_named(line) && has_other_corner)),
        (upper::COLON, when(line.texts().any(|text| text.ends_with([':', '：']) || text.contains(": ")))),
        (upper::SHORT_LINE, when(line.width() < lower[0].width() && is_corner_named(line))),
        (upper::GAP_BELOW, when(lower[0].follows_gap)),
        (upper::FIRST_AND_ALONE, when(rows.start == 0 && line.filled().count() == 1 && !line.has_value())),
        (upper::NUMBER, line.filled().filter(|&at| line.kind(at) == Kind::Number).count() as f32),
    ])
}

/// How many columns in use have a name that is blank, or that an earlier one has.
pub fn unclear_names(names: &[String], body: &Body) -> usize {
    let mut seen = HashSet::from([""]);
    body.used().filter(|&at| !seen.insert(names.get(at).map_or("", |name| name.trim()))).count()
}

/// The parts of each column's name, top first. A cell also stands for the empty ones to its right that it spans.
pub fn join(rows: &[Record], body: &Body, hints: &Hints) -> Vec<String> {
    let rows: Vec<&Record> = rows.iter().filter(|row| !is_rule(row.texts())).collect();
    let width = rows.iter().map(|row| row.width()).fold(body.width, usize::max);
    let mut parts: Vec<Vec<&str>> = vec![Vec::new(); width];
    for (index, row) in rows.iter().enumerate() {
        let has_cell = |rows: &[&Record], at: usize| rows.iter().any(|row| row.kind(at) != Kind::Empty);
        let (upper, lower) = (&rows[..index], &rows[index + 1..]);
        let merges = || hints.merges.iter().filter(|merge| merge.lines.start == row.line);
        let mut span: Option<(&str, usize)> = None;
        for (at, own) in parts.iter_mut().enumerate() {
            if row.kind(at) != Kind::Empty {
                let heads_others =
                    at > body.corner() && (has_cell(lower, at) || !body.is_used(at)) && !lower.is_empty();
                let end = match merges().find(|merge| merge.columns.start == at) {
                    Some(merge) => merge.columns.end,
                    None if heads_others && merges().next().is_none() => width,
                    None => at + 1,
                };
                span = Some((row.cell(at), end));
            } else if has_cell(upper, at) {
                span = None;
            }
            let is_wanted = body.is_used(at) || has_cell(&rows, at);
            let text = span.filter(|&(text, end)| at < end && is_wanted && own.last() != Some(&text));
            own.extend(text.map(|(text, _)| text));
        }
    }
    let name = |parts: Vec<&str>| parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ");
    parts.into_iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_suggested;

    #[test]
    fn spans_in_three_rows_under_a_title() {
        let text = "Votes,,,,\n\nArea,Ash,,Elm,\n,first,second,first,second\n,,,,(new)\nNorth,1,2,3,4\nSouth,5,6,7,9\n";
        check_suggested(
            &[("d/a.csv", text.as_bytes())],
            &expect![[r#"
            Join the rows of the header: lines 3 to 5 of a.csv name the columns together; the columns are Area, Ash first, Ash second, Elm first and 1 more
            Area: string | Ash first: int | Ash second: int | Elm first: int | Elm second (new): int
            North | 1 | 2 | 3 | 4
            South | 5 | 6 | 7 | 9
        "#]],
        );
    }

    #[test]
    fn a_label_and_its_value_above_the_header_are_a_title() {
        let text = "Printed by,Ann,\nday,in,out\n2024-01-02,5,6\n2024-01-03,7,9\n";
        check_suggested(
            &[("d/a.csv", text.as_bytes())],
            &expect![[r#"
            day: date | in: int | out: int
            2024-01-02 | 5 | 6
            2024-01-03 | 7 | 9
        "#]],
        );
    }
}
