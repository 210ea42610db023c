//! Whether a drop fits what came before: what a recipe expects, and the rows that other files have already.

mod breach;
mod columns;
mod coverage;
mod keys;
mod learning;
mod overlaps;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

pub use breach::{Breach, Change};
pub use overlaps::{FIRST_FILES, Overlap};

use super::{Dataset, TablePlan};
use crate::model::{Expect, Fault, Hashed, ItemId, name_key};
use crate::scan::{ColumnFigures, Compared, GatherFigures, TableRows};
use crate::work::{Answer, Job, Memo, QueryKey, Subject, Urgency};

#[derive(Default)]
pub struct Fit {
    /// The good drops that this one is held against.
    pub earlier: Option<Box<Dataset>>,
    /// Empty unless something is expected, or learnt.
    pub figures: Vec<FileFigures>,
    pub breaches: Vec<Breach>,
    pub overlaps: Vec<Overlap>,
    /// Whether the search for them is done.
    has_overlaps: bool,
    /// Whether the search for them ended after [`FIRST_FILES`] files.
    pub has_uncompared_files: bool,
    /// What kept a pass from its end.
    pub fault: Option<Fault>,
}

pub struct FileFigures {
    pub item: ItemId,
    pub rows: u64,
    /// By the table's columns.
    pub columns: Arc<Vec<ColumnFigures>>,
    file: TableRows,
}

/// A file of this drop, or of the earlier folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub item: ItemId,
    pub is_earlier: bool,
}

impl Fit {
    /// The figures of one column over all files.
    pub fn total(&self, column: usize) -> ColumnFigures {
        let mut total = ColumnFigures::default();
        self.figures.iter().for_each(|file| total.absorb(&file.columns[column]));
        total
    }

    fn take<T>(&mut self, answer: Option<Answer<T>>) -> Option<Arc<T>> {
        answer?.map_err(|fault| self.fault = Some(fault)).ok()
    }
}

impl TablePlan {
    /// The position of each column, by its name's key.
    pub fn positions(&self) -> HashMap<String, usize> {
        self.alignment.columns.iter().enumerate().map(|(at, column)| (name_key(&column.name), at)).collect()
    }
}

impl Dataset {
    /// Sets what the recipe expects to what these files are like. The table must be shaped.
    pub fn learn(&mut self, memo: &mut Memo) {
        if self.gather_figures(memo) {
            self.recipe.expect = learning::learn(self, memo);
        }
    }

    /// Holds the files to the recipe, to each other and to the earlier folder. The table must be shaped.
    pub fn check_expectations(&mut self, memo: &mut Memo) {
        if !self.has_whole_table() {
            return;
        }
        let expect = self.recipe.expect.clone();
        let has_figures = !expect.is_empty() && self.gather_figures(memo);
        // Spark still reads the rows twice that a step keeps once.
        let is_as_found = (!self.recipe.has_steps() && self.fit.earlier.is_none()) || self.keeps_overlaps_once();
        let has_overlaps = (is_as_found && self.fit.has_overlaps) || self.find_overlaps(memo);
        if has_figures {
            self.fit.breaches = self.breaches(&expect);
        }
        if has_figures && has_overlaps {
            keys::check(self, &expect, memo);
        }
    }

    /// Answers whether they are known.
    pub(super) fn find_overlaps(&mut self, memo: &mut Memo) -> bool {
        let overlaps = overlaps::find(self, memo);
        self.fit.has_overlaps = overlaps.is_some();
        self.fit.overlaps = overlaps.unwrap_or_default();
        self.fit.has_overlaps
    }

    pub fn keeps_overlaps_once(&self) -> bool {
        self.recipe.takes(super::steps::overlaps::STEP.name) && self.fit.earlier.is_none()
    }

    fn breaches(&self, expect: &Expect) -> Vec<Breach> {
        let table = self.table();
        let mut all = Vec::new();
        let positions = table.positions();
        let mut by_header = HashMap::new();
        for figures in &self.fit.figures {
            let file = &figures.file;
            let of_columns = by_header
                .entry((&file.placement, &file.layout.form))
                .or_insert_with(|| columns::changes(self, file, expect));
            let mut changes = if figures.rows > 0 { of_columns.clone() } else { Vec::new() };
            if !expect.rows_per_file.hold(figures.rows) {
                changes.push(Change::Rows { rows: figures.rows, expected: expect.rows_per_file });
            }
            for expected in &expect.columns {
                let own = positions.get(&name_key(&expected.name)).filter(|&&column| figures.has(column));
                if let Some(&column) = own {
                    let kind = &table.alignment.columns[column].kind;
                    changes.extend(values::changes(expected, kind, figures, column));
                }
            }
            // A file with too few rows is short for that reason.
            changes
                .retain(|change| expect.rows_per_file.hold(figures.rows) || !matches!(change, Change::Period { .. }));
            all.extend(changes.into_iter().map(|change| Breach { item: figures.item, change }));
        }
        if let Some(first) = self.fit.figures.first().filter(|_| !expect.senders.is_empty()) {
            let missing = coverage::missing_senders(self, &expect.senders);
            all.extend(missing.into_iter().map(|change| Breach { item: first.item, change }));
        }
        let empty = self.items.iter_enumerated().filter(|(_, item)| item.role == super::Role::Empty);
        let change = Change::Rows { rows: 0, expected: expect.rows_per_file };
        all.extend(
            empty.filter(|_| !expect.rows_per_file.hold(0)).map(|(item, _)| Breach { item, change: change.clone() }),
        );
        all
    }

