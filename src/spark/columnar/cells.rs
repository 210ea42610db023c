//! Arrow's types and values as Spark's.

use arrow::array::{Array, AsArray};
use arrow::datatypes::{self as at, DataType as Arrow, TimeUnit};
use chrono::{NaiveDate, NaiveTime, TimeDelta, Timelike};

use super::{Dialect, orc_times, variant, vectors};
use crate::model::{Api, CallProblem, Damage, DataType, Fault, Field, ReadRefusal, Unmodelled};
use crate::spark::values::{self, Decimal, Zone};
use crate::text::nested::Half;
use crate::text::{java_utf8, nested};

/// The type that Spark gives a Parquet column which Arrow reads as `field`.
pub fn spark_type(field: &at::Field, dialect: &Dialect) -> Result<DataType, Fault> {
    Ok(match field.data_type() {
        _ if variant::is_marked(field) => DataType::Variant,
        Arrow::Boolean => DataType::Boolean,
        Arrow::Int8 => DataType::Byte,
        Arrow::Int16 | Arrow::UInt8 => DataType::Short,
        Arrow::Int32 | Arrow::UInt16 | Arrow::Null => DataType::Int,
        Arrow::Int64 | Arrow::UInt32 => DataType::Long,
        Arrow::UInt64 => DataType::whole_decimal(20),
        Arrow::Float32 => DataType::Float,
        Arrow::Float64 => DataType::Double,
        Arrow::Utf8 => DataType::String,
        Arrow::Binary if dialect.binary_as_string => DataType::String,
        Arrow::Binary | Arrow::FixedSizeBinary(_) => DataType::Binary,
        &Arrow::Decimal128(precision, scale @ 0..) => DataType::Decimal { precision, scale: scale as u8 },
        Arrow::Date32 => DataType::Date,
        Arrow::Timestamp(TimeUnit::Nanosecond, _) if dialect.nanos_as_long => DataType::Long,
        Arrow::Timestamp(unit, zone) if *unit != TimeUnit::Nanosecond || dialect.is_lenient => {
            if zone.is_some() {
                DataType::Timestamp
            } else {
                DataType::TimestampNtz
            }
        }
        Arrow::Time64(TimeUnit::Microsecond) if dialect.version.behaviours().has_time_type => DataType::Time,
        Arrow::Time64(TimeUnit::Nanosecond) if dialect.version.behaviours().has_nanosecond_types => {
            if dialect.has_times && !dialect.is_lenient {
                return Err(Fault::not_checked(Unmodelled::SparkOnlyTypes));
            }
            DataType::Time
        }
        &Arrow::Decimal256(precision, scale) => {
            let problem = CallProblem::BadDecimal { precision: precision.into(), scale: scale.unsigned_abs().into() };
            return Err(Fault::fatal(problem).named("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION"));
        }
        Arrow::List(element) => DataType::Array(spark_type(element, dialect)?.into()),
        Arrow::Struct(fields) => {
            let fields = fields.iter().map(|field| Ok(Field::new(field.name(), spark_type(field, dialect)?)));
            DataType::Struct(fields.collect::<Result<_, Fault>>()?)
        }
        Arrow::Map(entries, _)
            if let Arrow::Struct(pair) = entries.data_type()
                && pair.len() == 2 =>
        {
            DataType::Map(spark_type(&pair[0], dialect)?.into(), spark_type(&pair[1], dialect)?.into())
        }
        other => {
            let cause = ReadRefusal::NoTypeForColumn { column: field.name().clone(), stored: other.to_string() };
            return Err(Fault::fatal(cause).named("PARQUET_TYPE_ILLEGAL"));
        }
    })
}

