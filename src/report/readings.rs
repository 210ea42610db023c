//! The two tables of a report: their columns, and where each row stands. `table` reads the rows themselves.

use super::Report;
use crate::compare::RowExample;
use crate::model::{Field, FileId, ItemId};
use crate::source::Input;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Reading {
    #[default]
    Spark,
    Meant,
}

impl Report {
    pub fn columns(&self, reading: Reading) -> &[Field] {
        match reading {
            Reading::Spark => &self.data.spark.prediction.columns,
            Reading::Meant => &self.data.table().alignment.columns,
        }
    }

    /// Whether a count or a sum can be another in Spark than in the table as meant.
    pub fn readings_may_differ(&self) -> bool {
        let has_finding = !self.findings.is_empty() || !self.differences.causes.is_empty();
        self.data.has_meant_table() && (has_finding || self.data.recipe.has_steps())
    }

    /// A table's parts are Spark's splits, or the files as meant.
    pub fn parts(&self, reading: Reading) -> usize {
        match reading {
            Reading::Spark => self.data.spark.counts.len(),
            Reading::Meant => self.data.table().files.len(),
        }
    }

    pub fn input_of_part(&self, reading: Reading, part: usize) -> &Input {
        match reading {
            Reading::Spark => &self.data.spark.prediction.segments[part].span.input,
            Reading::Meant => &self.data.items[self.data.table().files[FileId::from(part)].item].input,
        }
    }

    /// The number of each part's first row, and then the total; it stops at the first part that is not counted.
    pub fn row_starts(&self, reading: Reading) -> &[u64] {
        match reading {
            Reading::Spark => &self.data.spark.row_starts,
            Reading::Meant => &self.data.table().row_starts,
        }
    }

    /// The rows that are counted so far.
    pub fn known_rows(&self, reading: Reading) -> u64 {
        self.row_starts(reading).last().copied().unwrap_or(0)
    }

    pub fn is_counted(&self, reading: Reading) -> bool {
        let all = if reading == Reading::Spark { self.data.spark.rows() } else { self.data.table().rows() };
        all.is_some() || self.is_complete
    }

    /// The number of the first row that a file gives.
    pub fn first_row_of(&self, reading: Reading, path: &str) -> Option<u64> {
        let starts_file =
            |part: usize| reading == Reading::Meant || self.data.spark.prediction.segments[part].span.start == 0;
        let is_there = |input: &Input| input.entry.path == path || (input.member.is_some() && input.path() == path);
        let part =
            (0..self.parts(reading)).find(|&part| is_there(self.input_of_part(reading, part)) && starts_file(part));
        self.row_starts(reading).get(part?).copied()
    }

    /// Where a piece of evidence stands: in Spark's table if Spark has the row, else in the table as meant.
    pub fn row_of(&self, item: ItemId, evidence: &RowExample) -> Option<(Reading, u64)> {
        let path = self.data.items[item].input.path();
        let segments = &self.data.spark.prediction.segments;
        let Some(mut number) =
            evidence.spark.as_ref().filter(|_| self.data.spark.error().is_none()).map(|row| row.number)
        else {
            let file = self.data.table().files.iter().position(|file| file.item == item)?;
            return Some((Reading::Meant, self.data.table().row_starts.get(file)? + evidence.written.as_ref()?.number));
        };
        let mut own: Vec<usize> =
            (0..segments.len()).filter(|&index| segments[index].span.input.path() == path).collect();
        own.sort_by_key(|&index| segments[index].span.start);
        for index in own {
            match number.checked_sub(self.data.spark.counts[index].as_ref()?.rows) {
                Some(later) => number = later,
                None => return Some((Reading::Spark, self.data.spark.row_starts.get(index)? + number)),
            }
        }
        None
    }
}
