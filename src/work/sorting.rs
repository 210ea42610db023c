//! Sorts more fingerprints of rows than memory holds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::Infallible;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::sync::Mutex;

/// 48 MiB of them. More go to temporary files, which have no name and so vanish with the process.
const IN_MEMORY: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    /// 96 bits, so that no two different rows share them even among billions.
    pub hash: [u32; 3],
    pub file: u32,
    pub row: u64,
}

impl Fingerprint {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for word in self.hash.into_iter().chain([self.file]) {
            out.write_all(&word.to_le_bytes())?;
        }
        out.write_all(&self.row.to_le_bytes())
    }

    fn read(from: &mut impl Read) -> io::Result<Self> {
        let mut words = [[0; 4]; 4];
        let mut row = [0; 8];
        from.read_exact(words.as_flattened_mut())?;
        from.read_exact(&mut row)?;
        let [a, b, c, file] = words.map(u32::from_le_bytes);
        Ok(Self { hash: [a, b, c], file, row: u64::from_le_bytes(row) })
    }
}

/// Hashes are spread evenly, so their first bit gives two cores a half each, and their first word nearly the order.
fn sort(all: &mut [Fingerprint]) {
    let middle = partition(all, |own| own.hash[0] >> 31 == 0);
    let halves = <[_; 2]>::from(all.split_at_mut(middle)).map(Mutex::new);
    let Ok(_) = super::on_all_cores(&halves, |half| {
        let mut half = super::lock(half);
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

pub struct Sorter {
    room: usize,
    fresh: Vec<Fingerprint>,
    /// Each holds `room` fingerprints in order.
    runs: Vec<File>,
}

impl Default for Sorter {
    fn default() -> Self {
        Self { room: IN_MEMORY, fresh: Vec::new(), runs: Vec::new() }
    }
}

impl Sorter {
    pub fn add(&mut self, fingerprint: Fingerprint) -> io::Result<()> {
        self.fresh.push(fingerprint);
        if self.fresh.len() == self.room {
            sort(&mut self.fresh);
            let mut out = BufWriter::new(tempfile::tempfile()?);
            self.fresh.drain(..).try_for_each(|fingerprint| fingerprint.write(&mut out))?;
            let mut run = out.into_inner()?;
            run.rewind()?;
            self.runs.push(run);
        }
        Ok(())
    }

    /// Visits all in ascending order.
    pub fn finish(mut self, mut visit: impl FnMut(Fingerprint) -> io::Result<()>) -> io::Result<()> {
        sort(&mut self.fresh);
        if self.runs.is_empty() {
            return self.fresh.into_iter().try_for_each(visit);
        }
        let mut sources: Vec<Box<dyn Iterator<Item = io::Result<Fingerprint>>>> =
            vec![Box::new(self.fresh.into_iter().map(Ok))];
        for run in self.runs {
            let mut run = BufReader::new(run);
            sources.push(Box::new((0..self.room).map(move |_| Fingerprint::read(&mut run))));
        }
        let mut heads = BinaryHeap::new();
        for (index, source) in sources.iter_mut().enumerate() {
            heads.extend(source.next().transpose()?.map(|first| Reverse((first, index))));
        }
        while let Some(Reverse((least, index))) = heads.pop() {
            visit(least)?;
            heads.extend(sources[index].next().transpose()?.map(|next| Reverse((next, index))));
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
        for count in [0, 6, 7, 8, 100] {
            let any = |row| Fingerprint { hash: [random.u32(..3) << 30, 1, random.u32(..)], file: random.u32(..), row };
            let mut all: Vec<Fingerprint> = (0..count).map(any).collect();
            let mut sorter = Sorter { room: 7, ..Sorter::default() };
            let mut sorted = Vec::new();
            all.iter().for_each(|fingerprint| sorter.add(*fingerprint).unwrap());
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
