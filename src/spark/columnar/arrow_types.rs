//! The Arrow type that holds each of Spark's. `zone` is that of its timestamps.

use arrow::datatypes::{DataType as Arrow, Field as ArrowField, Fields, TimeUnit};

use crate::model::{DataType, Field};

pub fn arrow_fields(fields: &[Field], zone: Option<&str>) -> Fields {
    fields.iter().map(|field| ArrowField::new(&field.name, arrow_type(&field.kind, zone), true)).collect()
}

pub fn arrow_type(kind: &DataType, zone: Option<&str>) -> Arrow {
    match kind {
        DataType::Boolean => Arrow::Boolean,
        DataType::Byte => Arrow::Int8,
        DataType::Short => Arrow::Int16,
        DataType::Int => Arrow::Int32,
        DataType::Long => Arrow::Int64,
        DataType::Float => Arrow::Float32,
        DataType::Double => Arrow::Float64,
        DataType::Decimal { precision, scale } => Arrow::Decimal128(*precision, *scale as i8),
        DataType::String | DataType::Void | DataType::Interval(_) | DataType::Variant | DataType::Vector => Arrow::Utf8,
        DataType::Binary => Arrow::Binary,
        DataType::Date => Arrow::Date32,
        DataType::Time => Arrow::Time64(TimeUnit::Microsecond),
        DataType::Timestamp => Arrow::Timestamp(TimeUnit::Microsecond, zone.map(Into::into)),
        DataType::TimestampNtz => Arrow::Timestamp(TimeUnit::Microsecond, None),
        DataType::Array(element) => Arrow::List(ArrowField::new("element", arrow_type(element, zone), true).into()),
        DataType::Struct(fields) => Arrow::Struct(arrow_fields(fields, zone)),
        DataType::Map(key, value) => {
            let pair = [
                ArrowField::new("key", arrow_type(key, zone), false),
                ArrowField::new("value", arrow_type(value, zone), true),
            ];
            Arrow::Map(ArrowField::new("key_value", Arrow::Struct(pair.into_iter().collect()), false).into(), false)
        }
    }
}
