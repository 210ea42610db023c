//! Spreads the parts of one task over the cores.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};

use super::{STACK_BYTES, lock};

/// Shared by all tasks, so that many large files at once start no more threads than one does.
static SPARE: LazyLock<AtomicUsize> = LazyLock::new(|| AtomicUsize::new(cores() - 1));

pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

struct Helper;

impl Helper {
    fn hire() -> Option<Self> {
        SPARE.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).ok().map(|_| Self)
    }

    /// Without the thread, the work only takes longer.
    fn start<'scope>(
        self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() + Send + 'scope,
    ) -> Option<ScopedJoinHandle<'scope, ()>> {
        let help = move || {
            work();
            drop(self);
        };
        std::thread::Builder::new().name("helper".into()).stack_size(STACK_BYTES).spawn_scoped(scope, help).ok()
    }
}

/// Passes on a helper's panic with its own message, which the end of a scope would not.
fn wait_for(helpers: Vec<ScopedJoinHandle<()>>) {
    helpers.into_iter().for_each(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
}

impl Drop for Helper {
    fn drop(&mut self) {
        SPARE.fetch_add(1, Relaxed);
    }
}

/// `fetch` fills one part after another until it answers false. Any thread may `work` on a part, and `take` gets
/// the results in order. Each thread has one part, which it uses again and again.
pub fn in_order<Part: Default, Done: Send>(
    fetch: impl FnMut(&mut Part) -> bool + Send,
    work: impl Fn(&mut Part) -> Done + Sync,
    take: impl FnMut(Done) + Send,
) {
    let source = Mutex::new((fetch, 0usize));
    let sink = Mutex::new((take, 0, BTreeMap::new()));
    let step = |part: &mut Part| {
        let number = {
            let (fetch, fetched) = &mut *lock(&source);
            fetch(part).then(|| std::mem::replace(fetched, *fetched + 1))?
        };
        let done = work(part);
        let (take, taken, early) = &mut *lock(&sink);
        early.insert(number, done);
        while let Some(done) = early.remove(taken) {
            take(done);
            *taken += 1;
        }
        Some(number)
    };
    std::thread::scope(|scope| {
        let mut part = Part::default();
        let mut helpers = Vec::new();
        // Hiring goes on all along: a small file needs nobody, and a helper may come free later.
        while let Some(number) = step(&mut part) {
            if let Some(helper) = (number > 0).then(Helper::hire).flatten() {
                helpers.extend(helper.start(scope, || {
                    let mut part = Part::default();
                    while step(&mut part).is_some() {}
                }));
            }
        }
        wait_for(helpers);
    });
}

/// What `work` makes of each item, in their order; or the first error, after which no further item is begun.
pub fn on_all_cores<Item: Sync, Done: Send, Error: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> Result<Done, Error> + Sync,
) -> Result<Vec<Done>, Error> {
    let next = AtomicUsize::new(0);
    let results = Mutex::new(BTreeMap::new());
    let step = || {
        let index = next.fetch_add(1, Relaxed);
        let result = work(items.get(index)?);
        if result.is_err() {
            next.fetch_max(items.len(), Relaxed);
        }
        lock(&results).insert(index, result);
        Some(())
    };
    std::thread::scope(|scope| {
        let mut helpers = Vec::new();
        loop {
            let others = items.len().saturating_sub(next.load(Relaxed) + 1);
            for helper in std::iter::from_fn(Helper::hire).take(others) {
                helpers.extend(helper.start(scope, || while step().is_some() {}));
            }
            if step().is_none() {
                return wait_for(helpers);
            }
        }
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
}
