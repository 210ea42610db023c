//! Reports put a dash or a mark such as `n.a.` where they have no number.

use super::Step;
use crate::meant::WORDS;
use crate::model::python_list;
use crate::text::trimmed;

pub static STEP: Step = Step {
    name: "no-values",
    title: phrase!(step_no_values),
    rewrite: |cell| WORDS.marks_no_value(trimmed(cell)).then(String::new),
    takes_cells_without_figures: true,
    is_proposed: |trial| trial.kind.is_number() || trial.has_dates(),
    in_spark: |_| {
        let marks = python_list(&WORDS.no_values);
        format!("marks = {marks}\nreturn F.when(~F.lower(trimmed(text)).isin(marks), text)")
    },
    examples: &[("4", Some("4")), ("-", None), ("N.A.", None), ("-7", Some("-7"))],
    ..Step::USUAL
};
