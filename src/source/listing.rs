//! Reads the entries of one folder, within the limits. Several threads may do so at once.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Folder;
use super::store::{Stat, Store};
use crate::model::{Fault, Limit};
use crate::work::{ATTEMPTS, Job};

pub const MAX_ENTRIES: usize = 2_000_000;
const MAX_DEPTH: usize = 64;

/// A folder that is to be listed.
pub struct DueFolder<'a> {
    pub path: &'a str,
    pub store: Arc<dyn Store>,
    pub location: PathBuf,
    /// Its last listing.
    pub old: Arc<Folder>,
}

pub struct Found {
    /// In name order.
    pub entries: Vec<(String, Stat)>,
    pub fault: Option<Fault>,
}

impl DueFolder<'_> {
    /// `held` counts the entries of all folders.
    pub fn read(&self, job: &Job, held: &AtomicUsize) -> Found {
        if self.path.matches('/').count() > MAX_DEPTH {
            return Found {
                entries: Vec::new(),
                fault: Some(Fault::not_checked(Limit::FolderDepth { most: MAX_DEPTH })),
            };
        }
        let mut entries: Vec<(String, Stat)> = Vec::new();
        let listed = insist(job, || {
            held.fetch_sub(entries.drain(..).len(), Relaxed);
            self.store.list(&self.location, &mut |name, stat| {
                job.advance(1)?;
                if held.fetch_add(1, Relaxed) >= MAX_ENTRIES {
                    return Err(Fault::not_checked(Limit::Entries { most: MAX_ENTRIES }));
                }
                entries.push((name.into(), stat));
                Ok(())
            })
        });
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        Found { entries, fault: listed.err() }
    }
}

/// Asks again after a fault of the moment. The job learns of one that does not pass.
pub fn insist<T>(job: &Job, mut ask: impl FnMut() -> Result<T, Fault>) -> Result<T, Fault> {
    let mut answer = ask();
    for _ in 1..ATTEMPTS {
        if answer.as_ref().is_err_and(|fault| fault.problem.is_momentary()) {
            answer = ask();
        }
    }
    answer.inspect_err(|fault| job.note(fault))
}
