//! Doubles and floats as Java 17 prints them. That is not always the shortest form: 123456789f is `1.23456792E8`.

use super::java_digits::Binary;
use super::print_whole;
use crate::text::{Figures, is_printed_double};

/// What becomes of a number that Spark reads as a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsDouble {
    /// It is its double, printed.
    Held,
    /// It has the more digits that Java prints for its double.
    AsInJava,
    Rounded,
}

impl AsDouble {
    /// `None` for anything but a finite number.
    #[inline]
    pub fn of_written(bytes: &[u8]) -> Option<Self> {
        let value: f64 = fast_float2::parse(bytes).ok().filter(|value: &f64| value.is_finite())?;
        // Equal digits of one value have the same exponent, however it is spelled.
        let is_as_printed = mantissa(zmij::Buffer::new().format_finite(value).as_bytes()) == mantissa(bytes);
        Some(if is_as_printed { Self::Held } else { Self::of(str::from_utf8(bytes).ok()?, value) })
    }

    /// `value` is the double nearest to `text`.
    #[inline]
    pub fn of(text: &str, value: f64) -> Self {
        if is_printed_double(text, value) {
            return Self::Held;
        }
        let is_javas = |own: Figures| {
            let Some(java) = Binary::of(value.abs(), 53).and_then(Binary::unusual_digits) else { return false };
            let zeros = java.digits.iter().rev().take_while(|&&digit| digit == b'0').count();
            own.power == i64::from(java.power)
                && own.digits().eq(java.digits[..java.digits.len() - zeros].iter().copied())
        };
        if Figures::of(text).is_some_and(is_javas) { Self::AsInJava } else { Self::Rounded }
    }
}

#[inline]
fn mantissa(number: &[u8]) -> &[u8] {
    let exponent = number.iter().rev().take("e-308".len()).position(|byte| matches!(byte, b'e' | b'E'));
    &number[..number.len() - exponent.map_or(0, |digits| digits + 1)]
}

pub fn print_double(value: f64, out: &mut String) {
    print_real(value, zmij::Buffer::new().format(value), 53, out);
}

pub fn print_float(value: f32, out: &mut String) {
    print_real(value.into(), zmij::Buffer::new().format(value), 24, out);
}

fn print_real(value: f64, shortest: &str, precision_bits: i32, out: &mut String) {
    if value.is_nan() {
        return out.push_str("NaN");
    }
    if value.is_sign_negative() {
        out.push('-');
    }
    let Some(shortest) = Figures::of(shortest) else { return out.push_str("Infinity") };
    match Binary::of(value.abs(), precision_bits).and_then(Binary::unusual_digits) {
        Some(java) => print_digits(java.digits.into_iter(), java.power.into(), out),
        None => print_digits(shortest.digits(), shortest.power, out),
    }
}

/// `power` is that of the first digit.
fn print_digits(digits: impl Iterator<Item = u8>, power: i64, out: &mut String) {
    let is_scientific = !(-3..7).contains(&power);
    let (zeros, whole) = if is_scientific { (0, 1) } else { ((-power).max(0), power.max(0) + 1) };
    let mut digits = std::iter::repeat_n(b'0', zeros as usize).chain(digits).map(char::from);
    (0..whole).for_each(|_| out.push(digits.next().unwrap_or('0')));
    out.push('.');
    out.push(digits.next().unwrap_or('0'));
    digits.for_each(|digit| out.push(digit));
    if is_scientific {
        out.push('E');
        print_whole(power, out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Short decimals, numbers with few bits, and any bits at all, of every size.
    fn any_number(random: &mut fastrand::Rng) -> f64 {
        match random.u8(..5) {
            0 => format!("{}e{}", random.u32(1..100_000), random.i32(-30..25)).parse().unwrap(),
            1 => format!("{}e{}", random.u32(1..10), random.i32(-320..308)).parse().unwrap(),
            2 => f64::from(random.u32(1..1 << 22)) * 2f64.powi(random.i32(-60..30)),
            3 => random.f64() * 10f64.powi(random.i32(-12..20)),
            _ => f64::from_bits(random.u64(1..f64::INFINITY.to_bits())),
        }
    }

    #[test]
    fn the_shortest_form_is_taken_only_where_java_prints_it() {
        let rounds = std::env::var("ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
        let mut random = fastrand::Rng::with_seed(1);
        for value in (0..rounds).map(|_| any_number(&mut random)) {
            let mut double = String::new();
            let mut float = String::new();
            print_double(value, &mut double);
            print_float(value as f32, &mut float);
            for (printed, value, bits) in [(double, value, 53), (float, (value as f32).into(), 24)] {
                let Some(java) = Binary::of(value, bits).map(Binary::digits) else { continue };
                let mut expected = String::new();
                print_digits(java.digits.into_iter(), java.power.into(), &mut expected);
                assert_eq!(printed, expected, "{value:e} with {bits} bits");
            }
        }
    }

    #[test]
    fn a_number_is_rounded_unless_some_printer_gives_it_back() {
        let fate = |text: &str| AsDouble::of(text, text.parse().unwrap());
        assert_eq!(fate("2e23"), AsDouble::Held);
        assert_eq!(fate("-70.09999999999999"), AsDouble::Held);
        assert_eq!(fate("0.10000000000000001"), AsDouble::Held);
        assert_eq!(fate("1.9999999999999998E23"), AsDouble::Held);
        assert_eq!(fate("0.100000000000000001"), AsDouble::Rounded);
        assert_eq!(fate("9007199254740993"), AsDouble::Rounded);
    }
}
