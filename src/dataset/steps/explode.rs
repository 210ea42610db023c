//! The items of a list become rows. An empty list keeps its row.

use super::nesting::{IN_SPARK, explode, trees};
use super::{Example, Form, Proposing, Suggestion, TableStep};
use crate::catalogue::Phrase;
use crate::model::StatedStep;

pub static STEP: TableStep = TableStep {
    name: "explode",
    propose,
    form: Some(Form {
        title: phrase!(step_explode),
        lists: [phrase!(step_explode_list), Phrase::NONE, Phrase::NONE, Phrase::NONE],
        is_sound: |step| step.columns.len() == 1,
        plan: |step, shape| shape.position(&step.columns[0]).into_iter().for_each(|at| explode(shape, at)),
        in_spark: &[IN_SPARK],
        example: Example {
            recipe: "columns = ['tags']",
            file: ["a.json", "{\"id\":1,\"tags\":[\"a\",\"b\"]}\n{\"id\":2,\"tags\":[]}\n"],
            table: "id | tags\n1 | a\n1 | b\n2 | null",
        },
    }),
    ..TableStep::USUAL
};

/// Two lists would multiply each other, so only one is offered: a list of objects, and of those the largest.
fn propose(on: &Proposing) -> Vec<Suggestion> {
    let trees = trees(on.table);
    let items = |at: usize| trees[at].element.as_ref().filter(|_| !trees[at].has_several_shapes());
    let rank = |&at: &usize| (items(at).map(|own| own.fields.is_some()), on.cells(at).map(str::len).sum::<usize>());
    let offer = |at: usize| {
        let name = &on.columns()[at].name;
        let worded = Suggestion::worded([
            say!(step_explode_title, name),
            say!(step_explode_evidence, name),
            say!(step_explode_effect).into(),
        ]);
        worded.offering(StatedStep::of(STEP.name, vec![name.clone()]), on.all_items())
    };
    Vec::from_iter((0..trees.len()).filter(|&at| items(at).is_some()).max_by_key(rank).map(offer))
}
