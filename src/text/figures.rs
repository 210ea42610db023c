//! Numbers in ASCII, compared by their digits with no arithmetic and no allocation.

use std::hash::{Hash, Hasher};

/// The digits of a number that count: `-012.50e1` has 125, and the first of them is worth 10 to the power of 2.
#[derive(Clone, Copy)]
pub struct Figures<'a> {
    is_negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    pub power: i64,
}

impl<'a> Figures<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let digits = |bytes: &'a [u8]| bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let (mut whole, rest) = digits(text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes());
        let (mut fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), digits);
        let exponent: i32 = match rest {
            _ if whole.is_empty() && fraction.is_empty() => return None,
            [] => 0,
            [b'e' | b'E', exponent @ ..] => str::from_utf8(exponent).ok()?.parse().ok()?,
            _ => return None,
        };
        while let [b'0', rest @ ..] = whole {
            whole = rest;
        }
        let mut power = i64::from(exponent) + whole.len() as i64 - 1;
        while let ([], [b'0', rest @ ..]) = (whole, fraction) {
            (fraction, power) = (rest, power - 1);
        }
        while let [rest @ .., b'0'] = fraction {
            fraction = rest;
        }
        while let ([rest @ .., b'0'], []) = (whole, fraction) {
            whole = rest;
        }
        let is_zero = whole.is_empty() && fraction.is_empty();
        Some(Self {
            is_negative: text.starts_with('-') && !is_zero,
            whole,
            fraction,
            power: if is_zero { 0 } else { power },
        })
    }

    /// Zero has none.
    pub fn digits(self) -> impl Iterator<Item = u8> + 'a {
        self.whole.iter().chain(self.fraction).copied()
    }

    pub fn count(self) -> usize {
        self.whole.len() + self.fraction.len()
    }
}

impl PartialEq for Figures<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.is_negative, self.power, self.count()) == (other.is_negative, other.power, other.count())
            && self.digits().eq(other.digits())
    }
}

impl Hash for Figures<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let digits = self.digits().fold(0u128, |sum, digit| sum.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        (digits, self.power * 2 + i64::from(self.is_negative)).hash(state);
    }
}

/// Whether `text` has the fewest digits that give `value` back, as most programs print a double.
#[inline]
pub fn is_shortest_form(text: &str, value: f64) -> bool {
    let mut buffer = zmij::Buffer::new();
    let shortest = buffer.format(value);
    value.is_finite() && (shortest == text || Figures::of(shortest) == Figures::of(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_equal_however_they_are_written() {
        for (a, b) in [("-012.50e1", "-125"), ("1200", "1.2E3"), (".05", "+5e-2"), ("-0.0", "0e9"), ("7.", "7")] {
            assert!(Figures::of(a).is_some() && Figures::of(a) == Figures::of(b), "{a} {b}");
        }
        for (a, b) in [("12", "120"), ("1.2", "-1.2"), ("0.102", "0.12"), ("1", "1e"), ("0", ".")] {
            assert!(Figures::of(a) != Figures::of(b), "{a} {b}");
        }
    }
}
