//! What a stored value means under the format of its cell.

use calamine::{Data, ExcelDateTime};
use chrono::{NaiveDateTime, TimeDelta};

use crate::source::sheets::Cell;

const SECONDS_A_DAY: f64 = 86_400.0;

pub fn shown<'a>(value: &'a Data, format: &str) -> Cell<'a> {
    let as_text = || Cell::Text(value.to_string().into());
    match value {
        Data::String(text) => Cell::Text(text.into()),
        Data::Bool(flag) => Cell::Boolean(*flag),
        Data::Int(number) => number_under(*number as f64, format),
        Data::Float(number) => number_under(*number, format),
        Data::DateTime(moment) if moment.is_duration() || is_time(moment.as_f64(), format) => {
            Cell::Seconds(moment.as_f64() * SECONDS_A_DAY)
        }
        Data::DateTime(moment) => in_calendar(moment).map_or_else(as_text, Cell::Moment),
        Data::DurationIso(text) => seconds_of(text).map_or_else(as_text, Cell::Seconds),
        _ => as_text(),
    }
}

fn number_under(number: f64, format: &str) -> Cell<'static> {
    let is_code = number.fract() == 0.0 && number >= 0.0 && pads_with_zeros(format);
    if is_code { Cell::Text(padded(number, format).into()) } else { Cell::Number(number) }
}

fn in_calendar(moment: &ExcelDateTime) -> Option<NaiveDateTime> {
    if moment.as_f64() >= 0.0 {
        return moment.as_datetime();
    }
    // Before 1900, programs count back from this day.
    let day_zero = crate::model::SHEET_DAY_ZERO;
    day_zero.checked_add_signed(TimeDelta::try_milliseconds((moment.as_f64() * SECONDS_A_DAY * 1e3).round() as i64)?)
}

/// Whether so many days are shown with no date. Only xlsx tells its formats.
fn is_time(days: f64, format: &str) -> bool {
    let outside_marks: String = format.split(['"', '[', ']']).step_by(2).collect();
    let shows_only_time = format.contains(':') && !outside_marks.contains(['y', 'd', 'Y', 'D']);
    shows_only_time || (0.0..1.0).contains(&days)
}

/// Of a duration such as `PT08H30M00S`.
fn seconds_of(iso: &str) -> Option<f64> {
    let (sign, rest) = iso.strip_prefix('-').map_or((1.0, iso), |rest| (-1.0, rest));
    let parts = rest.strip_prefix('P')?.replace('T', "");
    let seconds = |part: &str| {
        let units = [('D', SECONDS_A_DAY), ('H', 3_600.0), ('M', 60.0), ('S', 1.0)];
        units.into_iter().find_map(|(unit, size)| Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * size))
    };
    Some(sign * parts.split_inclusive(char::is_alphabetic).map(seconds).sum::<Option<f64>>()?)
}

/// Whether a format is like `00000` or `000-0000`.
fn pads_with_zeros(format: &str) -> bool {
    format.starts_with("00") && format.chars().all(|c| "0-\\ ".contains(c))
}

fn padded(number: f64, format: &str) -> String {
    let places = format.matches('0').count();
    let digits = format!("{number:0places$}");
    let (surplus, rest) = digits.split_at(digits.len() - places);
    let mut rest = rest.chars();
    let filled = format.chars().filter(|c| *c != '\\').map(|c| if c == '0' { rest.next().unwrap_or('0') } else { c });
    surplus.chars().chain(filled).collect()
}
