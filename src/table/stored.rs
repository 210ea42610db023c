//! A stored column as one of the table, with no text in between.

use arrow::array::{Array, ArrayRef, AsArray};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, Decimal128Type, Field, TimeUnit, TimestampNanosecondType};

/// `None` unless the cast is sure to keep each value.
pub fn recast(array: &ArrayRef, wanted: &Arrow) -> Option<ArrayRef> {
    let keeps_values = match (array.data_type(), wanted) {
        (stored @ Arrow::Decimal128(precision, _), _) => {
            stored == wanted && array.as_primitive::<Decimal128Type>().validate_decimal_precision(*precision).is_ok()
        }
        (Arrow::Timestamp(TimeUnit::Nanosecond, zone), Arrow::Timestamp(_, wanted_zone)) => {
            let mut nanos = array.as_primitive::<TimestampNanosecondType>().iter().flatten();
            zone.is_some() == wanted_zone.is_some() && nanos.all(|count| count % 1_000 == 0)
        }
        (stored, _) => holds_all(stored, wanted),
    };
    let strict = CastOptions { safe: false, ..CastOptions::default() };
    keeps_values.then(|| cast_with_options(array, wanted, &strict).ok())?
}

/// Whether a cast between these types either fails or changes nothing.
fn holds_all(stored: &Arrow, wanted: &Arrow) -> bool {
    let holds = |stored: &Field, wanted: &Field| holds_all(stored.data_type(), wanted.data_type());
    match (stored, wanted) {
        (Arrow::Boolean | Arrow::Float32 | Arrow::Float64 | Arrow::Utf8 | Arrow::Binary | Arrow::Date32, _) => {
            stored == wanted
        }
        (Arrow::Timestamp(TimeUnit::Millisecond | TimeUnit::Microsecond, zone), Arrow::Timestamp(_, wanted_zone)) => {
            zone.is_some() == wanted_zone.is_some()
        }
        (Arrow::List(stored), Arrow::List(wanted)) => holds(stored, wanted),
        (Arrow::Struct(stored), Arrow::Struct(wanted)) => {
            stored.len() == wanted.len()
                && stored.iter().zip(wanted).all(|(own, other)| own.name() == other.name() && holds(own, other))
        }
        _ => stored.is_integer() && wanted.is_integer(),
    }
}
