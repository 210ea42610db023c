//! Sums up rows by their values, so that a copy can be compared with its source: `2.50` is 2.5, and empty is null.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};

use crate::model::{Cells, DataType, Field};
use crate::text::json::{Tape, Value};
use crate::text::{Figures, nested};

pub struct Digest<'a> {
    columns: &'a [Field],
    hasher: FoldHasher<'static>,
    pub rows: u64,
}

impl<'a> Digest<'a> {
    pub fn new(columns: &'a [Field]) -> Self {
        Self { columns, hasher: FixedState::default().build_hasher(), rows: 0 }
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.rows == other.rows && self.hasher.finish() == other.hasher.finish()
    }

    pub fn add(&mut self, row: &Cells) {
        self.rows += 1;
        for (column, cell) in self.columns.iter().zip(row.iter()) {
            if column.kind.is_nested() {
                let mut tape = Tape::default();
                self.add_value(cell.and_then(|exact| nested::parse(exact, &mut tape)), &column.kind);
            } else {
                self.add_text(cell.unwrap_or_default(), &column.kind);
            }
        }
    }

    fn add_value(&mut self, value: Option<Value>, kind: &DataType) {
        value.is_some().hash(&mut self.hasher);
        let Some(value) = value else { return };
        match kind {
            DataType::Array(element) => {
                value.elements().for_each(|item| self.add_value(nested::present(item), element))
            }
            DataType::Struct(fields) => {
                for (member, field) in nested::fields_of(value, fields).into_iter().zip(fields) {
                    self.add_value(member, &field.kind);
                }
            }
            DataType::Map(key_kind, value_kind) => {
                for [key, value] in nested::pairs_of(value) {
                    self.add_value(key, key_kind);
                    self.add_value(value, value_kind);
                }
            }
            _ => return self.add_text(&value.text(), kind),
        }
        // Marks the end, so that items cannot move from one list to the next.
        self.hasher.write_u8(u8::MAX);
    }

    fn add_text(&mut self, text: &str, kind: &DataType) {
        let hasher = &mut self.hasher;
        match kind {
            DataType::Float | DataType::Double => text.parse().map(f64::to_bits).ok().hash(hasher),
            DataType::Decimal { .. } => Figures::of(text).hash(hasher),
            DataType::Timestamp | DataType::TimestampNtz => text.trim_end_matches(" 00:00:00").hash(hasher),
            _ if kind.is_integer() && text == "-0" => "0".hash(hasher),
            _ => text.hash(hasher),
        }
    }
}
