//! Where a file's table starts, and whether its first row names the columns, as far as the file alone can tell.

use super::dialect::{Sampled, usual_width};
use super::profile::{is_null_word, looks_like_value};

const MAX_TITLE_RECORDS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstRow {
    /// Words stand above numbers or dates.
    Header,
    /// The first row is like the others.
    Data,
    /// All is text.
    Unsure,
}

fn filled(record: &Sampled) -> impl Iterator<Item = &str> {
    record.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

/// How many records stand above the table.
pub fn title_records(records: &[Sampled]) -> usize {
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
    for (index, record) in records.iter().enumerate().take(MAX_TITLE_RECORDS).skip(remarks) {
        let count = filled(record).count();
        let follows_gap = index > 0 && record.line > records[index - 1].line + 1;
        let could_name = record.cells.len() == width && count > widest_above && !filled(record).any(looks_like_value);
        let names_columns = match evidence(&records[index..]) {
            FirstRow::Header => true,
            FirstRow::Unsure => widest_above == 1 || follows_gap,
            FirstRow::Data => false,
        };
        if index > remarks && could_name && names_columns && count * 2 > width {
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

/// The line of a row under the header that holds words, such as units, where all later rows hold values.
pub fn units_line(records: &[Sampled]) -> Option<u64> {
    let [_, second, rest @ ..] = records else { return None };
    let heads_values = |(column, cell): (usize, &String)| {
        let is_value = |record: &Sampled| record.cells.get(column).is_some_and(|below| looks_like_value(below));
        cell.trim().is_empty() || (!looks_like_value(cell) && !is_null_word(cell.trim()) && rest.iter().all(is_value))
    };
    let is_units = !rest.is_empty() && second.cells.len() > 1 && second.cells.iter().enumerate().all(heads_values);
    is_units.then_some(second.line).filter(|_| second.cells != records[0].cells)
}

/// What the first of `records` looks like beside the rest.
pub fn evidence(records: &[Sampled]) -> FirstRow {
    let Some((first, rest)) = records.split_first() else { return FirstRow::Unsure };
    let is_year = |cell: &str| cell.parse::<u16>().is_ok_and(|year| (1900..2100).contains(&year));
    let (mut for_header, mut against) = (0, 0);
    for (column, name) in first.cells.iter().map(|cell| cell.trim()).enumerate() {
        let below = rest.iter().filter_map(|record| record.cells.get(column)).map(|cell| cell.trim());
        let below: Vec<&str> = below.filter(|cell| !cell.is_empty() && !is_null_word(cell)).collect();
        let values = below.iter().filter(|cell| looks_like_value(cell)).count();
        if name.is_empty() || is_null_word(name) {
            continue;
        } else if looks_like_value(name) {
            let heads_a_year =
                is_year(name) && column > 0 && !below.is_empty() && !below.iter().all(|cell| is_year(cell));
            *(if heads_a_year { &mut for_header } else { &mut against }) += 1;
        } else if values * 2 > below.len() {
            for_header += 2;
        } else if below.contains(&name) && !rest.iter().any(|record| record.cells == first.cells) {
            against += 1;
        }
    }
    match for_header {
        0 if against == 0 => FirstRow::Unsure,
        _ if for_header > against => FirstRow::Header,
        _ => FirstRow::Data,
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
