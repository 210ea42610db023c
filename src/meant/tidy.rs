//! Rewrites a cell that hides a number or a date, so that it can be read like any other. Each way takes judgement, so
//! none is taken unless a recipe says so.

use chrono::{NaiveDate, TimeDelta};

use super::numbers::Number;
use super::{Moment, Order};

pub const CURRENCY_SIGNS: &[char] = &['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '元', '円'];
/// Where one holds another, the longer comes first.
#[rustfmt::skip]
const CURRENCY_CODES: [&str; 37] = [
    "US$", "R$", "USD", "EUR", "GBP", "CHF", "CNY", "JPY", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RUB",
    "INR", "BRL", "MXN", "RON", "zł", "kr.", "kr", "Kč", "Ft", "TL", "lei", "руб.", "руб", "р.", "грн.", "грн", "лв.",
    "лв", "원", "Rs.",
];
/// Those who write these put commas between thousands.
const WITH_COMMAS: [&str; 8] = ["$", "US$", "£", "¥", "￥", "元", "円", "원"];
const ERROR_CELLS: [&str; 12] = [
    "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#N/A", "#ERROR!", "#SPILL!", "#WERT!", "#NV",
    "#BEZUG!",
];
/// A year of two digits up to this one is in the 2000s.
const LAST_YEAR_AHEAD: u32 = 68;

pub fn is_error_cell(text: &str) -> bool {
    ERROR_CELLS.contains(&text)
}

pub fn error_cells() -> &'static [&'static str] {
    &ERROR_CELLS
}

/// Whether some way of tidying makes a number, a date or a null of a cell.
pub fn hides_value(text: &str) -> bool {
    is_error_cell(text)
        || without_currency(text).is_some()
        || as_fraction(text).is_some()
        || without_apostrophe(text).is_some()
        || with_century(text).is_some()
}

fn is_number(text: &str) -> bool {
    Number::with_point(text).or(Number::with_comma(text)).is_some()
}

/// The sign, and the number: `($1,200.00)` is `(1,200.00)`.
pub fn without_currency(text: &str) -> Option<(&str, String)> {
    // Most cells fail these quick tests.
    if !text.ends_with('-') && !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let core = text.trim_matches(|c: char| c.is_ascii_digit() || c.is_ascii_whitespace() || ".,+-()'".contains(c));
    let is_at_an_end = |code: &str| code.as_bytes().first() == core.as_bytes().first() || core.ends_with(code);
    if core.is_ascii() && !core.contains('$') && !CURRENCY_CODES.into_iter().any(is_at_an_end) {
        return None;
    }
    let by_code = CURRENCY_CODES.into_iter().find_map(|code| Some((text.find(code)?, code.len())));
    let by_sign = || text.char_indices().find(|(_, c)| CURRENCY_SIGNS.contains(c)).map(|(at, c)| (at, c.len_utf8()));
    let (at, length) = by_code.or_else(by_sign)?;
    let before = text[..at].trim_end();
    let after = text[at + length..].trim_start();
    let is_beside =
        !(before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(|c: char| c.is_ascii_digit()));
    let sign = &text[at..at + length];
    let mut number = [before, after].concat();
    if number == "-" {
        // Accountants write zero so.
        number = "0".into();
    } else if WITH_COMMAS.contains(&sign) && Number::with_point(&number).is_some() {
        number.retain(|c| c != ',');
    }
    (is_beside && is_number(&number)).then_some((sign, number))
}

