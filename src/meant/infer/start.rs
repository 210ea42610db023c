//! The line on which a table starts. Line 1 always competes, and each line that another start drops has a cost.

use super::body::Body;
use super::first_row::{self, FirstRow};
use super::record::{Kind, Record};
use super::weights::header::WITH_LOWER_ROWS;
use super::weights::{share, start as weights, weigh, when};
use super::{MOST_HEADER_ROWS, SAMPLE_RECORDS, header_rows};
use crate::meant::{Hints, is_rule};

/// Each of the first so many records is a candidate if it is unlike the one before.
const NEAR_RECORDS: usize = 20;
const MOST_CANDIDATES: usize = 50;
/// The balance of an account, above its entries, may have so many rows.
const ROWS_OF_TITLE_TABLE: usize = 2;

#[derive(Clone, Copy)]
pub struct Start {
    /// Among the records.
    pub at: usize,
    pub looks: FirstRow,
    /// Those of its line as a header.
    pub header_points: f32,
    points: f32,
}

impl Start {
    /// For a start that is given. `records` must have one `at` that place.
    pub fn at(at: usize, records: &[Record], hints: &Hints) -> Self {
        score(at, &records[..records.len().min(at + SAMPLE_RECORDS)], hints)
    }

    pub fn moved_by(self, records: usize) -> Self {
        Self { at: self.at + records, ..self }
    }
}

/// The best start, and a later one that is not ruled out. `records` must not be empty.
pub fn choose(records: &[Record], hints: &Hints) -> (Start, Option<Start>) {
    let places = candidates(records);
    // Every candidate accounts for the same lines.
    let end = places.last().map_or(0, |last| last + SAMPLE_RECORDS).min(records.len());
    let starts: Vec<Start> = places.iter().map(|&at| score(at, &records[..end], hints)).collect();
    let better = |best: Start, next: Start| if next.points > best.points { next } else { best };
    let best = starts.iter().copied().fold(starts[0], better);
    let is_rival = |other: &Start| {
        let (names, below) = (&records[other.at], &records[other.at + 1..]);
        other.at > best.at
            && other.looks == FirstRow::Header
            && (names.follows_gap || names.width() != records[other.at - 1].width())
            && names.shared_with(&records[best.at].cells) < names.filled().count()
            && records[best.at + 1..other.at].iter().any(Record::has_value)
            && !names.has_value()
            && first_row::coverage(names, &Body::below(names, below)) == 1.0
            && below.len() + 1 >= other.at - best.at
            && (other.points + weights::MARGIN > best.points || is_second_header(records, other.at))
    };
    (best, starts.iter().copied().filter(is_rival).reduce(better))
}

fn candidates(records: &[Record]) -> Vec<usize> {
    let shape = |record: &Record| (record.width(), record.filled().count(), record.has(Kind::Number));
    let mut has_rows_above = false;
    let is_candidate = |&at: &usize| {
        let (before, own) = (&records[at - 1], &records[at]);
        let is_first_full = own.filled().nth(1).is_some() && !has_rows_above && before.filled().nth(1).is_none();
        has_rows_above |= before.filled().nth(1).is_some();
        let mut next = records[at + 1..].iter().take(MOST_HEADER_ROWS);
        let may_name = !own.has(Kind::Number) && own.filled().nth(1).is_some() && next.any(Record::has_value);
        let is_new = own.follows_gap || shape(before) != shape(own);
        match at < NEAR_RECORDS {
            true => is_new || (may_name && !before.has(Kind::Number)),
            false => is_first_full || (is_new && may_name) || (own.follows_gap && own.width() != before.width()),
        }
    };
    std::iter::once(0).chain((1..records.len()).filter(is_candidate)).take(MOST_CANDIDATES).collect()
}

fn score(at: usize, records: &[Record], hints: &Hints) -> Start {
    let (above, first, below) = (&records[..at], &records[at], &records[at + 1..]);
    let body = Body::below(first, below);
    let looks = first_row::judge(first, &body);
    let lower = &below[..if looks == FirstRow::Data { 0 } else { header_rows::below(first, below, &body, hints) }];
    let as_header = |names: &Record, looks| first_row::points(names, looks, &body, &hints.expected_names);
    let may_be_top = !lower.is_empty() && first.filled().any(|at| at > body.corner());
    let header_points = match looks {
        FirstRow::Data => 0.0,
        _ if may_be_top => {
            as_header(first, looks).max(WITH_LOWER_ROWS * as_header(&first.filled_from(lower), FirstRow::Header))
        }
        _ => as_header(first, looks),
    };
    let labels = lower.iter().filter(|row| !may_be_top || row.filled().all(|at| first.kind(at) != Kind::Empty)).count();
    let as_row = row_points(first, &body);
    let of_first = if looks == FirstRow::Data { as_row } else { header_points.max(as_row) };

    let total = |strength: &dyn Fn(&Record) -> f32| above.iter().map(strength).sum::<f32>();
    let has_several_values = |line: &Record| when(line.filled().count() > 2 && line.has(Kind::Number));
    let of_other_shape = total(&|line| has_several_values(line) * (1.0 - likeness(line, &body)));
    let is_gap_telling =
        first.follows_gap && body.rows.iter().filter(|row| row.follows_gap).count() * 2 < body.rows.len();
    let dropped_names =
        total(&|line| when(!line.has(Kind::Number) && !line.has_labels_with_values()) * fullness(line, &body));
    // Labels and their values, such as `Printed by,Ann`, are as full as the rows of a narrow table.
    let is_below_list =
        first.follows_gap && looks == FirstRow::Header && above.iter().all(|line| line.filled().count() < 3);
    let most_cells_of_title = if first.follows_gap { 2 } else { 1 };
    let points = weigh([
        (weights::HAS_TITLE, when(at > 0)),
        (weights::TITLE_LINE, at as f32),
        (weights::BELOW_GAP, when(at > 0 && is_gap_telling)),
        (weights::DROPPED_ROW, total(&|line| likeness(line, &body))),
        (weights::DROPPED_NAMES, if is_below_list { dropped_names.min(1.0) } else { dropped_names }),
        (weights::DROPPED_VALUES, of_other_shape),
        (
            weights::DROPPED_CELLS_WITHOUT_HEADER,
            total(&|line| when(line.filled().count() > most_cells_of_title && looks != FirstRow::Header)),
        ),
        (weights::NO_ROWS, when(at > 0 && below.is_empty())),
        (weights::DROPPED_TABLE_ROW, rows_of_tables(above).saturating_sub(ROWS_OF_TITLE_TABLE) as f32),
        (weights::SECOND_HEADER, when(is_second_header(records, at))),
        (weights::LABEL_ROW, labels as f32),
    ]);
    let of_rows: f32 = below[lower.len()..].iter().map(|row| row_points(row, &body)).sum();
    let looks = if may_be_top { FirstRow::Header } else { looks };
    Start { at, looks, header_points, points: points + of_first + of_rows }
}

