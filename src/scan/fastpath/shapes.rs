//! Sorts a cell into a shape. Cells of one shape have the same effect on a column's type in both readings.

use std::cmp::Ordering;

use chrono::NaiveDate;
use foldhash::HashSet;

use crate::meant::is_rounded_id;
use crate::model::ValueKinds;
use crate::spark::values::{AsDouble, SkippedDays};
use crate::text::is_surely_shortest;

/// Mostly a small number, so that a set of shapes is a few words. Each range below counts from its constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellShape(u32);

/// From here on, fractions that are long or have an exponent: 1 for each digit after the point, and then these.
const REAL: u32 = 1 << 20;
const REAL_WHOLE_DIGIT: u32 = 1 << 6;
const REAL_BELOW_ONE: u32 = 1 << 12;
const REAL_EXPONENT: u32 = 1 << 13;
const REAL_SIGNED_EXPONENT: u32 = 1 << 14;
const REAL_AS_IN_JAVA: u32 = 1 << 15;
const REAL_ROUNDED: u32 = 1 << 16;
const REAL_OF_SPREADSHEET: u32 = 1 << 17;

/// Below this, fractions: 16 for each digit before the point (`0.5` has none), and 1 for each after it.
const LONG: u32 = 224;
/// Whole numbers: 1 for each digit.
const INT: u32 = 256;
/// Spark takes a number of up to six digits for a year, and the calendar ends among those from 260000 on.
const NEAR_LAST_YEAR: u32 = 271;
/// `007`: 16 for each digit, and 1 for each leading zero.
const ZERO_LED: u32 = 272;
const DATE: u32 = 432;
const TIMESTAMP: u32 = 433;
const ZONED_TIMESTAMP: u32 = 434;
const BOOLEAN: u32 = 435;
/// Added for a fraction that ends with a zero.
const PADDED: u32 = 512;

/// The bytes of `2024-01-31` that are no digits.
const DASHES: u64 = 1 << 4 | 1 << 7;

impl CellShape {
    const LONGEST: usize = 40;

    /// What [`Self::of`] answers for short numbers from 1 on, dates and times, in fewer steps.
    #[inline(always)]
    pub fn of_common(cell: &[u8], non_digits: u64, skipped: Option<&SkippedDays>) -> Option<Self> {
        match cell.len() {
            _ if !matches!(cell.first(), Some(b'1'..=b'9')) => None,
            digits @ (..6 | 7..10) if non_digits == 0 => Some(Self(INT + digits as u32)),
            ..10 if non_digits.is_power_of_two() => Self::fraction(cell, non_digits.trailing_zeros() as usize),
            ..=Self::LONGEST if non_digits & 0x3FF == DASHES => Self::moment(cell, non_digits, skipped?),
            _ => None,
        }
    }

    /// `non_digits` has a bit for each byte that is not a digit. Dates count only with `skipped`, and not on those days.
    #[inline(always)]
    pub fn of(cell: &[u8], non_digits: u64, skipped: Option<&SkippedDays>) -> Option<Self> {
        let sign = usize::from(*cell.first()? == b'-');
        let body = &cell[sign..];
        let others = non_digits >> sign;
        match others {
            _ if cell.len() > Self::LONGEST => None,
            0 => Self::whole(body, sign == 1),
            _ if others.is_power_of_two()
                && let Some(short) = Self::fraction(body, others.trailing_zeros() as usize) =>
            {
                Some(short)
            }
            _ if non_digits & 0x3FF == DASHES && cell[4] == b'-' => Self::moment(cell, non_digits, skipped?),
            _ if others & 1 == 0 => Self::real(cell, body, others),
            _ => (cell.eq_ignore_ascii_case(b"true") || cell.eq_ignore_ascii_case(b"false")).then_some(Self(BOOLEAN)),
        }
    }

