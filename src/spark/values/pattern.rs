//! Date patterns such as `dd/MM/yyyy HH:mm`: Java's strict parser, and what its old lenient one would accept.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};

use super::Zone;
use crate::text::iso_date;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Unit {
    Year,
    Month,
    Day,
    DayOfYear,
    /// The letter `H`, `k`, `K` or `h`.
    Hour(char),
    Minute,
    Second,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Item {
    Literal(char),
    /// A unit, and how often its letter stands in the pattern.
    Number(Unit, usize),
    /// Up to this many digits of a second.
    Fraction(usize),
    MonthName {
        full: bool,
    },
    HalfOfDay,
    Offset {
        letter: char,
        count: usize,
    },
    ZoneName,
    Optional(Vec<Item>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(Vec<Item>);

#[derive(Clone, Copy, Default)]
struct Fields {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    day_of_year: Option<i64>,
    hour: Option<(char, i64)>,
    afternoon: Option<bool>,
    minute: i64,
    second: i64,
    nanos: u32,
    zone: Option<Zone>,
}

impl Pattern {
    /// `None` for a pattern with a part that is not modelled.
    pub fn compile(pattern: &str) -> Option<Self> {
        let mut open: Vec<Vec<Item>> = vec![Vec::new()];
        let mut letters = pattern.chars().peekable();
        while let Some(letter) = letters.next() {
            let item = match letter {
                '[' if open.len() < 16 => {
                    open.push(Vec::new());
                    continue;
                }
                ']' => Item::Optional(open.pop()?),
                '\'' if letters.next_if_eq(&'\'').is_some() => Item::Literal('\''),
                '\'' => {
                    loop {
                        match letters.next()? {
                            '\'' if letters.next_if_eq(&'\'').is_none() => break,
                            quoted => open.last_mut()?.push(Item::Literal(quoted)),
                        }
                    }
                    continue;
                }
                '[' | '{' | '}' | '#' => return None,
                _ if !letter.is_ascii_alphabetic() => Item::Literal(letter),
                _ => Self::field(letter, 1 + std::iter::from_fn(|| letters.next_if_eq(&letter)).count())?,
            };
            open.last_mut()?.push(item);
        }
        let [items] = <[_; 1]>::try_from(open).ok()?;
        Some(Self(items))
    }

    fn field(letter: char, count: usize) -> Option<Item> {
        Some(match (letter, count) {
            ('y', 1..=6) => Item::Number(Unit::Year, count),
            ('M' | 'L', 1 | 2) => Item::Number(Unit::Month, count),
            ('M' | 'L', 3 | 4) => Item::MonthName { full: count == 4 },
            ('d', 1 | 2) => Item::Number(Unit::Day, count),
            ('D', 1..=3) => Item::Number(Unit::DayOfYear, count),
            ('H' | 'k' | 'K' | 'h', 1 | 2) => Item::Number(Unit::Hour(letter), count),
            ('m', 1 | 2) => Item::Number(Unit::Minute, count),
            ('s', 1 | 2) => Item::Number(Unit::Second, count),
            ('S', 1..=9) => Item::Fraction(count),
            ('a', 1) => Item::HalfOfDay,
            ('X' | 'x' | 'Z', 1..=3) => Item::Offset { letter, count },
            ('V', 2) => Item::ZoneName,
            _ => return None,
        })
    }

    /// The date and time that `text` spells, and the zone if it names one.
    pub fn parse(&self, text: &str) -> Option<(NaiveDateTime, Option<Zone>)> {
        use Item::{Literal, Number};
        if let [Number(Unit::Year, 4), Literal('-'), Number(Unit::Month, 2), Literal('-'), Number(Unit::Day, 2)] =
            self.0[..]
            && let Some(date) = text.get(..10).and_then(iso_date::parse)
        {
            return (text.len() == 10).then(|| (date.into(), None));
        }
        let mut fields = Fields::default();
        parse_items(&self.0, text, &mut fields).filter(|rest| rest.is_empty())?;
        Some((fields.date()?.and_time(fields.time()?), fields.zone))
    }

    /// Whether Spark 2's parser would have read `text`. It takes any digits, and ignores what follows.
    pub fn old_parser_accepts(&self, text: &str) -> bool {
        let is_number = |item: &Item| matches!(item, Item::Number(..) | Item::Fraction(_));
        let step = |text: &'_ str, (index, item): (usize, &Item)| -> Option<usize> {
            match item {
                Item::Literal(c) => text.starts_with(*c).then_some(c.len_utf8()),
                Item::Number(_, count) | Item::Fraction(count) => {
                    let abuts = self.0.get(index + 1).is_some_and(is_number);
                    let body = if abuts { text } else { text.trim_start() };
                    let digits = leading_digits(body).min(if abuts { *count } else { usize::MAX });
                    body[..digits].parse::<i32>().ok().map(|_| text.len() - body.len() + digits)
                }
                Item::MonthName { .. } => month_name(text, true).or(month_name(text, false)).map(|found| found.1),
                Item::Optional(_) => None,
                _ => {
                    parse_items(std::slice::from_ref(item), text, &mut Fields::default()).map(|r| text.len() - r.len())
                }
            }
        };
        self.0.iter().enumerate().try_fold(text, |text, item| Some(&text[step(text, item)?..])).is_some()
    }
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(head, _)| head.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// The month that `text` starts with, and the length of its name.
fn month_name(text: &str, full: bool) -> Option<(i64, usize)> {
    let names = MONTHS.iter().map(|name| if full { name } else { &name[..3] });
    (1..).zip(names).find(|(_, name)| strip_word(text, name).is_some()).map(|(month, name)| (month, name.len()))
}

/// The fewest and the most digits of a number.
fn width(unit: Unit, count: usize) -> (usize, usize) {
    match (unit, count) {
        (Unit::DayOfYear, 2 | 3) => (count, 3),
        (_, 2) => (2, 2),
        _ => (count, 19),
    }
}

fn parse_items<'a>(items: &[Item], mut text: &'a str, fields: &mut Fields) -> Option<&'a str> {
    for (index, item) in items.iter().enumerate() {
        text = match item {
            Item::Literal(c) => strip_word(text, c.encode_utf8(&mut [0; 4]))?,
            Item::Number(unit, count) => {
                // In `yyyyMMdd` the year leaves enough digits for the fixed-width numbers right behind it.
                let fixed = items[index + 1..].iter().map_while(|next| match *next {
                    Item::Number(unit, count) if width(unit, count).1 == count => Some(count),
                    Item::Fraction(1) => Some(1),
                    _ => None,
                });
                let (value, rest) = parse_number(text, *unit, *count, fixed.sum())?;
                fields.set(*unit, value);
                rest
            }
            Item::Fraction(most) => {
                let (digits, rest) = text.split_at(leading_digits(text).min(*most));
                fields.nanos = digits.parse::<u32>().ok()? * 10u32.pow(9 - digits.len() as u32);
                rest
            }
            Item::MonthName { full } => {
                let (month, length) = month_name(text, *full)?;
                fields.month = Some(month);
                &text[length..]
            }
            Item::HalfOfDay => {
                fields.afternoon = Some(strip_word(text, "PM").is_some());
                strip_word(text, "PM").or(strip_word(text, "AM"))?
            }
            Item::Offset { letter: 'X', .. } if text.starts_with(['Z', 'z']) => {
                fields.zone = Some(Zone::UTC);
                &text[1..]
            }
            Item::Offset { letter, count } => {
                let length = match (letter, count) {
                    ('X' | 'x', 3) if text.get(3..4)? == ":" => 6,
                    ('X' | 'x', 1) if leading_digits(text.get(1..)?) < 4 => 3,
                    ('X' | 'x', 1 | 2) | ('Z', _) if leading_digits(text.get(1..)?) >= 4 => 5,
                    _ => return None,
                };
                fields.zone = Some(Zone::parse(text.get(..length).filter(|text| text.starts_with(['+', '-']))?)?);
                &text[length..]
            }
            Item::ZoneName => {
                let (name, rest) = text.split_at(text.find([' ', ']', ')', ',']).unwrap_or(text.len()));
                fields.zone = Some(Zone::parse(name)?);
                rest
            }
            Item::Optional(inner) => {
                let mut tried = *fields;
                parse_items(inner, text, &mut tried).inspect(|_| *fields = tried).unwrap_or(text)
            }
        };
    }
    Some(text)
}

fn parse_number(text: &str, unit: Unit, count: usize, reserved: usize) -> Option<(i64, &str)> {
    let (least, most) = width(unit, count);
    let padded_year = unit == Unit::Year && count >= 4;
    let sign = text.chars().next().filter(|&c| (c == '-' && most > 3) || (c == '+' && padded_year));
    let body = &text[sign.map_or(0, |_| 1)..];
    let available = leading_digits(body);
    let length = available.saturating_sub(reserved).clamp(least, most);
    // A year longer than its pattern needs a sign, and only such a year may have a plus.
    let sign_fits = !padded_year || sign == Some('-') || (sign == Some('+')) == (length > least);
    let value: i64 = body.get(..length).filter(|_| available >= least && sign_fits)?.parse().ok()?;
    let value = match sign {
        Some('-') if value == 0 => return None,
        Some('-') => -value,
        _ if unit == Unit::Year && count == 2 => 2000 + value,
        _ => value,
    };
    Some((value, &body[length..]))
}

impl Fields {
    fn set(&mut self, unit: Unit, value: i64) {
        match unit {
            Unit::Year => self.year = Some(value),
            Unit::Month => self.month = Some(value),
            Unit::Day => self.day = Some(value),
            Unit::DayOfYear => self.day_of_year = Some(value),
            Unit::Hour(letter) => self.hour = Some((letter, value)),
            Unit::Minute => self.minute = value,
            Unit::Second => self.second = value,
        }
    }

    fn date(&self) -> Option<NaiveDate> {
        let year = self.year.unwrap_or(1970).try_into().ok()?;
        let part = |value: Option<i64>| u32::try_from(value.unwrap_or(1)).ok();
        if self.day_of_year.is_none() {
            return NaiveDate::from_ymd_opt(year, part(self.month)?, part(self.day)?);
        }
        let date = NaiveDate::from_yo_opt(year, part(self.day_of_year)?)?;
        let agrees = |given: Option<i64>, actual: u32| given.is_none_or(|given| given == i64::from(actual));
        (agrees(self.month, date.month()) && agrees(self.day, date.day())).then_some(date)
    }

    fn time(&self) -> Option<NaiveTime> {
        let half = if self.afternoon == Some(true) { 12 } else { 0 };
        let hour = match self.hour {
            None => half,
            Some(('H', hour @ 0..=23) | ('k', hour @ 1..=24)) => hour % 24,
            Some(('K', hour @ 0..=11) | ('h', hour @ 1..=12)) => hour % 12 + half,
            Some(_) => return None,
        };
        if self.afternoon.is_some_and(|afternoon| afternoon != (hour >= 12)) {
            return None;
        }
        let minute = self.minute.try_into().ok()?;
        let second = self.second.try_into().ok()?;
        NaiveTime::from_hms_micro_opt(hour as u32, minute, second, self.nanos / 1000)
    }
}
