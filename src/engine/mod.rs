//! A request goes in and reports come out. The engine owns the threads that read, the memo and the watcher.

mod background;
mod coordinator;
mod pool;
mod wake;
mod watch;

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, Once, PoisonError};
use std::time::Duration;

pub use background::{BackgroundTask, discard};
use coordinator::{Coordinator, Message};
use pool::Pool;
pub use pool::Progress;
pub use wake::Wake;
pub use watch::Watching;

use crate::report::{Report, Request};
use crate::source::Location;
use crate::wording::activity;
use crate::work::{Crash, Job, lock};

/// A reader of small remote files mostly waits, so there are far more of them than cores.
const REMOTE_READERS: usize = 45;

pub struct Engine {
    has_remote_readers: Once,
    messages: Sender<Message>,
    shared: Arc<Shared>,
    pool: Arc<Pool>,
    wake: Wake,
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
        let reading = self.reading.map(|Progress { done, total, elapsed }| activity::reading(done, total, elapsed));
        reading.or_else(|| self.listing.map(activity::listing))
    }
}

impl Engine {
    /// An engine that reads once and reports only when it is done. Relative paths start at `base`.
    pub fn for_one_answer(base: Location) -> Self {
        let shared = Arc::<Shared>::default();
        let waited_on = shared.clone();
        let wake = Wake::new(move || {
            // Taking the lock keeps the news from falling between a waiter's last look and its sleep.
            drop(lock(&waited_on.state));
            waited_on.published.notify_all();
        });
        Self::start(base, shared, wake, false)
    }

    /// An engine that reports as it goes, and again whenever a file changes.
    pub fn live(base: Location, wake: Wake) -> Self {
        Self::start(base, Arc::default(), wake, true)
    }

    fn start(base: Location, shared: Arc<Shared>, wake: Wake, is_live: bool) -> Self {
        let (messages, inbox) = channel();
        let to_coordinator = messages.clone();
        let pool = Pool::start(&wake, move || drop(to_coordinator.send(Message::RanDry)));
        let engine = Self {
            has_remote_readers: Once::new(),
            messages: messages.clone(),
            shared: shared.clone(),
            pool: pool.clone(),
            wake: wake.clone(),
        };
        let window = is_live.then_some(wake);
        engine.wake.spawn("coordinator", move || Coordinator::new(base, window, shared, pool, messages).run(&inbox));
        engine
    }

    /// Replaces the request. What is known of unchanged files is used again.
    pub fn request(&self, request: Request) {
        if !request.remote_roots().is_empty() {
            let messages = self.messages.clone();
            let ran_dry = move || drop(messages.send(Message::RanDry));
            self.has_remote_readers.call_once(|| self.pool.add_readers(REMOTE_READERS, false, &self.wake, &ran_dry));
        }
        lock(&self.shared.state).is_paused = false;
        self.send(Message::Request(Box::new(request)));
    }

    /// For a disk whose changes the watcher may miss.
    pub fn list_again(&self) {
        self.send(Message::ListAgain);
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
    pub fn wait_for(&self, request: &Request, patience: Duration) -> Result<Option<Arc<Report>>, Crash> {
        let answer =
            |state: &State| state.report.clone().filter(|report| report.is_complete && report.request == *request);
        let waited = self.shared.published.wait_timeout_while(lock(&self.shared.state), patience, |state| {
            answer(state).is_none() && self.wake.crash().is_none()
        });
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        self.wake.crash().cloned().map_or_else(|| Ok(answer(&state)), Err)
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
