//! Japan counts years from the start of an era, and Taiwan from 1912.

use super::Step;
use crate::meant::{Moment, Order};
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "eras",
    title: phrase!(step_eras),
    rewrite: |cell| in_calendar(trimmed(cell)),
    is_proposed: |trial| trial.has_dates(),
    in_spark: |_| {
        let eras = ERAS.map(|(name, before)| format!("\"{name}\": {before}")).join(", ");
        format!("eras = {{{eras}}}\n{IN_SPARK}")
    },
    examples: &[
        ("平成31年4月26日", Some("2019-04-26")),
        ("令和元年5月7日", Some("2019-05-07")),
        ("民國113年3月4日", Some("2024-03-04")),
    ],
    ..Step::USUAL
};

/// Each with the year before its first.
const ERAS: [(&str, u32); 7] =
    [("令和", 2018), ("平成", 1988), ("昭和", 1925), ("大正", 1911), ("明治", 1867), ("民國", 1911), ("民国", 1911)];

const IN_SPARK: &str = r#"form = rf"^({'|'.join(eras)})(\d+)(年.*)$"
era, year, rest = (F.regexp_extract(F.replace(trimmed(text), F.lit("元年"), F.lit("1年")), form, group) for group in (1, 2, 3))
before = F.try_element_at(F.create_map(*(F.lit(own) for pair in eras.items() for own in pair)), era)
return F.when(era != "", F.concat((before + year.cast("int")).cast("string"), rest)).otherwise(text)"#;

fn in_calendar(text: &str) -> Option<String> {
    text.bytes().next().filter(|first| !first.is_ascii())?;
    let (rest, before) = ERAS.into_iter().find_map(|(name, before)| Some((text.strip_prefix(name)?, before)))?;
    let (year, rest) = rest.split_once('年')?;
    let year: u8 = if year == "元" { 1 } else { year.parse().ok()? };
    Some(format!("{}年{rest}", before + u32::from(year))).filter(|date| Moment::parse(date, Order::Clear).is_some())
}
