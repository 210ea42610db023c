//! The store of this machine's disks.
#![expect(clippy::disallowed_methods, reason = "this is the store")]

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::SystemTime;

use super::store::{EntryKind, OpenFile, Stat, Store};
use crate::model::Fault;

#[derive(Debug)]
pub struct LocalStore;

impl Store for LocalStore {
    fn stat(&self, path: &Path) -> Result<Stat, Fault> {
        fs::metadata(path).map(|metadata| stat_of(&metadata)).map_err(fault)
    }

    fn list(&self, folder: &Path, visit: &mut dyn FnMut(&str, Stat) -> Result<(), Fault>) -> Result<(), Fault> {
        for entry in fs::read_dir(folder).map_err(fault)? {
            let entry = entry.map_err(fault)?;
            let own = match entry.metadata() {
                // It vanished between the listing and this look at it.
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                // A folder may show its names and still refuse entry.
                other => other.map_err(fault)?,
            };
            let stat = if own.is_symlink() { follow(&entry.path()) } else { stat_of(&own) };
            match entry.file_name().into_string() {
                Ok(name) => visit(&name, stat)?,
                Err(name) => visit(&name.to_string_lossy(), Stat { kind: EntryKind::Unnameable, ..stat })?,
            }
        }
        Ok(())
    }

    fn open(&self, path: &Path, _: &Stat) -> Result<Box<dyn OpenFile>, Fault> {
        let mut options = File::options();
        // Opening a pipe that has taken the file's place would wait for a writer.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        Ok(Box::new(LocalFile { file: options.read(true).open(path).map_err(fault)?, position: 0 }))
    }
}

struct LocalFile {
    file: File,
    position: u64,
}

impl OpenFile for LocalFile {
    fn read_range(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Fault> {
        if offset != self.position {
            self.position = self.file.seek(SeekFrom::Start(offset)).map_err(fault)?;
        }
        let read = self.file.read(buffer).map_err(fault)?;
        self.position += read as u64;
        Ok(read)
    }
}

fn fault(error: io::Error) -> Fault {
    // A chain of links with no end has no kind of its own, and it lasts.
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ELOOP) {
        return Fault::of_storage(&io::ErrorKind::NotFound.into());
    }
    Fault::of_storage(&error)
}

fn stat_of(metadata: &Metadata) -> Stat {
    let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
    if metadata.is_file() {
        return Stat { size: metadata.len(), modified, stamp: stamp_of(metadata), ..Stat::bare(EntryKind::File) };
    }
    Stat { modified, ..Stat::bare(if metadata.is_dir() { EntryKind::Folder } else { EntryKind::Special }) }
}

/// The time of the last change to the file's entry, which no program can set back.
#[cfg(unix)]
fn stamp_of(metadata: &Metadata) -> u32 {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime() ^ metadata.ctime_nsec()) as u32
}

#[cfg(not(unix))]
fn stamp_of(_: &Metadata) -> u32 {
    0
}

fn follow(link: &Path) -> Stat {
    match fs::metadata(link) {
        Ok(target) if target.is_dir() && leads_back(link) => Stat { kind: EntryKind::LinkLoop, ..stat_of(&target) },
        Ok(target) => stat_of(&target),
        Err(_) => Stat::bare(EntryKind::BrokenLink),
    }
}

/// Whether entering this link comes back to a folder on the way to it.
fn leads_back(link: &Path) -> bool {
    let Ok(target) = link.canonicalize() else { return false };
    link.ancestors().skip(1).filter_map(|above| above.canonicalize().ok()).any(|above| above.starts_with(&target))
}
