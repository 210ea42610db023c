//! Dates as `2024-01-31`. Most are written so, and they are worth a way of their own.

use std::fmt::Write;

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

#[inline]
pub fn parse(text: &str) -> Option<NaiveDate> {
    let &[a, b, c, d, b'-', e, f, b'-', g, h] = text.as_bytes() else { return None };
    let number =
        |digits: &[u8]| digits.iter().try_fold(0, |sum, &digit| Some(sum * 10 + char::from(digit).to_digit(10)?));
    NaiveDate::from_ymd_opt(number(&[a, b, c, d])? as i32, number(&[e, f])?, number(&[g, h])?)
}

/// A year that does not have four digits gets a sign.
pub fn print(date: NaiveDate, out: &mut String) {
    match u32::try_from(date.year()) {
        Ok(year @ ..10_000) => {
            print_two_digits(year / 100, out);
            print_two_digits(year % 100, out);
        }
        _ => _ = write!(out, "{:+05}", date.year()),
    }
    for part in [date.month(), date.day()] {
        out.push('-');
        print_two_digits(part, out);
    }
}

/// To the microsecond, with no zeros at its end.
pub fn print_time(time: NaiveTime, out: &mut String) {
    print_two_digits(time.hour(), out);
    for part in [time.minute(), time.second()] {
        out.push(':');
        print_two_digits(part, out);
    }
    let micros = time.nanosecond() / 1000;
    if micros > 0 {
        out.push('.');
        [10_000, 100, 1].into_iter().for_each(|unit| print_two_digits(micros / unit, out));
        out.truncate(out.trim_end_matches('0').len());
    }
}

#[inline]
fn print_two_digits(number: u32, out: &mut String) {
    out.push(char::from(b'0' + (number / 10 % 10) as u8));
    out.push(char::from(b'0' + (number % 10) as u8));
}
