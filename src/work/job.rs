use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use crate::model::{Fault, StorageProblem};

/// A handle on one piece of running work: its cancel flag and how far it has come.
#[derive(Clone, Debug, Default)]
pub struct Job(Arc<State>);

#[derive(Debug, Default)]
struct State {
    cancelled: Arc<AtomicBool>,
    done: AtomicU64,
    outage: OnceLock<Fault>,
}

impl Job {
    /// A job for one part of this work, which is cancelled with it.
    #[must_use]
    pub fn part(&self) -> Self {
        Self(Arc::new(State { cancelled: self.cancel_flag(), ..State::default() }))
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.0.cancelled.clone()
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Counts `amount` more bytes or entries as done, and fails once the job is cancelled.
    pub fn advance(&self, amount: u64) -> io::Result<()> {
        self.0.done.fetch_add(amount, Relaxed);
        if self.is_cancelled() { Err(Fault::not_checked(StorageProblem::Cancelled).into()) } else { Ok(()) }
    }

    /// Takes note if a store's fault is one of the moment. Whatever a reader makes of it, the result is then void.
    pub fn note(&self, fault: &Fault) {
        if fault.problem.is_momentary() {
            self.0.outage.get_or_init(|| fault.clone());
        }
    }

    /// The first fault of the moment that the work met.
    pub fn outage(&self) -> Option<&Fault> {
        self.0.outage.get()
    }

    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }
}
