//! A spreadsheet that took each line for one cell saves it so, in quotes.

use super::{Proposing, Suggestion, TableStep};
use crate::model::{RecipeStep, words};

pub static STEP: TableStep =
    TableStep { name: "unwrap-lines", propose, recut: |text| text.unwrapped.as_ref(), ..TableStep::USUAL };

fn propose(Proposing { data, table, .. }: &Proposing) -> Vec<Suggestion> {
    let items = table.items_where(|file| file.layout.dialect.is_wrapped);
    Vec::from_iter((!items.is_empty()).then(|| Suggestion {
        kind: STEP.name,
        title: "Open the lines that were saved as one cell".into(),
        evidence: format!("each line of {} is one quoted cell, and all split evenly", data.name_of_items(&items)),
        effect: format!("the table gets {}", words::count(table.alignment.columns.len(), "column")),
        rule: Some("quote-escape"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..Suggestion::default()
    }))
}
