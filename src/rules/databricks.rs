//! A call for Databricks is predicted as the nearest call of Apache Spark's. Nothing here was ever run on Databricks, so
//! what its documentation leaves open is not checked, and is no error.

use super::{Finding, NOT_CHECKED, Severity};
use crate::compare::Cause;
use crate::dataset::Dataset;
use crate::model::words;
use crate::spark::options;

/// Its readers share these options with Apache Spark, and neither a unified schema nor a rescued cell makes up for them.
const SHARED_CAUSES: [Cause; 4] = [Cause::Encoding, Cause::Delimiter, Cause::Quoting, Cause::LineBreak];

/// Takes out the findings that Databricks may answer otherwise, and names them in one that says so.
pub fn soften(data: &Dataset, findings: &mut Vec<Finding>) {
    let call = &data.call;
    let own_options = call.options.iter().map(|(key, _)| key).filter(|key| options::is_of_databricks(call, key));
    let parts: Vec<&str> = call.databricks.map(|reader| reader.name()).into_iter().chain(own_options).collect();
    if parts.is_empty() {
        return;
    }
    let skipped: u64 = call.options.get("skipRows").and_then(|rows| rows.parse().ok()).unwrap_or(0);
    let miscounted = data.meant.files.iter().find(|file| file.text.is_some() && file.layout.first_line - 1 != skipped);
    // Below lines that only Databricks skips, even the header is another.
    let starts_alike = skipped == 0;
    let is_open = |finding: &mut Finding| {
        let is_shared = starts_alike && finding.cause().is_some_and(|cause| SHARED_CAUSES.contains(&cause));
        let is_about_files = finding.rule.is_about_the_files_alone() || finding.rule.name == NOT_CHECKED.name;
        finding.severity > Severity::Note && !is_shared && !is_about_files
    };
    let open: Vec<Finding> = findings.extract_if(.., is_open).collect();
    let known = findings.iter().position(|finding| finding.rule.name == NOT_CHECKED.name).map(|at| findings.remove(at));
    let mut finding = known.unwrap_or_else(|| Finding::about(&NOT_CHECKED, Severity::Warning, []));
    if !open.is_empty() {
        let names = words::some_of(open.iter().map(|finding| finding.rule.name), 6);
        finding = finding.saying(say!(databricks_may_differ, names));
    }
    if let Some(file) = miscounted.filter(|_| skipped > 0) {
        let (name, line) = (data.name_of(file.item), file.layout.first_line);
        finding = finding.saying(say!(databricks_skip_rows, skipped, name, line));
    }
    let finding = finding.saying(say!(databricks_own_parts, parts = words::some_of(parts.iter(), 4)));
    findings.push(Finding {
        general: say!(databricks_explanation),
        advice: Some(say!(databricks_advice).into()),
        ..finding
    });
}
