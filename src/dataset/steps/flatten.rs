//! The fields of a struct become columns, to any depth: `to` with `city` inside gives `to_city`.

use super::nesting::{IN_SPARK, spread, trees};
use super::{Example, FileShape, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::meant::FieldTree;
use crate::model::{StatedStep, words};

pub static STEP: TableStep = TableStep {
    name: "flatten",
    propose,
    form: Some(Form {
        title: phrase!(step_flatten),
        lists: [phrase!(step_flatten_structs), Phrase::NONE, Phrase::NONE, Phrase::NONE],
        is_sound: |step| !step.columns.is_empty(),
        plan,
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['to']",
            file: ["a.json", "{\"id\":1,\"to\":{\"city\":\"Oslo\",\"at\":{\"n\":7}}}\n{\"id\":2,\"to\":null}\n"],
            table: "id | to_at_n | to_city\n1 | 7 | Oslo\n2 | null | null",
        },
    }),
    ..TableStep::USUAL
};

/// An object with more keys is a map, whose keys are data.
const MOST_FIELDS: usize = 200;

fn is_struct(tree: &FieldTree) -> bool {
    !tree.has_several_shapes() && tree.fields.as_ref().is_some_and(|fields| (1..=MOST_FIELDS).contains(&fields.len()))
}

fn propose(on: &Proposing) -> Vec<Suggestion> {
    let trees = trees(on.table);
    let structs = || on.columns().iter().zip(&trees).filter(|(_, tree)| is_struct(tree));
    let names: Vec<String> = structs().map(|(column, _)| column.name.clone()).collect();
    let new: Vec<String> = structs()
        .flat_map(|(column, tree)| tree.fields.iter().flatten().map(|(key, _)| format!("{}_{key}", column.name)))
        .collect();
    if names.is_empty() {
        return Vec::new();
    }
    let worded = Suggestion::worded([
        say!(step_flatten_title, columns = words::some_of(names.iter(), 3)),
        say!(step_flatten_evidence).into(),
        say!(step_flatten_effect, columns = words::some_of(new.iter(), 4)),
    ]);
    vec![worded.offering(StatedStep::of(STEP.name, names), on.all_items())]
}

fn plan(step: &StatedStep, shape: &mut FileShape) {
    for name in &step.columns {
        if let Some(at) = shape.position(name) {
            flatten(shape, at);
        }
    }
}

/// Answers how many columns it has become.
fn flatten(shape: &mut FileShape, at: usize) -> usize {
    let prefix = format!("{}_", shape.slots[at].name);
    let mut end = at;
    for _ in 0..spread(shape, at, &prefix) {
        end += if is_struct(&shape.slots[end].tree) { flatten(shape, end) } else { 1 };
    }
    end - at
}
