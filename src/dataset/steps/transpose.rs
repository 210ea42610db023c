//! Rows and columns change places in each file. The first column gives the new names. It is only stated by hand.

use super::{Example, FileShape, Form, TableStep};
use crate::catalogue::Phrase;
use crate::meant::LineRow;
use crate::model::StatedStep;

pub static STEP: TableStep = TableStep {
    name: "transpose",
    form: Some(Form {
        title: phrase!(step_transpose),
        lists: [Phrase::NONE; 4],
        is_sound: |_| true,
        plan,
        in_spark: &[],
        example: Example {
            recipe: "",
            file: ["a.csv", "shop,Ash,Elm\nstaff,4,9\nopened,2020-01-02,2021-03-04\n"],
            table: "shop | staff | opened\nAsh | 4 | 2020-01-02\nElm | 9 | 2021-03-04",
        },
    }),
    ..TableStep::USUAL
};

/// Each row becomes a column, and all are held in memory.
const MOST_ROWS: usize = 5_000;

fn plan(_: &StatedStep, shape: &mut FileShape) {
    let Some(rows) = shape.first_rows(MOST_ROWS + 1).filter(|_| !shape.slots.is_empty()) else { return };
    if rows.len() > MOST_ROWS || shape.file.layout.form.is_typed() {
        return shape.refuse(|step| say!(step_transpose_too_large, step, most = MOST_ROWS));
    }
    let names: Vec<String> = shape.slots.iter().map(|slot| slot.name.clone()).collect();
    let (corner, line) = (names[0].clone(), shape.file.layout.first_line);
    shape.in_order(move || {
        let names = names.clone();
        let mut rows: Vec<LineRow> = Vec::new();
        Box::new(move |row, out| match row {
            Some(row) => rows.push(row),
            None => out.rows.extend(names.iter().enumerate().skip(1).map(|(at, name)| {
                let cells = rows.iter().map(|row| row.cells.get(at));
                LineRow { line, ..LineRow::default() }.with(std::iter::once(Some(name.as_str())).chain(cells))
            })),
        })
    });
    shape.slots.clear();
    for name in std::iter::once(corner.as_str()).chain(rows.iter().map(|row| row.filled(0).unwrap_or("column"))) {
        shape.slots.push(shape.new_slot(name));
    }
}
