//! ORC stores a moment and its writer's zone, and orc-rust gives what that zone's clock showed. Java, which wrote the
//! file, has other offsets before 1900 and after 2099.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::compute::{max, min};
use arrow::datatypes::{DataType as Arrow, TimeUnit, TimestampMicrosecondType};
use chrono::{DateTime, Datelike, TimeDelta, TimeZone};
use chrono_tz::Tz;

use super::date_arrays::change_dates;
use crate::model::Fault;
use crate::spark::values::Zone;

/// From 1900-01-02 to the end of 2099, in microseconds since 1970.
const AGREED: Range<i64> = -2_208_902_400_000_000..4_102_444_800_000_000;

/// `writer_zone` is asked only for a batch that has such a time.
pub fn as_in_java(batch: &RecordBatch, writer_zone: impl Fn() -> Option<Tz>) -> Result<RecordBatch, Fault> {
    change_dates(batch, &|array, _| Ok(changed(array, &writer_zone).unwrap_or_else(|| array.clone())))
}

fn changed(array: &ArrayRef, writer_zone: impl Fn() -> Option<Tz>) -> Option<ArrayRef> {
    if *array.data_type() != Arrow::Timestamp(TimeUnit::Microsecond, None) {
        return None;
    }
    let clocks = array.as_primitive::<TimestampMicrosecondType>();
    if AGREED.contains(&min(clocks)?) && AGREED.contains(&max(clocks)?) {
        return None;
    }
    let zone = writer_zone()?;
    let old_offset = TimeDelta::seconds(Zone::Region(zone).standard_offset().into());
    let in_java = |micros: i64| {
        let clock = DateTime::from_timestamp_micros(micros).filter(|_| !AGREED.contains(&micros))?.naive_utc();
        let moment = zone.from_local_datetime(&clock).earliest()?.naive_utc();
        // Java's old classes know no offset before 1900, and take today's.
        let clock = match moment.year() {
            ..1900 => moment.checked_add_signed(old_offset)?,
            _ => Zone::Region(zone).to_local(moment),
        };
        Some(clock.and_utc().timestamp_micros())
    };
    Some(Arc::new(clocks.unary::<_, TimestampMicrosecondType>(|micros| in_java(micros).unwrap_or(micros))))
}
