//! Whether a stored column can be read as the type that the schema gives it.

use super::Dialect;
use crate::model::DataType::{
    Array, Binary, Boolean, Byte, Date, Decimal, Double, Float, Int, Interval, Long, Map, Short, String, Struct,
    Timestamp, TimestampNtz, Void,
};
use crate::model::{Api, DataType, Fault, ReadRefusal, Unmodelled, Version};

impl Dialect {
    pub fn check_conversion(&self, name: &str, stored: &DataType, wanted: &DataType) -> Result<(), Fault> {
        let clash = || ReadRefusal::TypeClash { column: name.into(), stored: stored.clone(), wanted: wanted.clone() };
        match (stored, wanted) {
            _ if stored == wanted => Ok(()),
            (Array(stored), Array(wanted)) => self.check_conversion(name, stored, wanted),
            (Map(key, value), Map(wanted_key, wanted_value)) => self
                .check_conversion(name, key, wanted_key)
                .and_then(|()| self.check_conversion(name, value, wanted_value)),
            (Struct(stored), Struct(wanted)) if self.avro.matches_by_position => stored
                .iter()
                .zip(wanted)
                .try_for_each(|(stored, wanted)| self.check_conversion(name, &stored.kind, &wanted.kind)),
            (Struct(stored), Struct(wanted)) => wanted.iter().try_for_each(|wanted| {
                let stored = stored.iter().find(|field| self.same_name(&field.name, &wanted.name));
                stored.map_or(Ok(()), |stored| self.check_conversion(name, &stored.kind, &wanted.kind))
            }),
            // Avro's types are matched before the rows are read, so `ignoreCorruptFiles` has no say.
            _ if self.api == Api::Avro => {
                avro_converts(stored, wanted).then_some(()).ok_or_else(|| Fault::fatal(clash()))
            }
            _ if stored.is_nested() || wanted.is_nested() => Err(Fault::corrupt(clash())),
            _ if self.is_orc() => match orc_converts(stored, wanted) {
                Some(true) => Ok(()),
                Some(false) => Err(Fault::corrupt(clash())),
                None => Err(Fault::not_checked(Unmodelled::OrcConversion {
                    column: name.into(),
                    stored: stored.clone(),
                    wanted: wanted.clone(),
                })),
            },
            _ if parquet_converts(stored, wanted, self.version) => Ok(()),
            _ => Err(self.parquet_mismatch(clash())),
        }
    }

    pub fn parquet_mismatch(&self, clash: ReadRefusal) -> Fault {
        Fault::corrupt(clash).named(self.version.new_error_name("FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH"))
    }
}

fn avro_converts(stored: &DataType, wanted: &DataType) -> bool {
    match (stored, wanted) {
        (Int | Date, Int | Long | Double | Date) | (Float, Double) | (Date, TimestampNtz) => true,
        (Long, Timestamp | TimestampNtz) | (Timestamp | TimestampNtz, Long) => true,
        (Decimal { precision, scale }, Decimal { precision: wider, scale: finer }) => {
            precision - scale <= wider - finer
        }
        _ => false,
    }
}

/// Spark looks at how the values are stored, more than at what they mean.
fn parquet_converts(stored: &DataType, wanted: &DataType, version: Version) -> bool {
    let widens = version.behaviours().parquet_widens_types;
    match (stored, wanted) {
        (Byte | Short | Int | Date | Void | Decimal { precision: ..=9, .. }, Byte | Short | Int | Date) => true,
        (Int, Void) => true,
        (Int, Interval(interval)) => interval.counts_months(),
        (Long, Interval(interval)) => !interval.counts_months(),
        (String | Binary, String | Binary) | (Timestamp | TimestampNtz, Long | Timestamp) => true,
        (Byte | Short | Int | Date | Void, Long | Double) | (Float, Double) => widens,
        (Date | Timestamp, TimestampNtz) => widens,
        (Decimal { precision, scale }, Decimal { precision: wider, scale: finer }) => {
            (scale == finer || (widens && scale < finer)) && precision - scale <= wider - finer
        }
        (Byte | Short | Int, Decimal { precision, scale }) => widens && precision - scale >= 10,
        (Long, Decimal { precision, scale }) => widens && precision - scale >= 20,
        _ => false,
    }
}

/// ORC converts nearly anything; `None` where dryread does not follow it.
fn orc_converts(stored: &DataType, wanted: &DataType) -> Option<bool> {
    let is_numeric = |kind: &DataType| kind.is_number() || *kind == Boolean;
    match (stored, wanted) {
        (Binary, String) | (String, Binary) => Some(true),
        (Binary, _) | (_, Binary) => Some(false),
        (Date, other) | (other, Date) if is_numeric(other) => Some(false),
        (Date | Timestamp, String) => Some(true),
        _ => [stored, wanted].into_iter().all(|kind| is_numeric(kind) || *kind == String).then_some(true),
    }
}
