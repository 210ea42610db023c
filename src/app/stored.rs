//! The small versioned files in the user's configuration folder.
#![expect(clippy::disallowed_methods, reason = "these are dryread's own few small files")]

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Stored: Serialize + DeserializeOwned + Default {
    /// The file's name, less `.json`.
    const NAME: &str;
    const VERSION: u32;
}

/// Keys that a later release added. They are written back as they came.
pub type UnknownKeys = serde_json::Map<String, serde_json::Value>;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

pub struct StoredFile<T> {
    folder: Option<PathBuf>,
    value: T,
    unknown: UnknownKeys,
    /// Whether a later release wrote the file. It is then neither read nor written.
    is_of_later_release: bool,
}

impl<T: Stored> StoredFile<T> {
    pub fn load(folder: Option<PathBuf>) -> Self {
        let mut store = Self { folder, value: T::default(), unknown: UnknownKeys::new(), is_of_later_release: false };
        store.read();
        store
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// It reads first, so that two windows keep each other's changes.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) {
        self.read();
        change(&mut self.value);
        // What cannot be saved still holds until the window closes.
        self.write().ok();
    }

    /// A file that cannot be understood is set aside, not overwritten.
    fn read(&mut self) {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(T::NAME).with_extension("json")) else { return };
        let Ok(bytes) = fs::read(&path) else { return };
        let version = serde_json::from_slice::<serde_json::Value>(&bytes).ok().and_then(|all| all["version"].as_u64());
        self.is_of_later_release = version > Some(T::VERSION.into());
        match serde_json::from_slice(&bytes) {
            _ if self.is_of_later_release => {}
            Ok(Versioned { version, value, unknown }) if version == T::VERSION => {
                self.value = value;
                self.unknown = unknown;
            }
            _ => drop(fs::rename(&path, crate::fix::free_name(&path.with_extension("unreadable.json")))),
        }
    }

    fn write(&self) -> io::Result<()> {
        let Some(folder) = self.folder.as_ref().filter(|_| !self.is_of_later_release) else { return Ok(()) };
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        let all = Versioned { version: T::VERSION, value: &self.value, unknown: self.unknown.clone() };
        file.write_all(&serde_json::to_vec_pretty(&all)?)?;
        Ok(file.persist(folder.join(T::NAME).with_extension("json")).map(drop)?)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Loads and saves the file of each release, and finds all of it there again.
    pub fn assert_opens_whole<T: Stored>() {
        let releases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released")).unwrap();
        let name = format!("{}.json", T::NAME);
        let stored: Vec<_> =
            releases.filter_map(|release| fs::read(release.unwrap().path().join(&name)).ok()).collect();
        assert!(!stored.is_empty());
        for bytes in stored {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(&name), &bytes).unwrap();
            StoredFile::<T>::load(Some(folder.path().into())).update(|_| {});
            let parse = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
            assert_eq!(parse(&fs::read(folder.path().join(&name)).unwrap()), parse(&bytes));
        }
    }
}
