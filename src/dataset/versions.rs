//! Whether another version of Spark would answer otherwise. Each is tried on a sample, so the cost is small and fixed.

use std::collections::HashSet;
use std::sync::Arc;

use super::Dataset;
use crate::model::{Api, Cells, DataType, Fault, FaultKind, Field, Problem, ReadCall, Version, glob};
use crate::source::{Disk, Entry, Shortcut};
use crate::spark::{self, InputFile, Prediction, Span};
use crate::work::{Job, Memo, QueryKey, Subject, Urgency};

const MOST_FILES: usize = 8;
/// A folder this small is tried whole, and so is read again after any edit.
const MOST_ENTRIES: usize = 12;
const MOST_ROWS: usize = 200;
const SMALL_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Divergence {
    Fails(Problem),
    /// The chosen version fails, and this one does not.
    Reads,
    OtherFiles,
    OtherColumns,
    OtherRows {
        path: String,
    },
}

#[derive(Clone, Debug)]
pub struct OtherVersion {
    pub version: Version,
    pub divergence: Divergence,
}

/// What one version makes of the sample.
#[derive(Default)]
struct Outcome {
    failure: Option<Problem>,
    columns: Vec<Field>,
    opens_archives: bool,
    /// Each file's path, with a digest of its first rows.
    files: Vec<(String, QueryKey)>,
}

/// Empty until it is known.
pub fn other_versions(data: &Dataset, disk: &Disk, memo: &mut Memo) -> Arc<Vec<OtherVersion>> {
    if data.spark.prediction.pending {
        return Arc::default();
    }
    let (call, entries) = sample(data);
    let Some(first) = entries.first() else { return Arc::default() };
    let revisions: Vec<u64> = entries.iter().map(|entry| entry.revision).collect();
    let cost = entries.iter().map(|entry| entry.size.min(SMALL_BYTES)).sum();
    let key = QueryKey::of(("other versions", &call, revisions));
    let answer = memo.ask(Subject { revision: first.revision, cost }, key, Urgency::Scan, || {
        let mut disk = disk.unwatched();
        move |job: &Job| {
            disk.job = job.clone();
            Ok(try_all(&call, &mut disk, job))
        }
    });
    answer.and_then(Result::ok).unwrap_or_default()
}

/// The call itself if the folder is small. Else one that reads a file of each ending and schema, and infers nothing.
fn sample(data: &Dataset) -> (ReadCall, Vec<Arc<Entry>>) {
    let prediction = &data.spark.prediction;
    let nodes = &data.tree.nodes;
    // No version counts cores in its own way, so another number of them needs no new trial.
    let mut call = ReadCall { cores: 1, ..data.call.clone() };
    if nodes.len() <= MOST_ENTRIES && nodes.iter().map(|node| node.entry.size).sum::<u64>() <= SMALL_BYTES {
        return (call, nodes.iter().map(|node| node.entry.clone()).collect());
    }
    let mut seen = HashSet::new();
    let entries = prediction.files.iter().map(|file| &file.input.entry).filter(|entry| entry.size > 0);
    let is_new = |entry: &&Arc<Entry>| {
        let ending = entry.name().rsplit_once('.').map(|(_, ending)| ending);
        seen.insert(QueryKey::of((ending, prediction.file_schemas.get(&entry.revision))))
    };
    let entries: Vec<Arc<Entry>> = entries.filter(is_new).take(MOST_FILES).cloned().collect();
    call.paths = entries.iter().map(|entry| glob::escape(&entry.path)).collect();
    if call.schema.is_none() && (call.api == Api::Json || data.is_on("inferSchema")) {
        let known = prediction.columns[..prediction.data_columns].to_vec();
        let columns = if known.is_empty() { vec![Field::new("value", DataType::String)] } else { known };
        call.schema = Some(DataType::Struct(columns).ddl());
    }
    (call, entries)
}

fn try_all(call: &ReadCall, disk: &mut Disk, job: &Job) -> Vec<OtherVersion> {
    let mut memo = Memo::default();
    let mut on = |version| outcome(&ReadCall { version, ..call.clone() }, disk, &mut memo, job);
    let Some(own) = on(call.version) else { return Vec::new() };
    let others = Version::ALL.into_iter().filter(|version| *version != call.version);
    others.filter_map(|version| Some(OtherVersion { version, divergence: divergence(&own, on(version)?)? })).collect()
}

fn divergence(own: &Outcome, other: Outcome) -> Option<Divergence> {
    let paths = |outcome: &Outcome| outcome.files.iter().map(|(path, _)| path.clone()).collect::<Vec<_>>();
    match (&own.failure, &other.failure) {
        (Some(_), Some(_)) => None,
        (Some(_), None) => Some(Divergence::Reads),
        (None, Some(failure)) => Some(Divergence::Fails(failure.clone())),
        _ if paths(own) != paths(&other) || own.opens_archives != other.opens_archives => Some(Divergence::OtherFiles),
        _ if own.columns != other.columns => Some(Divergence::OtherColumns),
        _ => {
            let changed = other.files.into_iter().find(|file| !own.files.contains(file));
            changed.map(|(path, _)| Divergence::OtherRows { path })
        }
    }
}

/// `None` where dryread cannot tell.
fn outcome(call: &ReadCall, disk: &mut Disk, memo: &mut Memo, job: &Job) -> Option<Outcome> {
    let prediction = loop {
        let prediction = spark::predict(call, false, &|_| Shortcut::None, disk, memo);
        if !prediction.pending || job.is_cancelled() {
            break prediction;
        }
        memo.run_wanted(job);
    };
    if !prediction.not_checked.is_empty() {
        return None;
    }
    let mut outcome = Outcome {
        failure: prediction.error.as_ref().map(|error| Problem::clone(&error.problem)),
        columns: prediction.columns.clone(),
        opens_archives: prediction.opens_archives,
        files: Vec::new(),
    };
    let read: HashSet<usize> = prediction.plan.pieces.iter().map(|piece| piece.file).collect();
    for (_, file) in prediction.files.iter().enumerate().filter(|(index, _)| read.contains(index)) {
        let path = file.input.path();
        let mut digest = QueryKey::default();
        match first_rows(call, &prediction, file, &mut digest, job) {
            Err(fault) if fault.kind == FaultKind::NotChecked => return None,
            Err(fault) if !prediction.tolerance.passes_over(&fault) => {
                outcome.failure.get_or_insert(fault.problem_at(crate::model::Step::Any, &path));
            }
            _ => outcome.files.push((path, digest)),
        }
    }
    Some(outcome)
}

fn first_rows(
    call: &ReadCall,
    prediction: &Prediction,
    file: &InputFile,
    digest: &mut QueryKey,
    job: &Job,
) -> Result<(), Fault> {
    let Some(reader) = prediction.reader.as_ref().filter(|_| !prediction.opens_archives) else { return Ok(()) };
    *digest = QueryKey::of(file.input.codec);
    let streams = reader.separator_bytes().is_some() || call.api == Api::Csv || call.api.stores_schema();
    if !streams && file.input.entry.size > SMALL_BYTES {
        return file.open_failure.clone().map_or(Ok(()), Err);
    }
    let span = Span { open_failure: file.open_failure.clone(), ..Span::whole(file.input.clone()) };
    let mut rows = reader.open(&span, None, job)?;
    let mut cells = Cells::default();
    for _ in 0..MOST_ROWS {
        cells.clear();
        if rows.next(Some(&mut cells))?.is_none() {
            break;
        }
        *digest = cells.iter().fold(*digest, QueryKey::and);
    }
    Ok(())
}
