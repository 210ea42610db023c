use std::any::Any;
use std::hash::{BuildHasher, Hash};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::Job;
use crate::model::Fault;

/// What is asked about a file: the kind of result, and everything besides the file's bytes that it depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct QueryKey(u64);

impl QueryKey {
    pub fn of(question: impl Hash) -> Self {
        Self(FixedState::default().hash_one(question))
    }

    #[must_use]
    pub fn and(self, more: impl Hash) -> Self {
        Self::of((self, more))
    }
}

/// The bytes that a task reads. A changed file has a new `revision`, so a stale result is never found.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub revision: u64,
    /// About how many bytes the task takes from the disk.
    pub cost: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64, QueryKey);

/// Tasks run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Spark's schema waits for it.
    Schema,
    /// A look at the head of a file.
    Probe,
    /// A pass over a whole file.
    Scan,
}

/// A finished task's result. Bad data is an answer like any other.
pub type Answer<T> = Result<Arc<T>, Fault>;
type AnyAnswer = Answer<dyn Any + Send + Sync>;

pub struct Task {
    pub key: Key,
    pub urgency: Urgency,
    pub cost: u64,
    work: Box<dyn FnOnce(&Job) -> AnyAnswer + Send>,
}

impl Task {
    /// A panic, as a format crate may raise on a damaged file, fails this one task.
    pub fn run(self, job: &Job) -> AnyAnswer {
        let crashed = |_| Err(Fault::not_checked("dryread's reader broke down on this file"));
        catch_unwind(AssertUnwindSafe(|| (self.work)(job))).unwrap_or_else(crashed)
    }
}

#[derive(Default)]
pub struct Memo {
    answers: HashMap<Key, (AnyAnswer, u64)>,
    /// Counts the finished analyses; an answer remembers the last one that used it.
    era: u64,
    wanted: Vec<Task>,
    /// By [`Urgency`]: how much longer small tasks may be run on the spot.
    haste: [Duration; 3],
}

impl Memo {
    /// How many finished analyses an unused answer survives, so that switching an option back is instant.
    const ERAS_KEPT: u64 = 3;

    const SMALL_BYTES: u64 = 64 << 10;

    /// Lets the next analysis read a few heads itself. On a large folder it takes long, and its report would
    /// otherwise have no columns until the one after it.
    pub fn hurry(&mut self) {
        self.haste = [20, 10, 0].map(Duration::from_millis);
    }

    /// The answer if it is known. Otherwise the work that `prepare` returns is noted as wanted.
    pub fn ask<T, W>(
        &mut self,
        subject: Subject,
        query: QueryKey,
        urgency: Urgency,
        prepare: impl FnOnce() -> W,
    ) -> Option<Answer<T>>
    where
        T: Any + Send + Sync,
        W: FnOnce(&Job) -> Result<T, Fault> + Send + 'static,
    {
        let key = Key(subject.revision, query);
        let typed =
            |answer: &AnyAnswer| answer.clone().map(|value| value.downcast().expect("a key has one type of answer"));
        if let Some((answer, used)) = self.answers.get_mut(&key) {
            *used = self.era;
            return Some(typed(answer));
        }
        let work = prepare();
        let work = Box::new(move |job: &Job| work(job).map(|value| Arc::new(value) as _));
        let task = Task { key, urgency, cost: subject.cost, work };
        if task.cost > Self::SMALL_BYTES || self.haste[urgency as usize].is_zero() {
            self.wanted.push(task);
            return None;
        }
        let start = Instant::now();
        let answer = task.run(&Job::default());
        self.haste[urgency as usize] = self.haste[urgency as usize].saturating_sub(start.elapsed());
        self.store(key, answer.clone());
        Some(typed(&answer))
    }

    /// The same for work that touches no file, which is done on the spot.
    pub fn now<T: Any + Send + Sync>(&mut self, query: QueryKey, work: impl FnOnce() -> T) -> Arc<T> {
        let (answer, used) = self.answers.entry(Key(0, query)).or_insert_with(|| (Ok(Arc::new(work())), 0));
        *used = self.era;
        answer.clone().ok().and_then(|value| value.downcast().ok()).expect("a key has one type of answer")
    }

    pub fn store(&mut self, key: Key, answer: AnyAnswer) {
        self.answers.insert(key, (answer, self.era));
    }

    pub fn wants_more(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// What was asked for in vain since the last call. When that is nothing, old answers are dropped.
    pub fn take_wanted(&mut self) -> Vec<Task> {
        self.haste = Default::default();
        if self.wanted.is_empty() {
            self.answers.retain(|_, (_, used)| *used + Self::ERAS_KEPT > self.era);
            self.era += 1;
        }
        std::mem::take(&mut self.wanted)
    }
}
