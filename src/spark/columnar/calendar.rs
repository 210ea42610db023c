//! Old dates. Spark 2 and Hive count days before 1582 by the Julian calendar, and Spark 3 and later do not.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::datatypes::{self as at, DataType as Arrow, TimeUnit};
use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta};

use super::date_arrays::change_dates;
use crate::model::{Fault, ReadRefusal, Unmodelled};
use crate::spark::values::Zone;

/// 1582-10-15, in days since 1970.
const FIRST_GREGORIAN_DAY: i64 = -141_427;
/// 1900-01-01, in seconds since 1970. Before it, Java's old and new time zones differ too.
const FIRST_SAFE_SECOND: i64 = -2_208_988_800;
const DAY_SECONDS: i64 = 86_400;
/// About 250,000 years, which chrono can print.
const MOST_DAYS: i64 = 91_000_000;
/// The zone that marks a column as stored in Parquet's INT96, which has a mode of its own.
pub const INT96_ZONE: &str = "+00";

/// What becomes of an old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rebase {
    Corrected,
    Legacy,
    Exception,
}

impl Rebase {
    pub fn parse(name: &str) -> Option<Self> {
        match name {
            "CORRECTED" => Some(Self::Corrected),
            "LEGACY" => Some(Self::Legacy),
            "EXCEPTION" => Some(Self::Exception),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Calendar {
    pub usual: Rebase,
    pub int96: Rebase,
    /// That of the writer.
    pub zone: Zone,
}

impl Calendar {
    pub fn all(rebase: Rebase) -> Self {
        Self { usual: rebase, int96: rebase, zone: Zone::UTC }
    }

    /// A file that Spark wrote names its calendar, and that wins over the call.
    pub fn of_file<'a>(self, metadata: impl Fn(&str) -> Option<&'a str>) -> Self {
        let Some(version) = metadata("org.apache.spark.version") else { return self };
        let rebase = |first_modern: &str, mark: &str| {
            if version < first_modern || metadata(mark).is_some() { Rebase::Legacy } else { Rebase::Corrected }
        };
        Self {
            usual: rebase("3.0.0", "org.apache.spark.legacyDateTime"),
            int96: rebase("3.1.0", "org.apache.spark.legacyINT96"),
            zone: metadata("org.apache.spark.timeZone").and_then(Zone::parse).unwrap_or(self.zone),
        }
    }

    /// `rebases_local` says whether timestamps with no zone are moments all the same, as in ORC.
    pub fn apply(self, batch: RecordBatch, rebases_local: bool) -> Result<RecordBatch, Fault> {
        change_dates(&batch, &|array, column| self.rebased(array, column, rebases_local))
    }

    fn rebased(self, array: &ArrayRef, column: &str, rebases_local: bool) -> Result<ArrayRef, Fault> {
        match array.data_type() {
            Arrow::Date32 => {
                let days = array.as_primitive::<at::Date32Type>();
                let range = arrow::compute::min(days).zip(arrow::compute::max(days));
                let Some((least, most)) = range else { return Ok(array.clone()) };
                check_range(least.into(), most.into(), column)?;
                if i64::from(least) >= FIRST_GREGORIAN_DAY || !moves(self.usual, column)? {
                    return Ok(array.clone());
                }
                Ok(Arc::new(days.unary::<_, at::Date32Type>(|day| gregorian_day(day.into()) as i32)))
            }
            Arrow::Timestamp(unit, zone) => {
                let rebase = match zone.as_deref() {
                    Some(INT96_ZONE) => self.int96,
                    None if !rebases_local => Rebase::Corrected,
                    _ => self.usual,
                };
                match unit {
                    TimeUnit::Millisecond => self.moments::<at::TimestampMillisecondType>(array, 1_000, rebase, column),
                    TimeUnit::Microsecond => {
                        self.moments::<at::TimestampMicrosecondType>(array, 1_000_000, rebase, column)
                    }
                    TimeUnit::Second | TimeUnit::Nanosecond => Ok(array.clone()),
                }
            }
            _ => Ok(array.clone()),
        }
    }

    fn moments<T: at::ArrowTimestampType>(
        self,
        array: &ArrayRef,
        per_second: i64,
        rebase: Rebase,
        column: &str,
    ) -> Result<ArrayRef, Fault> {
        let ticks = array.as_primitive::<T>();
        let Some((least, most)) = arrow::compute::min(ticks).zip(arrow::compute::max(ticks)) else {
            return Ok(array.clone());
        };
        check_range(least / per_second / DAY_SECONDS, most / per_second / DAY_SECONDS, column)?;
        if least >= FIRST_SAFE_SECOND * per_second || !moves(rebase, column)? {
            return Ok(array.clone());
        }
        // Java's old classes know no offset before 1900, and take today's.
        let offset = self.zone.standard_offset();
        let rebased = |count: i64| {
            let second = count.div_euclid(per_second);
            let moved = self.gregorian_second(second, offset).filter(|_| second < FIRST_SAFE_SECOND);
            moved.map_or(count, |moved| count + (moved - second) * per_second)
        };
        Ok(Arc::new(ticks.unary::<_, T>(rebased).with_data_type(array.data_type().clone())))
    }

    /// The moment at which the writer's clock showed the same date and time.
    fn gregorian_second(self, second: i64, offset: i32) -> Option<i64> {
        let local = second.checked_add(offset.into())?;
        let day = gregorian_day(local.div_euclid(DAY_SECONDS));
        let local = DateTime::from_timestamp(day.checked_mul(DAY_SECONDS)? + local.rem_euclid(DAY_SECONDS), 0)?;
        Some(self.zone.to_utc(local.naive_utc())?.and_utc().timestamp())
    }
}

fn moves(rebase: Rebase, column: &str) -> Result<bool, Fault> {
    match rebase {
        Rebase::Exception => Err(Fault::corrupt(ReadRefusal::AncientDate { column: column.into() })
            .named("INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME")),
        other => Ok(other == Rebase::Legacy),
    }
}

fn check_range(least_day: i64, most_day: i64, column: &str) -> Result<(), Fault> {
    if least_day < -MOST_DAYS || most_day > MOST_DAYS {
        return Err(Fault::not_checked(Unmodelled::FarDate { column: column.into() }));
    }
    Ok(())
}

/// The day that has the same year, month and day as this one has in the Julian calendar.
fn gregorian_day(day: i64) -> i64 {
    // Years are counted from March, so that the leap day is the last. This is 1 March of the Julian year 0.
    const JULIAN_START: i64 = -719_470;
    if day >= FIRST_GREGORIAN_DAY {
        return day;
    }
    let year = (4 * (day - JULIAN_START) + 3).div_euclid(1461);
    let day_of_year = day - JULIAN_START - (1461 * year).div_euclid(4);
    let march = i32::try_from(year).ok().and_then(|year| NaiveDate::from_ymd_opt(year, 3, 1));
    let date = march.and_then(|march| march.checked_add_signed(TimeDelta::days(day_of_year)));
    date.map_or(day, |date| date.and_time(NaiveTime::MIN).and_utc().timestamp() / DAY_SECONDS)
}
