//! Numbers as people write them. Only those count whose digits all survive: `007` is text.

use crate::model::BlockCell;
use crate::text::{decimal_in_word, is_printed_double, short_decimal};

/// By its number of places, the millionths that the last digit of a number counts.
const UNITS: [i64; 7] = [1_000_000, 100_000, 10_000, 1_000, 100, 10, 1];

/// A number's parts, whatever its spelling.
pub struct Number<'a> {
    negative: bool,
    /// Perhaps with marks between its thousands.
    whole: &'a str,
    pub whole_digits: usize,
    pub fraction: &'a str,
}

impl<'a> Number<'a> {
    /// `1234.5`
    #[inline]
    pub fn plain(text: &'a str) -> Option<Self> {
        Self::parse(text, '.', &[])
    }

    /// `1,234.5`
    pub fn with_point(text: &'a str) -> Option<Self> {
        Self::parse(text, '.', &[',', '\'', '’', ' ', '\u{a0}', '\u{202f}'])
    }

    /// `1.234,5`
    pub fn with_comma(text: &'a str) -> Option<Self> {
        Self::parse(text, ',', &['.', ' ', '\u{a0}', '\u{202f}'])
    }

    pub fn is_any(text: &'a str) -> bool {
        Self::with_point(text).is_some() || Self::with_comma(text).is_some()
    }

    /// Inlined, so that the marks are constants.
    #[inline(always)]
    fn parse(text: &'a str, point: char, group_marks: &[char]) -> Option<Self> {
        let (negative, body) = match text.as_bytes() {
            [b'-', ..] => (true, &text[1..]),
            [b'+', ..] => (false, &text[1..]),
            _ if group_marks.is_empty() => (false, text),
            // Accountants and SAP write their losses so.
            [b'(', .., b')'] => (true, &text[1..text.len() - 1]),
            [.., b'-'] => (true, &text[..text.len() - 1]),
            _ => text.strip_prefix('−').map_or((false, text), |body| (true, body)),
        };
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let first = body.bytes().take_while(u8::is_ascii_digit).count();
        let mut rest = &body[first..];
        let mut whole_digits = first;
        if let Some(mark) = rest.chars().next().filter(|mark| group_marks.contains(mark) && (1..=3).contains(&first)) {
            // In India, all groups but the last have two digits.
            while let Some(after) = rest
                .strip_prefix(',')
                .filter(|after| mark == ',' && after.get(..2).is_some_and(is_digits) && after[2..].starts_with(','))
            {
                rest = &after[2..];
                whole_digits += 2;
            }
            while let Some(after) = rest.strip_prefix(mark).filter(|after| after.get(..3).is_some_and(is_digits)) {
                rest = &after[3..];
                whole_digits += 3;
            }
        }
        let is_fraction =
            |digits: &&str| is_digits(digits) || (digits.is_empty() && point == '.' && whole_digits == first);
        let fraction = if rest.is_empty() { rest } else { rest.strip_prefix(point).filter(is_fraction)? };
        let whole = &body[..body.len() - rest.len()];
        let has_digits = first > 0 || !fraction.is_empty();
        let whole = if first == 0 { "0" } else { whole };
        let number = Self { negative, whole, whole_digits: whole_digits.max(1), fraction };
        (has_digits && (whole == "0" || !whole.starts_with('0'))).then_some(number)
    }

    /// Its value in millionths, if that is small enough to be summed.
    pub fn millionths(&self) -> Option<i128> {
        let append = |size: u64, digit: u8| size * 10 + u64::from(digit - b'0');
        let whole = (self.whole_digits <= 18).then(|| self.whole.bytes().filter(u8::is_ascii_digit).fold(0, append))?;
        let fraction = self.fraction.bytes().chain(std::iter::repeat(b'0')).take(6).fold(0, append);
        let size = i128::from(whole) * 1_000_000 + i128::from(fraction);
        Some(if self.negative { -size } else { size })
    }

    pub fn beyond_doubt(&self) -> String {
        let mut plain = String::new();
        self.print(&mut plain);
        beyond_doubt(plain)
    }

    pub fn print(&self, out: &mut String) {
        out.extend(self.negative.then_some('-'));
        if self.whole.len() == self.whole_digits {
            out.push_str(self.whole);
        } else {
            out.extend(self.whole.chars().filter(char::is_ascii_digit));
        }
        if !self.fraction.is_empty() {
            out.push('.');
            out.push_str(self.fraction);
        }
    }
}

/// A number such as `-12.5`, of up to twelve digits and six places: its millionths, and its places.
#[inline(always)]
pub fn short_plain(text: &str) -> Option<(i128, usize)> {
    let size = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let (digits, places) = short_decimal(size)?;
    let whole = size.len() - places - usize::from(places > 0);
    if whole > 12 || (whole > 1 && size[0] == b'0') {
        return None;
    }
    let millionths = digits as i64 * UNITS.get(places)?;
    Some((i128::from(if size.len() < text.len() { -millionths } else { millionths }), places))
}

