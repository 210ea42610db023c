//! What each file of a shaped table brings to each column.

use crate::dataset::TablePlan;
use crate::meant::Spelling;
use crate::model::{ItemId, words};
use crate::scan::ColumnTally;

/// Which of a cell's two amounts counts under a spelling.
pub fn side(spelling: Option<Spelling>) -> usize {
    usize::from(spelling == Some(Spelling::Comma))
}

/// What one file of a shaped table holds in a column.
pub struct Share<'a> {
    pub item: ItemId,
    pub position: usize,
    pub tally: &'a ColumnTally,
    pub spelling: Option<Spelling>,
}

/// By column.
pub fn shares(table: &TablePlan) -> Vec<Vec<Share<'_>>> {
    let mut all: Vec<Vec<Share>> = table.alignment.columns.iter().map(|_| Vec::new()).collect();
    for (file, placement) in table.files.iter().zip(&table.alignment.placements) {
        let tallies = placement.columns.iter().zip(file.facts.iter().flat_map(|facts| &facts.tallies)).enumerate();
        for (position, column, tally) in
            tallies.filter_map(|(position, (column, tally))| Some((position, (*column)?, tally)))
        {
            all[column].push(Share { item: file.item, position, tally, spelling: placement.spelling(column) });
        }
    }
    all
}

impl Share<'_> {
    /// In millionths.
    pub fn sum(&self) -> i128 {
        self.tally.sums[side(self.spelling)]
    }
}

/// `before` and `after` are in millionths.
pub fn sum_change(column: &str, before: i128, after: i128) -> String {
    let (from, to) = (amount(before), amount(after));
    if after < before { say!(step_sum_falls, column, from, to) } else { say!(step_sum_rises, column, from, to) }
}

/// `1,234.5`
fn amount(millionths: i128) -> String {
    let whole = millionths.unsigned_abs() / 1_000_000;
    let fraction = millionths.unsigned_abs() % 1_000_000;
    let whole = u64::try_from(whole).map_or_else(|_| whole.to_string(), words::number);
    let text = format!("{}{whole}.{fraction:06}", if millionths < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').into()
}
