//! A spreadsheet that took each line for one cell saves it so, in quotes.

use super::{Proposing, Suggestion, TableStep};
use crate::model::RecipeStep;

pub static STEP: TableStep =
    TableStep { name: "unwrap-lines", propose, recut: |text| text.unwrapped.as_ref(), ..TableStep::USUAL };

fn propose(Proposing { data, table, .. }: &Proposing) -> Vec<Suggestion> {
    let items = table.items_where(|file| file.layout.dialect.is_wrapped);
    if items.is_empty() {
        return Vec::new();
    }
    let worded = Suggestion::worded([
        say!(step_unwrap_lines).into(),
        say!(step_unwrap_lines_evidence, files = data.name_of_items(&items)),
        say!(step_unwrap_lines_effect, columns = table.alignment.columns.len()),
    ]);
    vec![Suggestion {
        kind: STEP.name,
        rule: Some("quote-escape"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..worded
    }]
}
