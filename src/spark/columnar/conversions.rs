//! Whether a stored column can be read as the type that the schema gives it.

use super::Dialect;
use crate::model::DataType::{
    Array, Binary, Boolean, Byte, Date, Decimal, Double, Float, Int, Long, Map, Short, String, Struct, Timestamp,
    TimestampNtz, Void,
};
use crate::model::{DataType, Fault, ReadRefusal, Unmodelled, Version};

impl Dialect {
    pub fn check_conversion(self, name: &str, stored: &DataType, wanted: &DataType) -> Result<(), Fault> {
        let clash = || ReadRefusal::TypeClash { column: name.into(), stored: stored.clone(), wanted: wanted.clone() };
        match (stored, wanted) {
            _ if stored == wanted => Ok(()),
            (Array(stored), Array(wanted)) => self.check_conversion(name, stored, wanted),
            (Map(key, value), Map(wanted_key, wanted_value)) => self
                .check_conversion(name, key, wanted_key)
                .and_then(|()| self.check_conversion(name, value, wanted_value)),
            (Struct(stored), Struct(wanted)) => wanted.iter().try_for_each(|wanted| {
                let stored = stored.iter().find(|field| self.same_name(&field.name, &wanted.name));
                stored.map_or(Ok(()), |stored| self.check_conversion(name, &stored.kind, &wanted.kind))
            }),
            _ if stored.is_nested() || wanted.is_nested() => Err(Fault::corrupt(clash())),
            _ if self.is_orc => match orc_converts(stored, wanted) {
                Some(true) => Ok(()),
                Some(false) => Err(Fault::corrupt(clash())),
                None => Err(Fault::not_checked(Unmodelled::OrcConversion {
                    column: name.into(),
                    stored: stored.clone(),
                    wanted: wanted.clone(),
                })),
            },
            _ if parquet_converts(stored, wanted, self.version) => Ok(()),
            _ => {
                let mismatch = self.version.new_error_name("FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH");
                Err(Fault::corrupt(clash()).named(mismatch))
            }
        }
    }
}

/// Spark looks at how the values are stored, more than at what they mean.
fn parquet_converts(stored: &DataType, wanted: &DataType, version: Version) -> bool {
    let widens = version.behaviours().parquet_widens_types;
    match (stored, wanted) {
        (Byte | Short | Int | Date | Void | Decimal { precision: ..=9, .. }, Byte | Short | Int | Date) => true,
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
