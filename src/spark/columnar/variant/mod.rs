//! Parquet's variants: values of any shape, kept as bytes or shredded into typed columns.

mod binary;
mod marks;
mod shredded;
mod text;

use std::borrow::Cow;

use arrow::array::Array;
pub(super) use marks::{has_layout, is_marked, marked_fields, metadata_leaves};

use super::cells::Printer;
use crate::model::{Damage, Fault};

enum Value<'a> {
    Null,
    Boolean(bool),
    Whole(i64),
    Float(f32),
    Double(f64),
    Decimal { unscaled: i128, scale: u8 },
    Days(i32),
    Moment { micros: i64, has_zone: bool },
    Bytes(&'a [u8]),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Object(Vec<(&'a str, Value<'a>)>),
}

/// Prints one as `CAST(.. AS STRING)` does, and answers false for null.
pub(super) fn print(printer: &Printer, array: &dyn Array, row: usize, out: &mut String) -> Result<bool, Fault> {
    let malformed = || Fault::not_checked(Damage::BadPages { detail: say!(damage_undecodable_variant).into() });
    let value = shredded::whole(array, row).ok_or_else(malformed)?;
    text::write(printer, &value, out).ok_or_else(malformed)?;
    Ok(!matches!(value, Value::Null))
}
