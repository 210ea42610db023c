//! Lets a slow source run ahead of those who work on its parts.

use std::panic::resume_unwind;
use std::sync::{Mutex, mpsc};

use super::{STACK_BYTES, lock};

const PARTS_AHEAD: usize = 4;

/// Fills one part after another, until it answers false.
pub type Fetch<'a, Part> = &'a mut (dyn FnMut(&mut Part) -> bool + Send);

/// Calls `fetch` on a thread of its own. `work` gets the same parts in the same order.
pub fn fetching_ahead<Part: Default + Send, Done>(fetch: Fetch<Part>, work: impl FnOnce(Fetch<Part>) -> Done) -> Done {
    let fetch = &Mutex::new(fetch);
    let (fill, filled) = mpsc::sync_channel(PARTS_AHEAD);
    let (give_back, spares) = mpsc::channel();
    let run_ahead = move || {
        loop {
            let mut part = spares.try_recv().unwrap_or_default();
            if !lock(fetch)(&mut part) || fill.send(part).is_err() {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("ahead".into()).stack_size(STACK_BYTES);
        let Ok(thread) = builder.spawn_scoped(scope, run_ahead) else { return work(&mut **lock(fetch)) };
        let done = work(&mut move |part| {
            let Ok(next) = filled.recv() else { return false };
            give_back.send(std::mem::replace(part, next)).ok();
            true
        });
        thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        done
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_of(count: u32, wanted: usize) -> Vec<u32> {
        let mut numbers = 0..count;
        let mut taken = Vec::new();
        fetching_ahead(&mut |part: &mut u32| numbers.next().map(|next| *part = next).is_some(), |fetch| {
            let mut part = 0;
            while taken.len() < wanted && fetch(&mut part) {
                taken.push(part);
            }
        });
        taken
    }

    #[test]
    fn all_parts_come_in_order() {
        assert_eq!(first_of(100, usize::MAX), Vec::from_iter(0..100));
    }

    #[test]
    fn the_source_stops_when_the_work_does() {
        assert_eq!(first_of(u32::MAX, 3), [0, 1, 2]);
    }
}
