//! Columns of JSON whose values have one shape, so that they can be structs and lists.

use super::{Proposing, Suggestion, TableStep};
use crate::meant::FieldTree;
use crate::meant::steps::nested;
use crate::model::{DataType, ItemId, RecipeStep, words};

pub static STEP: TableStep = TableStep { propose: |on| Vec::from_iter(propose(on)), ..TableStep::USUAL };

fn propose(Proposing { data, table, .. }: &Proposing) -> Option<Suggestion> {
    let mut trees = vec![FieldTree::default(); table.alignment.columns.len()];
    let mut items: Vec<ItemId> = Vec::new();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let fields = placement.columns.iter().zip(file.facts.iter().flat_map(|facts| &facts.fields));
        for (column, tree) in fields.filter_map(|(column, tree)| Some(((*column)?, tree))) {
            trees[column].absorb(tree);
            items.extend((tree.fields.is_some() || tree.element.is_some()).then_some(file.item));
        }
    }
    items.dedup();
    let typed = table.alignment.columns.iter().zip(trees).map(|(column, tree)| (column.name.clone(), tree.kind()));
    let columns: Vec<(String, DataType)> = typed.filter(|(_, kind)| kind.is_nested()).collect();
    let steps: Vec<_> =
        columns.iter().map(|(name, _)| RecipeStep::Tidy { column: name.clone(), way: nested::STEP.name }).collect();

    let becomes = |(name, kind): &(String, DataType)| match kind {
        DataType::Array(_) => say!(step_becomes_list, name),
        _ => say!(step_becomes_struct, name),
    };
    steps.first()?;
    let names = words::some_of(columns.iter().map(|(name, _)| name), 4);
    let worded = Suggestion::worded([
        nested::STEP.title.into(),
        say!(step_nested_evidence, files = data.name_of_items(&items), names),
        words::some_clauses(columns.iter().map(becomes), 4),
    ]);
    Some(Suggestion { kind: nested::STEP.name, steps, items, ..worded })
}
