//! The log that Databricks keeps beside the parts that it writes. `_started_N` stands for a job, and `_committed_N`
//! names the parts that it added and removed. Databricks reads by that log, and Apache Spark reads every part.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use serde::Deserialize;

use super::{Items, Role, Tree};
use crate::model::{Damage, Fault, MAX_RECORD_BYTES, NodeId};
use crate::source::{Codec, Entry, Input};
use crate::work::{Answer, Job, Memo, QueryKey, Urgency};

const STARTED: &str = "_started_";
const COMMITTED: &str = "_committed_";
/// A clean-up deletes the marks of old jobs, and leaves one of its own with this in place of a number.
const CLEAN_UP: &str = "vacuum";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Staleness {
    Removed,
    NeverAdded,
    NotInDeltaLog,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Commit {
    added: Vec<String>,
    removed: Vec<String>,
}

/// That of one folder.
#[derive(Default)]
struct Log {
    /// Those that have a mark of either kind.
    jobs: HashSet<String>,
    /// Those whose commit cannot be read, so that nothing is known of their parts.
    unknown_jobs: HashSet<String>,
    /// Those commits, once they are found to be damaged.
    damaged: Vec<NodeId>,
    /// Each with the commit that names it.
    added: HashMap<String, NodeId>,
    removed: HashSet<String>,
    is_cleaned_up: bool,
}

/// Takes the stale parts out of the table, and puts a fault on each commit that adds a part which is not there.
pub fn follow(tree: &Tree, items: &mut Items, memo: &mut Memo) {
    let mut logs = read_logs(tree, memo);
    if logs.is_empty() {
        return;
    }
    for item in items.iter_mut().filter(|item| item.input.member.is_none() && item.overrule.include.is_none()) {
        let log = logs.get(&tree.nodes[item.node].parent).filter(|_| item.role != Role::Marker);
        if let Some(staleness) = log.and_then(|log| log.staleness_of(item.input.entry.name())) {
            item.role = Role::Stale(staleness);
        }
    }
    let mut damaged: HashSet<NodeId> = HashSet::new();
    for node in &tree.nodes {
        let Some(log) = logs.get_mut(&node.parent) else { continue };
        log.added.remove(node.entry.name());
        // A damaged commit may have removed the part of any other job.
        if job_of(node.entry.name()).is_some_and(|job| !log.unknown_jobs.contains(job)) {
            damaged.extend(log.damaged.drain(..));
        }
    }
    let mut missing: HashMap<NodeId, &String> = HashMap::new();
    for log in logs.values() {
        for (name, commit) in log.added.iter().filter(|(name, _)| !log.removed.contains(*name)) {
            missing.entry(*commit).and_modify(|first| *first = name.min(first)).or_insert(name);
        }
    }
    // Files that the call names one by one have no folder to be missing from.
    let is_listed = |node: NodeId| tree.root.is_some() || tree.nodes[node].parent.is_some();
    for item in items.iter_mut().filter(|item| item.role == Role::Marker && is_listed(item.node)) {
        if let Some(&name) = missing.get(&item.node) {
            item.role = Role::Unreadable(Fault::corrupt(Damage::MissingPart { name: name.clone() }));
        } else if damaged.contains(&item.node) {
            item.role = Role::Unreadable(Fault::corrupt(Damage::BadCommit));
        }
    }
}

/// By folder.
fn read_logs(tree: &Tree, memo: &mut Memo) -> HashMap<Option<NodeId>, Log> {
    let mut logs: HashMap<Option<NodeId>, Log> = HashMap::new();
    for (index, node) in tree.nodes.iter_enumerated() {
        let name = node.entry.name();
        let Some(job) = name.strip_prefix(STARTED).or(name.strip_prefix(COMMITTED)) else { continue };
        let log = logs.entry(node.parent).or_default();
        log.jobs.insert(job.into());
        if !name.starts_with(COMMITTED) {
            continue;
        }
        log.is_cleaned_up |= job.starts_with(CLEAN_UP);
        match ask_commit(&node.entry, memo) {
            Some(Ok(commit)) => {
                log.added.extend(commit.added.iter().map(|name| (name.clone(), index)));
                log.removed.extend(commit.removed.iter().cloned());
            }
            unknown => {
                log.unknown_jobs.insert(job.into());
                log.damaged.extend(unknown.map(|_| index));
            }
        }
    }
    logs
}

fn ask_commit(entry: &Arc<Entry>, memo: &mut Memo) -> Option<Answer<Commit>> {
    let input = Input::new(entry.clone(), Codec::None);
    memo.ask(input.subject(u64::MAX), QueryKey::of("commit"), Urgency::Probe, || {
        move |job: &Job| {
            let bytes = std::io::BufReader::new(input.open(0, job)?.take(MAX_RECORD_BYTES as u64));
            Ok(serde_json::from_reader(bytes).map_err(std::io::Error::from)?)
        }
    })
}

fn job_of(part: &str) -> Option<&str> {
    part.split_once("-tid-")?.1.split('-').next()
}

impl Log {
    fn staleness_of(&self, name: &str) -> Option<Staleness> {
        if self.removed.contains(name) {
            return Some(Staleness::Removed);
        }
        // A file with no job in its name was put there by other means, and Databricks reads it.
        let job = job_of(name)?;
        let is_forgotten = self.is_cleaned_up && !self.jobs.contains(job);
        let counts = self.added.contains_key(name) || self.unknown_jobs.contains(job) || is_forgotten;
        (!counts).then_some(Staleness::NeverAdded)
    }
}
