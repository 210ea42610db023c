//! What may stand in a message, and how counts are written.

use std::fmt::Display;

use fluent_bundle::{FluentArgs, FluentValue};

/// Fluent keeps a number as a double.
const MOST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// An argument that is shown as it is.
pub struct Text(String);

/// An argument that the English message gives to `NUMBER` or `COUNT`, or chooses a plural by.
pub struct Count(u64);

pub trait Argument<T: ?Sized> {
    fn of(value: &T) -> Self;
}

impl<T: Display + ?Sized> Argument<T> for Text {
    fn of(value: &T) -> Self {
        Self(value.to_string())
    }
}

impl<T: Copy + TryInto<u64>> Argument<T> for Count {
    fn of(value: &T) -> Self {
        Self((*value).try_into().unwrap_or(u64::MAX))
    }
}

impl From<Text> for FluentValue<'_> {
    fn from(text: Text) -> Self {
        text.0.into()
    }
}

impl From<Count> for FluentValue<'_> {
    fn from(Count(count): Count) -> Self {
        if count <= MOST_EXACT { count.into() } else { number(count).into() }
    }
}

/// `1234567` as `1,234,567`.
pub fn number(value: u64) -> String {
    let digits = value.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

pub(super) fn written(value: &FluentValue) -> Option<String> {
    match value {
        FluentValue::Number(count) => Some(number(count.value as u64)),
        FluentValue::String(text) => Some(text.to_string()),
        _ => None,
    }
}

/// `NUMBER($rows)` only marks an argument as a count.
pub(super) fn as_number<'a>(given: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    given.first().cloned().unwrap_or(FluentValue::Error)
}

/// `COUNT($rows, "row")` is short for a choice between `1 row` and `2 rows`.
pub(super) fn with_english_noun<'a>(given: &[FluentValue<'a>], _: &FluentArgs) -> FluentValue<'a> {
    let [count, FluentValue::String(noun)] = given else { return FluentValue::Error };
    let count = written(count).unwrap_or_default();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" }).into()
}
