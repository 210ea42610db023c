//! The files that a snapshot names, as they stand in the table's folder.

use std::sync::Arc;

use super::actions::FileAction;
use super::deletions::Deletions;
use super::schema::DeltaSchema;
use super::snapshot::{Snapshot, ask_snapshot};
use crate::model::{Api, DeltaProblem, Fault, Hashed, ReadCall, Unmodelled};
use crate::source::{Codec, Disk, Entry, EntryKind, Input, Lens, paths};
use crate::work::{Memo, QueryKey};

/// These ask for other rows than those of one version.
const UNMODELLED_OPTIONS: [&str; 3] = ["timestampAsOf", "readChangeFeed", "readChangeData"];

pub struct DeltaTable {
    pub snapshot: Arc<Snapshot>,
    /// Each with a [`DeltaFile`] for its lens.
    pub files: Vec<Input>,
}

/// What it takes to make rows of the table from one Parquet file.
pub struct DeltaFile {
    pub schema: Hashed<DeltaSchema>,
    /// By column; `None` for null, and for a column that the files store.
    pub partition_values: Vec<Option<String>>,
    pub deletions: Option<Deletions>,
}

impl DeltaFile {
    pub fn of(input: &Input) -> Option<Arc<Self>> {
        input.lens()?.facts.clone().downcast().ok()
    }
}

/// The table in the folder `root`, in the version that the call reads. `None` until its log is read.
pub fn ask_table(root: &str, call: &ReadCall, disk: &mut Disk, memo: &mut Memo) -> Option<Result<DeltaTable, Fault>> {
    let snapshot = match version_of(call) {
        Ok(version) => ask_snapshot(root, version, disk, memo)?,
        Err(unmodelled) => Err(Fault::not_checked(unmodelled)),
    };
    Some(snapshot.and_then(|snapshot| {
        let files =
            snapshot.files.iter().map(|file| input_of(file, &snapshot, root, disk)).collect::<Result<_, _>>()?;
        Ok(DeltaTable { snapshot, files })
    }))
}

fn version_of(call: &ReadCall) -> Result<Option<u64>, Unmodelled> {
    let option = |name: &str| call.options.get(name).filter(|_| call.api == Api::Delta);
    if let Some(name) = UNMODELLED_OPTIONS.into_iter().find(|name| option(name).is_some_and(|value| value != "false")) {
        return Err(Unmodelled::Option { name: name.into() });
    }
    let parse = |text: &str| {
        text.parse().map_err(|_| Unmodelled::OptionValue { name: "versionAsOf".into(), value: text.into() })
    };
    option("versionAsOf").map(parse).transpose()
}

fn input_of(file: &FileAction, snapshot: &Snapshot, root: &str, disk: &mut Disk) -> Result<Input, Fault> {
    let entry = entry_at(&file.path, root, disk)?;
    let place = paths::normalise(&disk.locate(root).to_string_lossy());
    let deletions =
        file.deletion_vector.as_ref().map(|vector| Deletions::of(vector, &place, |path| entry_at(path, root, disk)));
    let deletions = deletions.transpose()?;
    // An empty text stands for null, whatever the type.
    let value_of = |name: &String| file.partition_values.as_ref()?.get(name)?.clone().filter(|value| !value.is_empty());
    let partition_values = snapshot.schema.columns.iter().map(|column| value_of(&column.physical_name)).collect();
    let key = QueryKey::of((&snapshot.schema, file, deletions.as_ref().map(Deletions::revision)));
    let facts = Arc::new(DeltaFile { schema: snapshot.schema.clone(), partition_values, deletions });
    Ok(Input::new(entry, Codec::None).with_lens(Lens { key, facts }))
}

/// A log must not lead a reader to files that its user did not name.
fn entry_at(path: &str, root: &str, disk: &mut Disk) -> Result<Arc<Entry>, Fault> {
    if path.starts_with('/') || path.contains(":/") || path.split(['/', '\\']).any(|part| part == "..") {
        return Err(Fault::not_checked(DeltaProblem::FileOutside { path: path.into() }));
    }
    let entry = disk.stat(&paths::join(root, path)).filter(|entry| entry.kind == EntryKind::File);
    entry.ok_or_else(|| {
        disk.job.outage().cloned().unwrap_or_else(|| Fault::corrupt(DeltaProblem::MissingFile { path: path.into() }))
    })
}
