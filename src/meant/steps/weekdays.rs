//! The day of the week says nothing that the date does not.

use std::sync::LazyLock;

use regex::Regex;

use super::Step;
use crate::meant::Moment;
use crate::text::{has_digit, trimmed};

pub static STEP: Step = Step {
    name: "weekdays",
    title: phrase!(step_weekdays),
    rewrite: |cell| without_weekday(trimmed(cell)),
    is_proposed: |trial| trial.has_dates(),
    in_spark: |_| format!("return F.regexp_replace(trimmed(text), r\"{WEEKDAY}\", \"\")"),
    examples: &[
        ("Friday, April 26, 2024", Some("2024-04-26")),
        ("2024/4/29(月)", Some("2024-04-29")),
        ("2024-05-01 Wed", Some("2024-05-01")),
    ],
    ..Step::USUAL
};

/// Rust and Java read it alike.
const WEEKDAY: &str = concat!(
    r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +|,? +\(?(mon|tue|wed|thu|fri|sat|sun)[a-z]*\)?$",
    r"| *[(（]?(星期|周|週)[一二三四五六日天][)）]?$| *[(（][月火水木金土日월화수목금토일](曜日?)?[)）]$"
);

fn without_weekday(text: &str) -> Option<String> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(WEEKDAY).expect("the pattern is sound"));
    let has_word = text.len() < 50 && text.bytes().filter(|byte| *byte >= b'A').count() >= 3;
    let may_be_date = (10..50).contains(&text.len()) && has_digit(text) && has_word;
    let rest = may_be_date.then(|| PATTERN.replace_all(text, ""))?;
    (rest.len() < text.len() && Moment::is_date_or_month(&rest)).then(|| rest.into())
}
