//! One field by which a pivot tells rows apart.

use std::borrow::Cow;

use crate::scan::conditions::Test;
use crate::table::Filter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Day,
    Month,
    Quarter,
    Year,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub column: String,
    /// For a column of dates.
    pub period: Option<Period>,
}

impl Period {
    pub const ALL: [Self; 4] = [Self::Month, Self::Quarter, Self::Year, Self::Day];
}

impl Axis {
    pub fn title(&self) -> String {
        let column = &self.column;
        match self.period {
            None => column.clone(),
            Some(Period::Day) => say!(pivot_axis_by_day, column),
            Some(Period::Month) => say!(pivot_axis_by_month, column),
            Some(Period::Quarter) => say!(pivot_axis_by_quarter, column),
            Some(Period::Year) => say!(pivot_axis_by_year, column),
        }
    }

    /// `2025-Q1` for `2025-03-31`. What is no date stays as it is.
    #[inline]
    pub(super) fn label<'a>(&self, value: &'a str) -> Cow<'a, str> {
        match self.period.and_then(|period| Some((period, month_of(value).filter(|_| value.is_char_boundary(10))?))) {
            None => value.into(),
            Some((Period::Day, _)) => value[..10].into(),
            Some((Period::Month, _)) => value[..7].into(),
            Some((Period::Year, _)) => value[..4].into(),
            Some((Period::Quarter, month)) => format!("{}-Q{}", &value[..4], month.div_ceil(3)).into(),
        }
    }

    /// Exactly the rows with this label pass it.
    pub(super) fn filter(&self, label: Option<&str>) -> Filter {
        let is_of_date = |label: &&str| label.get(..4).is_some_and(is_digits) && label.len() <= 10;
        let test = match label.filter(|label| self.period.is_some() && is_of_date(label)) {
            None => Test::is(label),
            Some(label) => match label.split_once("-Q").and_then(|(year, own)| Some((year, own.parse::<u8>().ok()?))) {
                Some((year, quarter)) => Test::Texts {
                    from: format!("{year}-{:02}", quarter * 3 - 2),
                    to: format!("{year}-{:02}", quarter * 3),
                },
                None => Test::Texts { from: label.into(), to: label.into() },
            },
        };
        Filter { column: self.column.clone(), test }
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Of a date as the table prints it.
fn month_of(value: &str) -> Option<u8> {
    let has_form = matches!(value.as_bytes(), [_, _, _, _, b'-', _, _, b'-', ..]) && is_digits(&value[..4]);
    has_form.then(|| value[5..7].parse().ok()).flatten().filter(|month| (1..=12).contains(month))
}
