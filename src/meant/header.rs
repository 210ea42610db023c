//! Where a file's table starts, and whether its first row names the columns, as far as the file alone can tell.

use std::collections::HashSet;

use super::dialect::{Sampled, usual_width};
use super::profile::{is_null_word, looks_like_value};
use super::{Moment, WORDS, is_error_cell, is_rule, numbered_header};

/// How many rows below a record tell whether it names them.
const ROWS_BELOW: usize = 60;
const MOST_LABEL_ROWS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstRow {
    /// Words stand above numbers or dates.
    Header,
    /// The first row is like the others.
    Data,
    /// All is text.
    Unsure,
}

pub fn filled(record: &Sampled) -> impl Iterator<Item = &str> {
    record.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

/// How many records stand above the table.
pub fn title_records(records: &[Sampled]) -> usize {
    start_of_table(records).0
}

/// The same, and the position of a later record that may as well be the header.
pub fn start_of_table(records: &[Sampled]) -> (usize, Option<usize>) {
    let mut titles = plain_titles(records);
    while let Some(late) = late_header(&records[titles..]) {
        if may_be_odd_row(&records[titles..], late) {
            let outweighs_rows_above = records.len() - titles - late >= late;
            return (titles, outweighs_rows_above.then_some(titles + late));
        }
        titles += late;
    }
    match table_among_titles(records, titles) {
        Some(start) => (start, Some(titles)),
        None => (titles, None),
    }
}

/// Where a table starts above the header that is too much to drop on a guess: it has the same columns, or about as
/// many rows.
fn table_among_titles(records: &[Sampled], titles: usize) -> Option<usize> {
    let (header, below) = records[titles..].split_first()?;
    (0..titles).find(|&start| {
        let names = &records[start];
        let width = filled(names).count();
        let is_row = |record: &&Sampled| record.cells.len() == names.cells.len() && has_value(record);
        let rows = || records[start + 1..titles].iter().take_while(is_row);
        let has_same_names = || filled(names).all(|name| filled(header).any(|other| other.eq_ignore_ascii_case(name)));
        // A list of labels and values has two columns.
        let is_large = || width > 2 && rows().count() >= below.len().max(2);
        width > 1 && !has_value(names) && rows().next().is_some() && (has_same_names() || is_large())
    })
}

fn has_value(record: &Sampled) -> bool {
    filled(record).any(looks_like_value)
}

/// A header further down, under a preamble that is wider than the table or a small table of its own.
fn late_header(records: &[Sampled]) -> Option<usize> {
    let is_like_row = |record: &Sampled| filled(record).count() > 2 && has_value(record);
    let mut rows_above = 0;
    for (index, pair) in records.windows(2).enumerate() {
        let names = &pair[0];
        let below = &records[index + 1..];
        let width = names.cells.len();
        let could_name = || width > 1 && filled(names).count() * 4 >= width * 3 && !has_value(names);
        if index > 0
            && pair[1].cells.len() == width
            && could_name()
            && below.iter().take(MOST_LABEL_ROWS).any(has_value)
        {
            let above = &records[..index];
            let even = below.iter().take(ROWS_BELOW).filter(|record| record.cells.len() == width).count();
            let is_even = even * 4 >= below.len().min(ROWS_BELOW) * 3 || even + 2 >= below.len().max(4);
            let is_apart = names.follows_gap || above.iter().rev().take(2).all(|record| record.cells.len() != width);
            let repeats_a_name =
                filled(names).any(|name| filled(&above[0]).any(|first| first.eq_ignore_ascii_case(name)));
            let is_second_header =
                repeats_a_name && above[0].cells.len().abs_diff(width) < 2 && evidence(records) == FirstRow::Header;
            if is_even
                && is_apart
                && !is_second_header
                && rows_above <= below.len()
                && evidence(&records[index..]) == FirstRow::Header
            {
                return Some(index);
            }
        }
        // Lines that only count as rows beside a narrower table, such as a padded title, do not end the search.
        rows_above += usize::from(is_like_row(names) && pair[1].cells.len() == width);
        if rows_above > ROWS_BELOW {
            break;
        }
    }
    None
}

/// Whether the records above and below the one at `index` have their values in the same columns, so that it may be a
/// row such as `Di,absent` in their midst.
fn may_be_odd_row(records: &[Sampled], index: usize) -> bool {
    let width = records[index].cells.len();
    let value_columns = |rows: &[Sampled]| -> Vec<bool> {
        let is_value = |row: &&Sampled, at: usize| row.cells.get(at).is_some_and(|cell| looks_like_value(cell.trim()));
        (0..width).map(|at| rows.iter().filter(|row| is_value(row, at)).count() * 2 > rows.len()).collect()
    };
    let above = &records[usize::from(!has_value(&records[0]))..index];
    let below = &records[index + 1..records.len().min(index + ROWS_BELOW)];
    let even = records[..index].iter().filter(|record| record.cells.len() == width).count();
    let is_one_shape = !above.is_empty() && even * 4 >= index * 3 && value_columns(above) == value_columns(below);
    let names = |record: &Sampled| filled(record).filter(|cell| WORDS.names_a_column(cell)).count();
    is_one_shape && (names(&records[index]) <= names(&records[0]) || above.len() > below.len())
}

/// Whether nothing sets the first record apart: no usual name, and no form or value that the rows below lack.
pub fn is_like_the_rest(records: &[Sampled]) -> bool {
    let [first, rest @ ..] = records else { return false };
    let is_alike = |(at, cell): (usize, &String)| {
        let cell = cell.trim();
        let below: Vec<&str> = rest.iter().filter_map(|row| Some(row.cells.get(at)?.trim())).collect();
        let different: HashSet<&str> = below.iter().copied().collect();
        let is_outside_few_values = different.len() * 3 <= below.len() && !different.contains(cell);
        let with_its_form = below.iter().filter(|other| form(other) == form(cell)).count();
        with_its_form * 3 >= below.len().max(1) && !is_outside_few_values
    };
    // A key such as `INV-1` makes it a row, although its values are still to come.
    let is_key = |(at, cell): (usize, &String)| {
        let own = pattern(cell);
        let has_its_pattern = |row: &Sampled| row.cells.get(at).is_some_and(|other| pattern(other) == own);
        own.contains(&'9') && own.contains(&'a') && rest.len() > 2 && rest.iter().all(has_its_pattern)
    };
    let present =
        || first.cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty() && !is_null_word(cell.trim()));
    let has_usual_name = present().any(|cell| !is_key(cell) && WORDS.names_a_column(cell.1));
    rest.len() > 1
        && !has_usual_name
        && present().next().is_some()
        && (present().all(is_alike) || present().any(is_key))
}

