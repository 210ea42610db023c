//! The ways in which a file is not as a recipe expects, and how the recipe changes to accept each.

use super::Origin;
use crate::model::{Bounds, ExpectedColumn, Family, ItemId, Recipe, RecipeStep, Size};
use crate::scan::{Quote, Sighting, Span};

#[derive(Clone, Debug)]
pub struct Breach {
    pub item: ItemId,
    pub change: Change,
}

/// Positions count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Missing {
        column: String,
    },
    Added {
        column: String,
        position: usize,
    },
    Renamed {
        column: String,
        to: String,
    },
    Moved {
        column: String,
        expected: usize,
        position: usize,
    },
    Kind {
        column: String,
        expected: Family,
        found: Family,
        seen: Sighting,
    },
    Stored {
        column: String,
        expected: String,
        found: String,
    },
    Spelling {
        column: String,
        line: u64,
    },
    Unfilled {
        column: String,
        min_percent: u8,
        filled: u64,
        rows: u64,
        line: u64,
    },
    Size {
        column: String,
        expected: Bounds<Size>,
        typical: f64,
        first: Quote,
    },
    Strangers {
        column: String,
        allowed: Vec<String>,
        seen: Sighting,
    },
    RepeatedKey {
        key: Vec<String>,
        seen: Sighting,
        of: Origin,
        of_line: u64,
    },
    Rows {
        rows: u64,
        expected: Bounds<u64>,
    },
    Period {
        column: String,
        min_days: u32,
        days: u32,
        span: Span<String>,
    },
    /// It is about the whole drop, and stands with its first file.
    Sender {
        name: String,
    },
}

impl Change {
    /// Those that it concerns.
    pub fn columns(&self) -> Vec<&String> {
        match self {
            Self::Renamed { column, to } => vec![column, to],
            Self::RepeatedKey { key, .. } => key.iter().collect(),
            Self::Rows { .. } | Self::Sender { .. } => Vec::new(),
            Self::Missing { column }
            | Self::Added { column, .. }
            | Self::Moved { column, .. }
            | Self::Kind { column, .. }
            | Self::Unfilled { column, .. }
            | Self::Stored { column, .. }
            | Self::Spelling { column, .. }
            | Self::Size { column, .. }
            | Self::Period { column, .. }
            | Self::Strangers { column, .. } => vec![column],
        }
    }

    /// Loosens the recipe so far that this passes.
    pub fn accept(&self, recipe: &mut Recipe) {
        let expect = &mut recipe.expect;
        match self {
            Self::Missing { column } => expect.edit_column(column, |own| own.optional = true),
            Self::Added { column, position } => {
                let new = ExpectedColumn { name: column.clone(), optional: true, ..ExpectedColumn::default() };
                if expect.column(column).is_none() {
                    expect.columns.insert((*position).min(expect.columns.len()), new);
                }
            }
            Self::Renamed { column, to } => {
                recipe.set(&RecipeStep::Merge { column: column.clone(), other: to.clone() }, true)
            }
            Self::Moved { .. } => expect.any_order = true,
            Self::Kind { column, expected, found, .. } => {
                let is_wider = found.holds(*expected) && *found != Family::Text;
                expect.edit_column(column, |own| own.kind = is_wider.then_some(*found));
            }
            Self::Stored { column, .. } => expect.edit_column(column, |own| (own.stored_as, own.kind) = (None, None)),
            Self::Spelling { column, .. } => expect.edit_column(column, |own| own.plain_spelling = false),
            Self::Unfilled { column, .. } => expect.edit_column(column, |own| own.min_filled_percent = 0),
            Self::Size { column, typical: 0.0, .. } => expect.edit_column(column, |own| own.typical.min = None),
            Self::Size { column, typical, .. } => {
                expect.edit_column(column, |own| {
                    own.typical.widen(Size::about(typical / 3.0), Size::about(typical * 3.0))
                });
            }
            Self::Strangers { column, seen, .. } => {
                expect.edit_column(column, |own| own.values.push(seen.first.text.clone()));
            }
            Self::RepeatedKey { key, .. } => {
                if expect.key == *key {
                    expect.key.clear();
                }
                if let [only] = &key[..] {
                    expect.edit_column(only, |own| (own.unique, own.unique_in_file) = (false, false));
                }
            }
            Self::Period { column, days, .. } => expect.edit_column(column, |own| own.min_days = *days),
            Self::Sender { name } => expect.senders.retain(|own| own != name),
            Self::Rows { rows, .. } => expect.rows_per_file.widen(rows / 2, rows * 2),
        }
    }
}
