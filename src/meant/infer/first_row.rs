//! Whether a line names the columns below it, as far as its own file can tell.

use std::collections::HashSet;

use super::body::{Body, has_other_letters};
use super::numbered;
use super::record::{Kind, Record, form, pattern};
use super::weights::{cell, header, share, weigh, when};
use crate::meant::WORDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstRow {
    /// Words stand above numbers or dates.
    Header,
    /// The first row is like the others.
    Data,
    /// All is text.
    Unsure,
}

pub fn judge(first: &Record, body: &Body) -> FirstRow {
    // Where the values are the names themselves, as with `left` and `right`, they stand in any column.
    let is_in_other_column =
        |own: usize| body.used().any(|at| at != own && body.cells(at).any(|cell| cell == first.cell(own)));
    let is_repeated = body.rows.iter().any(|row| row.cells == first.cells);
    let is_like_its_column = |at: usize| {
        let recurs = body.cells(at).any(|cell| cell == first.cell(at));
        (recurs && !is_repeated && !is_in_other_column(at)) || body.has_only_codes_like(first.cell(at), at)
    };
    let count = |test: &dyn Fn(usize) -> bool| first.filled().filter(|&at| test(at)).count() as f32;
    let is_word = |at: usize| first.kind(at) == Kind::Word;
    let signs = [
        (cell::WORD_ABOVE_VALUES, count(&|at| is_word(at) && body.holds_values(at))),
        (cell::PERIOD_ABOVE_OTHER_VALUES, count(&|at| body.is_named_by_period(first, at))),
        (cell::VALUE, count(&|at| first.kind(at).is_value() && !body.is_named_by_period(first, at))),
        (cell::LIKE_ITS_COLUMN, count(&|at| is_word(at) && !body.holds_values(at) && is_like_its_column(at))),
    ];
    if signs.iter().all(|(_, count)| *count == 0.0) {
        FirstRow::Unsure
    } else if weigh(signs) > 0.0 {
        FirstRow::Header
    } else {
        numbered::judge(first, body.rows)
    }
}

/// The share of the columns in use that a line has a cell for. A blank corner is usual.
pub fn coverage(names: &Record, body: &Body) -> f32 {
    let is_named = |at: &usize| names.kind(*at) != Kind::Empty;
    let is_short_by_one = names.width() + 1 == body.width && names.filled().count() == names.width();
    let named = body.used().filter(is_named).count();
    let is_corner_blank = named > 0 && !is_named(&body.corner()) && names.width() == body.width;
    let last = names.filled().last().map_or(1, |last| last + 1);
    let of_used = match body.used().count() {
        0 => share(names.filled().count(), last.max(2)),
        used => share(named + usize::from(is_corner_blank || (is_short_by_one && named > 1)), used),
    };
    of_used.min(1.0) * share(body.width, last).min(1.0)
}

/// The share of a line's cells that have a word such as `name` or `amount`.
pub fn usual_names(names: &Record) -> f32 {
    /// A wide line shows itself in its first cells.
    const MOST_CELLS: usize = 20;
    const MOST_WORDS: usize = 8;
    let is_short = |name: &str| name.split(' ').nth(MOST_WORDS).is_none();
    let cells = || names.texts().take(MOST_CELLS);
    share(cells().filter(|name| is_short(name) && WORDS.names_a_column(name)).count(), cells().count())
}

/// `expected` are the names that other files or the call have.
pub fn points(names: &Record, looks: FirstRow, body: &Body, expected: &[String]) -> f32 {
    let covered = coverage(names, body);
    let names_dates = names.filled().any(|at| body.holds_dates(at) && WORDS.names_dates(names.cell(at)));
    weigh([
        (header::ABOVE_VALUES, when(looks == FirstRow::Header) * covered * covered),
        (header::ABOVE_TEXT, when(looks == FirstRow::Unsure) * covered * covered),
        (header::LABELS_WITH_VALUES, when(names.has_labels_with_values())),
        (header::NAMELESS_COLUMNS, 1.0 - covered),
        (header::USUAL_NAMES, usual_names(names) * covered * covered),
        (header::NAMES_ITS_DATES, when(names_dates) * covered * covered),
        (header::EXPECTED_NAMES, share(names.shared_with(expected), expected.len()).min(1.0)),
    ])
}

