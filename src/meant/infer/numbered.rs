//! First rows of numbers that may name the columns all the same, as in a pivot table.

use super::first_row::FirstRow;
use super::record::{Kind, Record};
use crate::meant::looks_like_value;

/// What `first` is, where its values make it look like the `rest`.
pub fn judge(first: &Record, rest: &[Record]) -> FirstRow {
    let is_only_series = is_series(first) && !rest.is_empty() && !rest.iter().take(3).any(is_series);
    if numbers_its_columns(first, rest) {
        FirstRow::Header
    } else if is_only_series || heads_two_counts(first, rest) {
        FirstRow::Unsure
    } else {
        FirstRow::Data
    }
}

/// Whether the numbers in a record go in even steps, as names of columns do.
fn is_series(record: &Record) -> bool {
    let values = record.filled().filter(|&at| record.kind(at).is_value());
    let Some(numbers) = values.map(|at| record.cell(at).parse::<i32>().ok()).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let steps: Vec<i64> = numbers.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
    steps.len() > 1 && steps.iter().all(|step| *step == steps[0] && *step != 0)
}

/// A word and then rising numbers: `region,200,404` heads a pivot table, and `Ann,1,2` is a row.
pub fn may_head_pivot(cells: &[String]) -> bool {
    let [corner, names @ ..] = cells else { return false };
    let numbers: Option<Vec<f64>> = names.iter().map(|name| name.trim().parse().ok()).collect();
    !looks_like_value(corner) && numbers.is_some_and(|all| all.len() > 1 && all.is_sorted_by(|a, b| a < b))
}

/// Whether `first` ends in `0,1` above counts of no and yes, none of which is that small.
fn heads_two_counts(first: &Record, rest: &[Record]) -> bool {
    let is_count = |cell: &String| cell.parse::<u64>().is_ok_and(|count| count > 1);
    matches!(&first.cells[..], [_, no, yes] if no == "0" && yes == "1" && !first.kind(0).is_value())
        && rest.len() > 1
        && rest.iter().all(|row| row.cells[1..].iter().all(is_count))
}

/// Whether `first` is a header such as pandas gives a table with no names: `,0,1` or `id,0,1` above an index.
fn numbers_its_columns(first: &Record, rest: &[Record]) -> bool {
    let heads_index = |row: &Record| match first.kind(0) {
        Kind::Empty => row.kind(0) != Kind::Empty,
        Kind::Word => row.kind(0).is_value(),
        _ => false,
    };
    let is_numbered = first.width() > 1 && (1..first.width()).all(|at| first.cells[at].parse() == Ok(at - 1));
    is_numbered && !rest.is_empty() && rest.iter().all(heads_index)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn numbered_columns_beside_an_index() {
        check_table(
            &[("d/a.csv", b",0,1\n0,0.5,Ann\n1,0.75,Bo\n")],
            &expect![[r#"
            column_1: int | 0: decimal(3,2) | 1: string
            0 | 0.5 | Ann
            1 | 0.75 | Bo
        "#]],
        );
        check_table(
            &[("d/a.csv", b"id,0,1\n7,3,4\n8,5,6\n")],
            &expect![[r#"
            id: int | 0: int | 1: int
            7 | 3 | 4
            8 | 5 | 6
        "#]],
        );
    }

    #[test]
    fn a_first_row_that_holds_0_and_1() {
        check_table(
            &[("d/a.csv", b"Ann,0,1\nBo,1,1\n")],
            &expect![[r#"
            column_1: string | column_2: int | column_3: int
            Ann | 0 | 1
            Bo | 1 | 1
        "#]],
        );
        check_table(
            &[("d/a.csv", b",0,1\nBo,1,1\n,1,0\n")],
            &expect![[r#"
            column_1: string | column_2: int | column_3: int
            null | 0 | 1
            Bo | 1 | 1
            null | 1 | 0
        "#]],
        );
    }
}