/// As [`pattern`], with capitals and the length of a number: `Ann` is `Aa`, and `2019` is `9999`.
fn form(cell: &str) -> Vec<char> {
    let class = |c: char| match c {
        _ if c.is_numeric() => '9',
        _ if c.is_uppercase() => 'A',
        _ if c.is_lowercase() => 'a',
        _ if c.is_alphabetic() => '字',
        _ => c,
    };
    let mut classes: Vec<char> = cell.chars().map(class).collect();
    classes.dedup_by(|a, b| a == b && *a != '9');
    classes
}

fn plain_titles(records: &[Sampled]) -> usize {
    let width = usual_width(records);
    if width == 1 {
        // Above a single column, only an empty line sets a title apart.
        let mut gaps = records.windows(2).enumerate().filter(|(_, pair)| pair[1].line > pair[0].line + 1);
        return match (gaps.next(), gaps.next()) {
            (Some((0, _)), None) if records.len() > 2 && records[0].cells[0].contains(' ') => 1,
            _ => 0,
        };
    }
    let is_remark =
        |record: &Sampled| record.cells.len() == 1 || (record.cells[0].starts_with('#') && record.cells.len() != width);
    let remarks = records.iter().take_while(|record| is_remark(record)).count();
    // A title may also hold delimiters, or be padded with them. Then a fuller row of words must follow it.
    let mut widest_above = 0;
    for (index, record) in records.iter().enumerate().skip(remarks) {
        let count = filled(record).count();
        let follows_gap = index > 0 && record.follows_gap;
        let could_name = record.cells.len() == width && count > widest_above && !filled(record).any(looks_like_value);
        // Among rows of text alone, a line break is more likely in a value than in a name.
        let spans_lines = || record.cells.iter().any(|cell| cell.contains(['\n', '\r']));
        let names_columns = || match evidence(&records[index..]) {
            FirstRow::Header => true,
            FirstRow::Unsure => (widest_above == 1 && !spans_lines()) || follows_gap,
            FirstRow::Data => false,
        };
        if index > remarks && could_name && count * 2 > width && names_columns() {
            return index;
        }
        let is_blank_corner = index == remarks && record.cells[0].trim().is_empty() && count + 1 == width;
        if count >= width || is_blank_corner || (record.cells.len() == width && looks_like_value(&record.cells[0])) {
            break;
        }
        widest_above = widest_above.max(count);
    }
    remarks
}

/// Whether the first record lacks the name of a first column that holds the names of the rows.
pub fn is_one_short(records: &[Sampled], text: &str) -> bool {
    let [names, rows @ ..] = records else { return false };
    let row_names: HashSet<&str> = rows.iter().map(|row| row.cells[0].as_str()).collect();
    let is_number_in_quotes = || text.contains("\n\"1\"") && row_names.iter().all(|name| name.parse::<u32>().is_ok());
    rows.len() > 1
        && names.cells.len() > 1
        && rows.iter().all(|row| row.cells.len() == names.cells.len() + 1)
        && rows.iter().any(|row| row.cells.last().is_some_and(|cell| !cell.trim().is_empty()))
        && !filled(names).any(looks_like_value)
        && row_names.len() == rows.len()
        && (!row_names.iter().any(|name| looks_like_value(name)) || is_number_in_quotes())
}

