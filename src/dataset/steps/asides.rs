//! Rows that are no data: totals, footers, lines of dashes, labels.

use super::shares::{Share, shares, side, sum_change};
use super::{Proposing, Suggestion, TableStep};
use crate::dataset::TablePlan;
use crate::meant::Tallied;
use crate::meant::amounts::amounts;
use crate::model::{AsideKind, RecipeStep, words};

pub static STEP: TableStep = TableStep {
    needs_trial: |_, table| table.files.iter().flat_map(|file| &file.facts).any(|facts| !facts.asides.is_empty()),
    tallied: Tallied::Changed,
    propose: |on| AsideKind::ALL.into_iter().filter_map(|kind| propose(kind, on)).collect(),
    ..TableStep::USUAL
};

fn propose(kind: AsideKind, Proposing { data, table: start, trial, .. }: &Proposing) -> Option<Suggestion> {
    let trial = (*trial)?;
    let mut items = Vec::new();
    let mut first = None;
    let mut dropped = vec![0; trial.alignment.columns.len()];
    for file in &start.files {
        let Some(placement) = trial.file_of(file.item).map(|file| &trial.alignment.placements[file]) else { continue };
        for aside in file.facts.iter().flat_map(|facts| &facts.asides).filter(|aside| aside.kind == kind) {
            items.push(file.item);
            first.get_or_insert(aside);
            let is_summed = |at: &usize| aside.summed.is_empty() || aside.summed.contains(at);
            let cells = placement.columns.iter().zip(aside.cells.iter()).enumerate();
            let cells = cells.filter(|(at, _)| is_summed(at)).map(|(_, own)| own);
            for (column, cell) in cells.filter_map(|(column, cell)| Some(((*column)?, cell?))) {
                dropped[column] += amounts(cell)[side(placement.spelling(column))].unwrap_or(0);
            }
        }
    }
    let first = first?;
    let rows = items.len();
    items.dedup();
    let (label, files) = (words::shortened(first.label(), 30), data.name_of_items(&items));
    let example = say!(step_aside_example, label, file = data.name_of(items[0]), line = first.line);
    let (title, evidence) = match kind {
        AsideKind::Total => (say!(step_totals), say!(step_totals_evidence, rows, files, example)),
        AsideKind::LikelyTotal if !first.summed.is_empty() => {
            (say!(step_likely_totals), say!(step_unnamed_total_evidence, rows, files, example))
        }
        AsideKind::LikelyTotal => (say!(step_likely_totals), say!(step_likely_totals_evidence, rows, files, example)),
        AsideKind::Footer => (say!(step_footers), say!(step_footers_evidence, rows, files, example)),
        AsideKind::Marked => (say!(step_marked), say!(step_marked_evidence, rows, files, example)),
        AsideKind::Rule => (say!(step_dashes), say!(step_dashes_evidence, rows, files, example)),
        AsideKind::Labels => (say!(step_labels), say!(step_labels_evidence, rows, files, example)),
    };
    let worded = Suggestion::worded([
        title.into(),
        evidence,
        largest_change(trial, &dropped).unwrap_or_else(|| say!(step_asides_effect, rows)),
    ]);
    Some(Suggestion {
        kind: kind.key(),
        is_offer: kind == AsideKind::LikelyTotal,
        rule: Some("title-rows"),
        steps: vec![RecipeStep::Drop(kind)],
        items,
        ..worded
    })
}

/// `dropped` has what each column's sum has lost.
fn largest_change(table: &TablePlan, dropped: &[i128]) -> Option<String> {
    let is_summed = |&column: &usize| dropped[column] != 0 && table.alignment.columns[column].kind.is_number();
    let column = (0..dropped.len()).filter(is_summed).max_by_key(|&column| dropped[column].abs())?;
    let after: i128 = shares(table)[column].iter().map(Share::sum).sum();
    Some(sum_change(&table.alignment.columns[column].name, after + dropped[column], after))
}
