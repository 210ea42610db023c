//! Whether the files are still as they were listed. Rows that were read of a changed one may be of two versions.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Dataset, Item, Items, Role};
use crate::model::{Fault, StorageProblem};
use crate::source::Entry;
use crate::work;

/// Looking at fewer files is not worth a thread.
const FILES_AT_ONCE: usize = 512;

fn read_entry(item: &Item) -> Option<&Arc<Entry>> {
    (item.input.member.is_none() && item.role != Role::Marker).then_some(&item.input.entry)
}

/// Looks at the first items on another core, while this one puts the report together. It holds only if no file is read
/// after its start. The thread ends when this is dropped.
#[derive(Default)]
pub struct HeadStart {
    unchanged: Arc<AtomicUsize>,
}

impl HeadStart {
    pub fn on(items: &Items) -> Self {
        let own = Self::default();
        if items.len() > FILES_AT_ONCE && work::cores() > 1 {
            let entries: Vec<_> = items.iter().map(|item| read_entry(item).cloned()).collect();
            let unchanged = Arc::downgrade(&own.unchanged);
            let look = move || {
                for _ in entries.iter().take_while(|entry| entry.as_ref().is_none_or(|entry| entry.is_unchanged())) {
                    let Some(count) = unchanged.upgrade() else { return };
                    count.fetch_add(1, Relaxed);
                }
            };
            // Without the thread, the look only takes longer.
            std::thread::Builder::new().name("changes".into()).spawn(look).ok();
        }
        own
    }

    fn finish(self) -> usize {
        self.unchanged.load(Relaxed)
    }
}

impl Dataset {
    /// A fault for the first file that has changed.
    pub fn changed_file(&self) -> Option<Fault> {
        self.changed_file_after(HeadStart::default())
    }

    pub fn changed_file_after(&self, start: HeadStart) -> Option<Fault> {
        let check = |item: &Item| match read_entry(item) {
            Some(entry) if !entry.is_unchanged() => Err(item.input.path()),
            _ => Ok(()),
        };
        let batches: Vec<&[Item]> = self.items.raw[start.finish()..].chunks(FILES_AT_ONCE).collect();
        let path = work::on_all_cores(&batches, |items| items.iter().try_for_each(check)).err()?;
        Some(Fault::not_checked(StorageProblem::Changed { path }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{Report, Request};
    use crate::source::Location;
    use crate::work::Job;

    #[test]
    fn a_head_start_passes_over_no_changed_file() {
        let folder = tempfile::tempdir().unwrap();
        let write = |number: usize, text: &str| std::fs::write(folder.path().join(format!("{number:04}.csv")), text);
        (0..2 * FILES_AT_ONCE).for_each(|number| write(number, "id,qty\n1,4\n").unwrap());
        let mut request = Request::default();
        request.call.paths = vec![".".into()];
        let data = Report::work_out(&request, Location::local(folder.path()), &Job::default()).data;
        assert!(data.changed_file_after(HeadStart::on(&data.items)).is_none());

        write(3, "id,qty\n1,44\n").unwrap();
        let start = HeadStart::on(&data.items);
        // On one core there is no thread to wait for.
        (0..100_000).take_while(|_| start.unchanged.load(Relaxed) < 3).for_each(|_| std::thread::yield_now());
        assert!(data.changed_file_after(start).unwrap().to_string().contains("0003.csv"));
    }
}
