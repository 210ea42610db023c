//! Numbers in ASCII, compared by their digits with no arithmetic and no allocation.

/// The digits of a number that count: `-012.50e1` has 125, and the first of them is worth 10 to the power of 2.
#[derive(Clone, Copy)]
pub struct Figures<'a> {
    is_negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    pub power: i64,
}

impl<'a> Figures<'a> {
    #[inline]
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
            fraction = rest;
            power -= 1;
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

    /// The number times ten to the power of `scale`, if that is whole and fits.
    #[inline]
    pub fn unscaled(self, scale: u8) -> Option<i128> {
        let zeros = usize::try_from(self.power + 1 + i64::from(scale) - self.count() as i64).ok()?;
        let digits = self.digits().map(|digit| digit - b'0').chain(std::iter::repeat_n(0, zeros));
        let size = match self.count() + zeros {
            // The narrow type is much faster.
            ..=18 => digits.fold(0, |sum: i64, digit| sum * 10 + i64::from(digit)).into(),
            19..=38 => digits.fold(0, |sum: i128, digit| sum * 10 + i128::from(digit)),
            _ if self.count() == 0 => 0,
            _ => return None,
        };
        Some(if self.is_negative { -size } else { size })
    }
}

impl PartialEq for Figures<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.is_negative, self.power, self.count()) == (other.is_negative, other.power, other.count())
            && self.digits().eq(other.digits())
    }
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
