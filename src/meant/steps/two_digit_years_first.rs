use std::collections::BTreeSet;

use chrono::Datelike;

use super::two_digit_years::{in_full, this_year};
use super::{Step, Trial};
use crate::meant::{Moment, Order};
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "two-digit-years-first",
    title: phrase!(step_two_digit_years_first),
    rewrite: |cell| with_century(trimmed(cell)),
    is_tried: |column| column.may_hide_values && is_said(column.date_patterns),
    is_proposed: |trial| trial.has_dates() && (is_said(trial.date_patterns) || ends_with_days(trial)),
    in_spark: |_| IN_SPARK.into(),
    examples: &[("24/01/15", Some("2024-01-15")), ("99-12-31", Some("1999-12-31"))],
    ..Step::USUAL
};

const IN_SPARK: &str = r#"rest = r"([-/.]\d\d[-/.]\d\d)(?!\d)"
text = F.regexp_replace(trimmed(text), r"^(69|[7-9]\d)" + rest, "19$1$2")
return F.regexp_replace(text, r"^(\d\d)" + rest, "20$1$2")"#;

/// A table seldom has this many years of one day of the month.
const DAYS_FOR_EACH_YEAR: usize = 4;

/// Whether the call has a pattern such as `yy/MM/dd`.
pub(super) fn is_said(date_patterns: &[&str]) -> bool {
    date_patterns.iter().any(|pattern| pattern.starts_with("yy") && !pattern.starts_with("yyy"))
}

fn with_century(text: &str) -> Option<String> {
    let [b'0'..=b'9', b'0'..=b'9', b'-' | b'/' | b'.', _, _, b'-' | b'/' | b'.', _, b'0'..=b'9', ..] = text.as_bytes()
    else {
        return None;
    };
    let longer = format!("{}{}", in_full(text[..2].parse().ok()?), &text[2..]);
    Moment::parse(&longer, Order::Clear).map(|_| longer)
}

/// Whether the last part changes far more often than the first, and would reach into the future as a year.
fn ends_with_days(trial: &Trial) -> bool {
    let samples = trial.files.iter().filter(|file| file.changed > 0).flat_map(|file| file.samples);
    let dates: Vec<_> = samples.filter_map(|sample| Some(Moment::parse(sample.trim(), Order::Clear)?.date)).collect();
    let years: BTreeSet<i32> = dates.iter().map(Datelike::year).collect();
    let days: BTreeSet<u32> = dates.iter().map(Datelike::day).collect();
    let this_year = this_year();
    let reaches_the_future_as_year = days.last().is_some_and(|day| in_full(*day) as i32 > this_year);
    days.len() >= DAYS_FOR_EACH_YEAR * years.len() && years.last() <= Some(&this_year) && reaches_the_future_as_year
}
