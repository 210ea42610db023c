//! One column becomes several, at a mark. The last one takes all that is left. It is only stated by hand.

use super::{Example, FileShape, Form, TableStep};
use crate::catalogue::Phrase;
use crate::model::{StatedStep, python_list, python_string};

pub static STEP: TableStep = TableStep {
    name: "split",
    form: Some(Form {
        title: phrase!(step_split),
        lists: [phrase!(step_list_column), phrase!(step_split_mark), Phrase::NONE, phrase!(step_split_into)],
        is_sound: |step| {
            step.columns.len() == 1 && step.into.len() > 1 && matches!(&step.values[..], [mark] if !mark.is_empty())
        },
        plan,
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['item']\nvalues = ['-']\ninto = ['code', 'name']",
            file: ["a.csv", "item,qty\nA1 - tea,1\nB2 - ice-cream,2\nC3,3\n"],
            table: "code | name | qty\nA1 | tea | 1\nB2 | ice-cream | 2\nC3 | null | 3",
        },
    }),
    ..TableStep::USUAL
};

const IN_SPARK: &str = r#"def split(frame: DataFrame, column: str, mark: str, names: list[str]) -> DataFrame:
    parts = F.split(trimmed(col(column)), "".join(f"\\x{{{ord(c):x}}}" for c in mark), len(names))
    others = [col(name) for name in frame.columns if name != column]
    return frame.select(*others, *(trimmed(F.try_element_at(parts, F.lit(at + 1))).alias(name) for at, name in enumerate(names)))"#;

fn plan(step: &StatedStep, shape: &mut FileShape) {
    let Some(at) = shape.position(&step.columns[0]) else { return };
    let (mark, count, width) = (step.values[0].clone(), step.into.len(), shape.slots.len());
    shape.each_row(move |row, out| {
        let parts = row.filled(at).into_iter().flat_map(|cell| cell.splitn(count, &mark)).map(str::trim);
        let parts =
            parts.map(|part| Some(part).filter(|part| !part.is_empty())).chain(std::iter::repeat(None)).take(count);
        let own = |range: std::ops::Range<usize>| range.map(|at| row.cells.get(at));
        out.rows.push(row.with(own(0..at).chain(parts).chain(own(at + 1..width))));
    });
    let whole = shape.slots.remove(at);
    for (number, name) in step.into.iter().enumerate() {
        shape.slots.insert(at + number, shape.new_slot(name));
    }
    let names = python_list(shape.slots[at..at + count].iter().map(|slot| &slot.name));
    shape.in_spark("split", &[python_string(&whole.name), python_string(&step.values[0]), names]);
}
