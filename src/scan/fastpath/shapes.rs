//! Sorts a cell into a shape. Cells of one shape have the same effect on a column's type in both readings.

use std::cmp::Ordering;

use foldhash::HashSet;

use super::moments::{DASHES, LooseMoment, UsualMoment, two_digits};
use crate::meant::is_rounded_id;
use crate::model::ValueKinds;
use crate::spark::values::{AsDouble, SkippedDays};
use crate::text::{self, is_surely_shortest};

/// Mostly a small number, so that a set of shapes is a few words. Each range below counts from its constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellShape(u32);

/// These are added to another shape.
const SPACE_BEFORE: u32 = 1 << 31;
const SPACE_AFTER: u32 = 1 << 30;
const PLUS: u32 = 1 << 29;
/// Leading zeros that make ten digits or more.
const MANY_ZEROS: u32 = 1 << 28;
/// `.5`
const NO_WHOLE: u32 = 1 << 27;
/// Before a whole number, which is then surely no code.
const MINUS: u32 = 1 << 26;
const ADDITIONS: u32 = SPACE_BEFORE | SPACE_AFTER | PLUS | MINUS | MANY_ZEROS | NO_WHOLE;

/// From here on, each is a [`LooseMoment`].
const LOOSE_MOMENT: u32 = 1 << 21;
/// From here on, each is a form of the call's pattern for timestamps.
const PATTERNED: u32 = 1 << 22;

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
/// Whole numbers that a long cannot hold: 1 for each digit.
const VAST: u32 = 436;
/// 1 for each of these words.
const NON_NUMBER: u32 = 480;
const NON_NUMBERS: [&[u8]; 5] = [b"NaN", b"Inf", b"-Inf", b"Infinity", b"-Infinity"];
/// Added for a fraction that ends with a zero.
const PADDED: u32 = 512;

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
        match cell {
            [b' ', ..] | [.., b' '] => Self::spaced(cell, skipped),
            _ => Self::of_plain(cell, non_digits, skipped).or_else(|| Self::loose(cell, non_digits, skipped)),
        }
    }

    pub fn patterned(form: u8) -> Self {
        Self(PATTERNED | u32::from(form))
    }

    #[inline(never)]
    fn spaced(cell: &[u8], skipped: Option<&SkippedDays>) -> Option<Self> {
        let start = cell.iter().position(|byte| *byte != b' ')?;
        let end = cell.iter().rposition(|byte| *byte != b' ')? + 1;
        let inner = &cell[start..end];
        let non_digits = text::non_digits(inner);
        let shape = Self::of_plain(inner, non_digits, skipped).or_else(|| Self::loose(inner, non_digits, skipped))?;
        let spaces = (SPACE_BEFORE * u32::from(start > 0)) | (SPACE_AFTER * u32::from(end < cell.len()));
        (!shape.is_non_number()).then_some(Self(shape.0 | spaces))
    }

    /// The rarer ways to write a number or a moment that Spark knows.
    #[inline]
    fn loose(cell: &[u8], non_digits: u64, skipped: Option<&SkippedDays>) -> Option<Self> {
        let with = |addition: u32| move |shape: Self| Self(shape.0 | addition);
        match cell {
            _ if cell.len() > Self::LONGEST => None,
            [b'+', b'0'..=b'9', ..] => Self::of_plain(&cell[1..], non_digits >> 1, None).map(with(PLUS)),
            [b'.', digits @ ..] | [b'-', b'.', digits @ ..] => {
                let is_short = (1..usize::from(ValueKinds::DOUBLE_DIGITS)).contains(&digits.len());
                let padding = PADDED * u32::from(digits.ends_with(b"0"));
                let has_only_digits = non_digits >> (cell.len() - digits.len()) == 0;
                (is_short && has_only_digits).then_some(Self(NO_WHOLE | (padding + digits.len() as u32)))
            }
            [b'0', ..] if non_digits == 0 => {
                let zeros = cell[..cell.len() - 1].iter().take_while(|&&digit| digit == b'0').count();
                Self::whole(&cell[zeros..], false).map(with(MANY_ZEROS))
            }
            [_, ..] if non_digits == 0 => (19..=38).contains(&cell.len()).then_some(Self(VAST + cell.len() as u32)),
            [b'0'..=b'9', _, _, _, b'-', ..] | [b'0'..=b'9', b':', ..] | [b'0'..=b'9', _, b':', ..] => {
                LooseMoment::of(cell, skipped?).map(|moment| Self(LOOSE_MOMENT | u32::from(moment.0)))
            }
            [b'N' | b'I' | b'-', ..] => {
                NON_NUMBERS.iter().position(|word| *word == cell).map(|word| Self(NON_NUMBER + word as u32))
            }
            _ => None,
        }
    }

    /// Only for cells as most programs write them, which are all that JSON has outside quotes.
    #[inline(always)]
    pub fn of_plain(cell: &[u8], non_digits: u64, skipped: Option<&SkippedDays>) -> Option<Self> {
        let sign = usize::from(*cell.first()? == b'-');
        let body = &cell[sign..];
        let others = non_digits >> sign;
        match others {
            _ if cell.len() > Self::LONGEST => None,
            0 => Self::whole(body, sign == 1).map(|shape| Self(shape.0 | (MINUS * sign as u32))),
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
        let last_zeros = body[..end].iter().rev().take_while(|digit| **digit == b'0').count();
        let is_short = fraction > 0
            && whole + fraction - last_zeros <= 15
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
        UsualMoment::of(cell, non_digits, skipped).map(|moment| match moment {
            UsualMoment::Date => Self(DATE),
            UsualMoment::Timestamp => Self(TIMESTAMP),
            UsualMoment::Zoned => Self(ZONED_TIMESTAMP),
        })
    }

    /// Less its additions.
    #[inline(always)]
    fn bare(self) -> u32 {
        self.0 & !ADDITIONS
    }

    pub fn kinds(self) -> ValueKinds {
        let is_moment = matches!(self.bare(), DATE..=ZONED_TIMESTAMP | LOOSE_MOMENT..);
        let is_spaced_number = self.0 & (SPACE_BEFORE | SPACE_AFTER) != 0 && !is_moment;
        self.bare_kinds().and(if is_spaced_number { ValueKinds::LOOSE_NUMBER } else { ValueKinds::default() })
    }

    fn bare_kinds(self) -> ValueKinds {
        match (self.bare(), self.whole_digits()) {
            (VAST.., Some(digits)) => ValueKinds::vast(digits),
            (whole, Some(digits)) => ValueKinds::whole(digits, whole >= INT),
            (NON_NUMBER..PADDED, _) => ValueKinds::LOOSE_NUMBER,
            // Only the type `timestamp` goes by that pattern.
            (PATTERNED.., _) => ValueKinds::ZONED_TIMESTAMP,
            (moment @ LOOSE_MOMENT.., _) => match LooseMoment(moment as u16) {
                moment if moment.has_zone() => ValueKinds::ZONED_TIMESTAMP,
                moment if moment.has_date() => ValueKinds::TIMESTAMP,
                _ => ValueKinds::TIME_OF_DAY,
            },
            (real @ REAL.., _) => {
                let with =
                    |flags: u32, kinds: ValueKinds| if real & flags != 0 { kinds } else { ValueKinds::default() };
                ValueKinds::fraction((real / REAL_WHOLE_DIGIT % 64) as u8, (real % 64) as u8)
                    .and(with(REAL_EXPONENT | REAL_SIGNED_EXPONENT, ValueKinds::LOOSE_NUMBER))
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
        Some(match self.bare() {
            long @ LONG..INT => long - LONG,
            NEAR_LAST_YEAR => 6,
            int @ INT..NEAR_LAST_YEAR => int - INT,
            zero_led @ ZERO_LED..DATE => (zero_led - ZERO_LED) / 16,
            vast @ VAST..NON_NUMBER => vast - VAST,
            _ => return None,
        } as u8)
    }

    /// Whether Spark takes some numbers of this shape for a year, and others not.
    pub fn is_near_last_year(self) -> bool {
        self.bare() == NEAR_LAST_YEAR
    }

    #[inline(always)]
    pub fn is_rounded(self) -> bool {
        self.0 & REAL_ROUNDED != 0
    }

    /// Whether a number type would take a zero or a plus from its start.
    #[inline(always)]
    pub fn is_code(self) -> bool {
        (ZERO_LED..DATE).contains(&self.bare()) || self.0 & (PLUS | MANY_ZEROS) != 0
    }

    /// Whether only the readers know what Spark does to the cells of this shape. It does the same to all.
    #[inline(always)]
    pub fn has_own_fate(self) -> bool {
        self.bare() >= LOOSE_MOMENT || self.is_non_number()
    }

    #[inline(always)]
    fn is_non_number(self) -> bool {
        (NON_NUMBER..PADDED).contains(&self.0)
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

#[derive(Clone, Default)]
pub struct ShapeSet {
    small: [u64; 12],
    others: HashSet<u32>,
}

impl ShapeSet {
    #[inline(always)]
    pub fn contains(&self, CellShape(shape): CellShape) -> bool {
        self.small
            .get(shape as usize / 64)
            .map_or_else(|| self.others.contains(&shape), |word| word >> (shape % 64) & 1 == 1)
    }

    pub fn insert(&mut self, CellShape(shape): CellShape) {
        match self.small.get_mut(shape as usize / 64) {
            Some(word) => *word |= 1 << (shape % 64),
            None => _ = self.others.insert(shape),
        }
    }
}