/// The lines of the rows under the header that hold words, such as units, where all later rows hold values.
pub fn label_lines(records: &[Sampled]) -> Vec<u64> {
    let [names, rows @ ..] = records else { return Vec::new() };
    let wordy = rows.iter().take_while(|row| !filled(row).any(looks_like_value)).count();
    let (labels, rest) = rows.split_at(wordy);
    let holds_values = |column: usize| {
        let cells = || rest.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.trim().is_empty());
        cells().filter(|cell| looks_like_value(cell)).count() * 2 > cells().count()
    };
    let is_labels = |row: &&Sampled| {
        let is_word = |cell: &str| !cell.is_empty() && !is_null_word(cell) && !is_error_cell(cell);
        let words = || row.cells.iter().enumerate().filter(|(_, cell)| is_word(cell.trim()));
        let above_values = words().filter(|(column, _)| holds_values(*column)).count();
        let has_brackets = words().any(|(column, cell)| holds_values(column) && cell.starts_with(['(', '[']));
        let is_telling = above_values == words().count() || above_values > 1 || has_brackets;
        // An order number such as `A1` makes it a row whose values are still to come.
        let is_code = |(column, cell): (usize, &String)| {
            pattern(cell).contains(&'9')
                && rest.iter().all(|other| other.cells.get(column).is_some_and(|other| pattern(other) == pattern(cell)))
        };
        !words().any(is_code) && row.cells.len() > 1 && row.cells != names.cells && above_values > 0 && is_telling
    };
    let labels = labels.iter().filter(|row| wordy <= MOST_LABEL_ROWS && !is_rule(filled(row)));
    labels.take_while(is_labels).map(|row| row.line).collect()
}

/// The kinds of character in a cell: `AB-1234` is `a-9`.
pub fn pattern(cell: &str) -> Vec<char> {
    let class = |c: char| {
        if c.is_numeric() {
            '9'
        } else if c.is_alphabetic() {
            'a'
        } else {
            c
        }
    };
    let mut classes: Vec<char> = cell.chars().map(class).collect();
    classes.dedup();
    classes
}

/// An address for e-mail or the web, which is never the name of a column.
pub fn is_address(cell: &str) -> bool {
    cell.contains("://") || cell.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

/// What the first of `records` looks like beside the rest.
pub fn evidence(records: &[Sampled]) -> FirstRow {
    let Some((first, rest)) = records.split_first() else { return FirstRow::Unsure };
    let rest = &rest[..rest.len().min(ROWS_BELOW)];
    let is_date = |cell: &str| Moment::is_date_or_month(cell);
    let is_year = |cell: &str| cell.parse::<u16>().is_ok_and(|year| (1900..2100).contains(&year));
    // Where the values are the names themselves, as with `left` and `right`, they stand in any column.
    let stands_in_other_column = |name: &str, own: usize| {
        let is_elsewhere = |row: &Sampled| row.cells.iter().enumerate().any(|(at, cell)| at != own && cell == name);
        rest.iter().any(is_elsewhere)
    };
    let mut for_header = 0;
    let mut against = 0;
    for (column, name) in first.cells.iter().map(|cell| cell.trim()).enumerate() {
        let below = rest.iter().filter_map(|record| record.cells.get(column)).map(|cell| cell.trim());
        let below: Vec<&str> = below.filter(|cell| !cell.is_empty() && !is_null_word(cell)).collect();
        let values = below.iter().filter(|cell| looks_like_value(cell)).count();
        if name.is_empty() || is_null_word(name) {
            continue;
        } else if looks_like_value(name) {
            let is_unlike = |is_kind: &dyn Fn(&str) -> bool| {
                is_kind(name) && below.iter().filter(|cell| is_kind(cell)).count() * 2 < below.len()
            };
            let names_a_period = (column > 0 && is_unlike(&is_year)) || is_unlike(&is_date);
            *(if names_a_period { &mut for_header } else { &mut against }) += 1;
        } else if values * 2 > below.len() {
            for_header += 2;
        } else if below.contains(&name)
            && !stands_in_other_column(name, column)
            && !rest.iter().any(|record| record.cells == first.cells)
            || is_address(name) && below.iter().all(|cell| is_address(cell))
            || below.len() > 1
                && pattern(name).contains(&'9')
                && below.iter().all(|cell| pattern(cell) == pattern(name))
        {
            against += 1;
        }
    }
    match for_header {
        0 if against == 0 => FirstRow::Unsure,
        _ if for_header > against => FirstRow::Header,
        _ => numbered_header::evidence(first, rest),
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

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
}
