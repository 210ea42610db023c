//! The two ends of a range as people type them, read as the column's values are.

use crate::meant::{Moment, Number, Order, Spelling};
use crate::model::{DataType, Family};
use crate::report::{Reading, Report};
use crate::scan::conditions::Test;

/// What the ends of a range in one column are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Numbers,
    /// With the order in which the files write day and month, if they all agree.
    Dates(Order),
    Texts,
}

impl Report {
    pub fn scale_of(&self, reading: Reading, column: usize) -> Scale {
        let own = &self.columns(reading)[column];
        let alignment = &self.data.table().alignment;
        let twin = super::position_of(&alignment.columns, &own.name);
        let is_date = |kind: &DataType| matches!(Family::of(kind), Family::Date | Family::Timestamp);
        if self.holds_numbers(reading, column) {
            return Scale::Numbers;
        } else if !is_date(&own.kind) {
            return Scale::Texts;
        }
        let is_used = |order: &Order| {
            alignment
                .placements
                .iter()
                .any(|placement| twin.and_then(|at| placement.spelling(at)) == Some(Spelling::Date(*order)))
        };
        match [Order::DayFirst, Order::MonthFirst].into_iter().filter(is_used).collect::<Vec<_>>()[..] {
            [order] => Scale::Dates(order),
            _ => Scale::Dates(Order::Clear),
        }
    }
}

impl Test {
    /// An empty end is open. The error is the end that is not understood.
    pub fn between<'a>(from: &'a str, to: &'a str, scale: Scale) -> Result<Self, &'a str> {
        let number = |text: &'a str, open: f64| if text.is_empty() { Ok(open) } else { number(text).ok_or(text) };
        let date = |text: &'a str, order: Order| start_of_moment(text, order).ok_or(text);
        Ok(match scale {
            Scale::Numbers => Self::Numbers {
                from: number(from, f64::NEG_INFINITY)?,
                to: number(to, f64::INFINITY)?,
                includes_end: true,
            },
            Scale::Dates(order) => Self::Texts { from: date(from, order)?, to: date(to, order)? },
            Scale::Texts => Self::Texts { from: from.into(), to: to.into() },
        })
    }
}

/// Commas count only between thousands, so that `1,5` is not taken for 15.
fn number(text: &str) -> Option<f64> {
    let mut plain = String::new();
    Number::with_point(text).inspect(|number| number.print(&mut plain));
    plain.parse().or(text.parse()).ok().filter(|value: &f64| !value.is_nan())
}

/// As the table prints a date or a time, or the start of that: a year, a month, or a time with no seconds.
fn start_of_moment(text: &str, order: Order) -> Option<String> {
    let is_start = |rest: &str| {
        Moment::is_iso(&format!("{text}{rest}")) && Moment::parse(&format!("{text}{rest}"), order).is_some()
    };
    if text.is_empty() || is_start("-01-01") || is_start("-01") {
        return Some(text.into());
    }
    let [day_first, month_first] = [Order::DayFirst, Order::MonthFirst].map(|order| Moment::parse(text, order));
    let only_reading = if day_first == month_first { day_first } else { day_first.xor(month_first) };
    let moment = Moment::parse(text, order).or(only_reading)?;
    let mut printed = String::new();
    moment.print(moment.time.is_some(), &mut printed);
    let has_seconds = text.matches(':').count() > 1;
    Some(printed.strip_suffix(":00").filter(|_| !has_seconds).unwrap_or(&printed).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_is_understood_or_refused() {
        let from = |text, scale| match Test::between(text, "", scale) {
            Ok(Test::Texts { from, .. }) => from,
            Ok(Test::Numbers { from, .. }) => from.to_string(),
            _ => "refused".into(),
        };
        for (text, scale, expected) in [
            ("01/03/2025", Scale::Dates(Order::DayFirst), "2025-03-01"),
            ("01/03/2025", Scale::Dates(Order::MonthFirst), "2025-01-03"),
            ("01/03/2025", Scale::Dates(Order::Clear), "refused"),
            ("31/03/2025 9:30", Scale::Dates(Order::Clear), "2025-03-31 09:30"),
            ("2025/3/1", Scale::Dates(Order::Clear), "2025-03-01"),
            ("2025-03", Scale::Dates(Order::Clear), "2025-03"),
            ("2025", Scale::Dates(Order::Clear), "2025"),
            ("March", Scale::Dates(Order::Clear), "refused"),
            ("1,500.5", Scale::Numbers, "1500.5"),
            ("1,5", Scale::Numbers, "refused"),
            ("ten", Scale::Numbers, "refused"),
        ] {
            assert_eq!(from(text, scale), expected, "{text}");
        }
    }
}
