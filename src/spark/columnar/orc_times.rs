//! ORC's conversions to and from dates and timestamps. An ORC timestamp is what a clock showed, with no zone.

use std::sync::LazyLock;

use arrow::datatypes::DataType as Arrow;
use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime};
use regex::Regex;

use super::cells::Scalar;
use crate::model::DataType;
use crate::spark::values::{Decimal, Zone};

/// A value after ORC's conversion, if it or the wanted type is a time. `None` if that gives null.
pub fn convert<'a>(value: Scalar<'a>, stored: &Arrow, wanted: &DataType, jvm_zone: Zone) -> Option<Scalar<'a>> {
    match (value, stored, wanted) {
        (Scalar::Ticks(micros, _), Arrow::Timestamp(_, None), _) => from_clock(micros, wanted, jvm_zone),
        (Scalar::Ticks(micros, _), ..) => Some(from_moment(micros, wanted)),
        (value, _, DataType::Timestamp) => from_clock(to_clock(value)?, wanted, jvm_zone),
        (Scalar::Text(text), _, DataType::Date) => Some(Scalar::Days(parse_date(text)?.to_epoch_days())),
        (value, ..) => Some(value),
    }
}

/// The moment at which the clock of Spark's JVM shows a stored time, as the type that the schema wants.
fn from_clock(micros: i64, wanted: &DataType, jvm_zone: Zone) -> Option<Scalar<'static>> {
    let clock = DateTime::from_timestamp_micros(micros)?.naive_utc();
    match wanted {
        DataType::String => Some(Scalar::Ticks(micros, 1_000)),
        DataType::Date => Some(Scalar::Days(clock.date().to_epoch_days())),
        _ => {
            let moment = jvm_zone.to_utc(clock)?;
            // A time that the clock skips in spring comes out before the gap.
            let gap = jvm_zone.to_local(moment) - clock;
            Some(from_moment(moment.checked_sub_signed(gap)?.and_utc().timestamp_micros(), wanted))
        }
    }
}

/// As a number, a moment is its seconds since 1970.
fn from_moment(micros: i64, wanted: &DataType) -> Scalar<'static> {
    match wanted {
        DataType::Timestamp | DataType::String => Scalar::Ticks(micros, 1_000),
        DataType::Date => Scalar::Days(micros.div_euclid(86_400_000_000) as i32),
        DataType::Float | DataType::Double => Scalar::Real(micros as f64 / 1e6),
        DataType::Decimal { .. } => Scalar::Decimal(Decimal::from_unscaled(micros.into(), 6)),
        _ => Scalar::Whole(micros.div_euclid(1_000_000).into()),
    }
}

/// The time on a clock, in microseconds, that ORC takes a value of another type for.
fn to_clock(value: Scalar) -> Option<i64> {
    match value {
        Scalar::Boolean(flag) => to_clock(Scalar::Whole(flag.into())),
        Scalar::Whole(seconds) => (seconds as i64).wrapping_mul(1_000).checked_mul(1_000),
        Scalar::Real(seconds) if seconds.is_finite() => ((seconds * 1e3 + 0.5).floor() as i64).checked_mul(1_000),
        Scalar::Decimal(seconds) => {
            let mut text = String::new();
            seconds.print_as(DataType::MAX_PRECISION, 6, true, &mut text).then_some(())?;
            text.replace('.', "").parse().ok()
        }
        Scalar::Days(days) => i64::from(days).checked_mul(86_400_000_000),
        Scalar::Text(text) => Some(parse_timestamp(text)?.and_utc().timestamp_micros()),
        Scalar::Real(_) | Scalar::Bytes(_) | Scalar::Ticks(..) => None,
    }
}

/// A day past the end of its month is the last of that month.
fn parse_date(text: &str) -> Option<NaiveDate> {
    static DATE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^([0-9]{4})-([0-9]{2})-([0-2][0-9]|3[01])$").expect("it is valid"));
    let (_, [year, month, day]) = DATE.captures(text)?.extract();
    let year = year.parse().ok()?;
    let month = month.parse().ok()?;
    (1..=day.parse().ok()?).rev().find_map(|day| NaiveDate::from_ymd_opt(year, month, day))
}

fn parse_timestamp(text: &str) -> Option<NaiveDateTime> {
    static TIME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[0-9]{2}:[0-9]{2}(:[0-5][0-9](\.[0-9]{1,9})?)?$").expect("it is valid"));
    let (date, time) = text.split_once(' ').filter(|(_, time)| TIME.is_match(time))?;
    Some(parse_date(date)?.and_time(time.parse::<NaiveTime>().ok()?))
}
