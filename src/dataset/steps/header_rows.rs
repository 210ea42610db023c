//! A header of several rows gives each column one name: `Revenue` above `Actual` is `Revenue Actual`.

use super::{Proposing, Suggestion, TableStep};
use crate::model::{RecipeStep, words};

pub static STEP: TableStep =
    TableStep { name: "header-rows", propose, recut: |text| text.joined.as_ref(), ..TableStep::USUAL };

fn propose(Proposing { data, table, .. }: &Proposing) -> Vec<Suggestion> {
    let items = table.items_where(|file| file.layout.header_rows.len() > 1);
    let Some(first) = table.files.iter().map(|file| &file.layout).find(|layout| layout.header_rows.len() > 1) else {
        return Vec::new();
    };
    let lines = format!("lines {} to {}", first.first_line, first.line_below_header() - 1);
    let names = first.header.iter().flatten().filter(|name| !name.is_empty()).map(|name| words::shortened(name, 30));
    vec![Suggestion {
        kind: STEP.name,
        title: "Join the rows of the header".into(),
        evidence: format!("{lines} of {} name the columns together", data.name_of(items[0])),
        effect: format!("the columns are {}", words::some_of(names.collect::<Vec<_>>().into_iter(), 4)),
        rule: Some("title-rows"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..Suggestion::default()
    }]
}
