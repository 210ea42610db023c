//! The type that holds the values of several files without a loss.

use std::collections::{HashMap, HashSet};

use super::Number;
use super::numbers::real;
use crate::model::{DataType, Field};

/// Spark adds ten digits to the type of a sum.
const MOST_DIGITS_TO_SUM: u8 = DataType::MAX_PRECISION - 10;

/// What the values of a stored column need, which may be less than its type holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StoredValues {
    has_any: bool,
    /// The most digits before and after the point.
    whole: u8,
    scale: u8,
    has_other_than_doubles: bool,
    has_other_than_decimals: bool,
}

impl StoredValues {
    /// `cell` is the text of a value of type `kind`.
    pub fn add(&mut self, cell: &str, kind: &DataType) {
        self.has_any = true;
        let is_real = matches!(kind, DataType::Float | DataType::Double);
        let plain = if is_real { cell.parse::<f64>().ok().map(|value| value.to_string()) } else { Some(cell.into()) };
        self.has_other_than_doubles |= !is_real && real(cell).is_none();
        match plain.as_deref().and_then(Number::plain) {
            Some(number) => {
                self.whole = self.whole.max(number.whole_digits.min(99) as u8);
                self.scale = self.scale.max(number.fraction.len().min(99) as u8);
            }
            None => self.has_other_than_decimals = true,
        }
    }
}

/// A type for a column whose stored types have none in common, by the values that its files have.
pub fn type_for_values(files: &[(&DataType, StoredValues)]) -> Option<DataType> {
    // Programs store a column of nothing but nulls as numbers or as text.
    let counts = |(kind, values): &&(&DataType, StoredValues)| {
        values.has_any || !(kind.is_number() || **kind == DataType::String)
    };
    let filled = || files.iter().filter(counts);
    let merged = filled().fold(DataType::Void, |merged, (kind, _)| merge_stored(&merged, kind));
    if merged != DataType::String {
        return Some(merged).filter(|merged| *merged != DataType::Void);
    } else if filled().any(|(kind, _)| !kind.is_number() && **kind != DataType::Void) {
        return None;
    } else if filled().all(|(_, values)| !values.has_other_than_doubles) {
        return Some(DataType::Double);
    }
    let whole = filled().map(|(_, values)| values.whole).max()?;
    let scale = filled().map(|(_, values)| values.scale).max()?;
    let fits = whole + scale <= DataType::MAX_PRECISION && filled().all(|(_, values)| !values.has_other_than_decimals);
    fits.then(|| settle(DataType::Decimal { precision: whole + scale, scale }))
}

/// For the merged type of columns of numbers: whether no decimal holds them all, or none that Spark can add up.
pub fn outgrows_decimals(merged: &DataType) -> bool {
    match *merged {
        DataType::Decimal { precision, scale } => scale > 0 && precision > MOST_DIGITS_TO_SUM,
        DataType::String => true,
        _ => false,
    }
}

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
