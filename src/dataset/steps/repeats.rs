//! Finds the rows that come twice. Beyond two million rows, their fingerprints are sorted on the disk.

use std::collections::HashMap;

use super::{name_column, title_column};
use crate::dataset::drops::ask_across;
use crate::dataset::{Dataset, TablePlan};
use crate::model::{ItemId, Recipe, name_key};
use crate::scan::{Compared, repeated_rows};
use crate::work::Memo;

#[derive(Clone, Copy)]
pub struct Repeats {
    /// Whether equal rows inside one file stay.
    pub spares_own: bool,
}

impl Repeats {
    /// A column that only says which file a row is from would make each row differ from those of other files.
    pub fn columns(self, recipe: &Recipe, table: &TablePlan) -> Vec<usize> {
        let of_files = [name_column::STEP.name, title_column::STEP.name];
        let made = recipe.steps.iter().filter(|step| self.spares_own && of_files.contains(&step.kind.as_str()));
        let final_name = |name: &String| name_key(recipe.column(name).map_or(name, |steps| &steps.name));
        let apart: Vec<String> =
            made.flat_map(|step| &step.into).chain(&recipe.table.source_column).map(final_name).collect();
        let columns = &table.alignment.columns;
        (0..columns.len()).filter(|&at| !apart.contains(&name_key(&columns[at].name))).collect()
    }

    /// By file, the numbers of the rows to drop. `None` until they are known.
    pub fn find(
        self,
        data: &Dataset,
        recipe: &Recipe,
        table: &TablePlan,
        memo: &mut Memo,
    ) -> Option<HashMap<ItemId, Vec<u64>>> {
        let columns = self.columns(recipe, table);
        let compared = |(item, rows)| {
            (item, Compared { rows, columns: columns.clone(), is_earlier: false, is_exact: true, hashes: None })
        };
        let (items, files): (Vec<ItemId>, Vec<Compared>) =
            table.readable_files(&data.items, |_| true).into_iter().map(compared).unzip();
        let answer = match self.spares_own {
            true => ask_across("rows of other files", files, |files, job| repeated_rows(files, true, job), memo),
            false => ask_across("equal rows", files, |files, job| repeated_rows(files, false, job), memo),
        };
        // A pass that failed leaves the table unfinished, so that no fix takes it for whole.
        let repeated = answer?.ok()?;
        Some(items.into_iter().zip(repeated.iter().cloned()).filter(|(_, rows)| !rows.is_empty()).collect())
    }
}
