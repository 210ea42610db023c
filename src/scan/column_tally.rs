//! What one column of one file holds under a recipe.

use std::collections::{BTreeMap, BTreeSet};

use crate::meant::amounts::amounts;
use crate::meant::{Step, is_null_word};
use crate::model::words;
use crate::text::trimmed;

/// Enough to tell whether two columns hold the same things.
const MOST_SAMPLES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnTally {
    pub filled: u64,
    /// In millionths, with a decimal point and with a decimal comma.
    pub sums: [i128; 2],
    /// How many cells each step changed, and the first of them.
    pub tidied: BTreeMap<&'static str, (u64, String)>,
    /// The steps that heed fractions, and have changed one.
    pub with_fractions: BTreeSet<&'static str>,
    pub currencies: BTreeSet<String>,
    pub samples: BTreeSet<String>,
}

impl ColumnTally {
    /// `changed` are cells as the step found them, each with the number of its rows.
    pub(super) fn note<'a>(&mut self, step: &Step, changed: impl Iterator<Item = (&'a str, u64)>) {
        let mut changed = changed.map(|(cell, rows)| (trimmed(cell), rows)).peekable();
        let Some((first, _)) = changed.peek() else { return };
        let (count, _) = self.tidied.entry(step.name).or_insert_with(|| (0, words::shortened(first, 30).into()));
        let mut has_fraction = false;
        let mut last_unit = None;
        for (cell, rows) in changed {
            *count += rows;
            has_fraction = has_fraction || (step.heeds_fractions && cell.contains('.'));
            if let Some(unit) = (step.unit_of)(cell).filter(|unit| last_unit != Some(*unit)) {
                self.currencies.insert(unit.into());
                last_unit = Some(unit);
            }
        }
        self.with_fractions.extend(has_fraction.then_some(step.name));
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.filled += later.filled;
        self.sums.iter_mut().zip(later.sums).for_each(|(sum, more)| *sum += more);
        for (way, (count, example)) in later.tidied {
            self.tidied.entry(way).or_insert((0, example)).0 += count;
        }
        self.with_fractions.extend(later.with_fractions);
        self.currencies.extend(later.currencies);
        for sample in later.samples {
            if self.samples.len() < MOST_SAMPLES {
                self.samples.insert(sample);
            }
        }
    }

    pub(super) fn has_all_samples(&self) -> bool {
        self.samples.len() == MOST_SAMPLES
    }

    pub(super) fn count<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        self.filled += cells.filter(|cell| is_filled(cell)).count() as u64;
    }

    pub(super) fn sum_up<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        let [mut point, mut comma] = self.sums;
        for [with_point, with_comma] in cells.map(amounts) {
            point += with_point.unwrap_or(0);
            comma += with_comma.unwrap_or(0);
        }
        self.sums = [point, comma];
    }

    /// `sampled` finds a known sample sooner than its ordered set does.
    pub(super) fn sample<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        sampled: &mut foldhash::HashSet<Box<str>>,
    ) {
        for cell in cells {
            if self.samples.len() == MOST_SAMPLES {
                return;
            } else if !sampled.contains(cell) && is_filled(cell) {
                sampled.extend((sampled.len() < MOST_SAMPLES).then(|| cell.into()));
                self.samples.insert(words::shortened(cell, 60).into());
            }
        }
    }
}

#[inline(always)]
fn is_filled(cell: &str) -> bool {
    let bare = if cell.starts_with(|first: char| first.is_ascii_digit()) { cell } else { trimmed(cell) };
    !bare.is_empty() && !is_null_word(bare)
}
