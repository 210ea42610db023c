use std::sync::mpsc::{Receiver, channel};

use super::Wake;
use crate::work::{Crash, Job};

/// Work that a view waits for, such as a page of rows. It has a thread of its own, so no scan holds it up, and
/// it is cancelled when dropped.
pub struct BackgroundTask<T> {
    result: Receiver<T>,
    job: Job,
}

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(wake: Wake, work: impl FnOnce(&Job) -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let job = Job::default();
        let handle = job.clone();
        wake.clone().spawn("background", move || {
            Crash::rehearse("background");
            if sender.send(work(&handle)).is_ok() {
                wake.call();
            }
        });
        Self { result, job }
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// The result of the task in a slot, which is then empty.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.take().inspect(|_| *slot = None)
    }

    /// The bytes read so far.
    pub fn done(&self) -> u64 {
        self.job.done()
    }
}

/// Frees something large on another thread.
pub fn discard(value: impl Send + 'static) {
    // With no thread to spare, it is freed here.
    std::thread::Builder::new().name("discard".into()).spawn(move || drop(value)).ok();
}

impl<T> Drop for BackgroundTask<T> {
    fn drop(&mut self) {
        self.job.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_wakes_whoever_waits() {
        let (sender, woken) = channel();
        let wake = Wake::new(move || sender.send(()).unwrap());
        let task = BackgroundTask::<()>::start(wake.clone(), |_| panic!("a planned panic"));
        woken.recv().unwrap();
        assert_eq!((task.take(), wake.crash()), (None, Some(&Crash { detail: "a planned panic".into() })));
    }
}
