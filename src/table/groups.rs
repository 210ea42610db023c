//! The rows of a listing counted and summed for each value of one column.

use foldhash::HashMap;

use super::batch::Batch;
use super::filter::{Test, hash_of, label_of, position_of};
use super::numbers::Sum;
use super::stream::Table;
use crate::model::Fault;
use crate::scan::comparable;
use crate::work::Job;

pub const MOST_GROUPS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub by: String,
    pub summed: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// `None` for null.
    pub label: Option<Box<str>>,
    pub rows: u64,
    pub sum: Sum,
    /// Of the value as it is shown.
    hash: u64,
    /// Equal for the same number or date in both readings, which may print it differently.
    key: u64,
}

#[derive(Default)]
pub struct Groups {
    /// In the order of their first rows.
    pub all: Vec<Group>,
    by_hash: HashMap<u64, u32>,
    /// The rows of the groups that came after there was no more room.
    pub other_rows: u64,
}

impl Group {
    /// Exactly its rows pass this.
    pub fn test(&self) -> Test {
        self.label.as_ref().map_or(Test::Null, |label| Test::Is { hash: self.hash, label: label.to_string() })
    }
}

/// For each of these groups, that of the `others` with the same value. One that is written the same comes first.
pub fn twins_of(groups: &[Group], others: &[Group]) -> Vec<Option<u32>> {
    let mut by_hash: HashMap<u64, u32> = others.iter().zip(0..).map(|(other, at)| (other.hash, at)).collect();
    let exact: Vec<Option<u32>> = groups.iter().map(|group| by_hash.remove(&group.hash)).collect();
    let mut left: Vec<u32> = by_hash.into_values().collect();
    left.sort_unstable();
    let mut by_key: HashMap<u64, u32> = left.into_iter().map(|at| (others[at as usize].key, at)).collect();
    groups.iter().zip(exact).map(|(group, twin)| twin.or_else(|| by_key.remove(&group.key))).collect()
}

impl Groups {
    fn add(&mut self, hash: u64, rows: u64, new: impl FnOnce() -> Group) -> Option<&mut Group> {
        let at = match self.by_hash.get(&hash) {
            Some(&at) => at as usize,
            None if self.all.len() == MOST_GROUPS => {
                self.other_rows += rows;
                return None;
            }
            None => {
                self.by_hash.insert(hash, self.all.len() as u32);
                self.all.push(Group { hash, rows: 0, sum: Sum::default(), ..new() });
                self.all.len() - 1
            }
        };
        self.all[at].rows += rows;
        Some(&mut self.all[at])
    }

    fn absorb(&mut self, later: Self) {
        self.other_rows += later.other_rows;
        for group in later.all {
            let sum = group.sum;
            if let Some(own) = self.add(group.hash, group.rows, || group) {
                own.sum.absorb(sum);
            }
        }
    }
}

impl Grouping {
    /// A column that this reading lacks is all null.
    pub fn run(&self, table: Table, job: &Job) -> Result<Groups, Fault> {
        let by = position_of(table.columns(), &self.by);
        let summed = self.summed.as_ref().and_then(|name| position_of(table.columns(), name));
        let key_of = |value: &str| hash_of(if value.trim() == value { comparable(value) } else { value });
        let add = |groups: &mut Groups, batch: &Batch| {
            for row in &batch.rows {
                let value = by.and_then(|by| row.named(by));
                let value = value.as_deref();
                let new = || Group {
                    label: value.map(|value| label_of(value).into()),
                    key: value.map_or(0, key_of),
                    ..Group::default()
                };
                let group = groups.add(value.map_or(0, hash_of), 1, new);
                if let Some((group, cell)) = group.zip(summed.and_then(|summed| row.cells.get(summed))) {
                    group.sum.add(cell);
                }
            }
        };
        let mut all = Groups::default();
        table.needing(by.into_iter().chain(summed)).scan(
            job,
            |_| Groups::default(),
            add,
            |groups| all.absorb(groups),
        )?;
        Ok(Groups { by_hash: HashMap::default(), ..all })
    }
}
