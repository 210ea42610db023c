use super::{Step, Trial};
use crate::model::DataType;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "trim",
    title: phrase!(step_trim),
    rewrite: |cell| Some(trimmed(cell)).filter(|bare| bare.len() < cell.len()).map(Into::into),
    takes_words: false,
    takes_only_untidy_cells: true,
    is_tried: |column| *column.kind == DataType::String || column.is_beside_padding,
    is_proposed,
    in_spark: |_| "return trimmed(text)".into(),
    examples: &[("Ann  ", Some("Ann")), (" Bo", Some("Bo")), ("   ", None)],
    ..Step::USUAL
};

/// A few cells with a space around them are as they were typed.
fn is_proposed(trial: &Trial) -> bool {
    *trial.kind == DataType::String && trial.files.iter().any(|file| file.changed > 0 && file.is_habit_of_file)
}
