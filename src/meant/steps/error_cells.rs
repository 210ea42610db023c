use super::Step;
use crate::model::{DataType, python_list};
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "error-cells",
    title: phrase!(step_error_cells),
    rewrite: |cell| is_error_cell(trimmed(cell)).then(String::new),
    takes_words: false,
    takes_only_untidy_cells: true,
    takes_cells_without_figures: true,
    is_tried: |column| *column.kind == DataType::String,
    is_proposed: |_| true,
    in_spark: |_| {
        let errors = python_list(ERRORS);
        format!("errors = {errors}\nreturn F.when(~F.trim(text).isin(errors), text)")
    },
    examples: &[("4", Some("4")), ("#DIV/0!", None), ("#WERT!", None)],
    ..Step::USUAL
};

const ERRORS: [&str; 12] = [
    "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#N/A", "#ERROR!", "#SPILL!", "#WERT!", "#NV",
    "#BEZUG!",
];

pub fn is_error_cell(text: &str) -> bool {
    text.starts_with('#') && ERRORS.contains(&text)
}
