use super::{FileTrial, Step};
use crate::meant::Number;
use crate::meant::numbers::beyond_doubt;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "percent",
    title: phrase!(step_percent),
    rewrite: |cell| as_fraction(trimmed(cell)),
    is_proposed: |trial| trial.kind.is_number() && trial.files.iter().all(is_clear),
    gives_fractions: true,
    in_spark: |_| IN_SPARK.into(),
    examples: &[
        ("12.5%", Some("0.125")),
        ("-7 %", Some("-0.07")),
        ("2,5%", Some("0.025")),
        ("1,234.5%", Some("12.3450")),
        ("1.234,5%", Some("12.3450")),
    ],
    ..Step::USUAL
};

const IN_SPARK: &str = r#"size = F.regexp_extract(trimmed(text), r"(?U)^(.*?)\s*%$", 1)
has_comma = size.contains(",") & ~size.rlike(r",.*[.,]")
digits = F.when(has_comma, number(",")(size)).otherwise(number(".")(size))
hundredths = digits.cast("decimal(34,16)") * F.lit("0.01").cast("decimal(2,2)")
# 1,250% can be read in two ways.
is_clear = digits.rlike(r"^-?\d+(\.\d{1,16})?$") & ~size.rlike(r"^\D?[1-9]\d{0,2},\d{3}$")
return F.when(is_clear, F.translate(F.format_number(hundredths, 18), ",", "")).otherwise(text)"#;

/// Beside `12%`, a bare `5` could be either.
fn is_clear(file: &FileTrial) -> bool {
    let is_below_one = |cell: &String| cell.trim_start_matches('-').starts_with(['0', '.', ',']);
    file.changed == file.filled || file.samples.iter().all(is_below_one)
}

fn as_fraction(text: &str) -> Option<String> {
    let number = text.strip_suffix('%')?.trim_end();
    let point = Number::with_point(number);
    let comma = Number::with_comma(number);
    // `1,250%` can be read in two ways.
    if point.is_some() && comma.is_some() && number.contains(',') {
        return None;
    }
    let mut plain = String::new();
    point.or(comma)?.print(&mut plain);
    let (sign, digits) = plain.strip_prefix('-').map_or(("", &*plain), |digits| ("-", digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let whole = format!("{whole:0>3}");
    let (whole, hundredths) = whole.split_at(whole.len() - 2);
    Some(beyond_doubt(format!("{sign}{whole}.{hundredths}{fraction}")))
}
