//! Time zones, and dates and times as `CAST(.. AS STRING)` prints them.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{LazyLock, Mutex};

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta, TimeZone, Utc};
use chrono_tz::Tz;

use crate::text::iso_date;
use crate::work::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    /// Seconds east of UTC.
    Fixed(i32),
    Region(Tz),
}

/// The abbreviations that Java maps to a region.
const SHORT_NAMES: [(&str, &str); 14] = [
    ("AET", "Australia/Sydney"),
    ("AST", "America/Anchorage"),
    ("BET", "America/Sao_Paulo"),
    ("BST", "Asia/Dhaka"),
    ("CAT", "Africa/Harare"),
    ("CST", "America/Chicago"),
    ("CTT", "Asia/Shanghai"),
    ("EAT", "Africa/Addis_Ababa"),
    ("ECT", "Europe/Paris"),
    ("IST", "Asia/Kolkata"),
    ("JST", "Asia/Tokyo"),
    ("NST", "Pacific/Auckland"),
    ("PST", "America/Los_Angeles"),
    ("VST", "Asia/Ho_Chi_Minh"),
];

impl Zone {
    pub const UTC: Self = Self::Fixed(0);

    /// The machine's zone, as a JVM started here would take it.
    pub fn of_machine() -> Self {
        let name = std::env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok());
        name.and_then(|name| Self::parse(name.trim_start_matches(':'))).unwrap_or(Self::UTC)
    }

    pub fn parse(name: &str) -> Option<Self> {
        let offset = ["UTC", "GMT", "UT"].iter().find_map(|prefix| name.strip_prefix(prefix));
        match offset.unwrap_or(name) {
            "" if offset.is_some() => Some(Self::UTC),
            "Z" if offset.is_none() => Some(Self::UTC),
            signed if signed.starts_with(['+', '-']) => Self::parse_offset(signed),
            _ => {
                let long = SHORT_NAMES.iter().find(|(short, _)| *short == name).map_or(name, |(_, long)| long);
                long.parse().ok().map(Self::Region)
            }
        }
    }

    /// `+8`, `+08`, `+0800`, `+8:00`, `+08:00:30` and the like.
    fn parse_offset(text: &str) -> Option<Self> {
        let body = text.get(1..).filter(|body| body.bytes().all(|byte| byte.is_ascii_digit() || byte == b':'))?;
        let parts: Vec<&str> = match body.len() {
            _ if body.contains(':') => body.split(':').collect(),
            1 => vec![body],
            2 | 4 | 6 => (0..body.len()).step_by(2).map(|at| &body[at..at + 2]).collect(),
            _ => return None,
        };
        if parts.len() > 3 || parts.iter().any(|part| part.len() > 2) {
            return None;
        }
        let mut seconds = 0;
        for (part, unit) in parts.iter().zip([3600, 60, 1]) {
            seconds += unit * part.parse::<i32>().ok().filter(|&value| value < 60)?;
        }
        (seconds <= 18 * 3600).then_some(Self::Fixed(if text.starts_with('-') { -seconds } else { seconds }))
    }

    /// The moment at which clocks here show `local`: the earlier of two, and past the gap if they skip it.
    pub fn to_utc(self, local: NaiveDateTime) -> Option<NaiveDateTime> {
        let seconds = match self {
            Self::Fixed(seconds) => seconds,
            Self::Region(region) => match region.offset_from_local_datetime(&ruled_year(local)).earliest() {
                Some(offset) => offset.fix().local_minus_utc(),
                None => self.offset_at(local.checked_sub_signed(TimeDelta::days(1))?),
            },
        };
        local.checked_sub_signed(TimeDelta::seconds(seconds.into()))
    }

    pub fn to_local(self, utc: NaiveDateTime) -> NaiveDateTime {
        utc.checked_add_signed(TimeDelta::seconds(self.offset_at(utc).into())).unwrap_or(utc)
    }

    pub fn skipped_days(self) -> &'static SkippedDays {
        static KNOWN: LazyLock<Mutex<HashMap<Zone, &'static SkippedDays>>> = LazyLock::new(Mutex::default);
        // Each small file asks, and threads that share a lock wait for each other.
        thread_local!(static LAST: Cell<Option<(Zone, &'static SkippedDays)>> = const { Cell::new(None) });
        let days = match LAST.get() {
            Some((zone, days)) if zone == self => days,
            _ => *lock(&KNOWN).entry(self).or_insert_with(|| Box::leak(SkippedDays::of(self).into())),
        };
        LAST.set(Some((self, days)));
        days
    }

    /// Today's offset in winter, in seconds. The zone database's own would not do: Ireland's is that of its summer.
    pub fn standard_offset(self) -> i32 {
        let now = Utc::now().naive_utc();
        (0..52).map(|weeks| self.offset_at(now + TimeDelta::weeks(weeks))).min().unwrap_or_default()
    }

    pub fn today(self) -> NaiveDate {
        self.to_local(Utc::now().naive_utc()).date()
    }

    fn offset_at(self, utc: NaiveDateTime) -> i32 {
        match self {
            Self::Fixed(seconds) => seconds,
            Self::Region(region) => region.offset_from_utc_datetime(&ruled_year(utc)).fix().local_minus_utc(),
        }
    }

    /// Prints a moment given in microseconds since 1970.
    pub fn print_micros(self, micros: i64, out: &mut String) -> bool {
        let moment = DateTime::from_timestamp_micros(micros);
        moment.map(|moment| print_timestamp(self.to_local(moment.naive_utc()), out)).is_some()
    }
}

