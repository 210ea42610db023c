//! Rows that are equal in all columns are kept once.

use foldhash::{HashMap, HashMapExt};

use super::repeats::Repeats;
use super::{Proposing, Suggestion, TableStep};
use crate::model::RecipeStep;

pub static STEP: TableStep = TableStep {
    name: "duplicates",
    only_offers: true,
    propose,
    repeats: Some(Repeats { spares_own: false }),
    ..TableStep::USUAL
};

/// Where more than one row in so many is a repeat, rows repeat by their nature.
const ROWS_FOR_EACH_REPEAT: usize = 4;
const FEWEST_COLUMNS: usize = 3;

fn propose(on: &Proposing) -> Vec<Suggestion> {
    let mut repeats = Vec::new();
    for (item, rows) in on.glance {
        let mut lines = HashMap::with_capacity(rows.len());
        repeats.extend(rows.iter().filter_map(|row| Some((*item, lines.insert(&row.cells, row.line)?, row.line))));
    }
    let is_rare = repeats.len() * ROWS_FOR_EACH_REPEAT <= on.rows().count() && on.columns().len() >= FEWEST_COLUMNS;
    if !(on.is_asked || (is_rare && !repeats.is_empty())) {
        return Vec::new();
    }
    let evidence = match repeats.first() {
        Some((item, first, again)) => say!(step_duplicates_evidence, again, file = on.data.name_of(*item), first),
        None => say!(step_duplicates_asked).into(),
    };
    vec![Suggestion {
        kind: STEP.name,
        is_offer: true,
        steps: vec![RecipeStep::Table(STEP.name)],
        items: on.all_items(),
        ..Suggestion::worded([say!(step_duplicates).into(), evidence, say!(step_duplicates_effect).into()])
    }]
}
