//! A remembered view of the folders that a read touches. Only what is marked as changed is listed again.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::paths;
use crate::model::{Fault, words};
use crate::work::Job;

const MAX_ENTRIES: usize = 2_000_000;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Debug)]
pub struct Entry {
    /// Unique to this path in this state: any change gives a new entry with a new revision.
    pub revision: u64,
    /// Relative if the user typed it so.
    pub path: String,
    pub location: PathBuf,
    pub kind: EntryKind,
    pub size: u64,
    pub modified: SystemTime,
}

impl Entry {
    pub fn name(&self) -> &str {
        paths::name(&self.path)
    }

    /// Whether the file's size and time are still those that were listed.
    pub fn is_unchanged(&self) -> bool {
        fs::metadata(&self.location)
            .is_ok_and(|now| now.len() == self.size && now.modified().ok() == Some(self.modified))
    }

    pub fn is_folder(&self) -> bool {
        self.kind == EntryKind::Folder
    }
}

#[derive(Debug, Default)]
pub struct Folder {
    /// In name order, as HDFS and S3 list them.
    pub entries: Vec<Arc<Entry>>,
    /// Why the list is empty or incomplete.
    pub fault: Option<Fault>,
}

impl Folder {
    pub fn find(&self, name: &str) -> Option<&Arc<Entry>> {
        self.entries.binary_search_by(|entry| entry.name().cmp(name)).ok().map(|index| &self.entries[index])
    }
}

struct Listed {
    location: PathBuf,
    folder: Arc<Folder>,
    stale: bool,
    used: bool,
}

pub struct Disk {
    /// Where relative paths start.
    base: PathBuf,
    listed: HashMap<String, Listed>,
    /// Paths that were asked for by name, present or not.
    named: HashMap<String, (PathBuf, Option<Arc<Entry>>)>,
    /// Files that changed by the watcher's word, even if their size and time did not.
    touched: HashSet<PathBuf>,
    revisions: u64,
    entries_held: usize,
    /// Called with a folder just before it is looked at, so that a watcher misses no change.
    before_looking: Box<dyn FnMut(&Path) + Send>,
    /// Counts the entries listed, and stops a long listing.
    pub job: Job,
}

impl Disk {
    pub fn new(base: PathBuf, before_looking: impl FnMut(&Path) + Send + 'static) -> Self {
        Self {
            base,
            listed: HashMap::new(),
            named: HashMap::new(),
            touched: HashSet::new(),
            revisions: 0,
            entries_held: 0,
            before_looking: Box::new(before_looking),
            job: Job::default(),
        }
    }

    /// The absolute form of `path`.
    pub fn locate(&self, path: &str) -> PathBuf {
        paths::normalise(&self.base.join(path).to_string_lossy()).into()
    }

    /// What stands at a normalised path, following links.
    pub fn stat(&mut self, path: &str) -> Option<Arc<Entry>> {
        if let Some(parent) = self.listed.get(paths::parent(path))
            && !parent.stale
            && let Some(entry) = parent.folder.find(paths::name(path))
        {
            return (entry.kind != EntryKind::BrokenLink).then(|| entry.clone());
        }
        let location = self.locate(path);
        if let Some(above) = location.ancestors().skip(1).find(|above| above.is_dir()) {
            (self.before_looking)(above);
        }
        let old = self.named.remove(path).and_then(|(_, entry)| entry);
        let entry = fs::metadata(&location).ok().map(|metadata| {
            self.entry(path.into(), location.clone(), kind_of(&metadata), Some(&metadata), old.as_ref())
        });
        self.named.insert(path.into(), (location, entry.clone()));
        entry
    }

    /// The entries of the folder at a normalised path.
    pub fn list(&mut self, path: &str) -> Arc<Folder> {
        if let Some(listed) = self.listed.get_mut(path).filter(|listed| !listed.stale) {
            listed.used = true;
            return listed.folder.clone();
        }
        let old = self.listed.remove(path).map(|listed| listed.folder).unwrap_or_default();
        self.entries_held -= old.entries.len();
        let location = self.locate(path);
        (self.before_looking)(&location);
        let mut folder = Folder::default();
        folder.fault = self.read_folder(path, &location, &old, &mut folder.entries).err();
        folder.entries.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        self.entries_held += folder.entries.len();
        let folder = Arc::new(folder);
        let stale = self.job.is_cancelled();
        self.listed.insert(path.into(), Listed { location, folder: folder.clone(), stale, used: true });
        folder
    }

