//! Cells as Arrow arrays of their column's type.

use std::error::Error;
use std::sync::Arc;

use arrow::array::{ArrayRef, BinaryArray, StringArray};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, TimeUnit};

use crate::model::DataType;

/// `None` for a type whose cells stay text.
pub fn arrow_type(kind: &DataType) -> Option<Arrow> {
    Some(match *kind {
        DataType::Boolean => Arrow::Boolean,
        DataType::Byte => Arrow::Int8,
        DataType::Short => Arrow::Int16,
        DataType::Int => Arrow::Int32,
        DataType::Long => Arrow::Int64,
        DataType::Float => Arrow::Float32,
        DataType::Double => Arrow::Float64,
        DataType::Decimal { precision, scale } => Arrow::Decimal128(precision, scale as i8),
        DataType::String => Arrow::Utf8,
        DataType::Binary => Arrow::Binary,
        DataType::Date => Arrow::Date32,
        DataType::Timestamp => Arrow::Timestamp(TimeUnit::Microsecond, Some("UTC".into())),
        DataType::TimestampNtz => Arrow::Timestamp(TimeUnit::Microsecond, None),
        _ => return None,
    })
}

pub fn typed(cells: &StringArray, kind: &Arrow) -> Result<ArrayRef, Box<dyn Error>> {
    if *kind != Arrow::Binary {
        return Ok(cast_with_options(cells, kind, &CastOptions { safe: false, ..CastOptions::default() })?);
    }
    let bytes = |hex: &str| {
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16)).collect::<Result<Vec<u8>, _>>()
    };
    Ok(Arc::new(cells.iter().map(|hex| hex.map(bytes).transpose()).collect::<Result<BinaryArray, _>>()?))
}
