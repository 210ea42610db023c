//! Only the rows with some values in a column stay. It is only stated by hand.

use super::{Example, FileShape, Form, TableStep};
use crate::catalogue::Phrase;
use crate::model::{StatedStep, python_list};

pub static STEP: TableStep = TableStep {
    name: "keep-rows",
    form: Some(Form {
        title: phrase!(step_keep_rows),
        lists: [phrase!(step_list_column), phrase!(step_keep_rows_values), Phrase::NONE, Phrase::NONE],
        is_sound: |step| step.columns.len() == 1 && !step.values.is_empty(),
        plan: |step, shape| plan(step, shape, true),
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['state']\nvalues = ['paid']",
            file: ["a.csv", "id,state\n1,paid\n2,open\n3,\n"],
            table: "id | state\n1 | paid",
        },
    }),
    ..TableStep::USUAL
};

pub const IN_SPARK: &str = r#"def filter_rows(frame: DataFrame, column: str, values: list[str], keeps: bool) -> DataFrame:
    return frame.where(F.coalesce(trimmed(col(column)), F.lit("")).isin(values) == keeps)"#;

/// An empty value stands for an empty cell.
pub fn plan(step: &StatedStep, shape: &mut FileShape, keeps: bool) {
    let Some(at) = shape.require(&step.columns[0]) else { return };
    let values = step.values.clone();
    shape.in_spark(
        "filter_rows",
        &[shape.literal(at), python_list(&values), if keeps { "True" } else { "False" }.into()],
    );
    shape.each_row(move |row, out| {
        let is_listed = values.iter().any(|value| value == row.filled(at).unwrap_or_default());
        out.rows.extend((is_listed == keeps).then_some(row));
    });
}
