//! The threads that run what the memo wants.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::lock;
use super::wake::Wake;
use crate::work::{Job, Key, Outcome, Task, Urgency};

/// A task of no more bytes than this is over before anyone could notice.
const SMALL_BYTES: u64 = 4 << 20;

type Finished = (Key, Outcome);

/// In bytes of all passes since the pool was last idle.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
    pub elapsed: Duration,
}

#[derive(Default)]
pub struct Pool {
    queue: Mutex<Queue>,
    has_work: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Task>,
    waiting_bytes: u64,
    running: HashMap<Key, (Job, u64)>,
    finished: Vec<Finished>,
    /// When the present spell of work began, and the bytes of its finished tasks.
    spell: Option<(Instant, u64)>,
    bytes_read: u64,
    is_closed: bool,
}

impl Pool {
    /// `ran_dry` is called when a task ends and none is waiting.
    pub fn start(wake: &Wake, ran_dry: impl Fn() + Clone + Send + 'static) -> Arc<Self> {
        let pool = Arc::<Self>::default();
        pool.add_readers(crate::work::cores(), true, wake, &ran_dry);
        // One more thread than cores stays free of long passes, so that an edit shows while they run.
        pool.add_readers(1, false, wake, &ran_dry);
        pool
    }

    pub fn add_readers(
        self: &Arc<Self>,
        count: usize,
        take_long_passes: bool,
        wake: &Wake,
        ran_dry: &(impl Fn() + Clone + Send + 'static),
    ) {
        for _ in 0..count {
            let pool = self.clone();
            let ran_dry = ran_dry.clone();
            wake.spawn("reader", move || pool.work(take_long_passes, &ran_dry));
        }
    }

    /// Makes `wanted` the list of work. A running task that is not on it is cancelled.
    pub fn replace(&self, mut wanted: Vec<Task>) {
        wanted.sort_by_key(|task| (task.urgency, task.cost > SMALL_BYTES));
        let mut queue = lock(&self.queue);
        let mut unwanted: HashSet<Key> = queue.running.keys().copied().collect();
        wanted.iter().for_each(|task| _ = unwanted.remove(&task.key));
        queue.running.extract_if(|key, _| unwanted.contains(key)).for_each(|(_, (job, _))| job.cancel());
        let mut taken: HashSet<Key> =
            queue.running.keys().chain(queue.finished.iter().map(|(key, _)| key)).copied().collect();
        queue.spell = (!wanted.is_empty()).then(|| queue.spell.unwrap_or((Instant::now(), 0)));
        wanted.retain(|task| taken.insert(task.key));
        queue.waiting_bytes = wanted.iter().map(|task| task.cost).sum();
        let stale = std::mem::replace(&mut queue.waiting, wanted.into());
        drop(queue);
        self.has_work.notify_all();
        drop(stale);
    }

    pub fn take_finished(&self) -> Vec<Finished> {
        std::mem::take(&mut lock(&self.queue).finished)
    }

    pub fn has_finished(&self) -> bool {
        !lock(&self.queue).finished.is_empty()
    }

    pub fn is_dry(&self) -> bool {
        lock(&self.queue).waiting.is_empty()
    }

    pub fn progress(&self) -> Option<Progress> {
        let queue = lock(&self.queue);
        let (since, finished) = queue.spell?;
        let (done, running) =
            queue.running.values().fold((0, 0), |sum, (job, cost)| (sum.0 + job.done().min(*cost), sum.1 + cost));
        Some(Progress {
            done: finished + done,
            total: finished + running + queue.waiting_bytes,
            elapsed: since.elapsed(),
        })
    }

    pub fn bytes_read(&self) -> u64 {
        lock(&self.queue).bytes_read
    }

    pub fn close(&self) {
        lock(&self.queue).is_closed = true;
        self.has_work.notify_all();
    }

    fn work(&self, takes_long_passes: bool, ran_dry: &impl Fn()) {
        let suits = |task: &mut Task| takes_long_passes || task.urgency != Urgency::Scan || task.cost <= SMALL_BYTES;
        let mut queue = lock(&self.queue);
        while !queue.is_closed {
            let Some(task) = queue.waiting.pop_front_if(suits) else {
                queue = self.has_work.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let key = task.key;
            let cost = task.cost;
            let job = Job::default();
            queue.waiting_bytes -= cost;
            queue.running.insert(key, (job.clone(), cost));
            drop(queue);
            let answer = task.run(&job);
            queue = lock(&self.queue);
            // A cancelled task saw an error that is none of the file's, so its answer is dropped.
            if !job.is_cancelled() {
                queue.running.remove(&key);
                queue.finished.push((key, answer));
                queue.bytes_read += job.done();
                queue.spell.iter_mut().for_each(|(_, finished)| *finished += job.done().min(cost));
                if queue.waiting.is_empty() {
                    // It may have had room for a task for each of very many files.
                    queue.waiting.shrink_to_fit();
                    ran_dry();
                }
            }
        }
    }
}
