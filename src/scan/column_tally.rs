//! What one column of one file holds under a recipe.

use std::collections::{BTreeMap, BTreeSet};

use crate::meant::amounts::amounts;
use crate::meant::{Step, is_null_word, short_plain};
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
    /// The steps that changed a cell with a decimal point.
    pub with_fractions: BTreeSet<&'static str>,
    pub currencies: BTreeSet<String>,
    pub samples: BTreeSet<String>,
}

impl ColumnTally {
    pub(super) fn note(&mut self, step: &Step, cell: &str) {
        self.tidied.entry(step.name).or_insert_with(|| (0, words::shortened(cell, 30).into())).0 += 1;
        self.with_fractions.extend(cell.contains('.').then_some(step.name));
        let new_unit = (step.unit_of)(cell).filter(|unit| !self.currencies.contains(*unit));
        self.currencies.extend(new_unit.map(Into::into));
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

    /// `sampled` finds a known sample sooner than its ordered set does.
    #[inline(always)]
    pub(super) fn add(&mut self, cell: &str, sampled: &mut foldhash::HashSet<Box<str>>) {
        if self.samples.len() == MOST_SAMPLES
            && let Some((amount, places)) = short_plain(cell)
            && places != 3
        {
            self.filled += 1;
            self.sums = [self.sums[0] + amount, self.sums[1] + if places == 0 { amount } else { 0 }];
            return;
        }
        let bare = trimmed(cell);
        if bare.is_empty() || is_null_word(bare) {
            return;
        }
        self.filled += 1;
        self.sums.iter_mut().zip(amounts(cell)).for_each(|(sum, amount)| *sum += amount.unwrap_or(0));
        if self.samples.len() < MOST_SAMPLES && !sampled.contains(cell) {
            sampled.extend((sampled.len() < MOST_SAMPLES).then(|| cell.into()));
            self.samples.insert(words::shortened(cell, 60).into());
        }
    }
}
