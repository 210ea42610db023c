//! The ways in which ISO dates and times are written. Valid cells of one form fare alike in both readings.

use chrono::NaiveDate;

use crate::spark::values::SkippedDays;

/// The bytes of `2024-01-31` that are no digits.
pub const DASHES: u64 = 1 << 4 | 1 << 7;

/// The forms that arrive unharmed.
#[derive(Clone, Copy)]
pub enum UsualMoment {
    Date,
    Timestamp,
    Zoned,
}

impl UsualMoment {
    /// `cell` starts with a form such as `2024-01-31`, and `non_digits` has a bit for each byte that is no digit.
    #[inline(always)]
    pub fn of(cell: &[u8], non_digits: u64, skipped: &SkippedDays) -> Option<Self> {
        const TIME: u64 = 1 | 1 << 3 | 1 << 6;
        let (date, rest) = cell.split_first_chunk::<10>()?;
        let year = || u16::from(two_digits(date, 0)) * 100 + u16::from(two_digits(date, 2));
        let is_date = matches!(date, [b'1'..=b'9', _, _, _, b'-', _, _, b'-', _, _]);
        if !is_date || !is_plain_day(year, two_digits(date, 5), two_digits(date, 8), skipped) {
            return None;
        }
        let Some((time, rest)) = rest.split_first_chunk::<9>() else { return rest.is_empty().then_some(Self::Date) };
        let is_time = non_digits >> 10 & 0x1FF == TIME
            && matches!(time, [b' ' | b'T', _, _, b':', ..b'6', _, b':', ..b'6', _])
            && u16::from_be_bytes([time[1], time[2]]) < u16::from_be_bytes(*b"24");
        if !is_time || rest.is_empty() {
            return is_time.then_some(Self::Timestamp);
        }
        let zone = match rest {
            [b'.', after @ ..] => match count_digits(after) {
                digits @ 1..=6 => &after[digits..],
                _ => return None,
            },
            _ => rest,
        };
        match zone {
            [] => Some(Self::Timestamp),
            [b'Z'] => Some(Self::Zoned),
            [b'+' | b'-', tens, ones, b':', b'0'..=b'5', b'0'..=b'9'] => is_offset(*tens, *ones).then_some(Self::Zoned),
            _ => None,
        }
    }
}

/// Any other, such as `2024-01`, `10:20` or `2024-1-31 10:20:30 -0500`. It is a few bits for each part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LooseMoment(pub u16);

impl LooseMoment {
    const HAS_MONTH: u16 = 1;
    const HAS_DAY: u16 = 1 << 1;
    const SHORT_MONTH: u16 = 1 << 2;
    const SHORT_DAY: u16 = 1 << 3;
    const HAS_TIME: u16 = 1 << 4;
    const HAS_T: u16 = 1 << 5;
    const SHORT_HOUR: u16 = 1 << 6;
    const HAS_SECONDS: u16 = 1 << 7;
    const HAS_FRACTION: u16 = 1 << 8;
    const LONG_FRACTION: u16 = 1 << 9;
    /// Spark drops these digits.
    const HAS_NANOSECONDS: u16 = 1 << 10;
    const SPACE_BEFORE_ZONE: u16 = 1 << 11;
    /// From this bit on stands the way in which its zone is written, if it has one.
    const ZONE: u16 = 12;

    pub fn of(cell: &[u8], skipped: &SkippedDays) -> Option<Self> {
        let mut parts = Parts { rest: cell, form: 0 };
        if cell.get(4) == Some(&b'-') {
            parts.date(skipped)?;
            if parts.rest.is_empty() {
                return Some(Self(parts.form));
            }
            let has_time = parts.take(b' ', 0) || parts.take(b'T', Self::HAS_T);
            (has_time && parts.form & Self::HAS_DAY != 0).then_some(())?;
        }
        parts.time()?;
        parts.rest.is_empty().then_some(Self(parts.form))
    }

    pub fn has_date(self) -> bool {
        self.0 & Self::HAS_MONTH != 0
    }

    pub fn has_zone(self) -> bool {
        self.0 >> Self::ZONE != 0
    }
}

/// A cell that is read from its start.
struct Parts<'a> {
    rest: &'a [u8],
    form: u16,
}

