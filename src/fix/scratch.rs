//! The folder in which a copy grows. One that a killed run left behind is removed by the next.
#![expect(clippy::disallowed_methods, reason = "these are folders that dryread made")]

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const PREFIX: &str = ".dryread-";
/// The system frees its lock when the process ends, however that happens.
const LOCK: &str = "unfinished-dryread-copy";

pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn beside(parent: &Path) -> io::Result<Self> {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.file_type()?.is_dir();
            if is_ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
                // It may be another user's, and is then no reason to stop.
                fs::remove_dir_all(entry.path()).ok();
            }
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name only when it is locked, so that no other run takes it for a leftover.
        let lock = File::create_new(folder.path().join("new"))?;
        if lock.try_lock().is_ok() {
            fs::rename(folder.path().join("new"), folder.path().join(LOCK))?;
        }
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
