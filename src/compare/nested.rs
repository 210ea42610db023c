//! Whether a struct, list or map of Spark's holds the file's values, to any depth.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::agreement::{Agreement, Holding, Intent, same_digits};
use crate::meant::{ANY_JSON, Spelling};
use crate::model::{DataType, Field};
use crate::text::json::{Kind, Tape, Value};
use crate::text::nested::{self, present};

/// The first place inside a cell where the readings do not agree.
pub struct Mismatch {
    pub agreement: Agreement,
    /// From the cell on: `.address.zip`, `[].price`.
    pub path: String,
    pub why: Why,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Why {
    Value,
    /// Spark's field has the key's name in another letter case.
    Spelling,
    /// Spark has no field for the key.
    Unread,
}

impl Mismatch {
    fn here(why: Why) -> Option<Self> {
        Some(Self { agreement: Agreement::Differs, path: String::new(), why })
    }

    fn under(self, step: &str) -> Self {
        Self { path: format!("{step}{}", self.path), ..self }
    }
}

impl Intent {
    /// `spark` is in the exact form, and empty for null.
    pub(super) fn inside(&self, spark: &str, written: &str, kind: &DataType) -> Option<Mismatch> {
        let mut sparks = Tape::default();
        let mut own = Tape::default();
        let parsed = own.parse(written, ANY_JSON).ok().flatten().filter(|value| value.end() == written.len());
        if parsed.is_none() && !written.is_empty() {
            return Mismatch::here(Why::Value);
        }
        self.mismatch(nested::parse(spark, &mut sparks), parsed, kind)
    }

    fn mismatch(&self, spark: Option<Value>, written: Option<Value>, kind: &DataType) -> Option<Mismatch> {
        let spark = spark.and_then(present);
        let written = written.and_then(present);
        if !kind.is_nested() {
            let spark = spark.map(Value::text);
            let written = written.map(Value::text);
            let agreement = self.compare(spark.as_deref(), written.as_deref(), kind, Spelling::Text);
            return (agreement != Agreement::Same).then(|| Mismatch {
                agreement,
                path: String::new(),
                why: Why::Value,
            });
        }
        let (Some(spark), Some(written)) = (spark, written) else {
            return Mismatch::here(Why::Value).filter(|_| spark.is_some() || written.is_some_and(holds_anything));
        };
        match (kind, written.kind()) {
            (DataType::Struct(fields), Kind::Object) => self.in_struct(spark, written, fields),
            (DataType::Array(element), Kind::Array) if spark.elements().count() == written.elements().count() => {
                let mut pairs = spark.elements().zip(written.elements());
                pairs
                    .find_map(|(spark, written)| self.mismatch(Some(spark), Some(written), element))
                    .map(|found| found.under("[]"))
            }
            (DataType::Map(key_kind, value_kind), Kind::Object | Kind::Array) => {
                let own: Vec<[Option<Value>; 2]> = match self.holding {
                    Holding::Typed => nested::pairs_of(written).collect(),
                    _ => written.pairs().map(|(key, value)| [Some(key), Some(value)]).collect(),
                };
                if own.len() != spark.elements().count() {
                    return Mismatch::here(Why::Value);
                }
                let mut pairs = nested::pairs_of(spark).zip(own);
                let found = pairs.find_map(|([key, value], [own_key, own_value])| {
                    self.mismatch(key, own_key, key_kind).or_else(|| self.mismatch(value, own_value, value_kind))
                });
                found.map(|found| found.under("[]"))
            }
            _ => Mismatch::here(Why::Value),
        }
    }

    fn in_struct(&self, spark: Value, written: Value, fields: &[Field]) -> Option<Mismatch> {
        let in_spark: HashMap<_, _> = spark.members().collect();
        let last_values = LazyCell::new(|| written.members().collect::<HashMap<_, _>>());
        written.members().find_map(|(key, value)| {
            let twin = || fields.iter().position(|field| field.name.to_lowercase() == key.to_lowercase());
            // Spark numbers the members of a union, which are named as meant. Only one of them is set.
            let set_member = || {
                fields
                    .iter()
                    .position(|field| in_spark.contains_key(field.name.as_str()))
                    .filter(|_| is_numbered_union(fields))
            };
            let found = match Field::position(fields, &key)
                .or_else(|| twin().or_else(set_member).filter(|_| self.holding == Holding::Typed))
            {
                Some(at) => {
                    self.mismatch(in_spark.get(fields[at].name.as_str()).copied(), Some(value), &fields[at].kind)
                }
                None if !holds_anything(value) => None,
                None if twin().is_some() => Mismatch::here(Why::Spelling),
                None if self.has_schema => None,
                None => Mismatch::here(Why::Unread),
            };
            // Of a key that stands twice only the last value counts, and a rule of its own says so.
            let counts = || last_values[&key].index() == value.index();
            found.filter(|_| counts()).map(|found| found.under(&format!(".{key}")))
        })
    }
}

/// Whether Spark made these fields of an Avro union.
pub fn is_numbered_union(fields: &[Field]) -> bool {
    fields.len() > 1 && fields.iter().enumerate().all(|(at, field)| field.name == format!("member{at}"))
}

/// Spark drops what never holds more than `{}`, and takes `""` for a null.
fn holds_anything(value: Value) -> bool {
    match value.kind() {
        Kind::Null => false,
        Kind::String => value.source().len() > 2,
        Kind::Object => value.pairs().any(|(_, member)| holds_anything(member)),
        Kind::Array => value.elements().any(holds_anything),
        Kind::Boolean | Kind::Whole | Kind::Real => true,
    }
}

/// Whether a cell of a JSON file is more than an empty shell.
pub fn is_filled_json(cell: &str) -> bool {
    let mut tape = Tape::default();
    let nested = cell.starts_with(['{', '[']).then(|| tape.parse(cell, ANY_JSON).ok().flatten()).flatten();
    nested.map_or(!cell.is_empty(), holds_anything)
}

/// Whether two texts are one JSON value, however each is spaced and spelled.
pub fn is_same_json(a: &str, b: &str) -> bool {
    let mut first = Tape::default();
    let mut second = Tape::default();
    match (first.parse(a, ANY_JSON), second.parse(b, ANY_JSON)) {
        (Ok(Some(one)), Ok(Some(other))) => one.end() == a.len() && other.end() == b.len() && is_same_value(one, other),
        _ => false,
    }
}

fn is_same_value(a: Value, b: Value) -> bool {
    match (a.kind(), b.kind()) {
        (Kind::Array, Kind::Array) | (Kind::Object, Kind::Object) => {
            a.elements().count() == b.elements().count()
                && a.elements().zip(b.elements()).all(|(a, b)| is_same_value(a, b))
        }
        (Kind::Whole | Kind::Real, Kind::Whole | Kind::Real) => {
            a.source() == b.source() || same_digits(a.source(), b.source())
        }
        // NaN is written anew in quotes.
        (Kind::String, Kind::Real) => a.text() == b.source(),
        (one, other) => one == other && a.text() == b.text(),
    }
}
