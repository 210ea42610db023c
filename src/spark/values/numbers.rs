//! Java's `parseLong`, `parseDouble` and friends, which accept more than Rust's and less.

use std::str::FromStr;

/// The zero of each run of decimal digits that Java's `Character.digit` knows in one UTF-16 unit.
const ZEROS: [u32; 36] = [
    0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xDE6, 0xE50, 0xED0, 0xF20,
    0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0,
    0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];

/// The value of a decimal digit in any script.
pub(super) fn digit(c: char) -> Option<u8> {
    let zero = if c.is_ascii() { 0x30 } else { *ZEROS.iter().rfind(|&&zero| zero <= c as u32)? };
    (c as u32).checked_sub(zero).filter(|&value| value < 10).map(|value| value as u8)
}

/// Whether `text` starts with a minus, and what follows its sign.
pub(super) fn split_sign(text: &str) -> (bool, &str) {
    text.strip_prefix('-').map_or((false, text.strip_prefix('+').unwrap_or(text)), |rest| (true, rest))
}

#[inline]
pub fn parse_long(text: &str) -> Option<i64> {
    if text.is_ascii() {
        return text.parse().ok();
    }
    let (negative, digits) = split_sign(text);
    let sign = if negative { -1 } else { 1 };
    digits.chars().try_fold(0i64, |sum, c| sum.checked_mul(10)?.checked_add(sign * i64::from(digit(c)?)))
}

pub fn parse_boolean(text: &str) -> Option<bool> {
    [("true", true), ("false", false)].into_iter().find(|(word, _)| text.eq_ignore_ascii_case(word)).map(|pair| pair.1)
}

pub fn parse_double(text: &str) -> Option<f64> {
    parse_real(text, |value| value)
}

pub fn parse_float(text: &str) -> Option<f32> {
    parse_real(text, |value| value as f32)
}

fn parse_real<T: FromStr>(text: &str, narrow: fn(f64) -> T) -> Option<T> {
    let text = text.trim_matches(|c| c <= ' ');
    let (negative, body) = split_sign(text);
    let signed = |value: f64| narrow(if negative { -value } else { value });
    match body.as_bytes() {
        b"NaN" => Some(narrow(f64::NAN)),
        b"Infinity" => Some(signed(f64::INFINITY)),
        [b'0', b'x' | b'X', ..] => parse_hexadecimal(&body[2..]).map(signed),
        [b'0'..=b'9' | b'.', ..] => text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text).parse().ok(),
        _ => None,
    }
}

/// The part after `0x` of a literal such as `0x1.8p3`.
fn parse_hexadecimal(text: &str) -> Option<f64> {
    let (digits, power) = text.split_once(['p', 'P'])?;
    let power: i32 = power.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(power).parse().ok()?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut all = whole.chars().chain(fraction.chars()).peekable();
    all.peek()?;
    let value = all.try_fold(0.0, |sum, c| Some(sum * 16.0 + f64::from(c.to_digit(16)?)))?;
    Some(value * 2f64.powi(power.saturating_sub(4 * fraction.len() as i32)))
}
