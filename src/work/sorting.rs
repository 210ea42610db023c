//! Sorts more fingerprints of rows than memory holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::{Mutex, PoisonError};

use super::lock;

/// 48 MiB of them. More go to temporary files, which have no name and so vanish with the process.
const IN_MEMORY: usize = 2 << 20;
/// So many are written and read at once.
const PAGE: usize = 2_048;
const BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    /// 96 bits, so that no two different rows share them even among billions.
    pub hash: [u32; 3],
    pub file: u32,
    pub row: u64,
}

impl Fingerprint {
    fn to_bytes(self) -> [u8; BYTES] {
        let [a, b, c] = self.hash;
        let words = [a, b, c, self.file, self.row as u32, (self.row >> 32) as u32];
        let mut bytes = [0; BYTES];
        bytes.copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        bytes
    }

    fn of_bytes(bytes: &[u8; BYTES]) -> Self {
        let [a, b, c, file, low, high] = std::array::from_fn(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
        Self { hash: [a, b, c], file, row: u64::from(high) << 32 | u64::from(low) }
    }

    /// In the same order, and faster to compare.
    fn key(&self) -> (u128, u64) {
        let words = self.hash.into_iter().chain([self.file]);
        (words.fold(0, |all, word| all << 32 | u128::from(word)), self.row)
    }
}

/// Hashes are spread evenly, so their first bit gives two cores a half each, and their first word nearly the order.
fn sort(all: &mut [Fingerprint]) {
    let middle = partition(all, |own| own.hash[0] >> 31 == 0);
    let halves = <[_; 2]>::from(all.split_at_mut(middle)).map(Mutex::new);
    let Ok(_) = super::on_all_cores(&halves, |half| {
        let mut half = lock(half);
        half.sort_unstable_by_key(|own| own.hash[0]);
        half.chunk_by_mut(|a, b| a.hash[0] == b.hash[0]).for_each(<[_]>::sort_unstable);
        Ok::<_, Infallible>(())
    });
}

/// Answers how many come first.
fn partition(all: &mut [Fingerprint], comes_first: impl Fn(&Fingerprint) -> bool) -> usize {
    let mut first = 0;
    for at in 0..all.len() {
        all.swap(first, at);
        first += usize::from(comes_first(&all[first]));
    }
    first
}

/// Fingerprints in order. Those after the `page` are in the file.
struct Run {
    page: std::vec::IntoIter<Fingerprint>,
    file: Option<File>,
}

impl Run {
    fn on_disk(sorted: &[Fingerprint]) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        for page in sorted.chunks(PAGE) {
            file.write_all(page.iter().map(|own| own.to_bytes()).collect::<Vec<_>>().as_flattened())?;
        }
        file.rewind()?;
        Ok(Self { page: Vec::new().into_iter(), file: Some(file) })
    }

    fn peek(&mut self) -> io::Result<Option<&Fingerprint>> {
        if let Some(file) = self.file.as_mut().filter(|_| self.page.len() == 0) {
            let mut bytes = Vec::with_capacity(PAGE * BYTES);
            file.take((PAGE * BYTES) as u64).read_to_end(&mut bytes)?;
            self.page = bytes.as_chunks().0.iter().map(Fingerprint::of_bytes).collect::<Vec<_>>().into_iter();
        }
        Ok(self.page.as_slice().first())
    }
}

/// Threads share it. While one writes a run to the disk, the others fill the next.
pub struct Sorter {
    room: usize,
    fresh: Mutex<Vec<Fingerprint>>,
    written: Mutex<Written>,
}

#[derive(Default)]
struct Written {
    runs: Vec<Run>,
    /// The memory of the last run, to be filled again.
    spare: Vec<Fingerprint>,
}

impl Default for Sorter {
    fn default() -> Self {
        Self { room: IN_MEMORY, fresh: Mutex::default(), written: Mutex::default() }
    }
}

impl Sorter {
    /// Empties the batch.
    pub fn add(&self, batch: &mut Vec<Fingerprint>) -> io::Result<()> {
        let mut fresh = lock(&self.fresh);
        fresh.append(batch);
        if fresh.len() < self.room {
            return Ok(());
        }
        // Waiting for the run before, with the lock held, keeps at most two in memory.
        let Written { runs, spare } = &mut *lock(&self.written);
        std::mem::swap(&mut *fresh, spare);
        drop(fresh);
        sort(spare);
        runs.push(Run::on_disk(spare)?);
        spare.clear();
        Ok(())
    }

    /// Visits all in ascending order.
    pub fn finish(self, mut visit: impl FnMut(Fingerprint) -> io::Result<()>) -> io::Result<()> {
        let mut fresh = self.fresh.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut runs = self.written.into_inner().unwrap_or_else(PoisonError::into_inner).runs;
        sort(&mut fresh);
        if runs.is_empty() {
            return fresh.into_iter().try_for_each(visit);
        }
        runs.push(Run { page: fresh.into_iter(), file: None });
        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.peek()?.map(|first| Reverse((first.key(), index))));
        }
        while let Some(mut least) = heads.peek_mut() {
            let Reverse((key, index)) = &mut *least;
            let run = &mut runs[*index];
            run.page.next().into_iter().try_for_each(&mut visit)?;
            match run.peek()? {
                Some(next) => *key = next.key(),
                None => drop(PeekMut::pop(least)),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_went_to_the_disk_comes_back_in_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, room) in [(0, 7), (6, 7), (7, 7), (8, 7), (100, 7), (5 * PAGE as u64, 2 * PAGE + 1)] {
            let any = |row: u64| Fingerprint {
                hash: [random.u32(..3) << 30, 1, random.u32(..9)],
                file: random.u32(..3),
                row: row << 28,
            };
            let mut all: Vec<Fingerprint> = (0..count).map(any).collect();
            let sorter = Sorter { room, ..Sorter::default() };
            let mut sorted = Vec::new();
            all.iter().for_each(|fingerprint| sorter.add(&mut vec![*fingerprint]).unwrap());
            let keep = |fingerprint| {
                sorted.push(fingerprint);
                Ok(())
            };
            sorter.finish(keep).unwrap();
            all.sort();
            assert_eq!(sorted, all);
        }
    }
}
