//! Conditions on the cells of one column. They name it, so they hold for both readings.

use std::hash::BuildHasher;

use regex::{Regex, RegexBuilder};

use super::batch::Row;
use crate::meant::name_key;
use crate::model::{Fault, Field, Limit, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub column: String,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Null,
    NotNull,
    /// A value can be very long, so it is known by its hash.
    Is {
        hash: u64,
        label: String,
    },
    /// In any letter case.
    Contains(String),
    Numbers {
        from: f64,
        to: f64,
        includes_end: bool,
    },
    /// `to` counts as the start of a value, so a month includes its days. An empty end is open.
    Texts {
        from: String,
        to: String,
    },
}

impl Test {
    pub fn is(value: &str) -> Self {
        Self::Is { hash: hash_of(value), label: label_of(value) }
    }
}

pub(super) fn hash_of(value: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// A long value keeps both its ends, as addresses often differ only in the last.
pub(super) fn label_of(value: &str) -> String {
    match value.char_indices().nth_back(29).filter(|_| value.chars().nth(60).is_some()) {
        Some((tail, _)) => format!("{}{}", words::shortened(value, 30), &value[tail..]),
        None => value.into(),
    }
}

pub fn position_of(columns: &[Field], name: &str) -> Option<usize> {
    let exact = columns.iter().position(|column| column.name == name);
    exact.or_else(|| columns.iter().position(|column| name_key(&column.name) == name_key(name)))
}

pub(super) fn any_case(text: &str) -> Result<Regex, Fault> {
    let built = RegexBuilder::new(&regex::escape(text)).case_insensitive(true).build();
    built.map_err(|_| Fault::not_checked(Limit::SearchText))
}

/// A filter, made ready for one table.
#[derive(Clone)]
pub(super) struct Condition<'a> {
    /// `None` if this reading lacks the column, which is then all null.
    pub column: Option<usize>,
    test: &'a Test,
    text: Option<Regex>,
}

impl<'a> Condition<'a> {
    pub fn of(filter: &'a Filter, columns: &[Field]) -> Result<Self, Fault> {
        let text = if let Test::Contains(text) = &filter.test { Some(any_case(text)?) } else { None };
        Ok(Self { column: position_of(columns, &filter.column), test: &filter.test, text })
    }

    pub fn holds(&self, row: &Row) -> bool {
        let Some(cell) = self.column.and_then(|column| row.named(column)) else { return *self.test == Test::Null };
        match self.test {
            Test::Null => false,
            Test::NotNull => true,
            Test::Is { hash, .. } => hash_of(&cell) == *hash,
            Test::Contains(_) => self.text.as_ref().is_some_and(|text| text.is_match(&cell)),
            Test::Numbers { from, to, includes_end } => super::numbers::value_of(&cell)
                .is_some_and(|value| *from <= value && (value < *to || (*includes_end && value == *to))),
            Test::Texts { from, to } => **from <= *cell && (to.is_empty() || *cell <= **to || cell.starts_with(to)),
        }
    }
}
