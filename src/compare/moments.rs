//! Whether Spark's date or timestamp is the one in the file. The file's is read on its own, never by the call's
//! pattern, which may be the fault.

use chrono::{DateTime, Datelike, NaiveDateTime};

use super::agreement::{Agreement, Holding, Intent};
use crate::meant::{self, Moment, Order};
use crate::model::DataType;
use crate::spark::values::{self, Zone};

/// `written` is in its standard form, if the reading as meant knows its spelling.
pub fn compare(intent: &Intent, spark: &str, written: &str, kind: &DataType) -> Agreement {
    let in_spark = values::loose_timestamp(spark).and_then(|found| Some(found.date?.and_time(found.time)));
    let (local, own_zone) = split_zone(written);
    let readings = readings(intent, local);
    let is_sparks = |moment: &NaiveDateTime| {
        let shown = |zone: Zone| zone.to_utc(*moment).map(|utc| intent.session_zone.to_local(utc));
        match (kind, own_zone) {
            (DataType::Timestamp, Some(zone)) => shown(zone) == in_spark,
            (_, Some(_)) => false,
            (DataType::Timestamp, None) if intent.holding == Holding::Typed && shown(Zone::UTC) == in_spark => true,
            (DataType::Timestamp, None) if intent.zone != intent.session_zone => shown(intent.zone) == in_spark,
            (_, None) => Some(*moment) == in_spark,
        }
    };
    let is_lossy_anyway = values::loose_time(local).is_some() || has_nanoseconds(local);
    match readings.iter().any(is_sparks) || in_spark.is_some_and(|moment| is_count_of_seconds(intent, written, moment))
    {
        true => Agreement::Same,
        false if readings.is_empty() && intent.has_date_pattern && !is_lossy_anyway => Agreement::Unknown,
        false if intent.has_date_pattern && with_year_first(local).as_ref().is_some_and(is_sparks) => {
            Agreement::Unknown
        }
        false => Agreement::Differs,
    }
}

/// JSON may count seconds since 1970. Spark takes a count of milliseconds for one too, which lands far ahead.
fn is_count_of_seconds(intent: &Intent, written: &str, in_spark: NaiveDateTime) -> bool {
    let utc = written.parse().ok().and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    let is_same = utc.is_some_and(|utc| intent.session_zone.to_local(utc.naive_utc()) == in_spark);
    intent.holding == Holding::AsJson && is_same && (1971..2200).contains(&in_spark.year())
}

fn has_nanoseconds(text: &str) -> bool {
    let fraction = text.rsplit_once('.').filter(|(before, _)| before.contains(':'));
    fraction.is_some_and(|(_, digits)| digits.trim_end_matches('0').len() > 6)
}

fn split_zone(text: &str) -> (&str, Option<Zone>) {
    let time = text.find(':').unwrap_or(text.len());
    let starts = text[time..].match_indices(['Z', '+', '-', ' ']).map(|(at, _)| time + at);
    let mut zones = starts.filter_map(|at| Some((&text[..at], Some(Zone::parse(text[at..].trim_start())?))));
    zones.next().unwrap_or((text, None))
}

/// All moments that a text can stand for. Where the call has a pattern, the user has said that it is one.
fn readings(intent: &Intent, text: &str) -> Vec<NaiveDateTime> {
    let is_iso = Moment::is_iso(text) && !has_nanoseconds(text);
    let early =
        || values::loose_timestamp(text).filter(|_| is_iso).and_then(|found| Some(found.date?.and_time(found.time)));
    if let Some(moment) = Moment::parse(text, Order::Clear).map(Moment::with_time).or_else(early) {
        return vec![moment];
    } else if !intent.has_date_pattern {
        return Vec::new();
    }
    let slashed = with_slashes(text);
    let with_century = meant::with_century(&slashed);
    let in_full = [slashed, format!("{text}-01"), format!("01/{text}"), format!("01 {text}")];
    let spellings = in_full.into_iter().chain(with_century).chain(with_marks(text));
    let read = |text: String| [Order::DayFirst, Order::MonthFirst].map(|order| Moment::parse(&text, order));
    spellings.flat_map(read).flatten().map(Moment::with_time).collect()
}

/// The dots of `01.31.2024` as slashes, behind which the month may come first. Those of its time stay.
fn with_slashes(text: &str) -> String {
    let (date, time) = text.split_at(text.find([' ', 'T']).unwrap_or(text.len()));
    if date.matches('.').count() == 2 { date.replace('.', "/") + time } else { text.into() }
}

/// `24/01/31` as a day of 2024. Most who write so mean 2031, and one date cannot tell which.
fn with_year_first(text: &str) -> Option<NaiveDateTime> {
    Moment::parse(&format!("20{text}"), Order::Clear).map(Moment::with_time)
}

/// `20240131` or `31012024`, and `20240131T102030`, with marks between their parts.
fn with_marks(text: &str) -> Vec<String> {
    let digits = text.replacen(['T', ' ', '_', '-'], "", 1).replace(':', "");
    if ![8, 12, 14].contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Vec::new();
    }
    let time: Vec<&str> = (8..digits.len()).step_by(2).map(|at| &digits[at..at + 2]).collect();
    let date = |first: usize| {
        format!("{}-{}-{} {}", &digits[..first], &digits[first..first + 2], &digits[first + 2..8], time.join(":"))
    };
    [4, 2].map(|first| date(first).trim_end().to_owned()).into()
}
