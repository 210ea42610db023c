//! How a drop differs from what was expected, in words that its sender follows too.

use super::{Rule, contract_columns, contract_rows, contract_values};
use crate::dataset::{Breach, Change, Dataset, Overlap};
use crate::model::words::{self, number};
use crate::model::{Bounds, Family};

impl Family {
    /// For one value.
    pub fn one(self) -> &'static str {
        match self {
            Self::WholeNumber => say!(breach_one_whole_number),
            Self::Number => say!(breach_one_number),
            Self::Date => say!(breach_one_date),
            Self::Timestamp => say!(breach_one_timestamp),
            Self::Boolean => say!(breach_boolean),
            Self::Nested => say!(breach_one_nested),
            Self::Text => say!(breach_text),
        }
    }

    /// For a column.
    pub fn many(self) -> &'static str {
        match self {
            Self::WholeNumber => say!(breach_many_whole_numbers),
            Self::Number => say!(breach_many_numbers),
            Self::Date => say!(breach_many_dates),
            Self::Timestamp => say!(breach_many_timestamps),
            Self::Boolean => say!(breach_boolean),
            Self::Nested => say!(breach_many_nested),
            Self::Text => say!(breach_text),
        }
    }
}

pub fn range<T: Copy>(bounds: Bounds<T>, spell: impl Fn(T) -> String) -> String {
    match (bounds.min.map(&spell), bounds.max.map(&spell)) {
        (Some(min), Some(max)) => say!(breach_range_between, min, max),
        (Some(min), None) => say!(breach_range_at_least, min),
        (None, Some(max)) => say!(breach_range_at_most, max),
        (None, None) => say!(breach_range_any).into(),
    }
}

impl Change {
    /// The rule that reports it.
    pub fn rule(&self) -> &'static Rule {
        match self {
            Self::Missing { .. }
            | Self::Added { .. }
            | Self::Renamed { .. }
            | Self::Moved { .. }
            | Self::Stored { .. }
            | Self::Spelling { .. }
            | Self::Kind { .. } => &contract_columns::RULE,
            Self::Unfilled { .. } | Self::Size { .. } | Self::Strangers { .. } | Self::RepeatedKey { .. } => {
                &contract_values::RULE
            }
            Self::Rows { .. } | Self::Period { .. } | Self::Sender { .. } => &contract_rows::RULE,
        }
    }

    /// The line that shows it, where one does.
    pub fn line(&self) -> Option<u64> {
        match self {
            Self::Kind { seen, .. } | Self::Strangers { seen, .. } | Self::RepeatedKey { seen, .. } => {
                Some(seen.first.line)
            }
            Self::Size { first, .. } => Some(first.line),
            Self::Unfilled { line, .. } | Self::Spelling { line, .. } => Some(*line),
            Self::Missing { .. }
            | Self::Added { .. }
            | Self::Renamed { .. }
            | Self::Moved { .. }
            | Self::Stored { .. }
            | Self::Period { .. }
            | Self::Sender { .. }
            | Self::Rows { .. } => None,
        }
    }

    /// What was expected and what came.
    pub fn describe(&self, data: &Dataset) -> String {
        match self {
            Self::Missing { column } => say!(breach_missing, column),
            Self::Added { column, position } => say!(breach_added, column, position = position + 1),
            Self::Renamed { column, to } => say!(breach_renamed, column, to),
            Self::Moved { column, expected, position } => {
                say!(breach_moved, column, expected = expected + 1, position = position + 1)
            }
            Self::Kind { column, expected, found, seen } => in_rows(
                say!(breach_kind, column, expected = expected.many(), value = seen.first.text, found = found.one()),
                seen.count,
            ),
            Self::Stored { column, expected, found } => {
                say!(breach_stored, column, expected, found)
            }
            Self::Spelling { column, .. } => {
                say!(breach_spelling, column)
            }
            Self::Unfilled { column, min_percent, filled, rows, .. } => {
                let empty = rows - filled;
                match min_percent {
                    100 => say!(breach_unfilled, column, empty, rows = *rows),
                    _ => say!(breach_underfilled, column, min_percent, empty, rows = *rows),
                }
            }
            Self::Size { column, expected, typical, first } => say!(
                breach_size,
                column,
                expected = range(*expected, |size| words::amount(size.0)),
                typical = words::amount(if *typical == 0.0 { 0.0 } else { crate::model::Size::about(*typical).0 }),
                first = first.text
            ),
            Self::Strangers { column, allowed, seen } => {
                let allowed = words::some_of(allowed.iter(), 6);
                in_rows(say!(breach_stranger, column, value = seen.first.text, allowed), seen.count)
            }
            Self::RepeatedKey { key, seen, of, of_line } => {
                let key = key.join(say!(breach_between_key_columns));
                let file = data.name_of_origin(*of);
                in_rows(say!(breach_repeated_key, key, value = seen.first.text, line = of_line, file), seen.count)
            }
            Self::Period { column, min_days, span, .. } => {
                say!(breach_period, column, days = *min_days, first = span.least, last = span.most)
            }
            Self::Sender { name } => say!(breach_no_file_of_sender, name),
            Self::Rows { rows, expected } => {
                say!(breach_rows, expected = range(*expected, number), rows = *rows)
            }
        }
    }
}

fn in_rows(statement: String, rows: u64) -> String {
    if rows > 1 { say!(breach_in_several_rows, statement, rows) } else { statement }
}

impl Breach {
    /// With its file and line.
    pub fn describe(&self, data: &Dataset) -> String {
        if matches!(self.change, Change::Sender { .. }) {
            return words::capitalised(&self.change.describe(data));
        }
        let line = self.change.line().map(|line| format!(":{line}")).unwrap_or_default();
        say!(labelled, label = format!("{}{line}", data.name_of(self.item)), text = self.change.describe(data))
    }
}

impl Overlap {
    pub fn describe(&self, data: &Dataset) -> String {
        say!(
            breach_overlap,
            rows = self.rows,
            all = self.rows + self.only_here,
            file = data.name_of(self.item),
            other = data.name_of_origin(self.other),
            line = self.line,
            line_there = self.line_there
        )
    }
}
