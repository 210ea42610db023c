use std::collections::BTreeSet;

use chrono::Datelike;

use super::{FileTrial, Step, Trial, Untried, two_digit_years_first, two_digit_years_past};
use crate::meant::{Moment, Order};
use crate::text::{has_form_of_day, trimmed};

pub static STEP: Step = Step {
    name: "two-digit-years",
    title: phrase!(step_two_digit_years),
    rewrite: |cell| with_century(trimmed(cell)),
    is_tried,
    is_proposed: |trial| has_year_last(trial) && !lies_in_the_past(trial),
    fallback: |trial| {
        Some(if has_year_last(trial) { &two_digit_years_past::STEP } else { &two_digit_years_first::STEP })
    },
    in_spark: |_| IN_SPARK.into(),
    examples: &[("31.01.99", Some("1999-01-31")), ("14.02.03", Some("2003-02-14")), ("5 Mar 24", Some("2024-03-05"))],
    ..Step::USUAL
};

const IN_SPARK: &str = r#"start = r"^(\d\d?[-/. ]\w+[-/. ]|\p{Alpha}+[-/. ]\d\d?,?[-/. ])"
text = F.regexp_replace(trimmed(text), start + r"(69|[7-9]\d)(?![\d:])", r"$1\19$2")
return F.regexp_replace(text, start + r"(\d\d)(?![\d:])", r"$1\20$2")"#;

/// A year of two digits up to this one is in the 2000s.
const LAST_YEAR_AHEAD: u32 = 68;
/// Dates that all lie in the future are believed if they start within so many years.
const YEARS_PLANNED_AHEAD: i32 = 10;

fn is_tried(column: &Untried) -> bool {
    column.may_hide_values && !two_digit_years_first::is_said(column.date_patterns)
}

fn has_year_last(trial: &Trial) -> bool {
    let is_year_said_last = trial.date_patterns.iter().any(|pattern| pattern.starts_with(['d', 'M']));
    trial.has_dates() && (is_year_said_last || !may_have_year_first(trial))
}

pub(super) fn in_full(short_year: u32) -> u32 {
    short_year + if short_year <= LAST_YEAR_AHEAD { 2000 } else { 1900 }
}

/// `14.01.24` as `14.01.2024`.
pub fn with_century(text: &str) -> Option<String> {
    with_year(text, in_full)
}

/// `in_full` makes a year of its last two digits.
pub(super) fn with_year(text: &str, in_full: fn(u32) -> u32) -> Option<String> {
    let (date, time) = text.split_at(text.find(':').and_then(|colon| text[..colon].rfind(' ')).unwrap_or(text.len()));
    let (day_and_month, year) = date.split_at_checked(date.len().checked_sub(2)?)?;
    let year: u32 =
        year.parse().ok().filter(|_| day_and_month.ends_with(['.', '/', '-', ' ']) && !year.starts_with('+'))?;
    // `1.2.10` is more likely a version.
    let is_like_version = day_and_month.ends_with('.') && date.len() < 8;
    if is_like_version || has_form_of_day(date) {
        return None;
    }
    let longer = format!("{day_and_month}{}{time}", in_full(year));
    let is_date = [Order::DayFirst, Order::MonthFirst].into_iter().any(|order| Moment::parse(&longer, order).is_some());
    is_date.then_some(longer)
}

/// Whether the years that would lie in the future are nearer to the column's other dates, or to today, a century earlier.
fn lies_in_the_past(trial: &Trial) -> bool {
    let samples = || trial.files.iter().flat_map(|file| file.samples.iter().map(move |sample| (file, sample.trim())));
    let year_of = |text: &str| {
        [Order::DayFirst, Order::MonthFirst].into_iter().find_map(|order| Some(Moment::parse(text, order)?.date.year()))
    };
    let this_year = this_year();
    let is_in_full = |file: &FileTrial, text: &str| file.changed == 0 || Moment::is_iso(text);
    let in_full = samples().filter(|(file, text)| is_in_full(file, text)).filter_map(|(_, text)| year_of(text));
    let years: BTreeSet<i32> = samples().filter_map(|(_, text)| year_of(text)).collect();
    let Some(nearest) = years.iter().find(|year| **year > this_year) else { return false };
    let earlier: BTreeSet<i32> = years.iter().map(|&year| if year > this_year { year - 100 } else { year }).collect();
    let span = |years: &BTreeSet<i32>| years.last().zip(years.first()).map(|(last, first)| last - first);
    let is_far_ahead = span(&earlier) == span(&years) && *nearest > this_year + YEARS_PLANNED_AHEAD;
    in_full.max().is_none_or(|latest| latest <= this_year) && (span(&earlier) < span(&years) || is_far_ahead)
}

/// Whether dates such as `24/01/15` are nearer to our time with their first part as the year than with their last.
fn may_have_year_first(trial: &Trial) -> bool {
    let mut firsts = BTreeSet::new();
    let mut lasts = BTreeSet::new();
    // Dates that were written in full tell nothing about the short ones.
    let samples = trial.files.iter().filter(|file| file.changed > 0).flat_map(|file| file.samples);
    for sample in samples.map(|sample| sample.trim()).filter(|sample| Moment::parse(sample, Order::Clear).is_none()) {
        let mut parts = sample.split(['.', '/', '-', ' ']).map(|part| Some(part.parse::<i32>().ok()? % 100));
        let (Some(Some(first)), Some(Some(1..=12)), Some(Some(last @ 1..=31))) =
            (parts.next(), parts.next(), parts.next())
        else {
            return false;
        };
        firsts.insert(first);
        lasts.insert(last);
    }
    let this_year = this_year() % 100;
    // Data is seldom about the future.
    let remoteness = |year: &i32| if *year > this_year { (year - this_year) * 4 } else { this_year - year };
    let [with_first, with_last] = [&firsts, &lasts].map(|years| years.iter().map(remoteness).max());
    with_first < with_last
}

pub(super) fn this_year() -> i32 {
    chrono::Local::now().year()
}
