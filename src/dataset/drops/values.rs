//! Holds the values of one column of one file to what is expected of them.

use super::coverage::short_period;
use super::{Change, FileFigures};
use crate::model::{DataType, ExpectedColumn, Family};
use crate::scan::ColumnFigures;

/// Fewer values say nothing about a column as a whole.
pub const FEW_VALUES: u64 = 3;

/// `kind` is the column's type in the whole drop.
pub fn changes(expected: &ExpectedColumn, kind: &DataType, file: &FileFigures, column: usize) -> Vec<Change> {
    let own = &file.columns[column];
    let rows = file.rows;
    let name = || expected.name.clone();
    let stored = expected.stored_as.clone().zip(file.stored_type(column)).filter(|(expected, found)| expected != found);
    let stored = stored.map(|(expected, found)| Change::Stored { column: name(), expected, found });
    let spelling = || {
        let (_, seen) =
            own.families.first().filter(|_| expected.plain_spelling && file.is_spelled_otherwise(column))?;
        Some(Change::Spelling { column: name(), line: seen.first.line })
    };
    let of_type = stored.or_else(|| other_kind(expected, kind, own)).or_else(spelling);
    let strangers = own.strangers.clone().map(|seen| Change::Strangers {
        column: expected.name.clone(),
        allowed: expected.values.clone(),
        seen,
    });
    [of_type, unfilled(expected, own, rows), other_size(expected, own), strangers, short_period(expected, own)]
        .into_iter()
        .flatten()
        .collect()
}

fn other_kind(column: &ExpectedColumn, kind: &DataType, own: &ColumnFigures) -> Option<Change> {
    let expected = column.kind?;
    // Any value can stand in a column of text, and a date among timestamps; but then some must need the wider type.
    let is_narrower = match expected {
        Family::Text => own.filled >= FEW_VALUES && own.family() != Some(Family::Text),
        Family::Timestamp => own.filled >= FEW_VALUES && *kind == DataType::Date,
        _ => false,
    };
    let is_allowed = |found: Family| expected.holds(found) || (column.may_have_time && found == Family::Timestamp);
    let (found, seen) = own.families.iter().find(|(found, _)| is_narrower || !is_allowed(*found))?;
    Some(Change::Kind { column: column.name.clone(), expected, found: *found, seen: seen.clone() })
}

fn unfilled(column: &ExpectedColumn, own: &ColumnFigures, rows: u64) -> Option<Change> {
    let min_percent = column.min_filled_percent;
    let is_telling = rows >= FEW_VALUES || min_percent == 100;
    let line = own.first_empty_line.filter(|_| is_telling && own.filled * 100 < rows * u64::from(min_percent))?;
    Some(Change::Unfilled { column: column.name.clone(), min_percent, filled: own.filled, rows, line })
}

/// A few numbers of very different sizes can have any mean, so it must miss by more than chance would.
fn other_size(column: &ExpectedColumn, own: &ColumnFigures) -> Option<Change> {
    let is_all_zero = own.filled >= FEW_VALUES && own.span.is_some_and(|span| (span.least, span.most) == (0.0, 0.0));
    let (typical, slack) = match own.sizes.typical() {
        Some(typical) if own.sizes.count >= FEW_VALUES => (typical, own.sizes.standard_error().exp()),
        None if is_all_zero => (0.0, 1.0),
        _ => return None,
    };
    let is_low = column.typical.min.is_some_and(|min| typical * slack < min.0);
    let is_high = column.typical.max.is_some_and(|max| typical / slack > max.0);
    let first = own.families.first()?.1.first.clone();
    (is_low || is_high).then(|| Change::Size { column: column.name.clone(), expected: column.typical, typical, first })
}