/// Whether nothing sets the first record apart: no usual name, and no form or value that the rows below lack.
pub fn is_like_the_rest(first: &Record, rest: &[Record]) -> bool {
    let is_alike = |at: usize| {
        let cell = first.cell(at);
        let below: Vec<&str> = rest.iter().filter(|row| at < row.width()).map(|row| row.cell(at)).collect();
        let different: HashSet<&str> = below.iter().copied().collect();
        let is_outside_few_values = different.len() * 3 <= below.len() && !different.contains(cell);
        let own = form(cell);
        let with_its_form = below.iter().filter(|other| form(other) == own).count();
        with_its_form * 3 >= below.len().max(1) && !is_outside_few_values
    };
    // A key such as `INV-1` makes it a row, although its values are still to come.
    let is_key = |at: usize| {
        let own: Vec<char> = pattern(first.cell(at)).collect();
        own.contains(&'9')
            && own.contains(&'a')
            && rest.len() > 2
            && rest.iter().all(|row| pattern(row.cell(at)).eq(own.iter().copied()))
            && !has_other_letters(first.cell(at), rest.iter().map(|row| row.cell(at)))
    };
    let present = || first.filled().filter(|&at| first.kind(at) != Kind::Missing);
    let has_usual_name = present().any(|at| WORDS.names_a_column(first.cell(at)) && !is_key(at));
    rest.len() > 1
        && !has_usual_name
        && present().next().is_some()
        && (present().all(is_alike) || present().any(is_key))
}

/// Whether the first record lacks the name of a first column that holds the names of the rows, as R writes.
pub fn is_one_short(names: &Record, rows: &[Record], text: &str) -> bool {
    let row_names: HashSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    let are_numbers_in_quotes = || {
        row_names.iter().all(|name| name.parse::<u32>().is_ok()) && text.contains(&format!("\n\"{}\"", rows[0].cell(0)))
    };
    rows.len() > 1
        && names.width() > 1
        && rows.iter().all(|row| row.width() == names.width() + 1)
        && rows.iter().any(|row| row.kind(names.width()) != Kind::Empty)
        && !names.has_value()
        && row_names.len() == rows.len()
        && (!rows.iter().any(|row| row.kind(0).is_value()) || are_numbers_in_quotes())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn a_numbered_name_above_short_codes_is_a_name() {
        let rows = "Rose,G1,sweet\nMusk,G2,warm\nIris,G1,dry\nOud,G3,dark\nLime,G2,fresh\n";
        let table = crate::testing::table_under("", &[("d/a.csv", format!("Scent,Judge1,Note\n{rows}").as_bytes())]);
        assert!(table.starts_with("Scent: string | Judge1: string"), "{table}");
    }

    #[test]
    fn numbered_names_above_words_and_one_column_of_codes() {
        let rows =
            "Rose;sweet;Gr1;soft\nMusk;warm;Gr2;clean\nIris;dry;Gr1;soft\nOud;dark;Gr3;heavy\nLime;sweet;Gr2;clean\n";
        let table = crate::testing::table_under("", &[("d/a.csv", format!(";Ann1;Karl1;Bo1\n{rows}").as_bytes())]);
        assert!(table.contains("Ann1: string | Karl1: string"), "{table}");
    }

    #[test]
    fn names_above_numbers() {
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
    fn no_header() {
        check_table(
            &[("d/a.csv", b"1,Ann\n2,Bo\n")],
            &expect![[r#"
            column_1: int | column_2: string
            1 | Ann
            2 | Bo
        "#]],
        );
    }

    #[test]
    fn numbers_of_rows_with_no_name() {
        check_table(
            &[("d/a.csv", b"\"day\",\"light\"\n\"140\",\"2015-02-02\",5.5\n\"141\",\"2015-02-03\",7.5\n")],
            &expect![[r#"
            column_1: int | day: date | light: decimal(2,1)
            140 | 2015-02-02 | 5.5
            141 | 2015-02-03 | 7.5
        "#]],
        );
    }
}
