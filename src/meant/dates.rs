//! Dates and times as people write them. A two-digit year or a time zone leaves a value as text.

use chrono::{Month, NaiveDate, NaiveDateTime, NaiveTime};

use crate::text::iso_date;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// `2024-01-31`, and all spellings that cannot be mistaken: `2024/1/31`, `31 Jan 2024`.
    Clear,
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub date: NaiveDate,
    pub time: Option<NaiveTime>,
}

impl Moment {
    pub fn parse(text: &str, order: Order) -> Option<Self> {
        if let Some(date) = iso_date::parse(text) {
            return (!text.starts_with('0')).then_some(Self { date, time: None });
        }
        let (first, rest) = part(text)?;
        let mark = rest.chars().next().filter(|mark| "-/. 年".contains(*mark))?;
        let (second, rest) = part(&rest[mark.len_utf8()..])?;
        let rest = rest.strip_prefix(", ").or_else(|| rest.strip_prefix(if mark == '年' { '月' } else { mark }))?;
        let (third, rest) = part(rest)?;
        let named =
            |text: &str| (text.as_bytes()[0] >= b'A').then(|| Some(text.parse::<Month>().ok()?.number_from_month()))?;
        let small = |text: &str| text.parse::<u32>().ok().filter(|_| text.len() <= 2);
        let (year, month, day) = match order {
            _ if first.len() == 4 && third.len() <= 2 && mark != ' ' => (first, small(second)?, third),
            _ if let Some(month) = named(second) => (third, month, first),
            _ if let Some(month) = named(first) => (third, month, second),
            _ if mark == ' ' => return None,
            Order::DayFirst => (third, small(second)?, first),
            // Nobody who writes dates with dots puts the month first.
            Order::MonthFirst if mark != '.' => (third, small(first)?, second),
            _ => return None,
        };
        let year = year.parse().ok().filter(|&value| year.len() == 4 && value >= 1000)?;
        let time = match rest.strip_prefix('日').unwrap_or(rest) {
            "" => None,
            rest => Some(time_of_day(rest.strip_prefix([' ', 'T'])?)?),
        };
        Some(Self { date: NaiveDate::from_ymd_opt(year, month, small(day)?)?, time })
    }

    /// Whether `text` names a day or a month in any order, also with a year of two digits.
    pub fn is_date_or_month(text: &str) -> bool {
        let in_full = super::with_century(text);
        let spellings = [in_full.as_deref().unwrap_or(text), &format!("{text}-01")];
        let mut readings = spellings
            .into_iter()
            .flat_map(|text| [Order::DayFirst, Order::MonthFirst].map(|order| Self::parse(text, order)));
        readings.any(|moment| moment.is_some())
    }

    pub fn with_time(self) -> NaiveDateTime {
        self.date.and_time(self.time.unwrap_or_default())
    }

    /// Whether `text` is already ISO: `2024-01-31`, perhaps with a time that has seconds or none.
    pub fn is_iso(text: &str) -> bool {
        matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, b'0'..=b'9', rest @ ..] if rest.last().is_none_or(u8::is_ascii_digit))
    }

    pub fn print(self, with_time: bool, out: &mut String) {
        let time = self.time.unwrap_or(NaiveTime::MIN);
        iso_date::print(self.date, out);
        if with_time {
            out.push(' ');
            iso_date::print_time(time, out);
        }
    }
}

/// The run of digits, or of letters, that `text` starts with.
#[inline]
fn part(text: &str) -> Option<(&str, &str)> {
    let is_number = text.as_bytes().first()?.is_ascii_digit();
    let same_kind = |byte: &u8| if is_number { byte.is_ascii_digit() } else { byte.is_ascii_alphabetic() };
    Some(text.split_at(text.bytes().take_while(same_kind).count())).filter(|(run, _)| (1..=9).contains(&run.len()))
}

fn time_of_day(text: &str) -> Option<NaiveTime> {
    let two_digits =
        |text: &str| part(text).filter(|(run, _)| run.len() == 2).and_then(|(run, _)| run.parse::<u32>().ok());
    let (hour, rest) = part(text)?;
    let (hour, minute): (u32, _) = (hour.parse().ok()?, two_digits(rest.strip_prefix(':')?)?);
    let (second, rest) = match rest[3..].strip_prefix(':') {
        Some(seconds) => (two_digits(seconds)?, &seconds[2..]),
        None => (0, &rest[3..]),
    };
    let (micros, rest) = match rest.strip_prefix('.').and_then(part) {
        Some((digits, rest)) if digits.trim_end_matches('0').len() <= 6 => {
            let digits = &digits[..digits.len().min(6)];
            (digits.parse::<u32>().ok()? * 10u32.pow(6 - digits.len() as u32), rest)
        }
        _ => (0, rest),
    };
    let hour = match (rest.trim_start(), hour) {
        ("", _) => hour,
        ("AM" | "am", 1..=12) => hour % 12,
        ("PM" | "pm", 1..=12) => hour % 12 + 12,
        _ => return None,
    };
    NaiveTime::from_hms_micro_opt(hour, minute, second, micros)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn iso() {
        check_table(
            &[("d/a.csv", b"id,day\n1,2024-01-31\n")],
            &expect![[r#"
            id: int | day: date
            1 | 2024-01-31
        "#]],
        );
    }

    #[test]
    fn one_date_shows_the_order() {
        check_table(
            &[("d/a.csv", b"id,day\n1,01/02/2024\n2,13/02/2024\n")],
            &expect![[r#"
            id: int | day: date
            1 | 2024-02-01
            2 | 2024-02-13
        "#]],
        );
    }

    #[test]
    fn an_unclear_date_stays_text() {
        check_table(
            &[("d/a.csv", b"id,day\n1,01/02/2024\n")],
            &expect![[r#"
            id: int | day: string
            1 | 01/02/2024
        "#]],
        );
    }
}
