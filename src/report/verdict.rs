//! The report in one word, and the sum that accounts for every row.

use super::Report;
use crate::model::words;
use crate::rules::{self, Severity};
use crate::scan::Cause;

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
            _ if self.spark.error().is_some() => Verdict::Fails,
            Some(Severity::Error) => Verdict::Wrong,
            Some(Severity::Warning) => Verdict::Warnings,
            _ if self.is_complete => Verdict::Clean,
            _ => Verdict::Open,
        }
    }

    pub fn headline(&self) -> &'static str {
        match self.verdict() {
            Verdict::Open => "No problems so far",
            Verdict::Clean => "Spark reads this as it is meant",
            Verdict::Warnings if self.spark.rows().is_none() && self.is_complete => {
                "dryread cannot tell what Spark makes of this"
            }
            Verdict::Warnings => "Spark reads this, and some things need a look",
            Verdict::Wrong => "Spark reads this without an error, and the result is wrong",
            Verdict::Fails => self.spark.error().map_or("", |error| error.headline()),
        }
    }

    /// `2 errors, 1 warning`
    pub fn count_of_findings(&self) -> String {
        let count = |severity| self.findings.iter().filter(|finding| finding.severity == severity).count();
        let parts = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| (count(severity) > 0).then(|| words::count(count(severity), severity.name())));
        let found = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        match (self.is_complete, self.verdict()) {
            (false, _) => format!("{} so far; still reading", if found.is_empty() { "Nothing" } else { &found }),
            (_, Verdict::Clean) if found.is_empty() => "Every byte was checked, and both readings agree".into(),
            (_, Verdict::Clean) => format!("Every byte was checked, and both readings agree; {found}"),
            _ => format!("dryread found {found}"),
        }
    }

    /// When Spark fails, or what it gets is not known, every row counts as lost.
    pub fn balance(&self) -> Balance {
        let all = &self.differences;
        match self.spark.rows().filter(|_| self.spark.error().is_none()) {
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
    fn counts_lazily(&self) -> bool {
        self.call.api == crate::model::Api::Csv && !self.is_on("multiLine")
    }

    /// The rows that `count()` counts although `collect()` drops them.
    pub fn rows_dropped_lazily(&self) -> u64 {
        let drops =
            self.counts_lazily() && self.option("mode").is_some_and(|mode| mode.eq_ignore_ascii_case("DROPMALFORMED"));
        let harms =
            [Cause::Ragged, Cause::Type, Cause::Quoting, Cause::LineBreak, Cause::ColumnMismatch, Cause::Delimiter];
        harms
            .iter()
            .filter(|_| drops)
            .filter_map(|cause| self.differences.causes.get(cause))
            .map(|harm| harm.lost)
            .sum()
    }

    /// Where `count()` gives another number than `collect()` has rows, or passes where that fails.
    pub fn count_remark(&self) -> Option<String> {
        let mode = self.option("mode").unwrap_or_default().to_ascii_uppercase();
        let (is_lazy, dropped) = (self.counts_lazily(), self.rows_dropped_lazily());
        let fails_on_values = self.spark.error().is_some_and(|error| {
            ["FAILFAST", "enforceSchema", "and the schema says", "refuses to return"]
                .iter()
                .any(|word| error.message.contains(word))
        });
        match mode.as_str() {
            _ if fails_on_values && (is_lazy || mode != "FAILFAST") => {
                Some("count() can pass here, as it converts no column; collect() fails".into())
            }
            _ if dropped > 0 => Some(format!(
                "count() also counts the dropped rows, at least {}; collect() does not return them",
                words::number(dropped)
            )),
            _ => None,
        }
    }

    /// The options that mend every error and warning, if options can.
    pub fn mending_options(&self) -> Option<Vec<(&'static str, String)>> {
        let serious = self
            .findings
            .iter()
            .filter(|finding| finding.severity > Severity::Note && finding.rule.name != rules::SPARK_FAILS);
        let each: Vec<_> = serious
            .map(|finding| Some(&finding.options).filter(|options| !options.is_empty()))
            .collect::<Option<_>>()?;
        let mut all: Vec<_> = each.into_iter().flatten().cloned().collect();
        all.sort();
        all.dedup();
        (!all.is_empty() && all.windows(2).all(|pair| pair[0].0 != pair[1].0)).then_some(all)
    }
}
