//! The report in one word, and the sum that accounts for every row.

use super::Report;
use crate::compare::Cause;
use crate::rules::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing is found yet, and not all is read.
    Open,
    Clean,
    Warnings,
    Wrong,
    Fails,
}

/// `in_files - lost + invented = in_spark`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance {
    pub in_files: u64,
    pub lost: u64,
    pub invented: u64,
    pub in_spark: u64,
    /// Of the rows that arrive, those with a wrong value.
    pub damaged: u64,
    /// Of the others, those whose file lacks a column.
    pub incomplete: u64,
}

impl Balance {
    pub fn intact(self) -> u64 {
        self.in_files.saturating_sub(self.lost + self.damaged + self.incomplete)
    }
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match self.findings.iter().map(|finding| finding.severity).max() {
            _ if self.data.spark.error().is_some() => Verdict::Fails,
            Some(Severity::Error) => Verdict::Wrong,
            Some(Severity::Warning) => Verdict::Warnings,
            _ if self.is_complete && !self.has_heads_only => Verdict::Clean,
            _ => Verdict::Open,
        }
    }

    pub fn has_accepted_findings(&self) -> bool {
        self.findings.iter().any(|finding| finding.is_accepted)
    }

    /// Whether dryread can say neither how many rows Spark gets nor that it fails.
    pub fn is_spark_unknown(&self) -> bool {
        let lacks_remote_file = self.data.outage.is_some()
            && self.data.faults_as_meant().any(|(_, fault)| fault.problem.remote().is_some());
        self.is_complete && (self.data.spark.rows().is_none() || lacks_remote_file) && self.data.spark.error().is_none()
    }

    /// When Spark fails, or what it gets is not known, every row counts as lost.
    pub fn balance(&self) -> Balance {
        let all = &self.differences;
        match self.data.spark.rows().filter(|_| self.data.spark.error().is_none()) {
            Some(in_spark) => Balance {
                in_files: all.in_files,
                lost: all.lost(),
                invented: all.invented(),
                in_spark,
                damaged: all.damaged,
                incomplete: all.incomplete,
            },
            None => Balance {
                in_files: all.in_files,
                lost: all.in_files,
                invented: 0,
                in_spark: 0,
                damaged: 0,
                incomplete: 0,
            },
        }
    }

    /// Whether `count()` leaves the cells unconverted.
    pub fn counts_lazily(&self) -> bool {
        self.data.call.api == crate::model::Api::Csv && !self.data.is_on("multiLine")
    }

    /// The rows that `count()` counts although `collect()` drops them.
    pub fn rows_dropped_lazily(&self) -> u64 {
        let drops = self.counts_lazily()
            && self.data.option("mode").is_some_and(|mode| mode.eq_ignore_ascii_case("DROPMALFORMED"));
        let harms =
            [Cause::Ragged, Cause::Type, Cause::Quoting, Cause::LineBreak, Cause::ColumnMismatch, Cause::Delimiter];
        harms
            .iter()
            .filter(|_| drops)
            .filter_map(|cause| self.differences.causes.get(cause))
            .map(|harm| harm.lost)
            .sum()
    }
}
