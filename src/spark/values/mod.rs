//! Text to values and values to text, as Java and Spark do it.

mod calendar;
mod dates;
mod decimal;
mod float;
mod java_digits;
mod loose;
mod numbers;
mod pattern;

use std::fmt::Write;

pub use calendar::{SkippedDays, Zone, print_timestamp};
pub use dates::{DateFormats, Miss};
pub use decimal::{Decimal, print_unscaled};
pub use float::{AsDouble, print_double, print_float};
pub use loose::{loose_date, loose_time, loose_timestamp};
pub use numbers::{parse_boolean, parse_double, parse_float, parse_long};
pub use pattern::Pattern;

use crate::model::DataType;
pub use crate::text::iso_date::{print as print_date, print_time};

/// Appends anything that can be displayed. Writing to a string cannot fail.
pub fn print(value: impl std::fmt::Display, out: &mut String) {
    let _ = write!(out, "{value}");
}

#[inline]
pub fn print_whole(value: i64, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(value));
}

pub fn print_hex(bytes: &[u8], out: &mut String) {
    bytes.iter().for_each(|byte| print(format_args!("{byte:02X}"), out));
}

/// Whether a whole number fits a column of this integer type.
pub fn fits(value: i64, kind: &DataType) -> bool {
    match kind {
        DataType::Byte => i8::try_from(value).is_ok(),
        DataType::Short => i16::try_from(value).is_ok(),
        DataType::Int => i32::try_from(value).is_ok(),
        _ => true,
    }
}

/// The type that holds numbers of both types, as CSV and JSON inference choose it.
pub fn wider_number(a: &DataType, b: &DataType) -> Option<DataType> {
    use DataType::{Decimal, Double, Int, Long};
    let digits = |kind: &DataType| match *kind {
        Int => Some((10, 0)),
        Long => Some((20, 0)),
        Decimal { precision, scale } => Some((precision - scale, scale)),
        _ => None,
    };
    Some(match (a, b) {
        _ if !a.is_number() || !b.is_number() => return None,
        _ if a == b => a.clone(),
        (Int, Long) | (Long, Int) => Long,
        _ => match digits(a).zip(digits(b)).map(|(a, b)| (a.0.max(b.0), a.1.max(b.1))) {
            Some((whole, scale)) if whole + scale <= DataType::MAX_PRECISION => {
                Decimal { precision: whole + scale, scale }
            }
            _ => Double,
        },
    })
}
