//! Whether another version of Spark would answer otherwise. Each is tried on a sample, so the cost is small and fixed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{Dataset, Item, Role};
use crate::model::{Api, Cells, DataType, Fault, FaultKind, Field, Problem, ReadCall, Version, glob};
use crate::scan::fastpath::Abridgement;
use crate::source::{Abridged, Codec, Disk, Entry, Input, Shortcut};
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

/// By path: the abridgement of a file that is one long list, and so one record to Spark.
type Lists = HashMap<String, Arc<Abridged>>;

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
    // What a Delta table gives hangs on the version of its package, not on that of Spark.
    if data.spark.prediction.pending || data.call.api == Api::Delta {
        return Arc::default();
    }
    let (call, entries) = sample(data);
    let Some(first) = entries.first() else { return Arc::default() };
    let revisions: Vec<u64> = entries.iter().map(|entry| entry.revision).collect();
    let cost = entries.iter().map(|entry| entry.size.min(SMALL_BYTES)).sum();
    let item_of = |entry: &Arc<Entry>| data.item_at(&Input::new(entry.clone(), Codec::None));
    let abridgement_of = |entry: &Arc<Entry>| item_of(entry).map(Item::abridgement);
    let is_surveyed =
        |item: &Item| item.role != Role::Unknown && !matches!(item.abridgement(), Abridgement::Unfinished);
    if call.api == Api::Json && !entries.iter().filter_map(item_of).all(is_surveyed) {
        return Arc::default();
    }
    let list_of = |entry: &Arc<Entry>| match abridgement_of(entry)? {
        Abridgement::Abridged { lines, suits_spark: true, .. } if lines.list.is_some() && entry.size > SMALL_BYTES => {
            Some((entry.path.clone(), lines.clone()))
        }
        _ => None,
    };
    let key = QueryKey::of(("other versions", &call, revisions));
    let answer = memo.ask(Subject { revision: first.revision, cost }, key, Urgency::Scan, || {
        let mut disk = disk.unwatched();
        let lists: Lists = entries.iter().filter_map(list_of).collect();
        move |job: &Job| {
            disk.job = job.clone();
            Ok(try_all(&call, &lists, &mut disk, job))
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
    if call.schema.is_none() && (matches!(call.api, Api::Json | Api::Xml) || data.is_on("inferSchema")) {
        let known = prediction.columns[..prediction.data_columns].to_vec();
        let columns = if known.is_empty() { vec![Field::new("value", DataType::String)] } else { known };
        call.schema = Some(DataType::Struct(columns).ddl());
    }
    (call, entries)
}

fn try_all(call: &ReadCall, lists: &Lists, disk: &mut Disk, job: &Job) -> Vec<OtherVersion> {
    let mut memo = Memo::default();
    let mut with = |lists: &Lists| {
        Version::ALL
            .map(|version| (version, outcome(&ReadCall { version, ..call.clone() }, lists, disk, &mut memo, job)))
    };
    // All must read the same bytes, and an abridgement cannot show a corrupt record.
    let outcomes = Some(with(lists)).filter(|all| lists.is_empty() || all.iter().all(|(_, outcome)| outcome.is_some()));
    let (own, others): (Vec<_>, Vec<_>) =
        outcomes.unwrap_or_else(|| with(&Lists::new())).into_iter().partition(|(version, _)| *version == call.version);
    let [(_, Some(own))] = &own[..] else { return Vec::new() };
    others
        .into_iter()
        .filter_map(|(version, other)| Some(OtherVersion { version, divergence: divergence(own, other?)? }))
        .collect()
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
fn outcome(call: &ReadCall, lists: &Lists, disk: &mut Disk, memo: &mut Memo, job: &Job) -> Option<Outcome> {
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
        let abridged = lists.get(&file.input.entry.path).filter(|_| call.api == Api::Json);
        let abridged = abridged.map(|lines| InputFile { input: lines.stand_in(&file.input), ..file.clone() });
        match first_rows(call, &prediction, abridged.as_ref().unwrap_or(file), &mut digest, job) {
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
