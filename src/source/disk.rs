//! A remembered view of the folders that a read touches. Only what is marked as changed is listed again.

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::entry::{Entry, Whereabouts};
use super::listing::{DueFolder, Found, MAX_ENTRIES, insist};
use super::paths;
use super::remotes::Remotes;
use super::store::{EntryKind, Location, Stat, Store};
use crate::model::{Access, Fault, RemoteProblem};
use crate::work::{self, Job};

/// Fewer folders are not worth a thread, and more would only take memory.
const LEAST_AT_ONCE: usize = 4;
const MOST_AT_ONCE: usize = 256;

#[derive(Debug, Default)]
pub struct Folder {
    /// In name order.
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
    base: Location,
    remotes: Remotes,
    listed: HashMap<String, Listed>,
    /// Paths that were asked for by name, present or not.
    named: HashMap<String, (PathBuf, Option<Arc<Entry>>)>,
    /// Files that changed by the watcher's word, even if their size and time did not.
    touched: HashSet<PathBuf>,
    revisions: u64,
    entries_held: usize,
    /// Called with a folder just before it is looked at, so that a watcher misses no change.
    before_looking: Box<dyn FnMut(&Path) + Send>,
    /// Counts the entries listed, stops a long listing, and is told when the store fails to answer.
    pub job: Job,
}

impl Disk {
    pub fn new(base: Location, before_looking: impl FnMut(&Path) + Send + 'static) -> Self {
        Self {
            base,
            remotes: Remotes::default(),
            listed: HashMap::new(),
            named: HashMap::new(),
            touched: HashSet::new(),
            revisions: 0,
            entries_held: 0,
            before_looking: Box::new(before_looking),
            job: Job::default(),
        }
    }

    /// A second view of the same folders, which remembers nothing yet.
    pub fn unwatched(&self) -> Self {
        Self { remotes: self.remotes.clone(), ..Self::new(self.base.clone(), |_| {}) }
    }

    /// Lets it reach the stores at these roots, and no others.
    pub fn connect(&mut self, roots: &[String], access: Access) {
        if self.remotes.allow(roots, access) {
            self.named.clear();
            self.listed.clear();
            self.entries_held = 0;
        }
    }

    pub fn reaches(&self, remote_path: &str) -> bool {
        self.remotes.of(remote_path).is_some()
    }

    /// `None` for a store that it may not reach.
    fn store_of(&self, path: &str) -> Option<Arc<dyn Store>> {
        if paths::remote_root(path).is_some() { self.remotes.of(path).cloned() } else { Some(self.base.store.clone()) }
    }

    /// The absolute form of `path`.
    pub fn locate(&self, path: &str) -> PathBuf {
        paths::remote(path).unwrap_or_else(|| paths::normalise(&self.base.path.join(path).to_string_lossy())).into()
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
        let store = self.store_of(path)?;
        let is_folder = |path: &&Path| store.stat(path).is_ok_and(|stat| stat.kind == EntryKind::Folder);
        if !self.reaches(path)
            && let Some(above) = location.ancestors().skip(1).find(is_folder)
        {
            (self.before_looking)(above);
        }
        let old = self.named.remove(path).and_then(|(_, entry)| entry);
        let stat = insist(&self.job, || store.stat(&location));
        let whereabouts = Whereabouts::At(Location { store, path: location.clone() }.into());
        let entry = stat.ok().map(|stat| self.entry(path.into(), whereabouts, stat, old.as_ref()));
        self.named.insert(path.into(), (location, entry.clone()));
        entry
    }

    /// The same, for a path outside those that the user gave. Keys are often good for one folder alone, so a
    /// refusal is no fault of the read.
    pub fn stat_if_allowed(&mut self, path: &str) -> Option<Arc<Entry>> {
        let part = self.job.part();
        let whole = std::mem::replace(&mut self.job, part);
        let entry = self.stat(path);
        let part = std::mem::replace(&mut self.job, whole);
        if let Some(fault) = part.outage().filter(|fault| fault.problem.remote() != Some(&RemoteProblem::Denied)) {
            self.job.note(fault);
        }
        entry
    }

