//! Whether a stored column can be read as the type that the schema gives it.

use super::{Dialect, variant, vectors};
use crate::model::DataType::{
    Array, Binary, Byte, Date, Decimal, Double, Float, Int, Interval, Long, Map, Short, String, Struct, Timestamp,
    TimestampNtz, Variant, Vector, Void,
};
use crate::model::{Api, DataType, Fault, ReadRefusal, Unmodelled, Version};

impl Dialect {
    pub fn check_conversion(&self, name: &str, stored: &DataType, wanted: &DataType) -> Result<(), Fault> {
        let clash = || ReadRefusal::TypeClash { column: name.into(), stored: stored.clone(), wanted: wanted.clone() };
        match (stored, wanted) {
            _ if stored == wanted => Ok(()),
            (_, Vector) => self.check_conversion(name, stored, &vectors::storage()),
            (_, Variant) if variant::has_layout(stored) => Ok(()),
            (Variant, Struct(_)) | (Struct(_), Variant) => Err(Fault::not_checked(Unmodelled::SparkOnlyTypes)),
            (Variant, _) | (_, Variant) => Err(Fault::corrupt(clash())),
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
                avro_converts(stored, wanted, self.version).then_some(()).ok_or_else(|| Fault::fatal(clash()))
            }
            _ if stored.is_nested() || wanted.is_nested() => Err(Fault::corrupt(clash())),

            _ if self.is_orc() => orc_converts(stored, wanted).then_some(()).ok_or_else(|| Fault::corrupt(clash())),
            _ if parquet_converts(stored, wanted, self.version) => Ok(()),
            _ => Err(self.parquet_mismatch(clash())),
        }
    }

    /// Spark holds an ORC file's timestamps against the schema by position, whatever their names.
    pub fn check_orc_timestamps(&self, name: &str, stored: &DataType, wanted: &DataType) -> Result<(), Fault> {
        match (stored, wanted) {
            (Timestamp, TimestampNtz) | (TimestampNtz, Timestamp) => {
                let clash =
                    ReadRefusal::TypeClash { column: name.into(), stored: stored.clone(), wanted: wanted.clone() };
                Err(Fault::corrupt(clash).named(
                    self.version.behaviours().names_orc_cast_error.then_some("UNSUPPORTED_FEATURE.ORC_TYPE_CAST"),
                ))
            }
            (Struct(stored), Struct(wanted)) => stored
                .iter()
                .zip(wanted)
                .try_for_each(|(stored, wanted)| self.check_orc_timestamps(name, &stored.kind, &wanted.kind)),
            _ => Ok(()),
        }
    }

    pub fn parquet_mismatch(&self, clash: ReadRefusal) -> Fault {
        Fault::corrupt(clash).named(self.version.new_error_name("FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH"))
    }
}

fn avro_converts(stored: &DataType, wanted: &DataType, version: Version) -> bool {
    match (stored, wanted) {
        (Int | Date, Int | Long | Double | Date) | (Float, Double) => true,
        (Date, TimestampNtz) => version.behaviours().avro_reads_date_as_ntz,
        (Long, Timestamp | TimestampNtz | Date) | (Timestamp | TimestampNtz, Long | Date) => true,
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

/// ORC converts nearly anything. Spark keeps the types that ORC lacks as numbers, and they convert as those.
fn orc_converts(stored: &DataType, wanted: &DataType) -> bool {
    match (stored, wanted) {
        (Binary, other) | (other, Binary) => *other == String,
        (Date, other) | (other, Date) => matches!(other, String | Timestamp),
        _ => true,
    }
}
