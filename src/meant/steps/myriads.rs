//! Chinese, Japanese and Korean count large numbers in ten thousands.

use super::Step;
use crate::meant::Number;
use crate::meant::numbers::beyond_doubt;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "myriads",
    title: phrase!(step_myriads),
    rewrite: |cell| in_full(trimmed(cell), &SUFFIXES),
    in_spark: |_| in_spark(&SUFFIXES),
    examples: &[("1.2万", Some("12000")), ("860", Some("860")), ("1.05亿", Some("105000000"))],
    ..Step::USUAL
};

/// Each with its number of zeros. Where one ends in another, the longer comes first.
const SUFFIXES: [(&str, usize); 8] =
    [("万亿", 12), ("万", 4), ("萬", 4), ("만", 4), ("亿", 8), ("億", 8), ("억", 8), ("千", 3)];

/// It moves the point, so that no digit is rounded.
pub(super) fn in_full(text: &str, suffixes: &[(&str, usize)]) -> Option<String> {
    let last = text.bytes().next_back().filter(|last| *last >= b'A')?;
    let mut alike = suffixes.iter().filter(|(suffix, _)| suffix.as_bytes().ends_with(&[last]));
    let (number, zeros) = alike.find_map(|(suffix, zeros)| Some((text.strip_suffix(suffix)?, *zeros)))?;
    let mut plain = String::new();
    Number::plain(number.trim_end())?.print(&mut plain);
    let (sign, size) = plain.strip_prefix('-').map_or(("", &*plain), |size| ("-", size));
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    let fraction = format!("{fraction:0<zeros$}");
    let whole = format!("{whole}{}", &fraction[..zeros]);
    let whole = format!("{:0>1}", whole.trim_start_matches('0'));
    let rest = fraction[zeros..].trim_end_matches('0');
    Some(beyond_doubt(format!("{sign}{whole}{}{rest}", if rest.is_empty() { "" } else { "." })))
}

pub(super) fn in_spark(suffixes: &[(&str, usize)]) -> String {
    let pairs: Vec<String> = suffixes.iter().map(|(suffix, zeros)| format!("\"{suffix}\": {zeros}")).collect();
    format!("zeros = {{{}}}\n{IN_SPARK}", pairs.join(", "))
}

const IN_SPARK: &str = r#"form = rf"^([-+]?\d*\.?\d+) *({'|'.join(zeros)})$"
size, suffix = (F.regexp_extract(trimmed(text), form, group) for group in (1, 2))
power = F.try_element_at(F.create_map(*(F.lit(str(own)) for pair in zeros.items() for own in pair)), suffix)
digits = F.translate(F.format_number(F.concat(size, F.lit("E"), power).cast("decimal(38,10)"), 10), ",", "")
return F.when(suffix != "", F.regexp_replace(digits, r"\.?0*$", "")).otherwise(text)"#;
