//! The file watcher. An event is only a hint to look at a path again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::coordinator::Message;
use super::lock;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Watching {
    #[default]
    Off,
    Events,
    /// The system's watcher failed, for this reason, so the folders are listed again and again.
    Polling(String),
}

#[derive(Clone)]
pub struct Watcher(Arc<Mutex<Inner>>);

struct Inner {
    messages: Sender<Message>,
    system: notify::Result<RecommendedWatcher>,
    watched: HashSet<PathBuf>,
}

impl Watcher {
    pub fn new(messages: Sender<Message>) -> Self {
        Self(Arc::new(Mutex::new(Inner { system: start(messages.clone()), messages, watched: HashSet::new() })))
    }

    /// Watches one folder, not its sub-folders: each of those is added just before it is listed, so that a file
    /// written at once into a new one is not missed. A watch on a file itself would die when it is saved.
    pub fn watch(&self, folder: &Path) {
        let inner = &mut *lock(&self.0);
        let Ok(system) = &mut inner.system else { return };
        if inner.watched.contains(folder) {
            return;
        }
        match system.watch(folder, RecursiveMode::NonRecursive) {
            Ok(()) => drop(inner.watched.insert(folder.into())),
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => inner.system = Err(error),
            // A folder that is gone or closed to us shows as such in the listing.
            Err(_) => {}
        }
    }

    /// A folder that was moved or removed may be back as another, which needs a watch of its own.
    pub fn forget(&self, changed: &HashSet<PathBuf>) {
        let inner = &mut *lock(&self.0);
        for folder in inner.watched.extract_if(|folder| folder.ancestors().any(|above| changed.contains(above))) {
            inner.system.iter_mut().for_each(|system| drop(system.unwatch(&folder)));
        }
    }

    pub fn reset(&self) {
        let inner = &mut *lock(&self.0);
        inner.system = start(inner.messages.clone());
        inner.watched.clear();
    }

    pub fn state(&self) -> Watching {
        lock(&self.0).system.as_ref().map_or_else(|error| Watching::Polling(error.to_string()), |_| Watching::Events)
    }
}

fn start(messages: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let forward = move |event: notify::Result<Event>| {
        let event = event.ok().filter(|event| !event.need_rescan());
        messages.send(event.map_or(Message::ListAgain, |event| Message::Changed(event.paths))).ok();
    };
    // Without the mask, our own reading would raise events, and each would start more reading.
    RecommendedWatcher::new(forward, Config::default().with_event_kinds(EventKindMask::CORE))
}
