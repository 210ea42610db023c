//! The type that holds the values of several files without a loss.

use std::collections::{HashMap, HashSet};

use crate::model::{DataType, Field};

pub fn merge(a: &DataType, b: DataType) -> DataType {
    use DataType::{Date, Decimal, Double, String, TimestampNtz, Void};
    match (a, &b) {
        (Void, _) => b,
        (_, Void) => a.clone(),
        _ if *a == b => b,
        (&Decimal { precision, scale }, &Decimal { precision: other, scale: other_scale }) => {
            let whole = (precision - scale).max(other - other_scale);
            let scale = scale.max(other_scale);
            if whole + scale <= DataType::MAX_PRECISION { Decimal { precision: whole + scale, scale } } else { String }
        }
        (Double, Decimal { precision: ..=15, .. }) | (Decimal { precision: ..=15, .. }, Double) => Double,
        (Date, TimestampNtz) | (TimestampNtz, Date) => TimestampNtz,
        _ => String,
    }
}

/// The same for types that files store, to any depth.
pub fn merge_stored(a: &DataType, b: &DataType) -> DataType {
    use DataType::{Array, Byte, Date, Double, Float, Int, Long, Map, Short, Struct, Timestamp, Void};
    let rank = |kind: &DataType| [Byte, Short, Int, Long].iter().position(|known| known == kind);
    let as_decimal =
        |kind: &DataType| rank(kind).map_or_else(|| kind.clone(), |rank| DataType::whole_decimal([3, 5, 10, 19][rank]));
    match (a, b) {
        _ if a == b || *a == Void => b.clone(),
        (_, Void) => a.clone(),
        _ if a.is_integer() && b.is_integer() => if rank(a) > rank(b) { a } else { b }.clone(),
        (Float, Double) | (Double, Float) => Double,
        (Date, Timestamp) | (Timestamp, Date) => Timestamp,
        (Array(a), Array(b)) => Array(merge_stored(a, b).into()),
        (Map(key, value), Map(other_key, other_value)) => {
            Map(merge_stored(key, other_key).into(), merge_stored(value, other_value).into())
        }
        (Struct(a), Struct(b)) => Struct(merge_fields(a, b)),
        _ => merge(&as_decimal(a), as_decimal(b)),
    }
}

fn merge_fields(fields: &[Field], others: &[Field]) -> Vec<Field> {
    let positions: HashMap<&str, usize> =
        fields.iter().enumerate().map(|(at, field)| (field.name.as_str(), at)).collect();
    // A name in another letter case is the same field, unless one file has both.
    let own: HashSet<&str> = others.iter().map(|field| field.name.as_str()).collect();
    let lacking = positions.iter().filter(|(name, _)| !own.contains(*name));
    let mut twins: HashMap<String, usize> = lacking.map(|(name, at)| (name.to_lowercase(), *at)).collect();
    let mut merged = fields.to_vec();
    for other in others {
        match positions.get(other.name.as_str()).copied().or_else(|| twins.remove(&other.name.to_lowercase())) {
            Some(at) => merged[at].kind = merge_stored(&fields[at].kind, &other.kind),
            None => merged.push(other.clone()),
        }
    }
    merged
}

/// The type that a column of text gets in the end.
pub fn settle(kind: DataType) -> DataType {
    match kind {
        DataType::Void => DataType::String,
        DataType::Decimal { precision: ..=9, scale: 0 } => DataType::Int,
        DataType::Decimal { precision: ..=18, scale: 0 } => DataType::Long,
        other => other,
    }
}