    /// `body` starts with a digit, and `others` marks its bytes that are none.
    #[inline]
    fn real(cell: &[u8], body: &[u8], mut others: u64) -> Option<Self> {
        let mut next_mark = || {
            let at = (others.trailing_zeros() as usize).min(body.len());
            others &= others.wrapping_sub(1);
            at
        };
        let whole = next_mark();
        let end = if body[whole] == b'.' { next_mark() } else { whole };
        let fraction = (end - whole).saturating_sub(1);
        let mut shape = match &body[end..] {
            _ if end == whole + 1 || (whole > 1 && body[0] == b'0') => return None,
            [] => REAL,
            // `12E5` may be a code, and then its rows are damaged while those beside it are not.
            [b'e' | b'E', b'0'..=b'9', ..] if fraction == 0 => return None,
            // With no digit left after its point, Spark takes a number for a whole one.
            [b'e' | b'E', exponent @ ..] if short_exponent(exponent)? != fraction as i16 => {
                REAL | if exponent[0].is_ascii_digit() { REAL_EXPONENT } else { REAL_SIGNED_EXPONENT }
            }
            _ => return None,
        };
        let is_plain = shape == REAL;
        let is_shortest = || is_plain && fraction > 0 && is_surely_shortest(&body[..whole], &body[whole + 1..]);
        // A double gives back any fifteen digits, unless it is near its own ends.
        let is_short = fraction > 0
            && whole + fraction <= 15
            && body[0] != b'0'
            && body[end..].iter().filter(|byte| byte.is_ascii_digit()).count() <= 2;
        shape |= match if is_short || is_shortest() { AsDouble::Held } else { AsDouble::of_written(cell)? } {
            AsDouble::Held => 0,
            AsDouble::AsInJava => REAL_AS_IN_JAVA,
            AsDouble::Rounded => REAL_ROUNDED,
        };
        shape |= if body[0] == b'0' { REAL_BELOW_ONE } else { 0 };
        shape |= if is_rounded_id(cell) { REAL_OF_SPREADSHEET } else { 0 };
        Some(Self(shape + whole as u32 * REAL_WHOLE_DIGIT + fraction as u32))
    }

    #[inline(always)]
    fn whole(body: &[u8], is_negative: bool) -> Option<Self> {
        let digits = body.len() as u32;
        if *body.first()? == b'0' && (digits > 1 || is_negative) {
            let zeros = body.iter().take_while(|&&digit| digit == b'0').count() as u32;
            return (digits <= 9 && !is_negative).then_some(Self(ZERO_LED + 16 * digits + zeros));
        }
        let fits_int = match digits {
            ..10 => true,
            // This one fits or not by its sign.
            10 => Some(body.cmp(b"2147483648")).filter(|order| order.is_ne())? == Ordering::Less,
            11..19 => false,
            19 if body <= &b"9223372036854775807"[..] => false,
            _ => return None,
        };
        if digits == 6 && two_digits(body, 0) >= 26 {
            return Some(Self(NEAR_LAST_YEAR));
        }
        Some(Self(if fits_int { INT } else { LONG } + digits))
    }

    #[inline(always)]
    fn fraction(body: &[u8], point: usize) -> Option<Self> {
        let fraction = body.len() - point - 1;
        let is_zero_led = body[0] == b'0';
        let is_plain = body[point] == b'.' && point > 0 && fraction > 0 && (point == 1 || !is_zero_led);
        let whole = point as u32 - u32::from(is_zero_led & is_plain);
        let padding = PADDED * u32::from(body[body.len() - 1] == b'0');
        (is_plain && body.len() <= usize::from(ValueKinds::DOUBLE_DIGITS) + 1)
            .then_some(Self(padding + 16 * whole + fraction as u32))
    }

