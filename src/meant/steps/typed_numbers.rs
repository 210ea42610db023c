//! A sheet stores its numbers with no marks. One that was typed as text has those of its author.

use super::Step;
use crate::meant::Number;
use crate::model::DataType;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "typed-numbers",
    title: phrase!(step_typed_numbers),
    rewrite: |cell| as_plain(trimmed(cell)),
    is_tried: |column| *column.kind == DataType::String && column.has_stored_fractions,
    // `1,234` is left as it is, and must not be read with a point beside cells that have a comma.
    is_proposed: |trial| trial.kind.is_number() && trial.files.iter().all(|file| file.is_plain),
    gives_fractions: true,
    in_spark: |_| IN_SPARK.into(),
    examples: &[("1250.5", Some("1250.5")), ("1.040,25", Some("1040.25")), ("-19,9", Some("-19.9"))],
    ..Step::USUAL
};

const IN_SPARK: &str = r#"has_comma = text.contains(",") & ~text.rlike(r"^\D*\d{1,3}(,\d{3})+(\.\d*)?\D*$")
return F.when(has_comma, number(",")(trimmed(text))).otherwise(text)"#;

fn as_plain(text: &str) -> Option<String> {
    let is_only_comma = text.contains(',') && Number::with_point(text).is_none();
    Some(Number::with_comma(text).filter(|_| is_only_comma)?.beyond_doubt())
}