/// Such a number of up to eight digits before its point, which most are. It never has three places, whose point may stand between thousands.
#[derive(Clone, Copy)]
pub struct ShortNumber {
    pub millionths: i64,
    pub is_whole: bool,
    /// Below [`Self::FORMS`]. Numbers of one form have the same effect on a profile.
    pub form: usize,
}

impl ShortNumber {
    pub const FORMS: usize = 512;

    /// `None` also for one of more than eight bytes.
    #[inline(always)]
    pub fn of(cell: BlockCell) -> Option<Self> {
        let (word, length) = cell.word()?;
        let sign = usize::from(word as u8 == b'-');
        let (word, length) = (word >> (8 * sign), length - sign);
        let (digits, places) = decimal_in_word(word, length)?;
        let whole = length - places - usize::from(places > 0);
        let starts_with_zero = word as u8 == b'0';
        if (starts_with_zero & (whole > 1)) | (places == 3) {
            return None;
        }
        let size = digits as i64 * UNITS.get(places)?;
        let ends_with_zero = (word >> (8 * (length - 1))) as u8 == b'0';
        let form = Self::form([sign == 1, starts_with_zero, ends_with_zero], whole, places);
        Some(Self { millionths: if sign == 1 { -size } else { size }, is_whole: places == 0, form })
    }

    #[inline(always)]
    pub fn of_text(text: &str) -> Option<Self> {
        let (millionths, places) = short_plain(text)?;
        let size = text.trim_start_matches('-');
        let whole = size.len() - places - usize::from(places > 0);
        let marks = [size.len() < text.len(), size.starts_with('0'), size.ends_with('0')];
        let number =
            || Self { millionths: millionths as i64, is_whole: places == 0, form: Self::form(marks, whole, places) };
        (whole <= 8 && places != 3 && text.len() < 16).then(number)
    }

    #[inline(always)]
    fn form(marks: [bool; 3], whole: usize, places: usize) -> usize {
        let marks = marks.into_iter().fold(0, |bits, mark| bits << 1 | usize::from(mark));
        (marks * 8 + places) * 8 + whole - 1
    }
}

/// A plain number that cannot be taken for one with a point between its thousands.
pub fn beyond_doubt(plain: String) -> String {
    if plain.contains('.') && Number::with_comma(&plain).is_some() { plain + "0" } else { plain }
}

/// `12E5` is as likely to be a code as a number, and `1.2e5` and `12e-5` are not.
pub fn has_bare_exponent(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        !mantissa.trim_end_matches('.').contains('.') && !exponent.starts_with(['+', '-'])
    })
}

/// Whether it is like `4.51237E+15`, as a spreadsheet saves a whole number of 12 to 22 digits.
pub fn is_rounded_id(cell: &[u8]) -> bool {
    let [b'1'..=b'9', fraction @ .., b'E', b'+', tens, ones] = cell else { return false };
    let has_few_digits = match fraction {
        [] => true,
        [b'.' | b',', digits @ .., b'1'..=b'9'] => digits.len() < 5 && digits.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    has_few_digits && matches!([tens, ones], [b'1', b'1'..=b'9'] | [b'2', b'0' | b'1'])
}

/// A number that a double holds exactly as written, and that is no code.
pub fn real(text: &str) -> Option<f64> {
    let number = Number::plain(text.split(['e', 'E']).next()?)?;
    let value: f64 = text.parse().ok().filter(|value: &f64| value.is_finite() && !has_bare_exponent(text))?;
    // Near zero, a double holds fewer digits.
    let is_surely_held = number.whole_digits + number.fraction.len() <= 15 && value.is_normal();
    (is_surely_held || is_printed_double(text, value)).then_some(value)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn plain() {
        check_table(
            &[("d/a.csv", b"n,m\n1,2.5\n-3,4.25\n")],
            &expect![[r#"
            n: int | m: decimal(3,2)
            1 | 2.5
            -3 | 4.25
        "#]],
        );
    }

    #[test]
    fn marks_between_thousands() {
        check_table(
            &[("d/a.csv", b"id;n\n1;1.234,5\n2;12,25\n")],
            &expect![[r#"
            id: int | n: decimal(6,2)
            1 | 1234.5
            2 | 12.25
        "#]],
        );
    }

    #[test]
    fn codes_stay_text() {
        check_table(
            &[("d/a.csv", b"zip,phone\n01067,+4930\n")],
            &expect![[r#"
            zip: string | phone: string
            01067 | +4930
        "#]],
        );
    }
}