impl Parts<'_> {
    #[inline(always)]
    fn take(&mut self, mark: u8, bit: u16) -> bool {
        let rest = self.rest.strip_prefix(&[mark]);
        rest.map(|rest| (self.rest, self.form) = (rest, self.form | bit)).is_some()
    }

    /// Two digits. One will do if there is a bit to note that.
    #[inline(always)]
    fn number(&mut self, if_short: Option<u16>) -> Option<u8> {
        let (value, digits) = match self.rest {
            [b'0'..=b'9', b'0'..=b'9', ..] => (two_digits(self.rest, 0), 2),
            [ones @ b'0'..=b'9', ..] => (ones & 0xF, 1),
            _ => return None,
        };
        self.form |= if digits == 1 { if_short? } else { 0 };
        self.rest = &self.rest[digits..];
        Some(value)
    }

    #[inline(always)]
    fn date(&mut self, skipped: &SkippedDays) -> Option<()> {
        let year = u16::from(self.number(None)?) * 100 + u16::from(self.number(None)?);
        self.take(b'-', LooseMoment::HAS_MONTH);
        let month = self.number(Some(LooseMoment::SHORT_MONTH))?;
        let day = if self.take(b'-', LooseMoment::HAS_DAY) { self.number(Some(LooseMoment::SHORT_DAY))? } else { 1 };
        (year >= 1000 && is_plain_day(|| year, month, day, skipped)).then_some(())
    }

    #[inline(always)]
    fn time(&mut self) -> Option<()> {
        self.number(Some(LooseMoment::SHORT_HOUR)).filter(|hour| *hour < 24)?;
        self.take(b':', LooseMoment::HAS_TIME).then_some(())?;
        self.number(None).filter(|minute| *minute < 60)?;
        if !self.take(b':', LooseMoment::HAS_SECONDS) {
            return Some(());
        }
        self.number(None).filter(|second| *second < 60)?;
        if self.take(b'.', LooseMoment::HAS_FRACTION) {
            let digits = Some(count_digits(self.rest)).filter(|digits| (1..=9).contains(digits))?;
            let beyond_micros = &self.rest[digits.min(6)..digits];
            self.form |= LooseMoment::LONG_FRACTION * u16::from(!beyond_micros.is_empty());
            self.form |= LooseMoment::HAS_NANOSECONDS * u16::from(beyond_micros.iter().any(|digit| *digit != b'0'));
            self.rest = &self.rest[digits..];
        }
        if self.rest.is_empty() || self.form & LooseMoment::HAS_MONTH == 0 { Some(()) } else { self.zone() }
    }

    #[inline(always)]
    fn zone(&mut self) -> Option<()> {
        self.take(b' ', LooseMoment::SPACE_BEFORE_ZONE);
        let way = match std::mem::take(&mut self.rest) {
            b"Z" => 1,
            b"UTC" => 2,
            b"GMT" => 3,
            [b'+' | b'-', tens, ones, minutes @ ..] if is_offset(*tens, *ones) => match minutes {
                [] => 4,
                [b'0'..=b'5', b'0'..=b'9'] => 5,
                [b':', b'0'..=b'5', b'0'..=b'9'] => 6,
                _ => return None,
            },
            _ => return None,
        };
        self.form |= way << LooseMoment::ZONE;
        Some(())
    }
}

#[inline(always)]
fn is_offset(tens: u8, ones: u8) -> bool {
    matches!([tens, ones], [b'0', b'0'..=b'9'] | [b'1', b'0'..=b'4'])
}

#[inline(always)]
fn count_digits(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// Whether it exists, and has all its hours.
#[inline(always)]
pub fn is_plain_day(year: impl Fn() -> u16, month: u8, day: u8, skipped: &SkippedDays) -> bool {
    const DAYS: [u8; 13] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let is_leap_day = || (month, day) == (2, 29) && NaiveDate::from_ymd_opt(year().into(), 2, 29).is_some();
    (DAYS.get(usize::from(month)).is_some_and(|days| day.wrapping_sub(1) < *days) || is_leap_day())
        && (skipped.is_empty() || !skipped.may_hold(year(), month, day))
}

#[inline(always)]
pub fn two_digits(bytes: &[u8], at: usize) -> u8 {
    (bytes[at] & 0xF) * 10 + (bytes[at + 1] & 0xF)
}
