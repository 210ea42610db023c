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
    shared_mounts: Vec<PathBuf>,
}

impl Watcher {
    pub fn new(messages: Sender<Message>) -> Self {
        Self(Arc::new(Mutex::new(Inner {
            system: start(messages.clone()),
            messages,
            watched: HashSet::new(),
            shared_mounts: shared_mounts(),
        })))
    }

    /// Watches one folder, not its sub-folders: each of those is added just before it is listed, so that a file
    /// written at once into a new one is not missed. A watch on a file itself would die when it is saved.
    pub fn watch(&self, folder: &Path) {
        let inner = &mut *lock(&self.0);
        let Ok(system) = &mut inner.system else { return };
        if inner.watched.contains(folder) {
            return;
        }
        if inner.shared_mounts.iter().any(|mount| folder.starts_with(mount)) || may_be_shared(folder) {
            return inner.system = Err(notify::Error::generic(say!(watch_shared_disk)));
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

/// macOS mounts each share under one folder, and Windows names it by its server, also behind a drive letter.
fn may_be_shared(folder: &Path) -> bool {
    let is_on_server =
        || std::fs::canonicalize(folder).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\?\UNC\"));
    (cfg!(target_os = "macos") && folder.starts_with("/Volumes")) || (cfg!(windows) && is_on_server())
}

/// Where Linux has mounted disks that other machines write to, such as NFS or the Windows drives of WSL.
#[expect(clippy::disallowed_methods, reason = "the table of mounts is no data")]
fn shared_mounts() -> Vec<PathBuf> {
    shared_among(&std::fs::read_to_string("/proc/mounts").unwrap_or_default())
}

fn shared_among(mounts: &str) -> Vec<PathBuf> {
    const SHARED: [&str; 9] = ["nfs", "nfs4", "cifs", "smb3", "9p", "drvfs", "vboxsf", "fuse.sshfs", "fuse.rclone"];
    let shared = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, place, kind, ..] if SHARED.contains(&kind) => Some(place.replace("\\040", " ").into()),
        _ => None,
    };
    mounts.lines().filter_map(shared).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn network_disks_are_told_from_local_ones() {
        let mounts = "/dev/sda1 / ext4 rw 0 0\nC:\\134 /mnt/c 9p rw 0 0\nnas:/x /my\\040share nfs4 rw 0 0\n";
        assert_eq!(super::shared_among(mounts), ["/mnt/c", "/my share"].map(std::path::PathBuf::from));
    }
}
