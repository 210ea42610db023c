use std::sync::mpsc::{Receiver, channel};

use super::{Wake, spawn};
use crate::work::Job;

/// Work that a view waits for, such as a page of rows. It has a thread of its own, so no scan holds it up, and
/// it is cancelled when dropped.
pub struct BackgroundTask<T> {
    result: Receiver<T>,
    job: Job,
}

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(wake: Wake, work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        let ((sender, result), job) = (channel(), Job::default());
        let handle = job.clone();
        spawn("background", move || {
            if sender.send(work(&handle)).is_ok() {
                wake();
            }
        });
        Self { result, job }
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// The bytes read so far.
    pub fn done(&self) -> u64 {
        self.job.done()
    }
}

/// Frees something large on another thread.
pub fn discard(value: impl Send + 'static) {
    spawn("discard", move || drop(value));
}

impl<T> Drop for BackgroundTask<T> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}
