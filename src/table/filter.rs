//! Conditions on the cells of one column. They name it, so they hold for both readings.

use crate::model::{Field, RowFilter, name_key, words};
use crate::scan::conditions::{Test, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub column: String,
    pub test: Test,
}

impl Filter {
    /// Values that are left out one after the other become one list. Answers whether it took them.
    pub fn absorb(&mut self, other: &Self) -> bool {
        match (&mut self.test, &other.test) {
            (Test::NoneOf(own), Test::NoneOf(more)) if self.column == other.column => {
                own.extend(more.iter().filter(|value| !own.contains(value)).cloned().collect::<Vec<_>>());
                true
            }
            _ => self == other,
        }
    }

    /// The same as a part of a recipe. `None` if only a part of one of its values is known.
    pub fn as_step(&self) -> Option<RowFilter> {
        let texts = |values: &[Option<Value>]| -> Option<Vec<String>> {
            values.iter().flatten().map(|value| value.is_whole().then(|| value.text.clone())).collect()
        };
        let number = |value: f64| value.is_finite().then(|| words::exact_amount(value));
        let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let step = RowFilter { column: self.column.clone(), ..RowFilter::default() };
        Some(match &self.test {
            Test::OneOf(values) => {
                RowFilter { is: texts(values)?, null: values.contains(&None).then_some(true), ..step }
            }
            Test::NoneOf(values) => {
                RowFilter { is_not: texts(values)?, null: values.contains(&None).then_some(false), ..step }
            }
            Test::Contains(part) => RowFilter { contains: Some(part.clone()), ..step },
            Test::Numbers { from, to, includes_end: true } => {
                RowFilter { from: number(*from), to: number(*to), ..step }
            }
            Test::Numbers { from, to, .. } => RowFilter { from: number(*from), below: number(*to), ..step },
            Test::Texts { from, to } => RowFilter { from: text(from), to: text(to), ..step },
        })
    }
}

/// A long value keeps both its ends, as addresses often differ only in the last.
pub fn label_of(value: &str) -> String {
    match value.char_indices().nth_back(29).filter(|_| value.chars().nth(60).is_some()) {
        Some((tail, _)) => format!("{}{}", words::shortened(value, 30), &value[tail..]),
        None => value.into(),
    }
}

pub fn position_of(columns: &[Field], name: &str) -> Option<usize> {
    let exact = columns.iter().position(|column| column.name == name);
    exact.or_else(|| columns.iter().position(|column| name_key(&column.name) == name_key(name)))
}
