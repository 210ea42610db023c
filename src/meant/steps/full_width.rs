//! Chinese and Japanese keyboards can type digits as wide as their characters.

use super::Step;
use crate::meant::looks_like_value;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "full-width",
    title: phrase!(step_full_width),
    rewrite: |cell| narrow(trimmed(cell)),
    is_proposed: |trial| trial.kind.is_number() || trial.has_dates(),
    in_spark: |_| format!("return F.translate(text, \"{WIDE}\", \"{NARROW}\")"),
    examples: &[("１２０", Some("120")), ("－３５", Some("-35")), ("7", Some("7"))],
    ..Step::USUAL
};

const WIDE: &str = "０１２３４５６７８９－＋．，／：％";
const NARROW: &str = "0123456789-+.,/:%";

fn narrow(text: &str) -> Option<String> {
    let narrow = |c: char| WIDE.chars().zip(NARROW.chars()).find(|(wide, _)| *wide == c).map_or(c, |(_, own)| own);
    let has_wide = !text.is_ascii() && text.contains(|c| WIDE.contains(c));
    has_wide.then(|| text.chars().map(narrow).collect::<String>()).filter(|own| looks_like_value(own))
}