/// 0 for a line that is like the other rows, and else less.
fn row_points(row: &Record, body: &Body) -> f32 {
    let is_cut = row.width() > 1 || body.width == 1;
    weigh([
        (weights::UNCUT_ROW, when(!is_cut)),
        (weights::RAGGED_ROW, when(is_cut && row.width() != body.width)),
        (weights::WORDS_AMONG_VALUES, body.share_of_values(|at| row.kind(at) == Kind::Word)),
        (weights::ROW_OF_ONE_CELL, when(body.width > 1 && row.filled().nth(1).is_none())),
    ])
}

/// From 0 to 1: how much a line is shaped like the rows.
fn likeness(line: &Record, body: &Body) -> f32 {
    if line.width() != body.width {
        return 0.0;
    } else if body.value_columns().next().is_none() {
        return fullness(line, body) / 3.0;
    }
    let has_own_value = |at: usize| line.kind(at).is_value() && !body.is_named_by_period(line, at);
    let filled = share(body.used().filter(|&at| line.kind(at) != Kind::Empty).count(), body.used().count());
    body.share_of_values(has_own_value) * filled
}

/// From 0 for one cell to 1 for a cell in every column. Above a single column, a line of several words is no cell.
fn fullness(line: &Record, body: &Body) -> f32 {
    if body.width == 1 {
        return when(!line.cell(0).contains(' ')).max(when(!body.holds_values(0)) / 12.0);
    }
    let filled = share(line.filled().count() - 1, body.used().count().max(2) - 1).min(1.0);
    when(line.width().abs_diff(body.width) < 2) * filled.powi(3)
}

/// The tables among some lines: each line of names, with the number of rows of values right below it.
fn tables(lines: &[Record]) -> impl Iterator<Item = (&Record, usize)> {
    let may_name = |(_, line): &(usize, &Record)| !line.has_value() && line.filled().nth(1).is_some();
    lines.iter().enumerate().filter(may_name).map(|(at, names)| {
        let below = lines[at + 1..].iter().skip_while(|line| is_rule(line.texts()));
        (names, below.take_while(|row| row.width() == names.width() && row.has_value()).count())
    })
}

/// A list of labels and their values has two columns, and is no table.
fn rows_of_tables(lines: &[Record]) -> usize {
    tables(lines).filter(|(names, _)| names.filled().count() > 2).map(|(_, rows)| rows).sum()
}

fn is_second_header(records: &[Record], at: usize) -> bool {
    let has_its_names = |names: &Record| {
        let shared = names.shared_with(&records[at].cells);
        shared * 2 >= names.filled().count() && names.width().abs_diff(records[at].width()) <= shared
    };
    tables(&records[..at]).any(|(names, rows)| rows > 0 && has_its_names(names))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn a_padded_title() {
        check_table(
            &[("d/a.csv", b"Sales of May,\n,\nid,name\n1,Ann\n2,Bo\n")],
            &expect![[r#"
            id: int | name: string
            1 | Ann
            2 | Bo
        "#]],
        );
    }

    #[test]
    fn a_title_of_several_cells_above_years() {
        let text = b"Source,Survey,\n\nUpdated,2017-01-03,\n\nLand,Code,2001,2002,2003,\nAsh,AS,5,6,7,\nElm,EL,8,,9,\n";
        check_table(
            &[("d/a.csv", text)],
            &expect![[r#"
            Land: string | Code: string | 2001: int | 2002: int | 2003: int
            Ash | AS | 5 | 6 | 7
            Elm | EL | 8 | null | 9
        "#]],
        );
    }

    #[test]
    fn a_title_and_a_header_with_no_rows() {
        check_table(
            &[("d/a.csv", b"Entries as of April\nDate,Action,Amount\n")],
            &expect![[r#"
            Date: string | Action: string | Amount: string
        "#]],
        );
    }
}
