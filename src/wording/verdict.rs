//! The verdict in words.

use crate::model::{Problem, words};
use crate::report::{Report, Verdict};
use crate::rules::Severity;

impl Report {
    pub fn headline(&self) -> &'static str {
        match self.verdict() {
            Verdict::Open => say!(verdict_open),
            Verdict::Clean if self.has_accepted_findings() => say!(verdict_accepted),
            Verdict::Clean => say!(verdict_clean),
            Verdict::Warnings if self.is_spark_unknown() => say!(verdict_unknown),
            Verdict::Warnings => say!(verdict_warnings),
            Verdict::Wrong => say!(verdict_wrong),
            Verdict::Fails => self.data.spark.error().map_or("", |error| error.headline()),
        }
    }

    /// `2 errors, 1 warning`
    pub fn count_of_findings(&self) -> String {
        let counted = |severity| {
            let count = self.findings.iter().filter(|finding| finding.severity == severity).count();
            (count > 0).then(|| match severity {
                Severity::Error => say!(verdict_error_count, count),
                Severity::Warning => say!(verdict_warning_count, count),
                Severity::Note => say!(verdict_note_count, count),
            })
        };
        let found = words::list([Severity::Error, Severity::Warning, Severity::Note].into_iter().filter_map(counted));
        match (self.is_complete, self.verdict()) {
            (false, _) if found.is_empty() => say!(verdict_nothing_so_far).into(),
            (false, _) => say!(verdict_found_so_far, found),
            _ if self.has_accepted_findings() => say!(verdict_found, found),
            (_, Verdict::Clean) if found.is_empty() => say!(verdict_agrees).into(),
            (_, Verdict::Clean) => say!(verdict_agrees_with_notes, found),
            _ => say!(verdict_found, found),
        }
    }

    /// Where `count()` gives another number than `collect()` has rows, or passes where that fails.
    pub fn count_remark(&self) -> Option<String> {
        let mode = self.data.option("mode").unwrap_or_default().to_ascii_uppercase();
        let is_lazy = self.counts_lazily();
        let dropped = self.rows_dropped_lazily();
        let fails_on_values = self
            .data
            .spark
            .error()
            .is_some_and(|error| matches!(error.problem.cause(), Problem::Refusal(why) if why.needs_conversion()));
        match mode.as_str() {
            _ if fails_on_values && (is_lazy || mode != "FAILFAST") => Some(say!(verdict_count_passes).into()),
            _ if dropped > 0 => Some(say!(verdict_count_has_dropped, rows = dropped)),
            _ => None,
        }
    }
}
