//! Where files are kept. A [`Store`] is the only way to a file's bytes and a folder's entries.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::model::Fault;

/// A fault that may pass, such as a timeout, must be `StorageProblem::Momentary`. Any other is remembered.
pub trait Store: Debug + Send + Sync {
    /// What stands at an absolute path, following links.
    fn stat(&self, path: &Path) -> Result<Stat, Fault>;

    /// Hands each entry of a folder to `visit` with its name, in any order. Stops when `visit` fails.
    fn list(&self, folder: &Path, visit: &mut dyn FnMut(&str, Stat) -> Result<(), Fault>) -> Result<(), Fault>;

    /// The file at a path, which was `listed` so.
    fn open(&self, path: &Path, listed: &Stat) -> Result<Box<dyn OpenFile>, Fault>;

    /// Says that a folder is about to be listed, so that a slow store can list many at once.
    fn list_ahead(&self, _folder: &Path) {}

    /// Has a store that remembers its answers ask again.
    fn refresh(&self) {}

    /// Whether a file turned out to be another than the one listed, since the last refresh.
    fn saw_replacement(&self) -> bool {
        false
    }
}

pub trait OpenFile: Send {
    /// Reads some of the bytes from `offset` on, and answers how many. None means that the file has ended.
    fn read_range(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Fault>;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stat {
    pub kind: EntryKind,
    /// Zero for all but a file.
    pub size: u64,
    pub modified: SystemTime,
    /// Differs after a file was rewritten or replaced, even with its size and time kept. Zero where that is not known.
    pub stamp: u32,
    pub remote: Option<Arc<RemoteFacts>>,
}

/// What S3 or HDFS says of a file besides.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct RemoteFacts {
    /// Changes whenever the content does.
    pub tag: Option<String>,
    pub block_bytes: Option<u64>,
    /// It is known to hold more than its listed size.
    pub is_being_written: bool,
}

impl Stat {
    /// For an entry that has neither size nor time.
    pub fn bare(kind: EntryKind) -> Self {
        Self { kind, size: 0, modified: SystemTime::UNIX_EPOCH, stamp: 0, remote: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntryKind {
    File,
    Folder,
    /// A link to a folder that holds the link. It is never entered.
    LinkLoop,
    BrokenLink,
    /// A pipe, socket or device. It is never opened, as that could wait for ever.
    Special,
    /// Its name is not UTF-8, so Java cannot address it.
    Unnameable,
}

/// An absolute path in a store.
#[derive(Clone, Debug)]
pub struct Location {
    pub store: Arc<dyn Store>,
    pub path: PathBuf,
}

impl Location {
    pub fn local(path: &Path) -> Self {
        Self { store: Arc::new(super::LocalStore), path: path.into() }
    }

    pub fn stat(&self) -> Result<Stat, Fault> {
        self.store.stat(&self.path)
    }

    pub fn is_folder(&self) -> bool {
        self.stat().is_ok_and(|stat| stat.kind == EntryKind::Folder)
    }
}
