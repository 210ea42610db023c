//! The column in which pandas numbers the rows of each file.

use super::{Proposing, Suggestion, TableStep};
use crate::model::RecipeStep;

pub static STEP: TableStep = TableStep { name: "index-column", propose, ..TableStep::USUAL };

/// What pandas calls an index with no name in Parquet, and after it has read it back from CSV.
const STORED_NAME: &str = "__index_level_0__";
const READ_BACK_NAME: &str = "Unnamed: 0";
const FEWEST_ROWS: usize = 3;

fn propose(on: &Proposing) -> Vec<Suggestion> {
    let has_blank_name = |at: usize| {
        let mut files = on.table.files.iter().zip(&on.table.alignment.placements);
        files.all(|(file, placement)| {
            placement.position_of(at).is_none_or(|position| {
                position == 0 && file.layout.header.as_ref().is_some_and(|names| names[0].trim().is_empty())
            })
        })
    };
    let counts_rows = |at: usize| {
        let is_counted = |(number, row): (usize, &crate::meant::LineRow)| row.filled(at).is_none_or(|cell| cell.parse() == Ok(number));
        on.cells(at).count() >= FEWEST_ROWS && on.glance.iter().all(|(_, rows)| rows.iter().enumerate().all(is_counted))
    };
    let indexes = on.columns().iter().enumerate().filter(|&(at, column)| {
        let is_nameless = column.name == READ_BACK_NAME || (column.name == "column_1" && has_blank_name(at));
        column.kind.is_integer() && on.columns().len() > 1 && (column.name == STORED_NAME || (is_nameless && counts_rows(at)))
    });
    let suggestion = |(_, column): (usize, &crate::model::Field)| Suggestion {
        kind: STEP.name,
        title: "Leave out the index of pandas".into(),
        evidence: format!("{} has no name of its own, and only numbers the rows", column.name),
        effect: "the table has 1 column less".into(),
        rule: Some("column-name"),
        steps: vec![RecipeStep::LeaveOut { column: column.name.clone() }],
        items: on.all_items(),
        ..Suggestion::default()
    };
    indexes.map(suggestion).collect()
}
