//! What the values of one column of one file have in common. A column gets a type only where nothing is lost.

use super::cell::{boolean, is_infinity, is_nan, is_null_word};
use super::dates::{Moment, Order};
use super::numbers::{Number, is_rounded_id, real};
use super::twins::short_fraction;
use super::{Conventions, Spelling, Step};
use crate::model::DataType;
use crate::text::trimmed;

/// Why a column that looks like numbers or dates is text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextReason {
    DayOrMonthFirst,
    /// Very few dates show their order, and the user, the call or other files have the other one.
    StrayDates,
    PointOrComma,
    LeadingZeros,
    /// It has both `1.1` and `1.10`.
    Twins,
    /// It has numbers such as `4.51237E+15`.
    RoundedIds,
    StoredTypesDiffer,
}

const SPELLINGS: [Spelling; 8] = {
    use Spelling::{Boolean, Comma, Date, Plain, Point, Real};
    [Plain, Point, Comma, Real, Date(Order::Clear), Date(Order::DayFirst), Date(Order::MonthFirst), Boolean]
};
const NUMBERS: u8 = 0b0000_1111;
const ONLY_REAL: u8 = 0b0000_1000;
const DATES: u8 = 0b0111_0000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Profile {
    /// A bit for each of [`SPELLINGS`] that some value does not fit.
    ruled_out: u8,
    /// The most digits before and after the point: as [`Spelling::Point`] reads them, and as [`Spelling::Comma`].
    digits: [(u8, u8); 2],
    has_time: bool,
    has_other_than_iso: bool,
    /// Whether some date changes with the order of day and month.
    order_matters: bool,
    /// Whether some number has a point that may start its fraction.
    has_bare_point: bool,
    /// Whether some number is neither like the address `192.168.100.101` nor like the codes `(212)` and `415`.
    has_sure_number: bool,
    /// `+49` is a code, unless it stands among fractions.
    has_plus: bool,
    /// Whether the first value is a number or date, or would be after tidying.
    starts_like_value: bool,
    pub has_values: bool,
    pub has_null_words: bool,
    has_nan: bool,
    /// The fewest digits after a plain point, and the most that end with a zero. 0 if there are none.
    shortest_fraction: u8,
    longest_padded_fraction: u8,
    has_rounded_id: bool,
    /// Whether some other number has an exponent.
    has_exponent: bool,
    /// These three take a second look at the values, which only a column that may have them gets.
    pub has_twins: bool,
    pub keeps_nan: bool,
    /// Whether so few dates show the order of day and month that they may be slips.
    pub has_few_order_proofs: bool,
    /// Whether a value such as `007` is all that keeps a column from being numbers.
    pub has_leading_zeros: bool,
}

impl Profile {
    #[inline]
    pub fn add(&mut self, cell: &str) {
        if self.is_text() {
            return;
        }
        let text = trimmed(cell);
        if text.is_empty() || is_null_word(text) {
            self.has_null_words |= !text.is_empty();
            self.has_nan |= is_nan(text);
            return;
        }
        if let Some(digits) = short_fraction(text) {
            self.note_fractions(digits.len() as u8, if digits.ends_with('0') { digits.len() as u8 } else { 0 });
        }
        self.has_rounded_id |= is_rounded_id(text.as_bytes());
        let fits = self.numbers_fitting(text).or_else(|| self.dates_fitting(text));
        if !self.has_values {
            self.starts_like_value = fits.is_some() || Step::any_changes(text);
        }
        self.has_values = true;
        self.has_plus |= text.starts_with('+');
        let fits = fits.unwrap_or(u8::from(boolean(text).is_some()) << 7);
        self.has_leading_zeros |= fits == 0 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        self.ruled_out |= !fits;
    }

    fn note_fractions(&mut self, shortest: u8, longest_padded: u8) {
        let known = [self.shortest_fraction, shortest].into_iter().filter(|digits| *digits > 0);
        self.shortest_fraction = known.min().unwrap_or(0);
        self.longest_padded_fraction = self.longest_padded_fraction.max(longest_padded);
    }

    #[inline]
    fn numbers_fitting(&mut self, text: &str) -> Option<u8> {
        if self.ruled_out & NUMBERS == NUMBERS {
            return None;
        } else if is_infinity(text) {
            return Some(ONLY_REAL);
        }
        let mut widen = |side: usize, number: &Number| {
            let (whole, fraction) = &mut self.digits[side];
            *whole = (*whole).max(number.whole_digits.min(99) as u8);
            *fraction = (*fraction).max(number.fraction.len().min(99) as u8);
        };
        let plain = Number::plain(text);
        self.has_bare_point |= plain.as_ref().is_some_and(|number| !number.fraction.is_empty());
        let is_address = || text.len() < 16 && text.matches('.').count() == 3 && !text.contains(',');
        let is_code = || text.starts_with('(') && !text.contains(['.', ',', ' ']);
        self.has_sure_number |= match &plain {
            Some(number) => !number.fraction.is_empty() || text.starts_with('-'),
            None => !(is_address() || is_code()),
        };
        if let Some(number) = plain.as_ref().filter(|number| number.fraction.len() != 3 && text.len() < 16) {
            widen(0, number);
            widen(1, number);
            return Some(if number.fraction.is_empty() && !text.ends_with('.') { 0b1111 } else { 0b1011 });
        }
        let point = Number::with_point(text).inspect(|number| widen(0, number));
        let comma = Number::with_comma(text).inspect(|number| widen(1, number));
        let fits = [
            plain.is_some(),
            point.is_some(),
            comma.is_some(),
            (self.may_be_real() || plain.is_none()) && real(text).is_some(),
        ];
        self.has_exponent |= matches!(fits, [false, _, _, true]) && !is_rounded_id(text.as_bytes());
        Some((0..).zip(fits).map(|(bit, fits)| u8::from(fits) << bit).sum()).filter(|&bits| bits != 0)
    }

