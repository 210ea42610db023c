//! For dates such as those of birth, which cannot lie in the future.

use super::Step;
use super::two_digit_years::{this_year, with_year};
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "two-digit-years-past",
    title: phrase!(step_two_digit_years_past),
    rewrite: |cell| with_year(trimmed(cell), in_the_past),
    is_tried: |_| false,
    is_proposed: |trial| trial.has_dates(),
    in_spark: |_| IN_SPARK.into(),
    examples: &[("23.10.64", Some("1964-10-23")), ("14.02.03", Some("2003-02-14"))],
    ..Step::USUAL
};

const IN_SPARK: &str = r#"short = r"^(\d\d?[-/. ]\w+[-/. ]|\p{Alpha}+[-/. ]\d\d?,?[-/. ])(\d\d)(?![\d:])"
is_ahead = F.regexp_extract(trimmed(text), short, 2) > F.date_format(F.current_date(), "yy")
earlier = F.regexp_replace(trimmed(text), short, r"$1\19$2")
return F.when(is_ahead, earlier).otherwise(F.regexp_replace(trimmed(text), short, r"$1\20$2"))"#;

fn in_the_past(short_year: u32) -> u32 {
    let this_year = this_year().unsigned_abs();
    this_year - (this_year - short_year) % 100
}
