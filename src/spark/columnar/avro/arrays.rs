//! The decoder's arrays in the shape that Spark gives them: enums as text, unions as structs, maps in Java's order.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, AsArray, BooleanArray, ListArray, MapArray, StructArray, UInt32Array, new_null_array,
};
use arrow::buffer::NullBuffer;
use arrow::compute::{cast, take};
use arrow::datatypes::{DataType as Arrow, Decimal128Type, Field, FieldRef, Fields};
use arrow::error::ArrowError;

use super::shape::Shape;
use crate::model::{Damage, DataType, Fault, ReadRefusal};

#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub column: &'a str,
    /// Whether Spark has the newer of Avro's two readers.
    pub has_fast_reader: bool,
}

pub fn undecodable(error: ArrowError) -> Fault {
    Fault::not_checked(Damage::BadBlocks { detail: error.to_string() })
}

pub fn field(name: &str, array: &ArrayRef) -> FieldRef {
    Field::new(name, array.data_type().clone(), true).into()
}

pub fn shaped(array: &ArrayRef, shape: &Shape, origin: Origin) -> Result<ArrayRef, Fault> {
    match (array.data_type(), shape) {
        (Arrow::Union(..), _) => of_union(array, shape, origin),
        (Arrow::Dictionary(..), _) => cast(array, &Arrow::Utf8).map_err(undecodable),
        (&Arrow::Decimal128(precision, _), _) => {
            let fits = array.as_primitive::<Decimal128Type>().validate_decimal_precision(precision);
            fits.map(|()| array.clone())
                .map_err(|_| Fault::corrupt(ReadRefusal::LongDecimal { column: origin.column.into() }))
        }
        (Arrow::List(_), Shape::Array(element)) => {
            let list = array.as_list::<i32>();
            let values = shaped(list.values(), element, origin)?;
            let list =
                ListArray::try_new(field("item", &values), list.offsets().clone(), values, list.nulls().cloned());
            Ok(Arc::new(list.map_err(undecodable)?))
        }
        (Arrow::Map(..), Shape::Map(value)) => {
            let map = array.as_map();
            in_java_order(map, &shaped(map.values(), value, origin)?, origin.has_fast_reader).map_err(undecodable)
        }
        (Arrow::Struct(_), Shape::Record(fields)) => {
            let part = |name: &str| array.as_struct().column_by_name(name).cloned();
            let nulls = || new_null_array(&Arrow::Null, array.len());
            let parts: Vec<ArrayRef> = fields.iter().map(|(name, _)| part(name).unwrap_or_else(nulls)).collect();
            of_parts(&parts, fields, array.nulls().cloned(), array.len(), origin)
        }
        _ => Ok(array.clone()),
    }
}

fn of_parts(
    parts: &[ArrayRef],
    shapes: &[(String, Shape)],
    nulls: Option<NullBuffer>,
    length: usize,
    origin: Origin,
) -> Result<ArrayRef, Fault> {
    let arrays = parts.iter().zip(shapes).map(|(part, (_, shape))| shaped(part, shape, origin));
    let arrays: Vec<ArrayRef> = arrays.collect::<Result<_, _>>()?;
    let fields: Fields = shapes.iter().zip(&arrays).map(|((name, _), array)| field(name, array)).collect();
    Ok(Arc::new(StructArray::try_new_with_length(fields, arrays, nulls, length).map_err(undecodable)?))
}

fn of_union(array: &ArrayRef, shape: &Shape, origin: Origin) -> Result<ArrayRef, Fault> {
    let union = array.as_union();
    let mut branches = Vec::new();
    for (id, _) in union.fields().iter().filter(|(_, branch)| !branch.data_type().is_null()) {
        let place = |row| (union.type_id(row) == id).then(|| union.value_offset(row) as u32);
        let places: UInt32Array = (0..union.len()).map(place).collect();
        branches.push(take(union.child(id), &places, None).map_err(undecodable)?);
    }
    match (shape, &branches[..]) {
        (Shape::Members(members), _) => {
            let is_set = |row| branches.iter().any(|branch| branch.is_valid(row));
            of_parts(&branches, members, Some((0..union.len()).map(is_set).collect()), union.len(), origin)
        }
        (Shape::Widened(kind), [first, second]) => {
            let wide = if *kind == DataType::Long { Arrow::Int64 } else { Arrow::Float64 };
            let is_first: BooleanArray = (0..union.len()).map(|row| Some(first.is_valid(row))).collect();
            let joined = || arrow::compute::kernels::zip::zip(&is_first, &cast(first, &wide)?, &cast(second, &wide)?);
            joined().map_err(undecodable)
        }
        (_, [only]) => shaped(only, shape, origin),
        _ => Ok(new_null_array(&Arrow::Null, union.len())),
    }
}

/// Avro's reader collects a map in a `HashMap`, and Spark prints it in that order.
fn in_java_order(map: &MapArray, values: &ArrayRef, has_fast_reader: bool) -> Result<ArrayRef, ArrowError> {
    let keys = map.keys().as_string::<i32>();
    let mut order: Vec<u32> = (0..keys.len() as u32).collect();
    for ends in map.offsets().windows(2) {
        let entries = &mut order[ends[0] as usize..ends[1] as usize];
        let buckets =
            (entries.len() * 4).div_ceil(3).next_power_of_two().max(if has_fast_reader { 16 } else { 1 }) as u32;
        entries.sort_by_cached_key(|&entry| {
            let step = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte as i8 as u32);
            let hash = keys.value(entry as usize).bytes().fold(has_fast_reader.into(), step);
            (hash ^ hash >> 16) % buckets
        });
    }
    let order = UInt32Array::from(order);
    let keys = take(keys, &order, None)?;
    let values = take(values, &order, None)?;
    let halves = Fields::from([Field::new("key", Arrow::Utf8, false).into(), field("value", &values)]);
    let entries = StructArray::try_new(halves, vec![keys, values], None)?;
    let entry = Field::new("entries", entries.data_type().clone(), false);
    Ok(Arc::new(MapArray::try_new(entry.into(), map.offsets().clone(), entries, map.nulls().cloned(), false)?))
}
