//! The verdict in words.

use crate::model::{Problem, words};
use crate::report::{Report, Verdict};
use crate::rules::Severity;

impl Report {
    pub fn headline(&self) -> &'static str {
        match self.verdict() {
            Verdict::Open => "No problems so far",
            Verdict::Clean if self.has_accepted_findings() => "Nothing is wrong but what the recipe accepts",
            Verdict::Clean => "Spark reads this as it is meant",
            Verdict::Warnings if self.is_spark_unknown() => "dryread cannot tell how Spark reads this",
            Verdict::Warnings => "Spark reads this, but there are warnings",
            Verdict::Wrong => "Spark reads this without an error, and the result is wrong",
            Verdict::Fails => self.data.spark.error().map_or("", |error| error.headline()),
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
            _ if self.has_accepted_findings() => format!("dryread found {found}"),
            (_, Verdict::Clean) if found.is_empty() => "Every byte was checked, and both readings agree".into(),
            (_, Verdict::Clean) => format!("Every byte was checked, and both readings agree; {found}"),
            _ => format!("dryread found {found}"),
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
}