/// One stored value, less the differences of width.
pub(super) enum Scalar<'a> {
    Boolean(bool),
    Whole(i128),
    Real(f64),
    Decimal(Decimal),
    Text(&'a str),
    Bytes(&'a [u8]),
    Days(i32),
    /// A count, and how many nanoseconds one is.
    Ticks(i64, i64),
}

pub(super) fn scalar(array: &dyn Array, row: usize) -> Option<Scalar<'_>> {
    macro_rules! value {
        ($kind:ident) => {
            array.as_primitive::<at::$kind>().value(row)
        };
    }
    Some(match array.data_type() {
        Arrow::Boolean => Scalar::Boolean(array.as_boolean().value(row)),
        Arrow::Int8 => Scalar::Whole(value!(Int8Type).into()),
        Arrow::Int16 => Scalar::Whole(value!(Int16Type).into()),
        Arrow::Int32 => Scalar::Whole(value!(Int32Type).into()),
        Arrow::Int64 => Scalar::Whole(value!(Int64Type).into()),
        Arrow::UInt8 => Scalar::Whole(value!(UInt8Type).into()),
        Arrow::UInt16 => Scalar::Whole(value!(UInt16Type).into()),
        Arrow::UInt32 => Scalar::Whole(value!(UInt32Type).into()),
        Arrow::UInt64 => Scalar::Whole(value!(UInt64Type).into()),
        Arrow::Float32 => Scalar::Real(value!(Float32Type).into()),
        Arrow::Float64 => Scalar::Real(value!(Float64Type)),
        Arrow::Decimal128(_, scale) => Scalar::Decimal(Decimal::from_unscaled(value!(Decimal128Type), (*scale).into())),
        Arrow::Utf8 => Scalar::Text(array.as_string::<i32>().value(row)),
        Arrow::Binary => Scalar::Bytes(array.as_binary::<i32>().value(row)),
        Arrow::FixedSizeBinary(_) => Scalar::Bytes(array.as_fixed_size_binary().value(row)),
        Arrow::Date32 => Scalar::Days(value!(Date32Type)),
        Arrow::Time64(TimeUnit::Microsecond) => Scalar::Ticks(value!(Time64MicrosecondType), 1_000),
        Arrow::Time64(TimeUnit::Nanosecond) => Scalar::Ticks(value!(Time64NanosecondType), 1),
        Arrow::Timestamp(TimeUnit::Millisecond, _) => Scalar::Ticks(value!(TimestampMillisecondType), 1_000_000),
        Arrow::Timestamp(TimeUnit::Microsecond, _) => Scalar::Ticks(value!(TimestampMicrosecondType), 1_000),
        Arrow::Timestamp(TimeUnit::Nanosecond, _) => Scalar::Ticks(value!(TimestampNanosecondType), 1),
        _ => return None,
    })
}

/// Old versions of Spark wrote a date to Avro as milliseconds, so any number of 64 bits is taken for those.
fn as_avro_date<'a>(value: Scalar<'a>, stored: &Arrow) -> Scalar<'a> {
    match (value, stored) {
        (Scalar::Ticks(count, _), _) => Scalar::Days((count / 86_400_000) as i32),
        (Scalar::Whole(count), Arrow::Int64) => Scalar::Days((count / 86_400_000) as i32),
        (value, _) => value,
    }
}

#[derive(Clone, Hash)]
pub struct Printer {
    pub dialect: Dialect,
    pub zone: Zone,
    pub jvm_zone: Zone,
    pub plain_decimals: bool,
}

