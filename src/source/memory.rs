//! A store in memory for the tests, which can be made to fail.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::store::{EntryKind, Location, OpenFile, Stat, Store};
use crate::model::Fault;

#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    files: Arc<BTreeMap<PathBuf, Arc<[u8]>>>,
    outage: Arc<Mutex<Outage>>,
}

/// Counted in calls of the store.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outage {
    pub starts_after: u32,
    pub lasts: u32,
    /// Whether a call panics, where it would time out.
    pub panics: bool,
}

impl MemoryStore {
    /// The paths start at [`Self::root`].
    pub fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let files = files.iter().map(|(path, bytes)| (Path::new("/").join(path), bytes.as_ref().into()));
        Self { files: Arc::new(files.collect()), ..Self::default() }
    }

    pub fn root(&self) -> Location {
        Location { store: Arc::new(self.clone()), path: Path::new("/").into() }
    }

    /// Answers what was left of the outage before.
    pub fn plan(&self, outage: Outage) -> Outage {
        std::mem::replace(&mut self.outage.lock().unwrap(), outage)
    }

    fn answer(&self) -> Result<(), Fault> {
        let mut outage = self.outage.lock().unwrap();
        if outage.starts_after > 0 || outage.lasts == 0 {
            outage.starts_after = outage.starts_after.saturating_sub(1);
            return Ok(());
        }
        outage.lasts -= 1;
        let panics = outage.panics;
        drop(outage);
        assert!(!panics, "a planned panic");
        Err(Fault::of_storage(&io::ErrorKind::TimedOut.into()))
    }

    fn look_at(&self, path: &Path) -> Result<Stat, Fault> {
        match self.files.get(path) {
            Some(bytes) => Ok(Stat { size: bytes.len() as u64, ..Stat::bare(EntryKind::File) }),
            None if self.files.keys().any(|file| file.starts_with(path)) => Ok(Stat::bare(EntryKind::Folder)),
            None => Err(Fault::of_storage(&io::ErrorKind::NotFound.into())),
        }
    }
}

impl Store for MemoryStore {
    fn stat(&self, path: &Path) -> Result<Stat, Fault> {
        self.answer().and_then(|()| self.look_at(path))
    }

    fn list(&self, folder: &Path, visit: &mut dyn FnMut(&str, Stat) -> Result<(), Fault>) -> Result<(), Fault> {
        self.stat(folder)?;
        let inside = self.files.keys().filter_map(|file| file.strip_prefix(folder).ok());
        let names: BTreeSet<&str> = inside.filter_map(|rest| rest.iter().next()?.to_str()).collect();
        names.into_iter().try_for_each(|name| visit(name, self.look_at(&folder.join(name))?))
    }

    fn open(&self, path: &Path, _: &Stat) -> Result<Box<dyn OpenFile>, Fault> {
        self.stat(path)?;
        Ok(Box::new(MemoryFile { store: self.clone(), bytes: self.files[path].clone() }))
    }
}

struct MemoryFile {
    store: MemoryStore,
    bytes: Arc<[u8]>,
}

impl OpenFile for MemoryFile {
    fn read_range(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Fault> {
        self.store.answer()?;
        Ok(io::Read::read(&mut &self.bytes[offset as usize..], buffer)?)
    }
}
