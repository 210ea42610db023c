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
    let (from, to) = (first.first_line, first.line_below_header() - 1);
    let names: Vec<_> =
        first.header.iter().flatten().filter(|name| !name.is_empty()).map(|name| words::shortened(name, 30)).collect();
    let worded = Suggestion::worded([
        say!(step_header_rows).into(),
        say!(step_header_rows_evidence, from, to, file = data.name_of(items[0])),
        say!(step_header_rows_effect, columns = words::some_of(names.iter(), 4)),
    ]);
    vec![Suggestion {
        kind: STEP.name,
        rule: Some("title-rows"),
        steps: vec![RecipeStep::Table(STEP.name)],
        items,
        ..worded
    }]
}
