//! One stored value, and the spelling in which no guess can take it for another.

use std::borrow::Cow;

use chrono::NaiveDateTime;

pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Number(f64),
    Boolean(bool),
    /// At midnight, it is a date.
    Moment(NaiveDateTime),
    /// A time of day, or a duration.
    Seconds(f64),
}

impl Cell<'_> {
    pub(super) fn is_fraction(&self) -> bool {
        matches!(self, Self::Number(number) if number.fract() != 0.0)
    }

    pub(super) fn spelled(&self) -> Cow<'_, str> {
        match *self {
            Self::Text(ref text) => text.as_ref().into(),
            Self::Number(number) if self.is_fraction() => fraction(number).into(),
            Self::Number(number) if (1.0..1e15).contains(&number.abs()) => {
                itoa::Buffer::new().format(number as i64).to_owned().into()
            }
            Self::Number(number) => number.to_string().into(),
            Self::Boolean(flag) => flag.to_string().into(),
            Self::Moment(moment) => moment.to_string().trim_end_matches(" 00:00:00").to_owned().into(),
            Self::Seconds(seconds) => clock(seconds).into(),
        }
    }
}

/// `37:30:00`, with milliseconds if there are any.
fn clock(seconds: f64) -> String {
    let millis = (seconds.abs() * 1e3).round() as u64;
    let sign = if seconds < 0.0 { "-" } else { "" };
    let whole = millis / 1_000;
    let text = format!("{sign}{:02}:{:02}:{:02}.{:03}", whole / 3600, whole / 60 % 60, whole % 60, millis % 1_000);
    text.trim_end_matches(".000").into()
}

fn fraction(number: f64) -> String {
    let mut buffer = zmij::Buffer::new();
    match buffer.format(number) {
        short if short.len() <= 15 && number.is_finite() && !short.contains('e') => short.into(),
        _ => without_noise(number).to_string(),
    }
}

/// A spreadsheet shows 15 digits. If the last of those are zeros, as in 0.30000000000000004, what follows is noise.
fn without_noise(number: f64) -> f64 {
    let rounded = |digits: usize| format!("{number:.*e}", digits - 1).parse().unwrap_or(number);
    let shown = rounded(15);
    if shown != number && shown == rounded(13) { shown } else { number }
}