/// `12.5%` as `0.125`.
pub fn as_fraction(text: &str) -> Option<String> {
    let number = text.strip_suffix('%')?.trim_end();
    let point = Number::with_point(number);
    let comma = Number::with_comma(number);
    // `1,250%` can be read in two ways.
    if point.is_some() && comma.is_some() && number.contains(',') {
        return None;
    }
    let mut plain = String::new();
    point.or(comma)?.print(&mut plain);
    let (sign, digits) = plain.strip_prefix('-').map_or(("", &*plain), |digits| ("-", digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let whole = format!("{whole:0>3}");
    let (whole, hundredths) = whole.split_at(whole.len() - 2);
    Some(beyond_doubt(format!("{sign}{whole}.{hundredths}{fraction}")))
}

/// A plain number that cannot be taken for one with a point between its thousands.
pub fn beyond_doubt(plain: String) -> String {
    if plain.contains('.') && Number::with_comma(&plain).is_some() { plain + "0" } else { plain }
}

/// Programs put an apostrophe before `-2.0`, so that a spreadsheet does not take it for a formula.
pub fn without_apostrophe(text: &str) -> Option<&str> {
    text.strip_prefix('\'').filter(|number| is_number(number))
}

/// `14.01.24` as `14.01.2024`.
pub fn with_century(text: &str) -> Option<String> {
    let (date, time) = text.split_at(text.find(':').and_then(|colon| text[..colon].rfind(' ')).unwrap_or(text.len()));
    let (day_and_month, year) = date.split_at_checked(date.len().checked_sub(2)?)?;
    let year: u32 =
        year.parse().ok().filter(|_| day_and_month.ends_with(['.', '/', '-', ' ']) && !year.starts_with('+'))?;
    // `1.2.10` is more likely a version.
    if day_and_month.ends_with('.') && date.len() < 8 {
        return None;
    }
    let in_full = format!("{day_and_month}{}{time}", if year <= LAST_YEAR_AHEAD { 2000 + year } else { 1900 + year });
    let is_date =
        [Order::DayFirst, Order::MonthFirst].into_iter().any(|order| Moment::parse(&in_full, order).is_some());
    is_date.then_some(in_full)
}

/// `20240131` as `2024-01-31`.
pub fn with_dashes(text: &str) -> Option<String> {
    let is_plausible = text.len() == 8 && (text.starts_with("19") || text.starts_with("20"));
    Some(NaiveDate::parse_from_str(text, "%Y%m%d").ok().filter(|_| is_plausible)?.to_string())
}

/// A spreadsheet's count of days, from 1954 to 2064, as a date; with its time of day if it has a fraction.
pub fn of_serial(text: &str) -> Option<String> {
    let days = text.replace(',', ".").parse::<f64>().ok().filter(|days| (20_000.0..60_000.0).contains(days))?;
    let start = NaiveDate::from_ymd_opt(1899, 12, 30)?.and_hms_opt(0, 0, 0)?;
    let moment = start + TimeDelta::seconds((days * 86_400.0).round() as i64);
    Some(if days.fract() == 0.0 { moment.date().to_string() } else { moment.to_string() })
}

/// A cell's number in millionths, with a decimal point and with a decimal comma, whatever currency it has.
pub fn amounts(cell: &str) -> [Option<i128>; 2] {
    // Whole numbers, dates and words are most cells.
    match cell.as_bytes() {
        [b'1'..=b'9', ..] if cell.len() < 19 && cell.bytes().all(|byte| byte.is_ascii_digit()) => {
            return [cell.parse::<i64>().ok().map(|whole| i128::from(whole) * 1_000_000); 2];
        }
        [b'0'..=b'9', _, _, _, b'-', b'0'..=b'9', _, b'-', ..] => return [None, None],
        [first, ..]
            if first.is_ascii_alphabetic() && !cell.bytes().any(|byte| byte.is_ascii_digit() || byte == b'-') =>
        {
            return [None, None];
        }
        _ => {}
    }
    let text = crate::text::trimmed(cell).trim_start_matches('\'');
    let read = |text: &str| [Number::with_point(text), Number::with_comma(text)].map(|number| number?.millionths());
    match read(text) {
        [None, None] => without_currency(text).map_or([None, None], |(_, number)| read(&number)),
        amounts => amounts,
    }
}
