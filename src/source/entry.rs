//! A file or folder in the state in which it was listed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::paths;
use super::store::{EntryKind, Location, RemoteFacts, Stat};

#[derive(Debug)]
pub struct Entry {
    /// Unique to this path in this state: any change gives a new entry with a new revision.
    pub revision: u64,
    /// Relative if the user typed it so.
    pub path: String,
    pub(super) whereabouts: Whereabouts,
    pub kind: EntryKind,
    pub size: u64,
    pub modified: SystemTime,
    pub(super) stamp: u32,
    pub remote: Option<Arc<RemoteFacts>>,
}

#[derive(Debug)]
pub(super) enum Whereabouts {
    At(Box<Location>),
    /// The entries of a folder share its location, which saves a tenth of all memory on a folder of many files.
    Inside(Arc<Location>),
}

impl Entry {
    pub fn location(&self) -> Location {
        match &self.whereabouts {
            Whereabouts::At(own) => Location::clone(own),
            Whereabouts::Inside(folder) => {
                let path = if self.is_remote() { PathBuf::from(&self.path) } else { folder.path.join(self.name()) };
                Location { store: folder.store.clone(), path }
            }
        }
    }

    /// The absolute path of the folder that holds it.
    pub fn folder_path(&self) -> Option<&Path> {
        match &self.whereabouts {
            Whereabouts::At(own) => own.path.parent(),
            Whereabouts::Inside(folder) => Some(&folder.path),
        }
    }

    pub fn name(&self) -> &str {
        paths::name(&self.path)
    }

    pub(super) fn stat(&self) -> Stat {
        Stat {
            kind: self.kind,
            size: self.size,
            modified: self.modified,
            stamp: self.stamp,
            remote: self.remote.clone(),
        }
    }

    pub fn is_remote(&self) -> bool {
        self.remote.is_some()
    }

    /// How much of it the first guesses go by. From a store, that and its answer's own bytes stay below 64 KiB.
    pub fn head_bytes(&self) -> u64 {
        if self.is_remote() { remote_head_bytes(self.name()) } else { 64 << 10 }
    }

    /// Whether the file is still the one that was listed. A remote one is only ever read as listed.
    pub fn is_unchanged(&self) -> bool {
        // A fault of the moment is no change.
        const TRIES: usize = 3;
        self.is_remote() || (0..TRIES).find_map(|_| self.location().stat().ok()) == Some(self.stat())
    }

    pub fn is_folder(&self) -> bool {
        self.kind == EntryKind::Folder
    }
}

/// Parquet and ORC keep their schema at the end, so their start has little to say.
pub(super) fn remote_head_bytes(name: &str) -> u64 {
    if name.ends_with(".parquet") || name.ends_with(".orc") { 8 << 10 } else { 60 << 10 }
}
