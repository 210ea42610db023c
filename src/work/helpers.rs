//! Spreads the parts of one task over the cores.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::STACK_BYTES;

/// Shared by all tasks, so that many large files at once start no more threads than one does.
static SPARE: LazyLock<AtomicUsize> =
    LazyLock::new(|| AtomicUsize::new(std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1)));

struct Helper;

impl Helper {
    fn hire() -> Option<Self> {
        SPARE.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).ok().map(|_| Self)
    }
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
    work: impl Fn(&Part) -> Done + Sync,
    take: impl FnMut(Done) + Send,
) {
    let (source, sink) = (Mutex::new((fetch, 0usize)), Mutex::new((take, 0, BTreeMap::new())));
    let step = |part: &mut Part| {
        let number = {
            let (fetch, fetched) = &mut *source.lock().unwrap_or_else(PoisonError::into_inner);
            fetch(part).then(|| std::mem::replace(fetched, *fetched + 1))?
        };
        let done = work(part);
        let (take, taken, early) = &mut *sink.lock().unwrap_or_else(PoisonError::into_inner);
        early.insert(number, done);
        while let Some(done) = early.remove(taken) {
            take(done);
            *taken += 1;
        }
        Some(number)
    };
    std::thread::scope(|scope| {
        let mut part = Part::default();
        // Hiring goes on all along: a small file needs nobody, and a helper may come free later.
        while let Some(number) = step(&mut part) {
            if let Some(helper) = (number > 0).then(Helper::hire).flatten() {
                let help = || {
                    let (_helper, mut part) = (helper, Part::default());
                    while step(&mut part).is_some() {}
                };
                // Without the thread, the work only takes longer.
                std::thread::Builder::new()
                    .name("helper".into())
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, help)
                    .ok();
            }
        }
    });
}
