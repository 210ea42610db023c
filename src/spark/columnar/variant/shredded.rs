//! Puts a variant together from its typed columns, and from the bytes of what did not fit them.

use arrow::array::{Array, AsArray};
use arrow::datatypes::DataType as Arrow;

use super::Value;
use super::binary::{self, Keys};
use crate::spark::columnar::cells::{Scalar, scalar};

/// `None` if it is malformed.
pub fn whole(array: &dyn Array, row: usize) -> Option<Value<'_>> {
    let keys = Keys::of(part(array, "metadata", row)?.as_binary_opt::<i32>()?.value(row))?;
    value(array, row, &keys)
}

fn part<'a>(group: &'a dyn Array, name: &str, row: usize) -> Option<&'a dyn Array> {
    let part = group.as_struct_opt().filter(|group| group.is_valid(row))?.column_by_name(name)?;
    part.is_valid(row).then_some(part.as_ref())
}

/// Of a group with a `value`, a `typed_value` or both.
fn value<'a>(group: &'a dyn Array, row: usize, keys: &Keys<'a>) -> Option<Value<'a>> {
    let rest = match part(group, "value", row) {
        Some(bytes) => Some(binary::decode(bytes.as_binary_opt::<i32>()?.value(row), keys)?),
        None => None,
    };
    let Some(typed) = part(group, "typed_value", row) else { return rest };
    match typed.data_type() {
        Arrow::List(_) => {
            let list = typed.as_list::<i32>();
            let items = list.offsets()[row] as usize..list.offsets()[row + 1] as usize;
            items.map(|item| value(list.values().as_ref(), item, keys)).collect::<Option<_>>().map(Value::List)
        }
        Arrow::Struct(fields) => {
            let mut members = match rest {
                Some(Value::Object(members)) => members,
                Some(_) => return None,
                None => Vec::new(),
            };
            for (field, member) in fields.iter().zip(typed.as_struct().columns()) {
                if ["value", "typed_value"].iter().any(|name| part(member.as_ref(), name, row).is_some()) {
                    members.push((field.name(), value(member.as_ref(), row, keys)?));
                }
            }
            // As Java compares strings.
            members.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
            Some(Value::Object(members))
        }
        stored => Some(match (scalar(typed, row)?, stored) {
            (Scalar::Boolean(flag), _) => Value::Boolean(flag),
            (Scalar::Whole(number), _) => Value::Whole(number.try_into().ok()?),
            (Scalar::Real(number), Arrow::Float32) => Value::Float(number as f32),
            (Scalar::Real(number), _) => Value::Double(number),
            (_, &Arrow::Decimal128(_, scale)) => {
                let unscaled = typed.as_primitive::<arrow::datatypes::Decimal128Type>().value(row);
                Value::Decimal { unscaled, scale: scale.try_into().ok()? }
            }
            (Scalar::Text(text), _) => Value::Text(text.into()),
            (Scalar::Bytes(bytes), Arrow::Binary) => Value::Bytes(bytes),
            (Scalar::Days(days), _) => Value::Days(days),
            (Scalar::Ticks(micros, 1_000), Arrow::Timestamp(_, zone)) => {
                Value::Moment { micros, has_zone: zone.is_some() }
            }
            _ => return None,
        }),
    }
}
