//! What good drops lead one to expect of the next. Each bound is loose enough for an ordinary month.

use std::collections::HashSet;

use super::values::FEW_VALUES;
use super::{FileFigures, columns, coverage, keys};
use crate::dataset::Dataset;
use crate::meant::Form;
use crate::model::{Bounds, Expect, ExpectedColumn, Family, Size, name_key};
use crate::scan::{ColumnFigures, Span};
use crate::work::Memo;

/// Each costs a pass over all rows.
const MOST_KEYS_TRIED: usize = 3;
/// Fewer rows show nothing about how full a column is, or about a key.
const FEW_ROWS: u64 = 10;

/// One column, in each file that has it.
struct Column<'a> {
    name: &'a str,
    total: ColumnFigures,
    files: Vec<(&'a ColumnFigures, u64)>,
    is_everywhere: bool,
    is_of_folder: bool,
    stored_as: Option<String>,
    is_spelled_otherwise: bool,
    are_files_drops: bool,
}

impl Dataset {
    /// Delta merges and splits the files of a table, so a single one tells nothing about the next drop.
    pub(super) fn are_files_drops(&self) -> bool {
        self.tree.snapshot().is_none()
    }
}

pub fn learn(data: &mut Dataset, memo: &mut Memo) -> Expect {
    let files: Vec<&FileFigures> = data.fit.figures.iter().filter(|file| file.rows > 0).collect();
    let are_files_drops = data.are_files_drops();
    let mut expect = Expect::default();
    if are_files_drops {
        expect.rows_per_file = rows_per_file(data);
        expect.senders = coverage::usual_senders(data);
    }
    let mut may_be_keys = Vec::new();
    for at in in_usual_order(data, &files) {
        let holders = files.iter().filter(|file| file.has(at));
        let column = Column {
            name: &data.table().alignment.columns[at].name,
            total: data.fit.total(at),
            files: holders.clone().map(|file| (&file.columns[at], file.rows)).collect(),
            is_everywhere: holders.clone().count() == files.len(),
            stored_as: Some(holders.clone().map(|file| file.stored_type(at)).collect::<HashSet<_>>())
                .filter(|types| types.len() == 1)
                .and_then(|types| types.into_iter().next()?),
            is_spelled_otherwise: holders.clone().any(|file| file.is_spelled_otherwise(at)),
            is_of_folder: files.iter().any(|file| file.file.placement.is_of_folder(at)),
            are_files_drops,
        };
        may_be_keys.extend(column.may_be_key(at == 0).then(|| column.name.to_owned()));
        let is_json = files.iter().any(|file| matches!(file.file.layout.form, Form::Json(_) | Form::Xml(_)));
        expect.columns.push(column.expected(is_json));
    }
    let is_moved = |file: &&FileFigures| {
        columns::changes(data, &file.file, &expect).iter().any(|change| matches!(change, super::Change::Moved { .. }))
    };
    let mut seen = HashSet::new();
    expect.any_order =
        files.iter().copied().filter(|file| seen.insert(&file.file.placement)).any(|file| is_moved(&file));
    for name in may_be_keys.into_iter().take(MOST_KEYS_TRIED) {
        let Some(key) = keys::widest(data, &name, memo).filter(|key| are_files_drops || !key.is_per_file) else {
            continue;
        };
        if expect.keys().is_empty() {
            expect.edit_column(&name, |column| {
                column.min_filled_percent = 100;
                column.typical = Bounds::default();
                column.unique_in_file = key.is_per_file;
            });
            expect.key = if key.is_per_file { Vec::new() } else { key.columns };
        }
    }
    expect
}

/// The table's columns, with one that only some files have after the column that it follows there.
fn in_usual_order(data: &Dataset, files: &[&FileFigures]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut seen = HashSet::new();
    let mut placed = HashSet::new();
    for file in files.iter().filter(|file| seen.insert(&file.file.placement)) {
        let mut before = None;
        for &column in file.file.placement.columns.iter().flatten() {
            if placed.insert(column) {
                let after = before.and_then(|before| order.iter().rposition(|&own| own == before));
                order.insert(after.map_or(0, |at| at + 1), column);
            }
            before = Some(column);
        }
    }
    let columns = &data.table().alignment.columns;
    let source = data.recipe.table.source_column.as_ref();
    order.extend((0..columns.len()).filter(|at| !placed.contains(at) && Some(&columns[*at].name) != source));
    order
}

fn rows_per_file(data: &Dataset) -> Bounds<u64> {
    let empty = data.items.iter().filter(|item| item.role == crate::dataset::Role::Empty).map(|_| 0);
    let mut rows: Vec<u64> = data.fit.figures.iter().map(|file| file.rows).chain(empty).collect();
    rows.sort_unstable();
    let (Some(least), Some(most)) = (rows.first(), rows.last()) else { return Bounds::default() };
    let usual = rows[rows.len() / 2];
    let min = (usual / 4).min(least * 2 / 5).max(u64::from(*least > 0));
    let max = (usual * 4).max(most * 5 / 2).max(20);
    Bounds::between(Size::about(min as f64).0 as u64, Size::about(max as f64).0 as u64)
}