    fn has_whole_table(&self) -> bool {
        self.has_meant_table() && self.table().is_complete && (self.shaped.is_some() || !self.recipe.has_steps())
    }

    /// Answers whether all are there.
    pub fn gather_figures(&mut self, memo: &mut Memo) -> bool {
        if !self.has_whole_table() {
            return false;
        }
        let expected: HashMap<String, &Vec<String>> =
            self.recipe.expect.columns.iter().map(|column| (name_key(&column.name), &column.values)).collect();
        let allowed = |name: &str| expected.get(&name_key(name)).map(|values| values.to_vec()).unwrap_or_default();
        let allowed: Vec<_> = self.table().alignment.columns.iter().map(|column| allowed(&column.name)).collect();
        let allowed = Hashed::from(allowed);
        let files = self.table().readable_files(&self.items, |_| true);
        let count = files.len();
        self.fit.figures.clear();
        for (item, file) in files {
            let answer =
                memo.ask(file.input.subject(u64::MAX), file.key().and(("figures", &allowed)), Urgency::Scan, || {
                    let pass = GatherFigures { rows: file.clone(), allowed: allowed.clone() };
                    move |job: &Job| pass.run(job)
                });
            if let Some(columns) = self.fit.take(answer) {
                self.fit.figures.push(FileFigures { item, rows: file.facts.rows, columns, file });
            }
        }
        self.fit.figures.len() == count
    }

    /// The files that pass `test`, to be compared in the columns of these names, after those of the earlier folder if
    /// that has the columns too. A file that lies in both counts as this drop's.
    fn side_by_side(&self, names: &[String], test: impl Fn(ItemId) -> bool) -> (Vec<Origin>, Vec<Compared>) {
        let mut all = Vec::new();
        let mut add = |data: &Dataset, is_earlier: bool, test: &dyn Fn(ItemId) -> bool| {
            let positions = data.table().positions();
            let columns: Option<Vec<usize>> =
                names.iter().map(|name| positions.get(&name_key(name)).copied()).collect();
            let Some(columns) = columns else { return };
            for (item, rows) in
                data.table().readable_files(&data.items, test).into_iter().filter(|(_, rows)| rows.facts.rows > 0)
            {
                all.push((
                    Origin { item, is_earlier },
                    Compared { rows, columns: columns.clone(), is_earlier, is_exact: false, hashes: None },
                ));
            }
        };
        if let Some(earlier) = &self.fit.earlier {
            let own = self.places();
            add(earlier, true, &|item| !own.contains(&earlier.items[item].place()));
        }
        add(self, false, &test);
        all.into_iter().unzip()
    }

    /// Where its files lie, however their paths were typed.
    pub fn places(&self) -> std::collections::HashSet<String> {
        self.items.iter().map(super::Item::place).collect()
    }

    pub fn name_of_origin(&self, origin: Origin) -> String {
        match &self.fit.earlier {
            Some(earlier) if origin.is_earlier => say!(dataset_earlier_file, file = earlier.name_of(origin.item)),
            _ => self.name_of(origin.item),
        }
    }
}

impl FileFigures {
    /// The column's type, in a format that stores it.
    fn stored_type(&self, column: usize) -> Option<String> {
        Some(self.file.facts.kinds.as_ref()?.get(self.position_of(column)?)?.to_string())
    }

    /// Whether the column has numbers or dates in a spelling that Spark leaves as text.
    fn is_spelled_otherwise(&self, column: usize) -> bool {
        let profile = self.position_of(column).and_then(|position| self.file.facts.profiles.get(position));
        profile.zip(self.file.placement.spelling(column)).is_some_and(|(profile, spelling)| {
            profile.has_values
                && (profile.is_spelled_otherwise(spelling) || profile.ambiguity(Default::default()).is_some())
        })
    }

    fn position_of(&self, column: usize) -> Option<usize> {
        self.file.placement.position_of(column)
    }

    /// Whether the file or its folder has the column.
    pub fn has(&self, column: usize) -> bool {
        self.file.placement.spelling(column).is_some() || self.file.placement.is_of_folder(column)
    }
}

/// A pass over the rows of several files, which any change to one of them makes void.
pub(super) fn ask_across<T: Send + Sync + 'static>(
    name: &str,
    files: Vec<Compared>,
    pass: fn(&[Compared], &Job) -> Result<T, Fault>,
    memo: &mut Memo,
) -> Option<Answer<T>> {
    let key =
        files.iter().fold(QueryKey::of(name), |key, file| key.and((file.rows.key(), &file.columns, file.is_earlier)));
    let cost = files.iter().map(|file| file.rows.input.subject(u64::MAX).cost).sum();
    memo.ask(Subject { revision: 0, cost }, key, Urgency::Scan, || move |job: &Job| pass(&files, job))
}