    #[inline(always)]
    fn moment(cell: &[u8], non_digits: u64, skipped: &SkippedDays) -> Option<Self> {
        const TIME: u64 = 1 | 1 << 3 | 1 << 6;
        let (date, rest) = cell.split_first_chunk::<10>()?;
        if !is_plain_day(date, skipped) {
            return None;
        }
        let Some((time, rest)) = rest.split_first_chunk::<9>() else { return rest.is_empty().then_some(Self(DATE)) };
        let is_time = non_digits >> 10 & 0x1FF == TIME
            && matches!(time, [b' ' | b'T', _, _, b':', ..b'6', _, b':', ..b'6', _])
            && u16::from_be_bytes([time[1], time[2]]) < u16::from_be_bytes(*b"24");
        if !is_time || rest.is_empty() {
            return is_time.then_some(Self(TIMESTAMP));
        }
        let zone = match rest {
            [b'.', after @ ..] => match after.iter().take_while(|byte| byte.is_ascii_digit()).count() {
                digits @ 1..=6 => &after[digits..],
                _ => return None,
            },
            _ => rest,
        };
        let is_zone = matches!(
            zone,
            [] | [b'Z']
                | [b'+' | b'-', b'0', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']
                | [b'+' | b'-', b'1', b'0'..=b'4', b':', b'0'..=b'5', b'0'..=b'9']
        );
        is_zone.then_some(Self(if zone.is_empty() { TIMESTAMP } else { ZONED_TIMESTAMP }))
    }

    pub fn kinds(self) -> ValueKinds {
        match (self.0, self.whole_digits()) {
            (_, Some(digits)) => ValueKinds::whole(digits, self.0 >= INT),
            (real @ REAL.., _) => {
                let with =
                    |flags: u32, kinds: ValueKinds| if real & flags != 0 { kinds } else { ValueKinds::default() };
                ValueKinds::fraction((real / REAL_WHOLE_DIGIT % 64) as u8, (real % 64) as u8)
                    .and(with(REAL_EXPONENT | REAL_SIGNED_EXPONENT, ValueKinds::EXPONENT))
                    .and(with(REAL_ROUNDED, ValueKinds::ROUNDED))
            }
            (DATE, _) => ValueKinds::DATE,
            (TIMESTAMP, _) => ValueKinds::TIMESTAMP,
            (ZONED_TIMESTAMP, _) => ValueKinds::ZONED_TIMESTAMP,
            (BOOLEAN, _) => ValueKinds::BOOLEAN,
            (fraction, _) => ValueKinds::fraction((fraction % PADDED / 16).max(1) as u8, (fraction % 16) as u8),
        }
    }

    /// For a whole number.
    pub fn whole_digits(self) -> Option<u8> {
        Some(match self.0 {
            LONG..INT => self.0 - LONG,
            NEAR_LAST_YEAR => 6,
            INT..NEAR_LAST_YEAR => self.0 - INT,
            ZERO_LED..DATE => (self.0 - ZERO_LED) / 16,
            _ => return None,
        } as u8)
    }

    /// Whether Spark takes some numbers of this shape for a year, and others not.
    pub fn is_near_last_year(self) -> bool {
        self.0 == NEAR_LAST_YEAR
    }

    #[inline(always)]
    pub fn is_rounded(self) -> bool {
        self.0 & REAL_ROUNDED != 0
    }

    #[inline(always)]
    pub fn is_zero_led(self) -> bool {
        (ZERO_LED..DATE).contains(&self.0)
    }
}

/// Up to three digits, perhaps with a sign.
#[inline(always)]
fn short_exponent(exponent: &[u8]) -> Option<i16> {
    let (sign, digits) = match exponent {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let is_sound = (1..=3).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    is_sound.then(|| sign * digits.iter().fold(0, |size, digit| size * 10 + i16::from(digit & 0xF)))
}

/// Whether it exists, from the year 1000 on, and has all its hours. Only its fifth and eighth bytes are no digits.
#[inline(always)]
fn is_plain_day(date: &[u8; 10], skipped: &SkippedDays) -> bool {
    const DAYS: [u8; 13] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let year = || u16::from(two_digits(date, 0)) * 100 + u16::from(two_digits(date, 2));
    let month = two_digits(date, 5);
    let day = two_digits(date, 8);
    let is_leap_day = || (month, day) == (2, 29) && NaiveDate::from_ymd_opt(year().into(), 2, 29).is_some();
    matches!(date, [b'1'..=b'9', _, _, _, b'-', _, _, b'-', _, _])
        && (DAYS.get(usize::from(month)).is_some_and(|days| day.wrapping_sub(1) < *days) || is_leap_day())
        && (skipped.is_empty() || !skipped.may_hold(year(), month, day))
}

#[inline(always)]
fn two_digits(bytes: &[u8], at: usize) -> u8 {
    (bytes[at] & 0xF) * 10 + (bytes[at + 1] & 0xF)
}

#[derive(Clone, Default)]
pub struct ShapeSet {
    small: [u64; 12],
    reals: HashSet<u32>,
}

impl ShapeSet {
    #[inline(always)]
    pub fn contains(&self, CellShape(shape): CellShape) -> bool {
        self.small
            .get(shape as usize / 64)
            .map_or_else(|| self.reals.contains(&shape), |word| word >> (shape % 64) & 1 == 1)
    }

    pub fn insert(&mut self, CellShape(shape): CellShape) {
        match self.small.get_mut(shape as usize / 64) {
            Some(word) => *word |= 1 << (shape % 64),
            None => _ = self.reals.insert(shape),
        }
    }
}
