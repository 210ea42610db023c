//! How one report differs from an earlier one.

use foldhash::HashMap;

use crate::model::words;
use crate::report::{Level, Report};
use crate::rules::{Finding, Severity};

#[derive(Debug, Default)]
pub struct Changes {
    /// The paths of the files that came or changed.
    pub touched: Vec<String>,
    /// In words. A finding that cleared has the level `Info`.
    pub lines: Vec<(Level, String)>,
}

impl Changes {
    pub fn between(old: &Report, new: &Report) -> Self {
        fn files(report: &Report) -> impl Iterator<Item = (&str, u64)> {
            let files = report.data.tree.nodes.iter().map(|node| &node.entry).filter(|entry| !entry.is_folder());
            files.map(|entry| (entry.path.as_str(), entry.revision))
        }
        let mut before: HashMap<&str, u64> = files(old).collect();
        let mut came = Vec::new();
        let mut changed = Vec::new();
        for (path, revision) in files(new) {
            match before.remove(path) {
                None => came.push(path),
                Some(known) if known != revision => changed.push(path),
                Some(_) => {}
            }
        }
        let mut changes =
            Self { touched: came.iter().chain(&changed).map(|&path| path.into()).collect(), ..Self::default() };
        for (paths, verb) in [(came, "added"), (changed, "changed"), (before.into_keys().collect(), "removed")] {
            match paths[..] {
                [] => {}
                [only] => changes.lines.push((Level::Plain, format!("{} {verb}", new.data.tree.short(only)))),
                _ => changes.lines.push((Level::Plain, format!("{} {verb}", words::count(paths.len(), "file")))),
            }
        }
        let lacks = |report: &Report, finding: &Finding| {
            report.findings.iter().all(|other| other.rule.name != finding.rule.name)
        };
        let appeared = new.findings.iter().filter(|finding| lacks(old, finding));
        changes.lines.extend(appeared.map(|finding| (level_of(finding), format!("New: {}", finding.title))));
        let cleared = old.findings.iter().filter(|finding| lacks(new, finding));
        changes.lines.extend(cleared.map(|finding| (Level::Info, format!("Cleared: {}", finding.title))));
        changes
    }

    /// The same, with what else differs in Spark's answer.
    pub fn between_versions(old: &Report, new: &Report) -> Self {
        let mut changes = Self::between(old, new);
        let facts = |report: &Report| {
            let prediction = &report.data.spark.prediction;
            let error = report
                .data
                .spark
                .error()
                .map(|error| ("Error".to_owned(), error.condition.unwrap_or("one with no name").to_owned()));
            let mut facts = Vec::from_iter(error);
            if facts.is_empty() {
                let counts = [
                    ("Rows", report.balance().in_spark),
                    ("Damaged rows", report.balance().damaged),
                    ("Files read", prediction.files.len() as u64),
                    ("Partitions", prediction.plan.partitions.len() as u64),
                    ("Columns", prediction.columns.len() as u64),
                ];
                facts.extend(counts.map(|(name, count)| (name.into(), words::number(count))));
                facts.extend(
                    prediction
                        .columns
                        .iter()
                        .map(|column| (format!("Type of {}", column.name), column.kind.to_string())),
                );
            }
            facts
        };
        let before: HashMap<String, String> = facts(old).into_iter().collect();
        for (name, now) in facts(new) {
            if let Some(was) = before.get(&name).filter(|was| **was != now) {
                changes.lines.push((Level::Plain, format!("{name}: {was} → {now}")));
            }
        }
        if changes.lines.is_empty() {
            changes.lines.push((Level::Plain, "The same findings, files, columns, partitions and row count".into()));
        }
        changes
    }
}

fn level_of(finding: &Finding) -> Level {
    match finding.severity {
        Severity::Error => Level::Error,
        Severity::Warning => Level::Warning,
        Severity::Note => Level::Plain,
    }
}
