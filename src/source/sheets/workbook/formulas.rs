//! The formulas of a sheet whose results the file does not hold.

use std::collections::BTreeMap;

use calamine::Data;

use super::Position;

#[derive(Default)]
pub struct Formulas {
    without_value: Vec<Position>,
    /// By column: the rows of its formulas, as long as all have a value that stands in for a result.
    placeholders: BTreeMap<u32, Option<Vec<u32>>>,
}

impl Formulas {
    /// Takes in the cell of a formula.
    pub fn add(&mut self, position @ (row, column): Position, value: &Data) {
        let is_placeholder = match value {
            Data::Empty => return self.without_value.push(position),
            Data::Int(number) => *number == 0,
            Data::Float(number) => *number == 0.0,
            Data::DateTime(moment) => moment.as_f64() == 0.0,
            Data::String(text) => text.is_empty(),
            _ => false,
        };
        let rows = self.placeholders.entry(column).or_insert(Some(Vec::new()));
        match rows {
            Some(rows) if is_placeholder => rows.push(row),
            _ => *rows = None,
        }
    }

    /// In the order of the cells. A zero is a result, unless the book may have placeholders and its column has no other.
    pub fn never_calculated(self, may_have_placeholders: bool) -> Vec<Position> {
        let mut all = self.without_value;
        for (column, rows) in self.placeholders.into_iter().filter(|_| may_have_placeholders) {
            all.extend(rows.into_iter().flatten().map(|row| (row, column)));
        }
        all.sort_unstable();
        all
    }
}
