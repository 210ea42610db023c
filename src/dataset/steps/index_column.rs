//! The column in which pandas numbers the rows of each file.

use super::shares::{Share, shares};
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::TablePlan;
use crate::meant::LineRow;
use crate::model::RecipeStep;

pub static STEP: TableStep = TableStep {
    name: "index-column",
    needs_trial: |_, table| indexes(table).next().is_some(),
    propose,
    ..TableStep::USUAL
};

/// What pandas calls an index with no name in Parquet, and after it has read it back from CSV.
const STORED_NAME: &str = "__index_level_0__";
const READ_BACK_NAME: &str = "Unnamed: 0";
const FEWEST_ROWS: usize = 3;
/// Sums are in millionths.
const ONE: i128 = 1_000_000;

/// The columns of whole numbers that have no name of their own.
fn indexes(table: &TablePlan) -> impl Iterator<Item = usize> {
    let columns = &table.alignment.columns;
    let has_blank_name = |at: usize| {
        table.files.iter().zip(&table.alignment.placements).all(|(file, placement)| {
            let is_blank = file.layout.header.as_ref().is_some_and(|names| names[0].trim().is_empty());
            placement.position_of(at).is_none_or(|position| position == 0 && is_blank)
        })
    };
    (0..columns.len()).filter(move |&at| {
        let name = columns[at].name.as_str();
        let is_nameless = [STORED_NAME, READ_BACK_NAME].contains(&name) || (name == "column_1" && has_blank_name(at));
        is_nameless && columns[at].kind.is_integer() && columns.len() > 1
    })
}

/// The first rows count up from 0, and in each file all rows have the sum that goes with that.
fn counts_rows(on: &Proposing, at: usize) -> bool {
    let is_counted = |(number, row): (usize, &LineRow)| row.filled(at).is_none_or(|cell| cell.parse() == Ok(number));
    let adds_up = |share: &Share| {
        let rows = i128::from(share.tally.filled);
        share.sum() * 2 == rows * (rows - 1) * ONE
    };
    let is_proved = |trial: &TablePlan| {
        let twin = trial.alignment.columns.iter().position(|own| own.name == on.columns()[at].name);
        twin.is_some_and(|twin| shares(trial)[twin].iter().all(adds_up))
    };
    on.cells(at).count() >= FEWEST_ROWS
        && on.glance.iter().all(|(_, rows)| rows.iter().enumerate().all(is_counted))
        && on.trial.is_some_and(is_proved)
}

/// In CSV, only its numbers tell an index from an id with no name.
fn propose(on: &Proposing) -> Vec<Suggestion> {
    let suggestion = |at: usize| {
        let name = &on.columns()[at].name;
        let is_sure = name == STORED_NAME || counts_rows(on, at);
        (is_sure || name == READ_BACK_NAME).then(|| Suggestion {
            kind: STEP.name,
            is_offer: !is_sure,
            rule: Some("column-name"),
            steps: vec![RecipeStep::LeaveOut { column: name.clone() }],
            items: on.all_items(),
            ..Suggestion::worded([
                say!(step_index_column).into(),
                say!(step_index_column_evidence, name),
                say!(step_index_column_effect).into(),
            ])
        })
    };
    indexes(on.table).filter_map(suggestion).collect()
}
