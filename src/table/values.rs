//! How often each value of a column comes. Past a bound, only an estimate of how many differ is kept.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::column::Bar;
use super::filter::label_of;
use crate::scan::conditions::{Test, Value, hash_of};

/// With this many of the least hashes, an estimate is usually within 3%.
const SKETCH: usize = 1_024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distinct {
    Exactly(u64),
    About(u64),
}

#[derive(Clone)]
pub struct Values {
    room: usize,
    /// By hash, each with its label. `None` once there were too many.
    counts: Option<HashMap<u64, (u64, String)>>,
    least_hashes: BTreeSet<u64>,
}

impl Values {
    pub fn with_room(room: usize) -> Self {
        Self { room, counts: Some(HashMap::default()), least_hashes: BTreeSet::new() }
    }

    pub fn add(&mut self, value: &str) {
        self.count(hash_of(value), 1, || label_of(value));
    }

    pub fn absorb(&mut self, other: Self) {
        if other.counts.is_none() {
            self.give_up_counting();
        }
        other.least_hashes.into_iter().for_each(|hash| self.sketch(hash));
        other.counts.into_iter().flatten().for_each(|(hash, (times, label))| self.count(hash, times, || label));
    }

    fn count(&mut self, hash: u64, times: u64, label: impl FnOnce() -> String) {
        let Some(counts) = &mut self.counts else { return self.sketch(hash) };
        counts.entry(hash).or_insert_with(|| (0, label())).0 += times;
        if counts.len() > self.room {
            self.give_up_counting();
        }
    }

    fn give_up_counting(&mut self) {
        self.counts.take().into_iter().flatten().for_each(|(hash, _)| self.sketch(hash));
    }

    fn sketch(&mut self, hash: u64) {
        let is_among_least = self.least_hashes.len() < SKETCH || self.least_hashes.last() > Some(&hash);
        if is_among_least && self.least_hashes.insert(hash) && self.least_hashes.len() > SKETCH {
            self.least_hashes.pop_last();
        }
    }

    pub fn distinct(&self) -> Distinct {
        match (&self.counts, self.least_hashes.last()) {
            (Some(counts), _) => Distinct::Exactly(counts.len() as u64),
            (None, Some(&last)) if self.least_hashes.len() == SKETCH => Distinct::About(
                crate::model::Size::about((SKETCH - 1) as f64 * (u64::MAX as f64 / last as f64)).0 as u64,
            ),
            (None, _) => Distinct::Exactly(self.least_hashes.len() as u64),
        }
    }

    /// The most frequent; none if there were too many to count.
    pub fn top(&self, most: usize) -> Vec<Bar> {
        let mut all: Vec<_> = self.counts.iter().flatten().collect();
        all.sort_by_key(|(_, (count, label))| (std::cmp::Reverse(*count), label));
        let bar = |(hash, (count, label)): (&u64, &(u64, String))| Bar {
            label: label.clone(),
            count: *count,
            test: Test::OneOf(vec![Some(Value { hash: *hash, text: label.clone() })]),
        };
        all.into_iter().take(most).map(bar).collect()
    }
}