    fn dates_fitting(&mut self, text: &str) -> Option<u8> {
        if self.ruled_out & DATES == DATES {
            return None;
        }
        let (moment, bits) = match Moment::parse(text, Order::Clear) {
            Some(moment) => (moment, DATES),
            None => {
                let [day_first, month_first] =
                    [Order::DayFirst, Order::MonthFirst].map(|order| Moment::parse(text, order));
                self.order_matters |= day_first != month_first;
                (day_first.or(month_first)?, u8::from(day_first.is_some()) << 5 | u8::from(month_first.is_some()) << 6)
            }
        };
        self.has_time |= moment.time.is_some();
        self.has_other_than_iso |= !Moment::is_iso(text);
        Some(bits)
    }

    /// The profile of these values and then the later ones. `None` if it matters which value made text of the column.
    pub fn then(self, later: Self) -> Option<Self> {
        if self.is_text() {
            return Some(self);
        }
        let wider = |side: usize| {
            (self.digits[side].0.max(later.digits[side].0), self.digits[side].1.max(later.digits[side].1))
        };
        let mut both = Self {
            ruled_out: self.ruled_out | later.ruled_out,
            digits: [wider(0), wider(1)],
            has_time: self.has_time || later.has_time,
            has_other_than_iso: self.has_other_than_iso || later.has_other_than_iso,
            order_matters: self.order_matters || later.order_matters,
            has_plus: self.has_plus || later.has_plus,
            has_bare_point: self.has_bare_point || later.has_bare_point,
            has_sure_number: self.has_sure_number || later.has_sure_number,
            starts_like_value: if self.has_values { self.starts_like_value } else { later.starts_like_value },
            has_values: self.has_values || later.has_values,
            has_null_words: self.has_null_words || later.has_null_words,
            has_leading_zeros: later.has_leading_zeros,
            has_nan: self.has_nan || later.has_nan,
            has_rounded_id: self.has_rounded_id || later.has_rounded_id,
            has_exponent: self.has_exponent || later.has_exponent,
            ..self
        };
        both.note_fractions(later.shortest_fraction, later.longest_padded_fraction);
        (!both.is_text() || !self.has_values).then_some(both)
    }

    /// Whether no further value can change it.
    #[inline]
    pub fn is_text(&self) -> bool {
        self.ruled_out == u8::MAX
    }

    pub fn may_have_twins(&self) -> bool {
        self.fits(Spelling::Plain) && self.shortest_fraction < self.longest_padded_fraction
    }

    pub fn has_nan_among_numbers(&self) -> bool {
        self.has_nan && self.ruled_out & NUMBERS != NUMBERS
    }

    /// Whether a spreadsheet has rounded some of its values, and the others are whole.
    pub fn holds_rounded_ids(&self) -> bool {
        self.has_rounded_id && !self.has_bare_point && !self.has_exponent
    }

    pub fn starts_with_word(&self) -> bool {
        self.is_text() && !self.starts_like_value
    }

    /// Whether words follow values, or the values need tidying.
    pub fn has_turned_to_text(&self) -> bool {
        self.starts_like_value && self.is_text() && !self.has_leading_zeros
    }

    /// Whether its numbers are as long as `20240131`, or as a spreadsheet's count of days.
    pub fn may_count_days(&self) -> bool {
        self.ruled_out & NUMBERS != NUMBERS && self.digits.iter().any(|(whole, _)| matches!(whole, 5 | 8))
    }

    /// Whether its numbers read the same whichever mark starts a fraction.
    pub fn is_whole_and_plain(&self) -> bool {
        self.fits(Spelling::Plain) && self.fits(Spelling::Comma) && self.digits[0] == self.digits[1]
    }

    pub fn may_be_real(&self) -> bool {
        self.fits(Spelling::Real)
    }

    fn fits(&self, spelling: Spelling) -> bool {
        SPELLINGS.iter().position(|known| *known == spelling).is_some_and(|bit| self.ruled_out >> bit & 1 == 0)
    }

    /// `Some` if the values can only be numbers with a decimal comma, or only with a point.
    pub fn proves_comma(&self) -> Option<bool> {
        let comma = self.fits(Spelling::Comma);
        let point = self.fits(Spelling::Point);
        (comma != point && self.has_sure_number).then_some(comma)
    }

