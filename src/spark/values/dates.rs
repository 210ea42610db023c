//! The date options that CSV and JSON share, and how a cell is read under them.

use std::sync::LazyLock;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

use super::{Pattern, Zone, loose_date, loose_time, loose_timestamp, print_date, print_time, print_timestamp};
use crate::model::{DataType, Fault, ReadRefusal};

static OLD_DATE: LazyLock<Option<Pattern>> = LazyLock::new(|| Pattern::compile("yyyy-MM-dd"));
static OLD_TIMESTAMP: LazyLock<Option<Pattern>> = LazyLock::new(|| Pattern::compile("yyyy-MM-dd HH:mm:ss"));

/// Why a cell gives no value.
#[derive(Debug)]
pub enum Miss {
    /// It does not fit its type, so the parse mode decides.
    Malformed,
    /// Spark raises in every mode.
    Raises(Fault),
}

#[derive(Clone, Debug, Hash)]
pub struct DateFormats {
    pub date: Option<Pattern>,
    pub time: Option<Pattern>,
    pub timestamp: Option<Pattern>,
    pub timestamp_ntz: Option<Pattern>,
    /// Whether a date that misses its pattern is tried by the rules of `CAST`.
    pub date_falls_back: bool,
    pub timestamp_falls_back: bool,
    /// Spark 3.5 raises where Spark 2 would have read a value that it cannot.
    pub raises_on_old_forms: bool,
    /// The zone of a timestamp that names none.
    pub zone: Zone,
    /// The zone in which timestamps are printed.
    pub session_zone: Zone,
}

impl DateFormats {
    pub fn parse_date(&self, text: &str) -> Option<NaiveDate> {
        self.date.as_ref().map_or_else(|| loose_date(text), |pattern| pattern.parse(text).map(|found| found.0.date()))
    }

    pub fn parse_time(&self, text: &str) -> Option<NaiveTime> {
        self.time.as_ref().map_or_else(|| loose_time(text), |pattern| pattern.parse(text).map(|found| found.0.time()))
    }

    /// The moment in UTC.
    pub fn parse_timestamp(&self, text: &str) -> Option<NaiveDateTime> {
        match &self.timestamp {
            Some(pattern) => pattern.parse(text).and_then(|(local, zone)| zone.unwrap_or(self.zone).to_utc(local)),
            None => loose_timestamp(text)?.to_utc(self.zone),
        }
    }

    fn parse_timestamp_ntz(&self, text: &str) -> Option<NaiveDateTime> {
        match &self.timestamp_ntz {
            Some(pattern) => pattern.parse(text).filter(|(_, zone)| zone.is_none()).map(|found| found.0),
            None => loose_timestamp(text)
                .filter(|found| found.zone.is_none())
                .and_then(|found| Some(found.date?.and_time(found.time))),
        }
    }

    /// Whether a cell of this type can make Spark raise even in PERMISSIVE mode.
    pub fn can_raise(&self, kind: &DataType) -> bool {
        self.raises_on_old_forms && matches!(kind, DataType::Date | DataType::Timestamp | DataType::TimestampNtz)
    }

    /// Reads `text` as a date, time or timestamp of type `kind` and prints it.
    pub fn convert(&self, text: &str, kind: &DataType, out: &mut String) -> Result<(), Miss> {
        let without_gmt = || text.replacen("GMT", "", 1);
        let (printed, old_pattern) = match kind {
            DataType::Date => {
                let date =
                    self.parse_date(text).or_else(|| loose_date(&without_gmt()).filter(|_| self.date_falls_back));
                (date.map(|date| print_date(date, out)), self.date.as_ref().or(OLD_DATE.as_ref()))
            }
            DataType::Timestamp => {
                let fall_back =
                    || loose_timestamp(&without_gmt()).filter(|_| self.timestamp_falls_back)?.to_utc(self.zone);
                let moment = self.parse_timestamp(text).or_else(fall_back);
                let printed = moment.map(|moment| print_timestamp(self.session_zone.to_local(moment), out));
                (printed, self.timestamp.as_ref().or(OLD_TIMESTAMP.as_ref()))
            }
            DataType::TimestampNtz => {
                let printed = self.parse_timestamp_ntz(text).map(|local| print_timestamp(local, out));
                (printed, self.timestamp_ntz.as_ref())
            }
            _ => (self.parse_time(text).map(|time| print_time(time, out)), None),
        };
        printed.ok_or_else(|| {
            if !(self.raises_on_old_forms && old_pattern.is_some_and(|pattern| pattern.old_parser_accepts(text))) {
                return Miss::Malformed;
            }
            let cause = ReadRefusal::OldDateForm { text: text.into(), kind: kind.clone() };
            let condition = "INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER";
            Miss::Raises(Fault::corrupt(cause).named(condition))
        })
    }
}
