//! Programs put an apostrophe before `-2.0`, so that a spreadsheet does not take it for a formula.

use super::Step;
use crate::meant::Number;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "apostrophe",
    title: phrase!(step_apostrophe),
    rewrite: |cell| trimmed(cell).strip_prefix('\'').filter(|rest| Number::is_any(rest)).map(Into::into),
    in_spark: |_| r#"return F.regexp_replace(text, r"^\s*'", "")"#.into(),
    examples: &[("'-2.5", Some("-2.5")), ("3.5", Some("3.5"))],
    ..Step::USUAL
};
