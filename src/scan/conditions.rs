//! Tests on one value as the table prints it. A filter in the window and a filter of a recipe are made of them.

use std::hash::BuildHasher;

use regex::{Regex, RegexBuilder};

use super::comparable;
use crate::meant::Filtering;
use crate::model::{Cells, DataType, Fault, Limit, RowFilter};
use crate::text::trimmed;

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    /// `None` stands for null.
    OneOf(Vec<Option<Value>>),
    NoneOf(Vec<Option<Value>>),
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

/// A value can be very long, so it is known by its hash, and its text may be a part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    pub hash: u64,
    pub text: String,
}

impl Value {
    pub fn of(text: &str) -> Self {
        Self { hash: hash_of(text), text: text.into() }
    }

    pub fn is_whole(&self) -> bool {
        hash_of(&self.text) == self.hash
    }
}

impl Test {
    pub fn is(value: Option<&str>) -> Self {
        Self::OneOf(vec![value.map(Value::of)])
    }

    pub fn is_not(value: Option<&str>) -> Self {
        Self::NoneOf(vec![value.map(Value::of)])
    }
}

pub fn hash_of(value: &str) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

pub fn value_of(text: &str) -> Option<f64> {
    fast_float2::parse(trimmed(text)).ok().filter(|value: &f64| value.is_finite())
}

pub fn any_case(text: &str) -> Result<Regex, Fault> {
    let built = RegexBuilder::new(&regex::escape(text)).case_insensitive(true).build();
    built.map_err(|_| Fault::not_checked(Limit::SearchText))
}

/// A test, made ready.
pub struct Condition {
    test: Test,
    text: Option<Regex>,
}

impl Condition {
    pub fn of(test: Test) -> Result<Self, Fault> {
        let text = if let Test::Contains(text) = &test { Some(any_case(text)?) } else { None };
        Ok(Self { test, text })
    }

    pub fn holds(&self, cell: Option<&str>) -> bool {
        let is_among = |values: &[Option<Value>]| {
            let hash = cell.map(hash_of);
            values.iter().any(|value| value.as_ref().map(|value| value.hash) == hash)
        };
        match (&self.test, cell) {
            (Test::OneOf(values), _) => is_among(values),
            (Test::NoneOf(values), _) => !is_among(values),
            (_, None) => false,
            (Test::Contains(_), Some(cell)) => self.text.as_ref().is_some_and(|text| text.is_match(cell)),
            (Test::Numbers { from, to, includes_end }, Some(cell)) => {
                value_of(cell).is_some_and(|value| *from <= value && (value < *to || (*includes_end && value == *to)))
            }
            (Test::Texts { from, to }, Some(cell)) => {
                from.as_str() <= cell && (to.is_empty() || cell <= to.as_str() || cell.starts_with(to))
            }
        }
    }
}

/// The filters of a recipe, made ready for the rows of one file.
pub(super) struct Sieve<'a> {
    plan: &'a Filtering,
    /// By filter.
    conditions: Vec<Vec<Condition>>,
    row: Cells,
}

impl<'a> Sieve<'a> {
    pub fn new(plan: &'a Filtering) -> Result<Self, Fault> {
        let ready = |(column, filter): &(usize, RowFilter)| {
            tests_of(filter, &plan.columns[*column].kind).into_iter().map(Condition::of).collect()
        };
        let conditions = plan.filters.iter().map(ready).collect::<Result<_, _>>()?;
        Ok(Self { plan, conditions, row: Cells::default() })
    }

    /// `cells` are by the file's own positions.
    pub fn keeps(&mut self, cells: &Cells) -> bool {
        let Filtering { placement, columns, folder_pairs, filters } = self.plan;
        placement.assemble(columns, cells, folder_pairs, &mut self.row);
        filters.iter().zip(&self.conditions).all(|((column, filter), conditions)| {
            let Some(cell) = self.row.get(*column) else { return filter.keeps_nulls() };
            let holds = |condition: &Condition| match condition.test {
                Test::OneOf(_) | Test::NoneOf(_) => condition.holds(Some(listed(cell, &columns[*column].kind))),
                _ => condition.holds(Some(cell)),
            };
            !filter.keeps_only_nulls() && conditions.iter().all(holds)
        })
    }
}

/// Next month's files may give a column one more decimal place, and `2.5` must still find `2.50`.
fn listed<'a>(value: &'a str, kind: &DataType) -> &'a str {
    if *kind == DataType::String { value } else { comparable(value) }
}

fn tests_of(filter: &RowFilter, kind: &DataType) -> Vec<Test> {
    let values = |texts: &[String]| texts.iter().map(|text| Some(Value::of(listed(text, kind)))).collect();
    let mut tests = vec![Test::NoneOf(values(&filter.is_not))];
    tests.extend((!filter.is.is_empty()).then(|| Test::OneOf(values(&filter.is))));
    tests.extend(filter.contains.clone().map(Test::Contains));
    if kind.is_number() {
        let end = |text: &Option<String>, open: f64| text.as_deref().and_then(value_of).unwrap_or(open);
        let range =
            |to, includes_end| Test::Numbers { from: end(&filter.from, f64::MIN), to: end(to, f64::MAX), includes_end };
        tests.extend(filter.ends().next().map(|_| range(&filter.to, true)));
        tests.extend(filter.below.as_ref().map(|_| range(&filter.below, false)));
    } else {
        let [from, to] = [&filter.from, &filter.to].map(|end| end.clone().unwrap_or_default());
        tests.push(Test::Texts { from, to });
    }
    tests
}
