//! Which files of a Delta log give one version of its table: a checkpoint, and the commits after it.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::DeltaProblem;
use crate::source::Entry;

pub const LOG_FOLDER: &str = "_delta_log";
pub(super) const SIDECAR_FOLDER: &str = "_sidecars";

pub struct Segment {
    /// All its parts.
    pub checkpoint: Vec<Arc<Entry>>,
    pub commits: Vec<Arc<Entry>>,
}

enum LogFile<'a> {
    Commit,
    /// Those of one version with the same `group` belong together.
    Checkpoint {
        group: &'a str,
        parts: usize,
    },
}

/// With its version.
fn log_file(name: &str) -> Option<(u64, LogFile<'_>)> {
    let words: Vec<&str> = name.split('.').collect();
    let version = words[0].parse().ok().filter(|_| words[0].len() == 20)?;
    let kind = match words[1..] {
        ["json"] => LogFile::Commit,
        ["checkpoint", "parquet"] | ["checkpoint", _, "parquet" | "json"] => {
            LogFile::Checkpoint { group: name, parts: 1 }
        }
        ["checkpoint", _, parts, "parquet"] => LogFile::Checkpoint { group: parts, parts: parts.parse().ok()? },
        _ => return None,
    };
    Some((version, kind))
}

impl Segment {
    /// For the `wanted` version, or the last. `None` if there is no commit and no checkpoint.
    pub fn among(entries: &[Arc<Entry>], wanted: Option<u64>) -> Option<Result<Self, DeltaProblem>> {
        let mut commits = BTreeMap::new();
        let mut checkpoints: BTreeMap<(u64, &str, usize), Vec<Arc<Entry>>> = BTreeMap::new();
        for entry in entries {
            match log_file(entry.name()) {
                Some((version, LogFile::Commit)) => _ = commits.insert(version, entry),
                // A writer that broke off can leave an empty one.
                Some((version, LogFile::Checkpoint { group, parts })) if entry.size > 0 => {
                    checkpoints.entry((version, group, parts)).or_default().push(entry.clone());
                }
                _ => {}
            }
        }
        checkpoints.retain(|(.., parts), found| found.len() == *parts);
        let last = commits.keys().copied().chain(checkpoints.keys().map(|(version, ..)| *version)).max()?;
        let wanted = wanted.unwrap_or(last);
        let (first, checkpoint) = match checkpoints.into_iter().rfind(|((version, ..), _)| *version <= wanted) {
            Some(((version, ..), parts)) => (version.saturating_add(1), parts),
            None => (0, Vec::new()),
        };
        let commit = |version: u64| {
            commits.get(&version).map(|&entry| entry.clone()).ok_or(DeltaProblem::MissingVersion { version })
        };
        Some((first..=wanted).map(commit).collect::<Result<_, _>>().map(|commits| Self { checkpoint, commits }))
    }
}