impl Printer {
    /// Prints one value as type `wanted`, and answers false for null.
    pub fn print(&self, array: &dyn Array, row: usize, wanted: &DataType, out: &mut String) -> Result<bool, Fault> {
        match wanted {
            _ if array.is_null(row) || array.data_type().is_null() => return Ok(false),
            DataType::Variant => return variant::print(self, array, row, out),
            DataType::Vector => {
                let mut exact = String::new();
                self.print(array, row, &vectors::storage(), &mut exact)?;
                let malformed =
                    || Fault::not_checked(Damage::BadPages { detail: say!(damage_malformed_vector).into() });
                out.push_str(&vectors::vector_text(&exact).ok_or_else(malformed)?);
            }
            DataType::Array(element) => {
                let items = array.as_list::<i32>().value(row);
                nested::write_array(0..items.len(), element, out, |item, out| self.print(&items, item, element, out))?;
            }
            DataType::Map(key, value) => {
                let pairs = array.as_map().value(row);
                nested::write_map(0..pairs.len(), [key, value], out, |pair, half, out| match half {
                    Half::Key => self.print(pairs.column(0), pair, key, out),
                    Half::Value => self.print(pairs.column(1), pair, value, out),
                })?;
            }
            DataType::Struct(fields) => {
                let array = array.as_struct();
                let by_name = |field: &Field| {
                    array.fields().iter().position(|stored| self.dialect.same_name(stored.name(), &field.name))
                };
                let is_null_without_fields = self.dialect.api == Api::Parquet
                    && self.dialect.version.behaviours().parquet_nulls_structs_without_fields;
                if is_null_without_fields && fields.iter().all(|field| by_name(field).is_none()) {
                    return Ok(false);
                }
                let mut positions = 0..array.num_columns();
                nested::write_struct(fields, out, |field, out| {
                    let stored = if self.dialect.avro.matches_by_position { positions.next() } else { by_name(field) };
                    stored.map_or(Ok(false), |index| self.print(array.column(index), row, &field.kind, out))
                })?;
            }
            // Only a UUID is read so.
            DataType::String if self.dialect.is_lenient && *array.data_type() == Arrow::FixedSizeBinary(16) => {
                for (at, byte) in array.as_fixed_size_binary().value(row).iter().enumerate() {
                    out.push_str(&format!("{}{byte:02x}", if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" }));
                }
            }
            &DataType::Decimal { precision, scale }
                if *array.data_type() == Arrow::Decimal128(precision, scale as i8) =>
            {
                let value = array.as_primitive::<at::Decimal128Type>().value(row);
                if !<at::Decimal128Type as at::DecimalType>::is_valid_decimal_precision(value, precision) {
                    return Ok(false);
                }
                out.extend((value < 0).then_some('-'));
                values::print_unscaled(value.unsigned_abs(), scale, self.plain_decimals, out);
            }
            _ => {
                let mut value = scalar(array, row);
                if self.dialect.is_orc() && !self.dialect.is_lenient {
                    value = value.and_then(|value| orc_times::convert(value, array.data_type(), wanted, self.jvm_zone));
                } else if self.dialect.api == Api::Avro && *wanted == DataType::Date {
                    value = value.map(|value| as_avro_date(value, array.data_type()));
                }
                return Ok(value.and_then(|value| self.convert(value, wanted, out)).is_some());
            }
        }
        Ok(true)
    }

    /// `None` for a value that does not fit, which ORC reads as null.
    fn convert(&self, value: Scalar, wanted: &DataType, out: &mut String) -> Option<()> {
        let is_orc = self.dialect.is_orc();
        let again = |value, out: &mut String| self.convert(value, wanted, out);
        match (value, wanted) {
            (Scalar::Text(text), DataType::String) => out.push_str(text),
            (Scalar::Text(text), DataType::Binary) => values::print_hex(text.as_bytes(), out),
            (Scalar::Text(text), DataType::Float | DataType::Double) => {
                again(Scalar::Real(values::parse_double(text)?), out)?
            }
            (Scalar::Text(text), DataType::Decimal { .. }) => {
                again(Scalar::Decimal(Decimal::parse(text.trim())?), out)?
            }
            (Scalar::Text(text), _) => again(Scalar::Whole(values::parse_long(text)?.into()), out)?,
            (Scalar::Bytes(bytes), DataType::Binary) => values::print_hex(bytes, out),
            (Scalar::Bytes(bytes), _) if is_orc => {
                out.push_str(&bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "));
            }
            (Scalar::Bytes(bytes), _) => out.push_str(&java_utf8(bytes)),
            (Scalar::Boolean(flag), DataType::Boolean) => values::print(flag, out),
            (Scalar::Boolean(flag), DataType::String) => out.push_str(if flag { "TRUE" } else { "FALSE" }),
            (Scalar::Boolean(flag), _) => again(Scalar::Whole(flag.into()), out)?,
            (Scalar::Whole(number), DataType::Interval(interval)) => {
                let count = i64::try_from(number).ok();
                interval.print(
                    count.filter(|&count| !interval.counts_months() || values::fits(count, &DataType::Int))?,
                    out,
                )
            }
            // ORC keeps Spark's local timestamps as microseconds, and Avro's reader takes a bare number for milliseconds.
            (Scalar::Whole(number), DataType::Timestamp | DataType::TimestampNtz) => {
                again(Scalar::Ticks(number as i64, if is_orc { 1_000 } else { 1_000_000 }), out)?
            }
            (Scalar::Whole(number), DataType::Time) => again(Scalar::Ticks(number as i64, 1), out)?,
            (Scalar::Whole(number), DataType::Boolean) => values::print(number != 0, out),
            (Scalar::Whole(number), DataType::String) => values::print(number, out),
            (Scalar::Whole(number), DataType::Date) => again(Scalar::Days(number as i32), out)?,
            (Scalar::Whole(number), DataType::Float | DataType::Double) => again(Scalar::Real(number as f64), out)?,
            (Scalar::Whole(number), DataType::Decimal { .. }) => {
                again(Scalar::Decimal(Decimal::from_unscaled(number, 0)), out)?
            }
            (Scalar::Whole(number), DataType::Byte) if !is_orc => values::print(number as i8, out),
            (Scalar::Whole(number), DataType::Short) if !is_orc => values::print(number as i16, out),
            (Scalar::Whole(number), _) => {
                values::print_whole(i64::try_from(number).ok().filter(|&n| values::fits(n, wanted))?, out)
            }
            (Scalar::Real(number), DataType::Float) => values::print_float(number as f32, out),
            (Scalar::Real(number), DataType::Double) => values::print_double(number, out),
            (Scalar::Real(number), _) if number.is_nan() => return None,
            (Scalar::Real(number), DataType::String) => values::print_double(number, out),
            (Scalar::Real(number), DataType::Decimal { .. }) => {
                again(Scalar::Decimal(Decimal::parse(&number.to_string())?), out)?
            }
            (Scalar::Real(number), _) => again(Scalar::Whole(number as i128), out)?,
            (Scalar::Decimal(number), &DataType::Decimal { precision, scale }) => {
                number.print_as(precision, scale, self.plain_decimals, out).then_some(())?;
            }
            (Scalar::Decimal(number), _) => {
                let mut text = String::new();
                number.print_as(DataType::MAX_PRECISION, number.scale as u8, true, &mut text);
                let value = match wanted {
                    _ if !is_orc => Scalar::Whole(text.replace('.', "").parse().ok()?),
                    DataType::String if number.scale > 0 => {
                        Scalar::Text(text.trim_end_matches('0').trim_end_matches('.'))
                    }
                    DataType::String | DataType::Float | DataType::Double => Scalar::Text(&text),
                    _ => Scalar::Whole(text.split('.').next()?.parse().ok()?),
                };
                self.convert(value, wanted, out)?;
            }
            (Scalar::Days(days), DataType::Date | DataType::String) => {
                values::print_date(NaiveDate::default().checked_add_signed(TimeDelta::days(days.into()))?, out);
            }
            (Scalar::Days(days), DataType::TimestampNtz) => again(Scalar::Ticks(days.into(), 86_400_000_000_000), out)?,
            (Scalar::Days(days), _) => again(Scalar::Whole(days.into()), out)?,
            (Scalar::Ticks(count, _), DataType::Long) => values::print(count, out),
            (Scalar::Ticks(count, nanos), DataType::Time) => {
                let time = NaiveTime::MIN + TimeDelta::nanoseconds(count.checked_mul(nanos)?);
                if self.dialect.is_lenient && !time.nanosecond().is_multiple_of(1_000) {
                    out.push_str(time.to_string().trim_end_matches('0'));
                } else {
                    values::print_time(time, out);
                }
            }
            (Scalar::Ticks(count, 1), _) => {
                values::print(chrono::DateTime::from_timestamp_nanos(count).naive_utc(), out);
                out.truncate(if count % 1_000_000_000 == 0 { out.len() } else { out.trim_end_matches('0').len() });
            }
            (Scalar::Ticks(count, nanos), _) => {
                let zone = if *wanted == DataType::Timestamp { self.zone } else { Zone::UTC };
                zone.print_micros(count.checked_mul(nanos / 1_000)?, out).then_some(())?;
            }
        }
        Some(())
    }
}
