//! Dates and timestamps as Spark reads them when no pattern is given: the rules of `CAST`.

use std::ops::RangeInclusive;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

use super::Zone;
use super::numbers::split_sign;

/// A timestamp's text, taken apart.
pub struct LooseTimestamp {
    /// `None` for a bare time, which means today.
    pub date: Option<NaiveDate>,
    pub time: NaiveTime,
    pub zone: Option<Zone>,
}

impl LooseTimestamp {
    pub fn to_utc(&self, default_zone: Zone) -> Option<NaiveDateTime> {
        let zone = self.zone.unwrap_or(default_zone);
        zone.to_utc(self.date.unwrap_or_else(|| zone.today()).and_time(self.time))
    }
}

struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    fn trimmed(text: &'a str) -> Self {
        Self(text.trim_matches(|c| c <= ' ' || c == '\x7f'))
    }

    fn digits(&mut self) -> &'a str {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        self.0 = rest;
        digits
    }

    fn number(&mut self, width: RangeInclusive<usize>) -> Option<u32> {
        Some(self.digits()).filter(|digits| width.contains(&digits.len()))?.parse().ok()
    }

    fn eat(&mut self, any_of: &[char]) -> bool {
        self.0.strip_prefix(any_of).map(|rest| self.0 = rest).is_some()
    }

    /// A year, then perhaps a month, then perhaps a day. The flag says whether the day was there.
    fn date(&mut self, year_digits: usize) -> Option<(NaiveDate, bool)> {
        let negative;
        (negative, self.0) = split_sign(self.0);
        let year = self.number(4..=year_digits)? as i32;
        let month = if self.eat(&['-']) { Some(self.number(1..=2)?) } else { None };
        let day = if month.is_some() && self.eat(&['-']) { Some(self.number(1..=2)?) } else { None };
        let date = NaiveDate::from_ymd_opt(if negative { -year } else { year }, month.unwrap_or(1), day.unwrap_or(1));
        Some((date?, day.is_some()))
    }

    /// An hour, then perhaps minutes, seconds and a fraction. Whatever follows the seconds is the zone.
    fn time(mut self) -> Option<(NaiveTime, Option<Zone>)> {
        let hour = self.number(1..=2)?;
        let minute = if self.eat(&[':']) { Some(self.number(1..=2)?) } else { None };
        let second = if minute.is_some() && self.eat(&[':']) { Some(self.number(1..=2)?) } else { None };
        let fraction = if second.is_some() && self.eat(&['.']) { self.digits() } else { "" };
        let padded = fraction.bytes().chain(std::iter::repeat(b'0')).take(6);
        let micros = padded.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
        let zone = match self.0.trim_start_matches(|c| c <= ' ') {
            "" => None,
            name => Some(second.and(Zone::parse(name))?),
        };
        Some((NaiveTime::from_hms_micro_opt(hour, minute.unwrap_or(0), second.unwrap_or(0), micros)?, zone))
    }
}

/// Anything may follow a whole date after a space or a `T`.
pub fn loose_date(text: &str) -> Option<NaiveDate> {
    let mut scanner = Scanner::trimmed(text);
    let (date, whole) = scanner.date(7)?;
    (scanner.0.is_empty() || (whole && scanner.eat(&[' ', 'T']))).then_some(date)
}

pub fn loose_timestamp(text: &str) -> Option<LooseTimestamp> {
    let mut scanner = Scanner::trimmed(text);
    let starts_with_hour = scanner.0.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':');
    if starts_with_hour || (text.starts_with('T') && scanner.eat(&['T'])) {
        return scanner.time().map(|(time, zone)| LooseTimestamp { date: None, time, zone });
    }
    let (date, whole) = scanner.date(6)?;
    let (time, zone) = match scanner.0.strip_prefix([' ', 'T']) {
        Some(time) if whole => Scanner(time).time()?,
        _ if scanner.0.is_empty() => (NaiveTime::MIN, None),
        _ => return None,
    };
    Some(LooseTimestamp { date: Some(date), time, zone })
}

/// A time of day, perhaps with AM or PM.
pub fn loose_time(text: &str) -> Option<NaiveTime> {
    use chrono::Timelike;
    let upper = text.trim_end_matches(' ').to_ascii_uppercase();
    let half = [("AM", 0), ("PM", 12)].into_iter().find(|(word, _)| upper.ends_with(word));
    let parsed = loose_timestamp(&text[..upper.len() - half.map_or(0, |_| 2)])?;
    let time = (parsed.date.is_none() && parsed.zone.is_none()).then_some(parsed.time)?;
    match half {
        None => Some(time),
        Some((_, hours)) => time.with_hour(time.hour() % 12 + hours).filter(|_| (1..=12).contains(&time.hour())),
    }
}