    /// The entries of the folder at a normalised path.
    pub fn list(&mut self, path: &str) -> Arc<Folder> {
        if let Some(listed) = self.listed.get_mut(path).filter(|listed| !listed.stale) {
            listed.used = true;
            return listed.folder.clone();
        }
        let Some(due) = self.prepare(path) else { return Arc::default() };
        let found = due.read(&self.job, &AtomicUsize::new(self.entries_held));
        self.remember(due, found)
    }

    /// Says that the folders at these paths are about to be listed, so that many can be listed at once.
    pub fn list_ahead(&mut self, paths: &[&str]) {
        let mut local = Vec::new();
        for &path in paths {
            match self.remotes.of(path) {
                Some(store) => store.list_ahead(Path::new(path)),
                None if self.listed.get(path).is_none_or(|listed| listed.stale) => local.push(path),
                None => {}
            }
        }
        for some in local.chunks(MOST_AT_ONCE).filter(|some| some.len() >= LEAST_AT_ONCE) {
            let due: Vec<DueFolder> = some.iter().filter_map(|path| self.prepare(path)).collect();
            let job = &self.job;
            let held = AtomicUsize::new(self.entries_held);
            let Ok(found) = work::on_all_cores(&due, |due| Ok::<_, Infallible>(due.read(job, &held)));
            // Past the limit, it must not be the faster thread that decides which entries are left out.
            if held.into_inner() > MAX_ENTRIES {
                return due.into_iter().for_each(|due| self.put_back(due));
            }
            due.into_iter().zip(found).for_each(|(due, found)| drop(self.remember(due, found)));
        }
    }

    /// `None` for a store that it may not reach.
    fn prepare<'a>(&mut self, path: &'a str) -> Option<DueFolder<'a>> {
        let store = self.store_of(path)?;
        let old = self.listed.remove(path).map(|listed| listed.folder).unwrap_or_default();
        self.entries_held -= old.entries.len();
        let location = self.locate(path);
        if !self.reaches(path) {
            (self.before_looking)(&location);
        }
        Some(DueFolder { path, store, location, old })
    }

    fn put_back(&mut self, DueFolder { path, location, old, .. }: DueFolder) {
        self.entries_held += old.entries.len();
        self.listed.insert(path.into(), Listed { location, folder: old, stale: true, used: true });
    }

    fn remember(&mut self, DueFolder { path, store, location, old }: DueFolder, found: Found) -> Arc<Folder> {
        let shared = Arc::new(Location { store, path: location.clone() });
        let entry = |(name, stat): &(String, Stat)| {
            self.entry(paths::join(path, name), Whereabouts::Inside(shared.clone()), stat.clone(), old.find(name))
        };
        let folder = Arc::new(Folder { entries: found.entries.iter().map(entry).collect(), fault: found.fault });
        self.entries_held += folder.entries.len();
        let stale = self.job.is_cancelled() || folder.fault.as_ref().is_some_and(|fault| fault.problem.is_momentary());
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

    /// The same, and S3 and HDFS are asked again too.
    pub fn refresh(&mut self) {
        self.remotes.all().for_each(|store| store.refresh());
        self.mark_all_changed();
    }

    pub fn saw_replacement(&self) -> bool {
        self.remotes.all().any(|store| store.saw_replacement())
    }

    /// Forgets the folders that nothing has asked for since the last call.
    pub fn forget_unused(&mut self) {
        self.listed.retain(|_, listed| std::mem::take(&mut listed.used));
        self.entries_held = self.listed.values().map(|listed| listed.folder.entries.len()).sum();
        self.touched.clear();
    }

    /// The `old` entry if nothing about it changed, else a new revision.
    fn entry(&mut self, path: String, whereabouts: Whereabouts, stat: Stat, old: Option<&Arc<Entry>>) -> Arc<Entry> {
        let Stat { kind, size, modified, stamp, remote } = stat;
        let new = Entry { revision: self.revisions + 1, path, whereabouts, kind, size, modified, stamp, remote };
        let touched = !self.touched.is_empty() && self.touched.remove(&new.location().path);
        match old {
            Some(old) if !touched && old.stat() == new.stat() => old.clone(),
            _ => {
                self.revisions += 1;
                Arc::new(new)
            }
        }
    }
}
