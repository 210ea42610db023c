//! Amounts of money, whatever currency and marks they are written with.

use std::collections::BTreeSet;
use std::ops::Range;

use super::numbers::{Number, short_plain};
use crate::text::{has_digit, non_digits, trimmed};

pub const CURRENCY_SIGNS: &[char] = &['$', '＄', '€', '£', '￡', '¥', '￥', '₹', '₩', '￦', '₽', '₺', '元', '円'];
/// East Asian encodings have these signs in full width.
const WIDE_AND_NARROW: [(&str, &str); 4] = [("＄", "$"), ("￡", "£"), ("￥", "¥"), ("￦", "₩")];
/// Where one holds another, the longer comes first.
#[rustfmt::skip]
const CURRENCY_CODES: [&str; 37] = [
    "US$", "R$", "USD", "EUR", "GBP", "CHF", "CNY", "JPY", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RUB",
    "INR", "BRL", "MXN", "RON", "zł", "kr.", "kr", "Kč", "Ft", "TL", "lei", "руб.", "руб", "р.", "грн.", "грн", "лв.",
    "лв", "원", "Rs.",
];
/// Those who write these put commas between thousands.
const WITH_COMMAS: [&str; 7] = ["$", "US$", "£", "¥", "元", "円", "원"];

/// The first bytes of the codes.
const STARTS_CODE: [bool; 256] = {
    let mut starts = [false; 256];
    let mut at = 0;
    while at < CURRENCY_CODES.len() {
        starts[CURRENCY_CODES[at].as_bytes()[0] as usize] = true;
        at += 1;
    }
    starts
};

#[inline(always)]
pub fn may_start_code(first: u8) -> bool {
    STARTS_CODE[usize::from(first)]
}

/// Where a currency stands, if it is the first thing in `text` that is no part of a number.
#[inline]
pub fn find_currency(text: &str) -> Option<Range<usize>> {
    let is_of_number = |c: char| {
        c.is_ascii_digit() || c.is_whitespace() || matches!(c, '.' | ',' | '+' | '-' | '(' | ')' | '\'' | '’' | '−')
    };
    let digits = text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'-')).count();
    let at = digits + text[digits..].find(|c| !is_of_number(c))?;
    let rest = &text[at..];
    let is_code = |code: &&str| code.as_bytes()[0] == rest.as_bytes()[0] && rest.starts_with(code);
    let by_sign = rest.chars().next().filter(|sign| CURRENCY_SIGNS.contains(sign)).map(char::len_utf8);
    let may_be_code = may_start_code(rest.as_bytes()[0]);
    let by_code = || may_be_code.then(|| CURRENCY_CODES.into_iter().find(is_code))?.map(str::len);
    Some(at..at + by_sign.or_else(by_code)?)
}

fn narrow(sign: &str) -> &str {
    WIDE_AND_NARROW.into_iter().find(|(wide, _)| *wide == sign).map_or(sign, |(_, narrow)| narrow)
}

/// How many currencies these signs stand for. The width of a sign makes no other currency.
pub fn count_currencies<'a>(signs: impl Iterator<Item = &'a String>) -> usize {
    signs.map(|sign| narrow(sign)).collect::<BTreeSet<_>>().len()
}

/// The sign, and the number: `($1,200.00)` is `(1,200.00)`.
pub fn without_currency(text: &str) -> Option<(&str, String)> {
    let place = find_currency(text)?;
    let before = text[..place.start].trim_end();
    let after = text[place.end..].trim_start();
    let is_beside =
        !(before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(|c: char| c.is_ascii_digit()));
    let sign = &text[place];
    let mut number = String::with_capacity(text.len());
    number.push_str(before);
    number.push_str(after);
    if number == "-" {
        // Accountants write zero so.
        number = "0".into();
    } else if number.bytes().any(|byte| byte == b',')
        && WITH_COMMAS.contains(&narrow(sign))
        && Number::with_point(&number).is_some()
    {
        number.retain(|c| c != ',');
    }
    (is_beside && (short_plain(&number).is_some() || Number::is_any(&number))).then_some((sign, number))
}

/// A cell's number in millionths, with a decimal point and with a decimal comma.
pub type Amounts = [Option<i128>; 2];

/// Whatever currency it has.
#[inline(always)]
pub fn amounts(cell: &str) -> Amounts {
    at_a_glance(cell).unwrap_or_else(|| in_any_spelling(cell))
}

/// Plain numbers, dates and words are most cells.
#[inline(always)]
fn at_a_glance(cell: &str) -> Option<Amounts> {
    match cell.as_bytes() {
        [] | [b'0'..=b'9', _, _, _, b'-', b'0'..=b'9', _, b'-', ..] => Some([None, None]),
        [first, ..] if first.is_ascii_alphabetic() => {
            let may_have_number = || has_digit(cell) || trimmed(cell).ends_with('-');
            // No code has a digit, as ids such as `C104` do.
            let is_id = cell.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
            let has_code = may_start_code(*first)
                && !is_id
                && may_have_number()
                && CURRENCY_CODES.iter().any(|code| cell.starts_with(code));
            (!has_code).then_some([None, None])
        }
        _ => match short_plain(cell).or_else(|| short_plain(to_six_places(cell)?))? {
            (millionths, 0) => Some([Some(millionths); 2]),
            // The point may stand between thousands.
            (_, 3) => None,
            (millionths, _) => Some([Some(millionths), None]),
        },
    }
}

/// A number with more places, as programs print a double, less those that a sum does not count.
#[inline]
fn to_six_places(cell: &str) -> Option<&str> {
    let point = cell.bytes().take(14).position(|byte| byte == b'.')?;
    let (counted, rest) = cell.split_at_checked(point + 7)?;
    (rest.len() <= 56 && non_digits(rest.as_bytes()) == 0).then_some(counted)
}

#[inline(never)]
fn in_any_spelling(cell: &str) -> Amounts {
    let text = trimmed(cell).trim_start_matches('\'');
    if !has_digit(text) && !text.contains('-') {
        return [None, None];
    }
    let read = |text: &str| [Number::with_point(text), Number::with_comma(text)].map(|number| number?.millionths());
    match without_currency(text) {
        Some((_, number)) => at_a_glance(&number).unwrap_or_else(|| read(&number)),
        None => read(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meant::steps;

    fn cells() -> impl Iterator<Item = String> {
        let mut random = fastrand::Rng::with_seed(1);
        let parts =
            ["0", "1", "12", "345", "2024", "45000", ".", ".", ",", "-", "-", " ", "kr", "EUR", "R", "a", "$", "01"];
        (0..100_000).map(move |_| (0..random.usize(..6)).map(|_| parts[random.usize(..parts.len())]).collect())
    }

    #[test]
    fn a_glance_gives_what_a_full_look_does() {
        let known: Vec<_> = cells().filter_map(|cell| Some((at_a_glance(&cell)?, cell))).collect();
        assert!(known.len() > 10_000);
        known.iter().for_each(|(own, cell)| assert_eq!(*own, in_any_spelling(cell), "{cell:?}"));
    }

    #[test]
    fn a_plain_number_is_changed_only_by_the_steps_that_say_so() {
        for cell in cells().filter(|cell| short_plain(cell).is_some()) {
            let changes = |step: &&&steps::Step| !step.takes_plain_numbers && (step.rewrite)(&cell).is_some();
            assert_eq!(steps::ALL.iter().find(changes), None, "{cell}");
        }
    }
}
