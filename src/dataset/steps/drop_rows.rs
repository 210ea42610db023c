//! The rows with some values in a column go. It is only stated by hand.

use super::keep_rows::{IN_SPARK, plan};
use super::{Example, Form, TableStep};
use crate::catalogue::Phrase;

pub static STEP: TableStep = TableStep {
    name: "drop-rows",
    form: Some(Form {
        title: phrase!(step_drop_rows),
        lists: [phrase!(step_list_column), phrase!(step_drop_rows_values), Phrase::NONE, Phrase::NONE],
        is_sound: |step| step.columns.len() == 1 && !step.values.is_empty(),
        plan: |step, shape| plan(step, shape, false),
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['state']\nvalues = ['void', '']",
            file: ["a.csv", "id,state\n1,paid\n2,void\n3,\n"],
            table: "id | state\n1 | paid",
        },
    }),
    ..TableStep::USUAL
};
