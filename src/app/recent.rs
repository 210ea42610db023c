//! The recently opened paths, kept in `recent.json` in the user's configuration folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::engine::{Errand, Wake};

const FILE: &str = "recent.json";
const VERSION: u32 = 1;
const MOST: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    paths: Vec<String>,
}

pub struct Recent {
    paths: Vec<String>,
    store: Option<PathBuf>,
    wake: Wake,
    /// The reading or writing under way. There is one at a time, so that an older list never lands last.
    errand: Option<Errand<Vec<String>>>,
    is_unsaved: bool,
}

impl Recent {
    pub fn load(store: Option<PathBuf>, wake: Wake) -> Self {
        let errand = store.clone().map(|folder| Errand::start(wake.clone(), move |_| read(&folder)));
        Self { paths: Vec::new(), store, wake, errand, is_unsaved: false }
    }

    /// The newest first.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    pub fn add(&mut self, path: String) {
        self.paths.retain(|known| *known != path);
        self.paths.insert(0, path);
        self.paths.truncate(MOST);
        self.is_unsaved = true;
    }

    pub fn take_arrivals(&mut self) {
        if let Some(stored) = self.errand.as_ref().and_then(Errand::take) {
            self.errand = None;
            let older: Vec<String> = stored.into_iter().filter(|path| !self.paths.contains(path)).collect();
            self.paths.extend(older);
            self.paths.truncate(MOST);
        }
        if self.errand.is_none()
            && std::mem::take(&mut self.is_unsaved)
            && let Some(folder) = self.store.clone()
        {
            let stored = Stored { version: VERSION, paths: self.paths.clone() };
            // A list that cannot be saved is no reason to trouble the user.
            self.errand = Some(Errand::start(self.wake.clone(), move |_| {
                write(&folder, &stored).map(|()| Vec::new()).unwrap_or_default()
            }));
        }
    }
}

/// A file that cannot be understood is set aside, not overwritten.
fn read(folder: &Path) -> Vec<String> {
    let Ok(bytes) = fs::read(folder.join(FILE)) else { return Vec::new() };
    match serde_json::from_slice(&bytes) {
        Ok(Stored { version: VERSION, paths }) => paths,
        _ => fs::rename(folder.join(FILE), folder.join("recent.unreadable.json"))
            .map(|()| Vec::new())
            .unwrap_or_default(),
    }
}

fn write(folder: &Path, stored: &Stored) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec_pretty(stored)?)?;
    Ok(file.persist(folder.join(FILE)).map(drop)?)
}
