//! Amounts of money, whatever currency and marks they are written with.

use super::numbers::Number;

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
    (is_beside && Number::is_any(&number)).then_some((sign, number))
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
