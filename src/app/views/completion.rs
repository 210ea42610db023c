//! The folders whose paths start with what is typed.

use std::path::Path;

use crate::engine::{BackgroundTask, Wake};
use crate::source::{EntryKind, Location};

const MOST: usize = 6;

#[derive(Default)]
pub struct Completion {
    typed: String,
    work: Option<BackgroundTask<Vec<String>>>,
    paths: Vec<String>,
}

impl Completion {
    pub fn of(&mut self, typed: &str, base: &Path, wake: &Wake) -> &[String] {
        if self.typed != typed {
            self.typed = typed.into();
            let typed = self.typed.clone();
            let base = base.to_owned();
            self.work = Some(BackgroundTask::start(wake.clone(), move |job| folders(&typed, &base, job)));
        }
        if let Some(paths) = BackgroundTask::finish(&mut self.work) {
            self.paths = paths;
        }
        &self.paths
    }
}

fn folders(typed: &str, base: &Path, job: &crate::work::Job) -> Vec<String> {
    let (above, start) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let Location { store, path } = Location::local(&base.join(above));
    let mut paths = Vec::new();
    // A folder that cannot be listed has nothing to offer.
    store
        .list(&path, &mut |name, stat| {
            if !typed.is_empty()
                && stat.kind == EntryKind::Folder
                && name.starts_with(start)
                && (!name.starts_with('.') || !start.is_empty())
            {
                paths.push(format!("{above}{name}/"));
            }
            Ok(job.advance(0)?)
        })
        .ok();
    paths.sort();
    paths.truncate(MOST);
    paths
}
