//! A request goes in and reports come out. The engine owns every thread, the memo and the watcher.

mod background;
mod coordinator;
mod pool;
mod watch;

pub use background::{BackgroundTask, discard};
pub use pool::Progress;
pub use watch::Watching;

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use self::coordinator::{Coordinator, Message};
use self::pool::Pool;
use crate::model::words;
use crate::report::{Report, Request};
use crate::work::{Job, STACK_BYTES};

/// Called from any thread when there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Engine {
    messages: Sender<Message>,
    shared: Arc<Shared>,
    pool: Arc<Pool>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    published: Condvar,
}

#[derive(Default)]
struct State {
    report: Option<Arc<Report>>,
    /// The listing under way, if one is.
    listing: Option<Job>,
    is_paused: bool,
    watching: Watching,
}

/// What the engine is doing.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// The entries found so far by a listing that is under way.
    pub listing: Option<u64>,
    pub reading: Option<Progress>,
    pub is_paused: bool,
    pub watching: Watching,
}

impl Activity {
    /// The work under way in a few words.
    pub fn describe(&self) -> Option<String> {
        let Some(Progress { done, total, elapsed }) = self.reading else {
            return self.listing.map(|found| format!("Listing · {} found", words::number(found)));
        };
        let speed = (done as f64 / elapsed.as_secs_f64().max(0.01)) as u64;
        Some(format!("Reading · {}% · {}/s", done * 100 / total.max(1), words::bytes(speed)))
    }
}

impl Engine {
    /// An engine that reads once and reports only when it is done. Relative paths start at `base`.
    pub fn for_one_answer(base: PathBuf) -> Self {
        Self::start(base, None)
    }

    /// An engine that reports as it goes, and again whenever a file changes.
    pub fn live(base: PathBuf, wake: Wake) -> Self {
        Self::start(base, Some(wake))
    }

    fn start(base: PathBuf, wake: Option<Wake>) -> Self {
        let (messages, inbox) = channel();
        let (shared, to_coordinator) = (Arc::<Shared>::default(), messages.clone());
        let pool = Pool::start(move || drop(to_coordinator.send(Message::RanDry)));
        let parts = (shared.clone(), pool.clone(), messages.clone());
        spawn("coordinator", move || Coordinator::new(base, wake, parts.0, parts.1, parts.2).run(&inbox));
        Self { messages, shared, pool }
    }

    /// Replaces the request. What is known of unchanged files is used again.
    pub fn request(&self, request: Request) {
        lock(&self.shared.state).is_paused = false;
        self.send(Message::Request(Box::new(request)));
    }

    /// Stops all reading until the next request.
    pub fn pause(&self) {
        let mut state = lock(&self.shared.state);
        state.is_paused = true;
        state.listing.iter().for_each(Job::cancel);
        self.pool.replace(Vec::new());
    }

    /// The newest report, which may still answer an earlier request.
    pub fn report(&self) -> Option<Arc<Report>> {
        lock(&self.shared.state).report.clone()
    }

    /// The complete report for `request`, if it comes within `patience`.
    pub fn wait_for(&self, request: &Request, patience: Duration) -> Option<Arc<Report>> {
        let answer =
            |state: &State| state.report.clone().filter(|report| report.is_complete && report.request == *request);
        let waited = self
            .shared
            .published
            .wait_timeout_while(lock(&self.shared.state), patience, |state| answer(state).is_none());
        answer(&waited.unwrap_or_else(PoisonError::into_inner).0)
    }

    pub fn activity(&self) -> Activity {
        let state = lock(&self.shared.state);
        let listing = state.listing.as_ref().map(Job::done);
        Activity {
            listing,
            reading: self.pool.progress(),
            is_paused: state.is_paused,
            watching: state.watching.clone(),
        }
    }

    /// All bytes taken from the disk by finished tasks.
    #[cfg_attr(not(feature = "internal"), allow(dead_code))]
    pub fn bytes_read(&self) -> u64 {
        self.pool.bytes_read()
    }

    fn send(&self, message: Message) {
        // The coordinator outlives this handle.
        self.messages.send(message).ok();
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.pause();
        self.pool.close();
        self.send(Message::Close);
    }
}

/// No state here is left half-changed by a panic, so a poisoned lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .name(name.into())
        .stack_size(STACK_BYTES)
        .spawn(work)
        .expect("the system has a thread to spare");
}
