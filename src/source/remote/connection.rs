//! Runs a client's requests, many at once. It remembers what was listed, and gives up on a store that is down.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::Duration;

use futures::FutureExt;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;

use super::{Answer, Client, Listing, lock};
use crate::model::RemoteProblem;
use crate::source::store::Stat;

const MOST_AT_ONCE: usize = 64;
/// After so many requests in a row that got no answer, the rest are not made.
pub const MOST_SILENCES: u32 = 16;
/// The clients notice silence far sooner. This ends an answer that trickles for ever.
const LONGEST_REQUEST: Duration = Duration::from_secs(600);

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let threads = crate::work::cores().min(4);
    Builder::new_multi_thread()
        .worker_threads(threads)
        .thread_name("network")
        .enable_all()
        .build()
        .expect("threads start")
});

/// An answer that may still be on its way.
pub type Awaited<T> = Arc<OnceLock<Answer<T>>>;

pub struct Connection {
    client: Answer<Arc<dyn Client>>,
    turns: Semaphore,
    silences: AtomicU32,
    /// Why no further request is made.
    breakdown: OnceLock<RemoteProblem>,
    saw_replacement: AtomicBool,
    stats: Mutex<HashMap<String, Awaited<Option<Stat>>>>,
    listings: Mutex<HashMap<String, Awaited<Listing>>>,
}

impl Connection {
    pub fn new(client: Answer<Arc<dyn Client>>) -> Self {
        Self {
            client,
            turns: Semaphore::new(MOST_AT_ONCE),
            silences: AtomicU32::new(0),
            breakdown: OnceLock::new(),
            saw_replacement: AtomicBool::new(false),
            stats: Mutex::default(),
            listings: Mutex::default(),
        }
    }

    pub fn stat(self: &Arc<Self>, path: String) -> Awaited<Option<Stat>> {
        let ask = || {
            self.start({
                let path = path.clone();
                |client| async move { client?.stat(&path).await }
            })
        };
        lock(&self.stats).entry(path.clone()).or_insert_with(ask).clone()
    }

    pub fn list(self: &Arc<Self>, path: String) -> Awaited<Listing> {
        let ask = || {
            self.start({
                let path = path.clone();
                |client| async move { client?.list(&path).await }
            })
        };
        lock(&self.listings).entry(path.clone()).or_insert_with(ask).clone()
    }

    pub fn saw_replacement(&self) -> bool {
        self.saw_replacement.load(Relaxed)
    }

    /// `request` is given the client when its turn comes, or else why there is none.
    pub fn start<T, Work>(
        self: &Arc<Self>,
        request: impl FnOnce(Answer<Arc<dyn Client>>) -> Work + Send + 'static,
    ) -> Awaited<T>
    where
        T: Send + Sync + 'static,
        Work: Future<Output = Answer<T>> + Send,
    {
        let connection = self.clone();
        let awaited = Awaited::default();
        let slot = awaited.clone();
        RUNTIME.spawn(async move {
            let _turn = connection.turns.acquire().await;
            let client = connection.breakdown.get().cloned().map_or_else(|| connection.client.clone(), Err);
            let work = tokio::time::timeout(LONGEST_REQUEST, request(client));
            let answer = match AssertUnwindSafe(work).catch_unwind().await {
                Ok(Ok(answer)) => answer,
                Ok(Err(_)) => Err(RemoteProblem::NoAnswer),
                Err(_) => Err(RemoteProblem::Failed { code: say!(remote_answer_not_understood).into() }),
            };
            connection.learn_from(answer.as_ref().err());
            slot.get_or_init(|| answer);
        });
        awaited
    }

    fn learn_from(&self, problem: Option<&RemoteProblem>) {
        use RemoteProblem::*;
        let is_final = match problem {
            Some(KeysExpired | KeysRefused | NoTicket) => true,
            Some(Unreachable | NoAnswer | Throttled) => self.silences.fetch_add(1, Relaxed) + 1 >= MOST_SILENCES,
            other => {
                self.silences.store(0, Relaxed);
                self.saw_replacement.fetch_or(other == Some(&Replaced), Relaxed);
                false
            }
        };
        if let Some(problem) = problem.filter(|_| is_final) {
            self.breakdown.get_or_init(|| problem.clone());
        }
    }
}
