use chrono::NaiveDate;

use super::Step;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "compact-dates",
    title: phrase!(step_compact_dates),
    rewrite: |cell| with_dashes(trimmed(cell)),
    takes_plain_numbers: true,
    is_tried: |column| column.may_hide_dates(),
    is_proposed: |trial| trial.has_dates(),
    in_spark: |_| r#"return F.regexp_replace(trimmed(text), r"^(\d{4})(\d\d)(\d\d)$", "$1-$2-$3")"#.into(),
    examples: &[("20240131", Some("2024-01-31")), ("2024-02-29", Some("2024-02-29"))],
    ..Step::USUAL
};

fn with_dashes(text: &str) -> Option<String> {
    let is_plausible = text.len() == 8 && (text.starts_with("19") || text.starts_with("20"));
    let digits: u32 = is_plausible.then(|| text.parse().ok())??;
    NaiveDate::from_ymd_opt((digits / 10_000) as i32, digits / 100 % 100, digits % 100)?;
    Some([&text[..4], "-", &text[4..6], "-", &text[6..]].concat())
}
