//! Several threads each make a stream of results, and one thread takes them all in their order.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::{STACK_BYTES, cores};

const MOST_THREADS: usize = 8;
/// A thread waits when it is ahead by so many slots. A result fills one for each `SLOT_BYTES` of its size.
const SLOTS: usize = 256;
const SLOT_BYTES: usize = 128 << 10;

/// Takes a result and its size in bytes, and says whether more are wanted.
pub type Emit<'a, Done> = &'a mut dyn FnMut(Done, usize) -> ControlFlow<()>;

enum Slot<Done, Error> {
    Result(Done),
    Filled,
    EndOfItem(Result<(), Error>),
}

/// The results that came before the first error are taken too.
pub fn relay<Item: Sync, Done: Send, Error: Send + From<std::io::Error>>(
    items: &[Item],
    work: impl Fn(&Item, Emit<Done>) -> Result<(), Error> + Sync,
    take: impl FnMut(Done) -> ControlFlow<()>,
) -> Result<(), Error> {
    let threads = cores().min(MOST_THREADS).min(items.len());
    std::thread::scope(|scope| {
        let mut lanes = Vec::new();
        let mut workers = Vec::new();
        for first in 0..threads {
            let (sender, lane) = sync_channel(SLOTS);
            let work = &work;
            let fill = move || fill_lane(items[first..].iter().step_by(threads), work, &sender);
            workers.push(std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, fill)?);
            lanes.push(lane);
        }
        let outcome = empty_lanes(lanes.iter().cycle().take(items.len()), take);
        // This ends the threads that wait for room.
        drop(lanes);
        workers.into_iter().for_each(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
        outcome
    })
}

fn fill_lane<'a, Item: 'a, Done, Error>(
    items: impl Iterator<Item = &'a Item>,
    work: impl Fn(&Item, Emit<Done>) -> Result<(), Error>,
    lane: &SyncSender<Slot<Done, Error>>,
) {
    let mut emit = |done, bytes: usize| {
        let filled = std::iter::repeat_with(|| Slot::Filled).take(bytes / SLOT_BYTES);
        let is_heard = std::iter::once(Slot::Result(done)).chain(filled).all(|slot| lane.send(slot).is_ok());
        if is_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    for item in items {
        if lane.send(Slot::EndOfItem(work(item, &mut emit))).is_err() {
            return;
        }
    }
}

/// `lanes` has that of each item.
fn empty_lanes<'a, Done: 'a, Error: 'a>(
    lanes: impl Iterator<Item = &'a Receiver<Slot<Done, Error>>>,
    mut take: impl FnMut(Done) -> ControlFlow<()>,
) -> Result<(), Error> {
    for lane in lanes {
        loop {
            match lane.recv() {
                Ok(Slot::Result(done)) => {
                    if take(done).is_break() {
                        return Ok(());
                    }
                }
                Ok(Slot::Filled) => {}
                Ok(Slot::EndOfItem(outcome)) => break outcome?,
                // Its thread has panicked, which the caller passes on.
                Err(_) => return Ok(()),
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn relayed(most: usize, failing: usize) -> (Vec<usize>, bool) {
        let work = |&item: &usize, emit: Emit<usize>| {
            let _ = (0..500).try_for_each(|number| emit(item * 500 + number, number * 1_000));
            if item == failing { Err(io::Error::other("broken")) } else { Ok(()) }
        };
        let mut taken = Vec::new();
        let outcome = relay(&[0, 1, 2, 3, 4], work, |number| {
            taken.push(number);
            if taken.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        (taken, outcome.is_ok())
    }

    #[test]
    fn results_come_in_order_up_to_the_end_a_stop_or_an_error() {
        assert_eq!(relayed(usize::MAX, 9), ((0..2_500).collect(), true));
        assert_eq!(relayed(700, 9), ((0..700).collect(), true));
        assert_eq!(relayed(usize::MAX, 2), ((0..1_500).collect(), false));
    }
}
