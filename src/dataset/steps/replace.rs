//! Some values of a column become another. It is only stated by hand.

use super::{Example, FileShape, Form, TableStep};
use crate::catalogue::Phrase;
use crate::model::{StatedStep, python_list, python_string};

pub static STEP: TableStep = TableStep {
    name: "replace",
    form: Some(Form {
        title: phrase!(step_replace),
        lists: [phrase!(step_list_column), phrase!(step_replace_values), Phrase::NONE, phrase!(step_replace_into)],
        is_sound: |step| step.columns.len() == 1 && !step.values.is_empty() && step.into.len() < 2,
        plan,
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['land']\nvalues = ['UK', 'G.B.']\ninto = ['GB']",
            file: ["a.csv", "id,land\n1,UK\n2, G.B.\n3,UKR\n"],
            table: "id | land\n1 | GB\n2 | GB\n3 | UKR",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def replace(frame: DataFrame, column: str, values: list[str], new: str | None) -> DataFrame:
    is_listed = F.coalesce(trimmed(col(column)), F.lit("")).isin(values)
    return frame.withColumn(column, F.when(is_listed, F.lit(new).cast("string")).otherwise(col(column)))"#;

fn plan(step: &StatedStep, shape: &mut FileShape) {
    let Some(at) = shape.position(&step.columns[0]) else { return };
    let (values, width) = (step.values.clone(), shape.slots.len());
    let new = step.into.first().filter(|new| !new.is_empty()).cloned();
    if shape.slots[at].kind.as_ref().is_some_and(|kind| *kind != crate::model::DataType::String) {
        return shape.refuse(|step| say!(step_replace_only_text, step));
    }
    shape.in_spark(
        "replace",
        &[shape.literal(at), python_list(&values), new.as_deref().map_or("None".into(), python_string)],
    );
    shape.each_row(move |row, out| {
        let is_listed = values.iter().any(|value| value == row.filled(at).unwrap_or_default());
        out.rows.push(
            row.with((0..width).map(|own| if own == at && is_listed { new.as_deref() } else { row.cells.get(own) })),
        );
    });
    shape.slots[at].origin = None;
}
