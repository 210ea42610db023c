use std::any::Any;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::crash::Crash;
use super::{ATTEMPTS, Job};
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

/// How a task that was not cancelled ends.
pub enum Outcome {
    Done(AnyAnswer),
    /// The store failed to answer, which says nothing about the file.
    Interrupted(Fault),
}

struct Remembered {
    answer: AnyAnswer,
    /// The last analysis that used it.
    era: u64,
}

pub struct Task {
    pub key: Key,
    pub urgency: Urgency,
    pub cost: u64,
    work: Box<dyn FnOnce(&Job) -> AnyAnswer + Send>,
}

impl Task {
    pub fn run(self, job: &Job) -> Outcome {
        Crash::rehearse("task");
        let answer = (self.work)(job);
        job.outage().cloned().map_or(Outcome::Done(answer), Outcome::Interrupted)
    }
}

#[derive(Default)]
pub struct Memo {
    answers: HashMap<Key, Remembered>,
    /// How often each task was interrupted during this analysis.
    interruptions: HashMap<Key, u8>,
    /// The tasks that were given up for this analysis. The next one tries them again.
    given_up: HashMap<Key, Fault>,
    /// Counts the finished analyses.
    era: u64,
    wanted: Vec<Task>,
    /// Whether a task that was run on the spot left no answer.
    is_open: bool,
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

    /// Lets the next analysis read a few small files in full, so that no further one is needed, as after an edit.
    pub fn hurry_all(&mut self) {
        self.haste = [Duration::from_millis(10); 3];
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
        if let Some(known) = self.answers.get_mut(&key) {
            known.era = self.era;
            return Some(typed(&known.answer));
        }
        if let Some(fault) = self.given_up.get(&key) {
            return Some(Err(fault.clone()));
        }
        let work = prepare();
        let work = Box::new(move |job: &Job| work(job).map(|value| Arc::new(value) as _));
        let task = Task { key, urgency, cost: subject.cost, work };
        if task.cost > Self::SMALL_BYTES || self.haste[urgency as usize].is_zero() {
            self.wanted.push(task);
            return None;
        }
        let start = Instant::now();
        let outcome = task.run(&Job::default());
        self.haste[urgency as usize] = self.haste[urgency as usize].saturating_sub(start.elapsed());
        self.store(key, outcome);
        let known = self.answers.get(&key).map(|known| typed(&known.answer));
        self.is_open |= known.is_none();
        known
    }

    /// The same for work that touches no file, which is done on the spot.
    pub fn now<T: Any + Send + Sync>(&mut self, query: QueryKey, work: impl FnOnce() -> T) -> Arc<T> {
        let known =
            self.answers.entry(Key(0, query)).or_insert_with(|| Remembered { answer: Ok(Arc::new(work())), era: 0 });
        known.era = self.era;
        known.answer.clone().ok().and_then(|value| value.downcast().ok()).expect("a key has one type of answer")
    }

    pub fn store(&mut self, key: Key, outcome: Outcome) {
        match outcome {
            Outcome::Done(answer) => drop(self.answers.insert(key, Remembered { answer, era: self.era })),
            Outcome::Interrupted(fault) => {
                let times = self.interruptions.entry(key).or_default();
                *times += 1;
                if *times >= ATTEMPTS {
                    self.given_up.insert(key, fault);
                }
            }
        }
    }

    /// Why some task of this analysis was given up, if one was.
    pub fn outage(&self) -> Option<&Fault> {
        self.given_up.values().next()
    }

    /// Does all that is wanted on this thread.
    pub fn run_wanted(&mut self, job: &Job) {
        self.take_wanted().into_iter().for_each(|task| self.store(task.key, task.run(&job.part())));
    }

    pub fn wants_more(&self) -> bool {
        !self.wanted.is_empty() || self.is_open
    }

    /// What was asked for in vain since the last call. When that is nothing, old answers are dropped.
    pub fn take_wanted(&mut self) -> Vec<Task> {
        self.haste = Default::default();
        if !self.wants_more() {
            self.answers.retain(|_, known| known.era + Self::ERAS_KEPT > self.era);
            self.interruptions.clear();
            self.given_up.clear();
            self.era += 1;
        }
        self.is_open = false;
        std::mem::take(&mut self.wanted)
    }
}
