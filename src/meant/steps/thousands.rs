//! Beside `806`, `1,395` is a count and no fraction.

use super::{FileTrial, Step};
use crate::meant::Number;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "thousands",
    title: phrase!(step_thousands),
    rewrite: |cell| without_comma(trimmed(cell)),
    is_tried: |column| column.is_mark_open,
    is_proposed: |trial| trial.kind.is_integer() && trial.files.iter().any(has_plain_count),
    in_spark: |_| r#"return F.regexp_replace(text, r"^(\s*-?\d{1,3}),(\d{3}\s*)$", "$1$2")"#.into(),
    examples: &[("1,395", Some("1395")), ("806", Some("806"))],
    ..Step::USUAL
};

fn without_comma(text: &str) -> Option<String> {
    let (_, last) = text.split_once(',')?;
    (last.len() == 3 && !last.ends_with('-') && Number::with_point(text).is_some()).then(|| text.replace(',', ""))
}

/// Fractions with three places would seldom stand beside a whole number of two or three digits.
fn has_plain_count(file: &FileTrial) -> bool {
    file.samples.iter().any(|cell| (2..=3).contains(&cell.trim().trim_start_matches('-').len()))
}
