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
        let named = |paths: &[&str]| match paths {
            [] => None,
            [only] => Some(new.data.tree.short(only).to_owned()),
            _ => Some(say!(count_files, count = paths.len())),
        };
        let of_files = [
            named(&came).map(|files| say!(changes_added, files)),
            named(&changed).map(|files| say!(changes_changed, files)),
            named(&Vec::from_iter(before.into_keys())).map(|files| say!(changes_removed, files)),
        ];
        changes.lines.extend(of_files.into_iter().flatten().map(|line| (Level::Plain, line)));
        let lacks = |report: &Report, finding: &Finding| {
            report.findings.iter().all(|other| other.rule.name != finding.rule.name)
        };
        let appeared = new.findings.iter().filter(|finding| lacks(old, finding));
        changes.lines.extend(appeared.map(|finding| (level_of(finding), say!(changes_new, title = finding.title))));
        let cleared = old.findings.iter().filter(|finding| lacks(new, finding));
        changes.lines.extend(cleared.map(|finding| (Level::Info, say!(changes_cleared, title = finding.title))));
        changes
    }

    /// The same, with what else differs in Spark's answer.
    pub fn between_versions(old: &Report, new: &Report) -> Self {
        let mut changes = Self::between(old, new);
        let mut compare = |label: &str, was: &str, now: &str| {
            if was != now {
                changes.lines.push((Level::Plain, say!(labelled, label, text = format!("{was} → {now}"))));
            }
        };
        match [old, new].map(|report| report.data.spark.error()) {
            [Some(was), Some(now)] => {
                let [was, now] = [was, now].map(|error| error.condition.unwrap_or(say!(changes_unnamed_error)));
                compare(say!(changes_error), was, now);
            }
            [None, None] => {
                for ((label, was), (_, now)) in counts_of(old).into_iter().zip(counts_of(new)) {
                    compare(label, &words::number(was), &words::number(now));
                }
                let [before, after] = [old, new].map(|report| &report.data.spark.prediction.columns);
                let kinds: HashMap<_, _> = before.iter().map(|column| (&column.name, &column.kind)).collect();
                for column in after.iter() {
                    if let Some(was) = kinds.get(&column.name) {
                        compare(
                            &say!(changes_type_of, column = column.name),
                            &was.to_string(),
                            &column.kind.to_string(),
                        );
                    }
                }
            }
            _ => {}
        }
        if changes.lines.is_empty() {
            changes.lines.push((Level::Plain, say!(changes_none).into()));
        }
        changes
    }
}

fn counts_of(report: &Report) -> [(&'static str, u64); 5] {
    let prediction = &report.data.spark.prediction;
    [
        (say!(changes_rows), report.balance().in_spark),
        (say!(changes_damaged_rows), report.balance().damaged),
        (say!(changes_files_read), prediction.files.len() as u64),
        (say!(changes_partitions), prediction.plan.partitions.len() as u64),
        (say!(changes_columns), prediction.columns.len() as u64),
    ]
}

fn level_of(finding: &Finding) -> Level {
    match finding.severity {
        Severity::Error => Level::Error,
        Severity::Warning => Level::Warning,
        Severity::Note => Level::Plain,
    }
}