    /// Notes that something happened at these absolute paths. False if none of them matters to the read.
    pub fn mark_changed(&mut self, changed: HashSet<PathBuf>) -> bool {
        let parents: HashSet<&Path> = changed.iter().filter_map(|path| path.parent()).collect();
        let moved = |location: &Path| location.ancestors().any(|above| changed.contains(above));
        let mut matters = self.named.values().any(|(location, _)| moved(location));
        for listed in self.listed.values_mut() {
            if parents.contains(listed.location.as_path()) || moved(&listed.location) {
                listed.stale = true;
                matters = true;
            }
        }
        if matters {
            self.touched.extend(changed);
        }
        matters
    }

    /// Has every folder listed again; files whose size and time are the same keep their revision.
    pub fn mark_all_changed(&mut self) {
        self.listed.values_mut().for_each(|listed| listed.stale = true);
    }

    /// Forgets the folders that nothing has asked for since the last call.
    pub fn forget_unused(&mut self) {
        self.listed.retain(|_, listed| std::mem::take(&mut listed.used));
        self.entries_held = self.listed.values().map(|listed| listed.folder.entries.len()).sum();
        self.touched.clear();
    }

    fn read_folder(
        &mut self,
        path: &str,
        location: &Path,
        old: &Folder,
        entries: &mut Vec<Arc<Entry>>,
    ) -> Result<(), Fault> {
        if path.matches('/').count() > MAX_DEPTH {
            return Err(Fault::not_checked(format!("it lies deeper than {MAX_DEPTH} folders")));
        }
        for item in fs::read_dir(location)? {
            self.job.advance(1)?;
            if self.entries_held + entries.len() >= MAX_ENTRIES {
                let limit = words::number(MAX_ENTRIES as u64);
                return Err(Fault::not_checked(format!("the folder tree has more than {limit} entries")));
            }
            let item = item?;
            let (name, inner) = (item.file_name(), item.path());
            // An entry that vanished between the listing and the stat is simply not there.
            let Ok(own) = item.metadata() else { continue };
            let is_link = own.is_symlink();
            let metadata = if is_link { fs::metadata(&inner).ok() } else { Some(own) };
            let kind = match &metadata {
                _ if name.to_str().is_none() => EntryKind::Unnameable,
                None => EntryKind::BrokenLink,
                Some(target) if is_link && target.is_dir() && leads_back(&inner) => EntryKind::LinkLoop,
                Some(metadata) => kind_of(metadata),
            };
            let name = name.to_string_lossy();
            entries.push(self.entry(paths::join(path, &name), inner, kind, metadata.as_ref(), old.find(&name)));
        }
        Ok(())
    }

    /// The `old` entry if nothing about it changed, else a new revision.
    fn entry(
        &mut self,
        path: String,
        location: PathBuf,
        kind: EntryKind,
        metadata: Option<&Metadata>,
        old: Option<&Arc<Entry>>,
    ) -> Arc<Entry> {
        let size = metadata.filter(|metadata| metadata.is_file()).map_or(0, Metadata::len);
        let modified = metadata.and_then(|metadata| metadata.modified().ok()).unwrap_or(SystemTime::UNIX_EPOCH);
        let touched = !self.touched.is_empty() && self.touched.remove(&location);
        match old {
            Some(old) if !touched && (old.kind, old.size, old.modified) == (kind, size, modified) => old.clone(),
            _ => {
                self.revisions += 1;
                let location = location.into_boxed_path().into_path_buf();
                Arc::new(Entry { revision: self.revisions, path, location, kind, size, modified })
            }
        }
    }
}

fn kind_of(metadata: &Metadata) -> EntryKind {
    match (metadata.is_file(), metadata.is_dir()) {
        (true, _) => EntryKind::File,
        (_, true) => EntryKind::Folder,
        _ => EntryKind::Special,
    }
}

/// Whether entering this link comes back to a folder on the way to it.
fn leads_back(link: &Path) -> bool {
    let Ok(target) = link.canonicalize() else { return false };
    link.ancestors().skip(1).filter_map(|above| above.canonicalize().ok()).any(|above| above.starts_with(&target))
}