impl Column<'_> {
    /// JSON leaves out a key that has no value.
    fn expected(&self, is_json: bool) -> ExpectedColumn {
        let min_filled_percent = self.min_filled_percent();
        ExpectedColumn {
            name: self.name.into(),
            kind: self.kind(),
            stored_as: self.stored_as.clone(),
            plain_spelling: self.stored_as.is_none()
                && !self.is_spelled_otherwise
                && matches!(self.kind(), Some(Family::WholeNumber | Family::Number | Family::Date | Family::Timestamp)),
            optional: !self.is_everywhere || self.is_of_folder || (is_json && min_filled_percent == 0),
            min_filled_percent,
            min_days: if self.are_files_drops { coverage::min_days(&self.files) } else { 0 },
            typical: self.typical().unwrap_or_default(),
            ..ExpectedColumn::default()
        }
    }

    /// A column of codes can be all digits in one month, so it gets none.
    fn kind(&self) -> Option<Family> {
        let family = self.total.family().filter(|_| self.total.filled >= FEW_VALUES && !self.is_of_folder)?;
        let is_wordy = |(own, _): &(&ColumnFigures, u64)| own.count_of(Family::Text) * 10 >= own.filled * 9;
        (family != Family::Text || self.files.iter().all(is_wordy)).then_some(family)
    }

    fn min_filled_percent(&self) -> u8 {
        let least = self.files.iter().map(|(own, rows)| own.filled * 100 / rows).min().unwrap_or(0);
        match least {
            _ if self.is_of_folder || self.total.filled < FEW_VALUES => 0,
            95.. => 50,
            60.. if self.total.filled >= FEW_ROWS => 10,
            _ => 0,
        }
    }

    /// A counter, or the number of the month, grows by its nature.
    fn typical(&self) -> Option<Bounds<Size>> {
        let is_whole = self.total.family() == Some(Family::WholeNumber);
        let is_counted = self.files.iter().all(|(own, rows)| !own.falls && *rows >= FEW_VALUES) || self.is_dense();
        if self.total.sizes.count < FEW_VALUES
            || self.is_of_folder
            || (is_whole && (is_counted || is_named_like_id(self.name)))
        {
            return None;
        }
        // A column that is mostly zero, such as a discount, may well be all zeros next month.
        let is_mostly_zero = self.files.iter().any(|(own, _)| own.sizes.count * 2 < own.filled);
        let usual = self.total.sizes.typical()?;
        let mut bounds = Bounds::between(Size::about(usual / 10.0), Size::about(usual * 10.0));
        for own in self
            .files
            .iter()
            .filter(|(own, _)| own.sizes.count >= FEW_VALUES)
            .filter_map(|(own, _)| own.sizes.typical())
        {
            bounds.widen(Size::about(own / 2.0), Size::about(own * 2.0));
        }
        Some(Bounds { min: bounds.min.filter(|_| !is_mostly_zero), ..bounds })
    }

    /// Whether its numbers fill the stretch that they span, as those of a counter do, each about once.
    fn is_dense(&self) -> bool {
        let fills = |(own, _): &(&ColumnFigures, u64)| (0.5..=1.0).contains(&(own.filled as f64 / room(own.span)));
        self.total.filled >= FEW_ROWS && self.files.iter().all(fills)
    }

    /// Few values from a wide range differ by chance. So either some should have met, or the name must promise it.
    fn may_be_key(&self, is_first: bool) -> bool {
        let is_full = self.is_everywhere && self.total.first_empty_line.is_none() && !self.is_of_folder;
        let is_code = matches!(self.total.family(), Some(Family::WholeNumber | Family::Text));
        let has_room = self.files.iter().all(|(own, _)| own.span.is_none() || own.filled as f64 <= room(own.span));
        let meetings = |own: &ColumnFigures| (own.filled as f64).powi(2) / (2.0 * room(own.span));
        let by_chance = meetings(&self.total).max(self.files.iter().map(|(own, _)| meetings(own)).sum());
        let is_called_id = ["id", "uuid", "guid", "key"].contains(&name_key(self.name).as_str());
        let is_own_id =
            is_first && (is_called_id || (is_named_like_id(self.name) && self.total.filled >= 5 * FEW_ROWS));
        // One file cannot show whether its first number starts anew in the next.
        let may_count_rows =
            self.are_files_drops && self.files.len() == 1 && self.total.span.is_some_and(|span| span.least <= 1.0);
        let is_proven = by_chance >= 10.0 && !may_count_rows;
        is_full && is_code && self.total.filled >= FEW_ROWS && (is_own_id || (is_proven && has_room))
    }
}

/// How many whole numbers it spans.
fn room(span: Option<Span<f64>>) -> f64 {
    span.map_or(f64::INFINITY, |span| span.most - span.least + 1.0)
}

fn is_named_like_id(name: &str) -> bool {
    let last_word = name_key(name.rsplit(['_', ' ', '-']).next().unwrap_or(name));
    name.ends_with("Id")
        || name.ends_with("ID")
        || ["id", "no", "nr", "number", "key", "code", "sku", "uuid"].contains(&last_word.as_str())
}
