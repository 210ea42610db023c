//! Replays a Delta log: the files of one version, and what is known of its columns.

use std::collections::BTreeMap;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::actions::{Action, DeletionVector, FileAction, Metadata, Protocol};
use super::checkpoint::each_action;
use super::log::{LOG_FOLDER, SIDECAR_FOLDER, Segment};
use super::schema::{DeltaSchema, Mapping};
use crate::model::{DeltaProblem, Fault, Hashed};
use crate::source::{Disk, Entry, paths};
use crate::work::{Answer, Job, Memo, QueryKey, Subject, Urgency};

const LAST_READER_VERSION: u64 = 3;
/// A column of the type variant is refused by itself.
const KNOWN_FEATURES: [&str; 11] = [
    "columnMapping",
    "deletionVectors",
    "timestampNtz",
    "typeWidening",
    "typeWidening-preview",
    "v2Checkpoint",
    "vacuumProtocolCheck",
    "variantShredding",
    "variantShredding-preview",
    "variantType",
    "variantType-preview",
];

pub struct Snapshot {
    pub schema: Hashed<DeltaSchema>,
    pub settings: BTreeMap<String, String>,
    /// In the order of their paths, which are no URIs here.
    pub(super) files: Vec<FileAction>,
}

/// That of the table in the folder `root`, in the `wanted` version or the last. `None` until the log is read.
pub fn ask_snapshot(root: &str, wanted: Option<u64>, disk: &mut Disk, memo: &mut Memo) -> Option<Answer<Snapshot>> {
    let no_table = || Some(Err(Fault::corrupt(DeltaProblem::NoTable { path: root.into() })));
    let log_path = paths::join(root, LOG_FOLDER);
    if !disk.stat(&log_path).is_some_and(|entry| entry.is_folder()) {
        return disk.job.outage().map_or_else(no_table, |fault| Some(Err(fault.clone())));
    }
    let log = disk.list(&log_path);
    let segment = match (&log.fault, Segment::among(&log.entries, wanted)) {
        (Some(fault), _) => return Some(Err(fault.clone())),
        (None, None) => return no_table(),
        (None, Some(Err(problem))) => return Some(Err(Fault::corrupt(problem))),
        (None, Some(Ok(segment))) => segment,
    };
    let sidecars = log.find(SIDECAR_FOLDER).map(|folder| disk.list(&folder.path).entries.clone()).unwrap_or_default();
    let entries = || segment.checkpoint.iter().chain(&segment.commits);
    let subject = Subject { revision: entries().next_back()?.revision, cost: entries().map(|entry| entry.size).sum() };
    let key = QueryKey::of(("delta log", entries().chain(&sidecars).map(|entry| entry.revision).collect::<Vec<_>>()));
    let place = paths::normalise(&disk.locate(root).to_string_lossy());
    memo.ask(subject, key, Urgency::Probe, || {
        move |job: &Job| Replay { place, ..Replay::default() }.run(&segment, &sidecars, job)
    })
}

/// The path that a URI in the log names: relative if it lies in the table at `place`, and else as it is.
pub(super) fn path_of(uri: &str, place: &str) -> String {
    let path = percent_decode_str(uri).decode_utf8_lossy();
    let absolute = match path.strip_prefix("file:") {
        Some(local) => paths::normalise(&format!("/{}", local.trim_start_matches('/'))),
        None => paths::remote(&path).unwrap_or_else(|| paths::normalise(&path)),
    };
    paths::below(place, &absolute).unwrap_or(&absolute).into()
}

#[derive(Default)]
struct Replay {
    /// The table's absolute path.
    place: String,
    protocol: Option<Protocol>,
    metadata: Option<Metadata>,
    /// A file is another once more of its rows are deleted.
    files: BTreeMap<(String, Option<VectorId>), FileAction>,
    sidecars: Vec<String>,
}

type VectorId = (String, String, Option<u64>);

impl Replay {
    fn run(mut self, segment: &Segment, sidecars: &[Arc<Entry>], job: &Job) -> Result<Snapshot, Fault> {
        // What a checkpoint removes is in no version that it stands for.
        segment.checkpoint.iter().try_for_each(|part| each_action(part, job, |action| self.take(action)))?;
        for path in std::mem::take(&mut self.sidecars) {
            let entry = sidecars.iter().find(|entry| entry.name() == paths::name(&path));
            let entry = entry.ok_or_else(|| Fault::corrupt(DeltaProblem::MissingFile { path }))?;
            each_action(entry, job, |action| self.take(action))?;
        }
        for commit in &segment.commits {
            let mut actions = Vec::new();
            each_action(commit, job, |action| actions.push(action))?;
            for removed in actions.iter().flat_map(|action| &action.remove) {
                self.files.remove(&self.key_of(removed));
            }
            actions.into_iter().for_each(|action| self.take(action));
        }
        self.finish()
    }

    fn key_of(&self, file: &FileAction) -> (String, Option<VectorId>) {
        let id = |own: &DeletionVector| (own.storage_type.clone(), own.path_or_inline_dv.clone(), own.offset);
        (path_of(&file.path, &self.place), file.deletion_vector.as_ref().map(id))
    }

    /// All but what it removes.
    fn take(&mut self, Action { add, meta_data, protocol, sidecar, .. }: Action) {
        self.protocol = protocol.or(self.protocol.take());
        self.metadata = meta_data.or(self.metadata.take());
        self.sidecars.extend(sidecar.map(|own| path_of(&own.path, &self.place)));
        if let Some(file) = add {
            let key = self.key_of(&file);
            let path = key.0.clone();
            self.files.insert(key, FileAction { path, ..file });
        }
    }

    fn finish(self) -> Result<Snapshot, Fault> {
        let missing = |action| Fault::corrupt(DeltaProblem::MissingAction { action });
        let protocol = self.protocol.ok_or_else(|| missing("protocol"))?;
        if protocol.min_reader_version > LAST_READER_VERSION {
            return Err(Fault::not_checked(DeltaProblem::ReaderVersion { version: protocol.min_reader_version }));
        }
        let mut features = protocol.reader_features.into_iter().flatten();
        if let Some(name) = features.find(|name| !KNOWN_FEATURES.contains(&name.as_str())) {
            return Err(Fault::not_checked(DeltaProblem::Feature { name }));
        }
        let metadata = self.metadata.ok_or_else(|| missing("metaData"))?;
        let settings = metadata.configuration.into_iter().flatten();
        let settings: BTreeMap<String, String> = settings.filter_map(|(key, value)| Some((key, value?))).collect();
        let mapping = match settings.get("delta.columnMapping.mode").map(|mode| mode.to_lowercase()).as_deref() {
            None | Some("none") => Mapping::None,
            Some("name") => Mapping::ByName,
            Some("id") => Mapping::ById,
            Some(other) => {
                return Err(Fault::not_checked(DeltaProblem::Feature { name: format!("columnMapping={other}") }));
            }
        };
        let json = metadata.schema_string.ok_or_else(|| missing("schemaString"))?;
        let schema = DeltaSchema::parse(&json, mapping, &metadata.partition_columns.unwrap_or_default())
            .map_err(Fault::not_checked)?;
        let files: Vec<FileAction> = self.files.into_values().collect();
        if let Some(twice) = files.windows(2).find(|pair| pair[0].path == pair[1].path) {
            return Err(Fault::corrupt(DeltaProblem::BadLog {
                name: twice[0].path.clone(),
                detail: say!(delta_added_twice).into(),
            }));
        }
        Ok(Snapshot { schema: schema.into(), settings, files })
    }
}
