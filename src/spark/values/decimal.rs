use smallvec::SmallVec;

use super::numbers::{digit, split_sign};
use super::print;

/// As many as a decimal column holds take no allocation.
type Digits = SmallVec<[u8; 40]>;

/// A number as Java's `BigDecimal` holds it: `digits` times ten to the power of minus `scale`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    negative: bool,
    /// Without leading zeros, so none for zero.
    digits: Digits,
    pub scale: i64,
}

impl Decimal {
    pub fn parse(text: &str) -> Option<Self> {
        let (negative, body) = split_sign(text);
        // Most words and times fail this quick test. Digits of other scripts are not ASCII.
        let is_foreign = |byte: u8| !matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-' | 0x80..);
        if body.bytes().any(is_foreign) {
            return None;
        }
        let (mantissa, exponent) = match body.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, i32::try_from(super::parse_long(exponent)?).ok()?),
            None => (body, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mut digits: Digits = whole.chars().chain(fraction.chars()).map(digit).collect::<Option<_>>()?;
        digits.first()?;
        digits.drain(..digits.iter().take_while(|&&digit| digit == 0).count());
        Some(Self { negative, digits, scale: fraction.chars().count() as i64 - i64::from(exponent) })
    }

    pub fn from_unscaled(value: i128, scale: i64) -> Self {
        let digits = itoa::Buffer::new()
            .format(value.unsigned_abs())
            .bytes()
            .map(|byte| byte - b'0')
            .skip_while(|&d| d == 0)
            .collect();
        Self { negative: value < 0, digits, scale }
    }

    /// The same number with no trailing zeros, so that equal numbers compare equal.
    pub fn reduced(mut self) -> Self {
        while self.digits.last() == Some(&0) {
            self.digits.pop();
            self.scale -= 1;
        }
        if self.digits.is_empty() { Self { negative: false, scale: 0, ..self } } else { self }
    }

    pub fn precision(&self) -> i64 {
        self.digits.len().max(1) as i64
    }

    /// Prints the number as a `decimal(precision, scale)`, rounded half up. False if it does not fit.
    /// Unless `plain`, tiny numbers get an exponent, as Spark 3.5 prints them.
    pub fn print_as(&self, precision: u8, scale: u8, plain: bool, out: &mut String) -> bool {
        let kept = self.digits.len() as i64 + i64::from(scale) - self.scale;
        if kept > i64::from(precision) && !self.digits.is_empty() {
            return false;
        }
        let kept_digits = (0..kept.min(i64::from(precision))).map(|at| self.digits.get(at as usize).unwrap_or(&0));
        let rounds_up = usize::try_from(kept).is_ok_and(|at| self.digits.get(at).is_some_and(|&digit| digit >= 5));
        let unscaled = kept_digits.fold(0, |sum, &digit| sum * 10 + u128::from(digit)) + u128::from(rounds_up);
        if unscaled >= 10u128.pow(precision.into()) {
            return false;
        }
        if self.negative && unscaled > 0 {
            out.push('-');
        }
        print_unscaled(unscaled, scale, plain, out);
        true
    }
}

/// Prints `unscaled` with its last `scale` digits after the point.
pub fn print_unscaled(unscaled: u128, scale: u8, plain: bool, out: &mut String) {
    let mut buffer = itoa::Buffer::new();
    let scale = usize::from(scale);
    let digits = match u64::try_from(unscaled) {
        Ok(small) => buffer.format(small),
        Err(_) => buffer.format(unscaled),
    };
    if !plain && scale > digits.len() + 5 {
        let point = if digits.len() > 1 { "." } else { "" };
        return print(format_args!("{}{point}{}E-{}", &digits[..1], &digits[1..], scale + 1 - digits.len()), out);
    }
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(scale));
    out.push_str(if whole.is_empty() { "0" } else { whole });
    if scale > 0 {
        out.push('.');
        out.extend(std::iter::repeat_n('0', scale - fraction.len()));
        out.push_str(fraction);
    }
}