    /// A row that a step drops, such as a total, still proves how the others are written.
    pub fn keep_mark_of(&mut self, before: &Self) {
        let bit = |spelling| SPELLINGS.iter().position(|known| *known == spelling).map_or(0, |bit| 1 << bit);
        match before.proves_comma().filter(|_| self.fits(Spelling::Point) && self.fits(Spelling::Comma)) {
            _ if self.is_whole_and_plain() => {}
            Some(true) => self.ruled_out |= bit(Spelling::Plain) | bit(Spelling::Point) | bit(Spelling::Real),
            Some(false) => self.ruled_out |= bit(Spelling::Comma),
            None => {}
        }
    }

    /// `Some` if the values can only be dates with the day first, or only with the month first.
    pub fn proves_day_first(&self) -> Option<bool> {
        let [day, month] = [Order::DayFirst, Order::MonthFirst].map(|order| self.fits(Spelling::Date(order)));
        (day != month).then_some(day)
    }

    /// Why the values stay text although they are all dates or all numbers.
    pub fn ambiguity(&self, known: Conventions) -> Option<TextReason> {
        let both = |a, b| self.fits(a) && self.fits(b);
        let is_plain = self.fits(Spelling::Plain) && !known.doubts_points;
        let is_against_known_order =
            || self.proves_day_first().zip(known.day_first).is_some_and(|(own, known)| own != known);
        if both(Spelling::Date(Order::DayFirst), Spelling::Date(Order::MonthFirst)) && self.order_matters {
            known.day_first.is_none().then_some(TextReason::DayOrMonthFirst)
        } else if self.has_few_order_proofs && is_against_known_order() {
            Some(TextReason::StrayDates)
        } else if both(Spelling::Point, Spelling::Comma) && !is_plain && self.digits[0] != self.digits[1] {
            known.decimal_comma.is_none().then_some(TextReason::PointOrComma)
        } else {
            None
        }
    }

    pub fn spelling(&self, known: Conventions) -> Spelling {
        // Under a name such as `value`, short numbers may still be versions.
        let are_amounts = known.names_amounts && self.digits[0].0 > 2;
        if ((self.has_twins && !are_amounts) || self.holds_rounded_ids()) && !known.is_mark_stated {
            return Spelling::Text;
        } else if self.keeps_nan {
            let are_doubles = self.may_be_real() && self.ambiguity(known).is_none();
            return if are_doubles { Spelling::RealOrNan } else { Spelling::Text };
        }
        let preferred = match (known.decimal_comma, known.day_first) {
            (Some(true), _) if self.digits[0] != self.digits[1] && self.fits(Spelling::Comma) => Some(Spelling::Comma),
            (_, Some(false)) if self.order_matters => Some(Spelling::Date(Order::MonthFirst)),
            _ => None,
        };
        // Where `1.234` is known to have a decimal point, a stray `2,5` must not make it 1234.
        let is_barred = |spelling: Spelling| match spelling {
            Spelling::Comma if self.has_bare_point && known.decimal_comma == Some(false) => true,
            Spelling::Point | Spelling::Comma => !self.has_sure_number && !known.is_mark_stated && !known.names_amounts,
            _ => false,
        };
        let holds = |spelling: &Spelling| {
            self.fits(*spelling) && self.kind(*spelling) != DataType::String && !is_barred(*spelling)
        };
        let first = preferred.into_iter().chain(SPELLINGS).find(holds);
        let is_code = self.has_plus && self.digits[0].1 == 0 && self.digits[1].1 == 0;
        first.filter(|_| self.ambiguity(known).is_none() && !is_code).unwrap_or(Spelling::Text)
    }

    /// Whether its own values would allow another reading than this one.
    pub fn leaves_open(&self, spelling: Spelling) -> bool {
        let alone = Conventions { doubts_points: spelling == Spelling::Comma, ..Conventions::default() };
        !spelling.is_text() && self.ambiguity(alone).is_some()
    }

    /// Whether Spark, which knows plain numbers and ISO dates, would leave these values as text.
    pub fn is_spelled_otherwise(&self, spelling: Spelling) -> bool {
        matches!(spelling, Spelling::Point | Spelling::Comma)
            || (matches!(spelling, Spelling::Date(_)) && self.has_other_than_iso)
    }

    /// The narrowest type of the values; numbers are always decimals here, so that files can be merged.
    pub fn kind(&self, spelling: Spelling) -> DataType {
        let (whole, scale) = self.digits[usize::from(spelling == Spelling::Comma)];
        match spelling {
            _ if !self.has_values && !self.keeps_nan => DataType::Void,
            Spelling::Plain | Spelling::Point | Spelling::Comma if whole + scale <= DataType::MAX_PRECISION => {
                DataType::Decimal { precision: whole + scale, scale }
            }
            Spelling::Real | Spelling::RealOrNan => DataType::Double,
            Spelling::Date(_) if self.has_time => DataType::TimestampNtz,
            Spelling::Date(_) => DataType::Date,
            Spelling::Boolean => DataType::Boolean,
            _ => DataType::String,
        }
    }
}