/// The days on which a zone's clocks skip some time, so that a timestamp may not come back as it was written.
pub struct SkippedDays {
    /// For each month of [`Self::YEARS`], a bit for each day. Empty if there are none.
    months: Vec<u32>,
}

impl SkippedDays {
    const YEARS: Range<u16> = 1900..2100;

    fn of(zone: Zone) -> Self {
        let mut months = vec![0; Self::YEARS.len() * 12];
        // The search takes a hundredth of a second, and most servers are in UTC.
        let may_change = matches!(zone, Zone::Region(region) if region != Tz::Etc__UTC);
        let first = NaiveDate::from_ymd_opt(Self::YEARS.start.into(), 1, 1).filter(|_| may_change);
        let days = first.iter().flat_map(NaiveDate::iter_days).take_while(|day| day.year() < Self::YEARS.end.into());
        let mut before = None;
        for day in days {
            let offset = zone.offset_at(day.and_time(NaiveTime::MIN));
            if before.replace(offset).is_some_and(|before| before < offset) {
                for near in std::iter::successors(Some(day), NaiveDate::pred_opt)
                    .take(3)
                    .filter(|near| near.year() >= Self::YEARS.start.into())
                {
                    months[(near.year() as usize - usize::from(Self::YEARS.start)) * 12 + near.month0() as usize] |=
                        1 << near.day();
                }
            }
        }
        Self { months: if months.iter().any(|&days| days != 0) { months } else { Vec::new() } }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.months.is_empty()
    }

    /// True also for the years of which it knows nothing.
    #[inline]
    pub fn may_hold(&self, year: u16, month: u8, day: u8) -> bool {
        let index = usize::from(year.wrapping_sub(Self::YEARS.start)) * 12 + usize::from(month) - 1;
        !self.is_empty() && self.months.get(index).is_none_or(|days| days >> day & 1 == 1)
    }
}

/// chrono-tz knows summer time until 2099, Java for ever: a later moment borrows a year with the same weekdays.
fn ruled_year(moment: NaiveDateTime) -> NaiveDateTime {
    if moment.year() < 2100 {
        return moment;
    }
    let mut lookalikes = (2060..2100).filter_map(|year| moment.with_year(year));
    lookalikes.find(|twin| twin.weekday() == moment.weekday()).unwrap_or(moment)
}

pub fn print_timestamp(local: NaiveDateTime, out: &mut String) {
    iso_date::print(local.date(), out);
    out.push(' ');
    iso_date::print_time(local.time(), out);
}
