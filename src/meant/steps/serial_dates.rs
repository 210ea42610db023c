//! A spreadsheet counts days from 1899-12-30. A fraction is the time of day.

use std::ops::Range;

use chrono::TimeDelta;

use super::Step;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "serial-dates",
    title: phrase!(step_serial_dates),
    rewrite: |cell| as_date(trimmed(cell)),
    takes_plain_numbers: true,
    is_tried: |column| column.may_hide_dates(),
    is_proposed: |trial| trial.has_dates(),
    in_spark: |_| IN_SPARK.into(),
    examples: &[("45322", Some("2024-01-31 00:00:00")), ("45322.75", Some("2024-01-31 18:00:00"))],
    ..Step::USUAL
};

const IN_SPARK: &str = r#"seconds = F.round(F.translate(text, ",", ".").cast("double") * 86400).cast("long")
day = F.date_add(F.lit("1899-12-30").cast("date"), F.floor(seconds / 86400).cast("int"))
parts = (F.floor(seconds % 86400 / 3600), F.floor(seconds % 3600 / 60), seconds % 60)
in_full = F.format_string("%s %02d:%02d:%02d", day.cast("string"), *parts)
return F.when(text.rlike(r"^\s*[2-5]\d{4}([.,]\d+)?\s*$"), in_full).otherwise(text)"#;

/// From 1954 to 2064.
const DAYS: Range<f64> = 20_000.0..60_000.0;

fn as_date(text: &str) -> Option<String> {
    let [b'2'..=b'5', _, _, _, b'0'..=b'9', ..] = text.as_bytes() else { return None };
    let days = text.replace(',', ".").parse::<f64>().ok().filter(|days| DAYS.contains(days))?;
    let moment = crate::model::SHEET_DAY_ZERO + TimeDelta::seconds((days * 86_400.0).round() as i64);
    Some(if days.fract() == 0.0 { moment.date().to_string() } else { moment.to_string() })
}
