//! How a drop differs from what was expected, in words that its sender follows too.

use super::{Rule, contract_columns, contract_rows, contract_values};
use crate::dataset::{Breach, Change, Dataset, Overlap};
use crate::model::words::{self, count, number};
use crate::model::{Bounds, Family};

impl Family {
    /// For one value.
    pub fn one(self) -> &'static str {
        match self {
            Self::WholeNumber => "a whole number",
            Self::Number => "a number with a fraction",
            Self::Date => "a date",
            Self::Timestamp => "a date with a time",
            Self::Boolean => "true or false",
            Self::Nested => "a list or an object",
            Self::Text => "text",
        }
    }

    /// For a column.
    pub fn many(self) -> &'static str {
        match self {
            Self::WholeNumber => "whole numbers",
            Self::Number => "numbers",
            Self::Date => "dates",
            Self::Timestamp => "dates with times",
            Self::Boolean => "true or false",
            Self::Nested => "lists or objects",
            Self::Text => "text",
        }
    }
}

pub fn range<T: Copy>(bounds: Bounds<T>, spell: impl Fn(T) -> String) -> String {
    match (bounds.min.map(&spell), bounds.max.map(&spell)) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        (None, None) => "any".into(),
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
            Self::Missing { column } => format!("the column {column} is missing"),
            Self::Added { column, position } => format!("the column {column} is new, at position {}", position + 1),
            Self::Renamed { column, to } => format!("the column {column} is missing, and {to} is new"),
            Self::Moved { column, expected, position } => {
                format!("{column} should be column {}, and is column {}", expected + 1, position + 1)
            }
            Self::Kind { column, expected, found, seen } => format!(
                "{column} should hold {}, but “{}” is {}{}",
                expected.many(),
                seen.first.text,
                found.one(),
                and_more(seen.count)
            ),
            Self::Stored { column, expected, found } => {
                format!("{column} should be stored as {expected}, but is stored as {found}")
            }
            Self::Spelling { column, .. } => {
                format!("{column} should be written like 1234.56 or 2024-01-31, but has another spelling")
            }
            Self::Unfilled { column, min_percent, filled, rows, .. } => {
                let share = if *min_percent == 100 { "all".into() } else { format!("at least {min_percent}% of the") };
                format!(
                    "{column} should have a value in {share} rows, but is empty in {} of {}",
                    number(rows - filled),
                    number(*rows)
                )
            }
            Self::Size { column, expected, typical, first } => format!(
                "a typical value of {column} should be {}, but is about {}; the first is {}",
                range(*expected, |size| words::amount(size.0)),
                words::amount(if *typical == 0.0 { 0.0 } else { crate::model::Size::about(*typical).0 }),
                first.text
            ),
            Self::Strangers { column, allowed, seen } => format!(
                "{column} has “{}”, but should be one of {}{}",
                seen.first.text,
                words::some_of(allowed.iter(), 6),
                and_more(seen.count)
            ),
            Self::RepeatedKey { key, seen, of, of_line } => format!(
                "{} should differ in each row, but “{}” is also in line {of_line} of {}{}",
                key.join(" with "),
                seen.first.text,
                data.name_of_origin(*of),
                and_more(seen.count)
            ),
            Self::Period { column, min_days, span, .. } => format!(
                "{column} should cover at least {}, but runs only from {} to {}",
                count(u64::from(*min_days), "day"),
                span.least,
                span.most
            ),
            Self::Sender { name } => format!("the drop has no file of {name}"),
            Self::Rows { rows, expected } => {
                format!("the file should have {} rows, but has {}", range(*expected, number), number(*rows))
            }
        }
    }
}

fn and_more(rows: u64) -> String {
    if rows > 1 { format!(" ({} are like this)", count(rows, "row")) } else { String::new() }
}

impl Breach {
    /// With its file and line.
    pub fn describe(&self, data: &Dataset) -> String {
        if matches!(self.change, Change::Sender { .. }) {
            return words::capitalised(&self.change.describe(data));
        }
        let line = self.change.line().map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {}", data.name_of(self.item), self.change.describe(data))
    }
}

impl Overlap {
    pub fn describe(&self, data: &Dataset) -> String {
        format!(
            "{} of the {} of {} are also in {}; line {} is the same as line {} there",
            number(self.rows),
            count(self.rows + self.only_here, "row"),
            data.name_of(self.item),
            data.name_of_origin(self.other),
            self.line,
            self.line_there
        )
    }
}
