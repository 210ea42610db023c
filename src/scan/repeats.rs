//! The passes that find equal keys and equal rows across files, in bounded memory.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::{Quote, Span, TableRows, comparable};
use crate::model::{Block, DataType, Family, Fault};
use crate::work::{self, Fingerprint, Job, Sorter};

/// A file, and the columns of it that are compared.
#[derive(Clone)]
pub struct Compared {
    pub rows: TableRows,
    pub columns: Vec<usize>,
    /// Whether it belongs to the earlier folder. Those come first.
    pub is_earlier: bool,
    /// Whether text is compared as it is written, with its spaces.
    pub is_exact: bool,
    /// Where they are known already, so that the file need not be read.
    pub hashes: Option<Arc<RowHashes>>,
}

/// By row; `None` for one with nothing in the columns that are compared.
pub type RowHashes = Vec<Option<[u32; 3]>>;

/// The rows of one file whose key an earlier row has. Files are given by their index.
#[derive(Debug)]
pub struct Repeat {
    pub file: usize,
    pub rows: u64,
    pub first: Quote,
    pub of_file: usize,
    pub of_line: u64,
}

/// The rows that two files share, and that neither has twice.
#[derive(Debug)]
pub struct Shared {
    /// Ascending.
    pub files: [usize; 2],
    pub rows: u64,
    /// For each of the two: how many rows it has from the first shared one to the last.
    pub reach: [u64; 2],
    /// Whether they are the end of one file and the start of the other, or all of one, with few others among them.
    pub is_one_period: bool,
    /// The first shared row of the second file, and its line in the first.
    pub first: Quote,
    pub line_in_other: u64,
}

impl Compared {
    /// `None` for a row with nothing in these columns.
    fn hash(&self, block: &Block, row: usize) -> Option<[u32; 3]> {
        let mut hashers = [1, 2].map(|seed| FixedState::with_seed(seed).build_hasher());
        let mut is_filled = false;
        for &column in &self.columns {
            let cell = block.get(row, column).unwrap_or_default();
            let value = if self.is_exact && self.rows.columns[column].kind == DataType::String {
                cell
            } else {
                comparable(cell)
            };
            hashers.iter_mut().for_each(|hasher| value.hash(hasher));
            is_filled |= !value.is_empty();
        }
        let [a, b] = hashers.map(|hasher| hasher.finish());
        is_filled.then_some([(a >> 32) as u32, a as u32, b as u32])
    }

    pub fn all_hashes(&self, job: &Job) -> Result<RowHashes, Fault> {
        let mut all = Vec::new();
        self.rows.each_block(Default::default(), job, |block, _| {
            all.extend((0..block.len()).map(|row| self.hash(block, row)));
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    fn quote(&self, row: u64, job: &Job) -> Result<Quote, Fault> {
        self.rows.quote(row, &self.columns, job)
    }
}

/// Visits the fingerprints of all rows, so that equal rows come together and in the order of the files.
fn in_order(files: &[Compared], job: &Job, mut visit: impl FnMut(Fingerprint)) -> Result<(), Fault> {
    const BATCH: usize = 4_096;
    let sorter = Sorter::default();
    let stretches_of = |index: usize| files[index].rows.stretches().into_iter().map(move |stretch| (index, stretch));
    let parts: Vec<_> =
        (0..files.len()).filter(|&index| files[index].hashes.is_none()).flat_map(stretches_of).collect();
    for (file, hashes) in (0..).zip(files).filter_map(|(index, file)| Some((index, file.hashes.as_ref()?))) {
        let of_row = |(row, hash): (u64, &Option<[u32; 3]>)| Some(Fingerprint { hash: (*hash)?, file, row });
        sorter.add(&mut (0..).zip(hashes.iter()).filter_map(of_row).collect())?;
    }
    work::on_all_cores(&parts, |&(index, stretch)| -> Result<(), Fault> {
        let mut batch = Vec::new();
        let mut outcome = Ok(());
        files[index].rows.each_block(stretch, job, |block, first| {
            let of_row = |row: usize| {
                Some(Fingerprint { hash: files[index].hash(block, row)?, file: index as u32, row: first + row as u64 })
            };
            batch.extend((0..block.len()).filter_map(of_row));
            if batch.len() >= BATCH {
                outcome = sorter.add(&mut batch);
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(outcome.and_then(|()| sorter.add(&mut batch))?)
    })?;
    Ok(sorter.finish(|fingerprint| job.advance(0).map(|()| visit(fingerprint)))?)
}

/// Three separate counts for each file: the repeats of its own keys, of its folder's, and of the earlier folder's.
pub fn repeated_keys(files: &[Compared], job: &Job) -> Result<Vec<Repeat>, Fault> {
    struct Tally {
        rows: u64,
        first: Fingerprint,
        of: Fingerprint,
    }
    let mut tallies = BTreeMap::new();
    let mut last = None;
    in_order(files, job, |own| {
        let Some(of) = last.replace(own).filter(|before: &Fingerprint| before.hash == own.hash) else { return };
        let place = (own.file, own.file != of.file, files[of.file as usize].is_earlier);
        let tally = tallies.entry(place).or_insert(Tally { rows: 0, first: own, of });
        tally.rows += 1;
        if own.row < tally.first.row {
            tally.first = own;
            tally.of = of;
        }
    })?;
    let repeat = |Tally { rows, first, of }| {
        let file = first.file as usize;
        let of_file = of.file as usize;
        let first = files[file].quote(first.row, job)?;
        let of_line = files[of_file].quote(of.row, job)?.line;
        Ok(Repeat { file, rows, first, of_file, of_line })
    };
    tallies.into_values().map(repeat).collect()
}

/// By file, the numbers of the rows that an earlier row equals. With `spares_own`, a row stays as often as any one
/// file has it.
pub fn repeated_rows(files: &[Compared], spares_own: bool, job: &Job) -> Result<Vec<Vec<u64>>, Fault> {
    let mut repeated = vec![Vec::new(); files.len()];
    let mut last: Option<Fingerprint> = None;
    let (mut kept, mut in_file) = (0, 0);
    in_order(files, job, |own| {
        let before = last.replace(own).filter(|before| before.hash == own.hash);
        in_file = if before.is_some_and(|before| before.file == own.file) { in_file + 1 } else { 1 };
        match before {
            None => kept = 1,
            Some(_) if spares_own && in_file > kept => kept = in_file,
            Some(_) => repeated[own.file as usize].push(own.row),
        }
    })?;
    repeated.iter_mut().for_each(|rows| rows.sort_unstable());
    Ok(repeated)
}

#[derive(Clone, Copy, Default)]
struct FileTally {
    /// How many different rows it has more than once.
    repeated: u64,
    different: u64,
    /// Equal for files with the same rows in the same order.
    digest: u64,
}

struct PairTally {
    rows: u64,
    spans: [Span<u64>; 2],
    /// The first shared row of the second file, as a row of each.
    first: [u64; 2],
}

struct SharingTally {
    files: Vec<FileTally>,
    pairs: HashMap<[usize; 2], PairTally>,
    /// The first fingerprint of the present row in each file that has it, and whether another follows there.
    holders: Vec<(Fingerprint, bool)>,
}

impl SharingTally {
    /// Files that repeat rows by nature have a few in common with every other.
    const MOST_PAIRS: usize = 200_000;

    fn add(&mut self, own: Fingerprint) {
        let digest = &mut self.files[own.file as usize].digest;
        *digest = digest.wrapping_add(FixedState::default().hash_one((own.hash, own.row)));
        match self.holders.last_mut() {
            Some((last, is_repeated)) if (last.hash, last.file) == (own.hash, own.file) => return *is_repeated = true,
            Some((last, _)) if last.hash != own.hash => self.close_row(),
            _ => {}
        }
        self.holders.push((own, false));
    }

    /// Each file is paired with the next that has the row, so a row in all files costs no more than their number.
    fn close_row(&mut self) {
        let mut before: Option<Fingerprint> = None;
        for (own, is_repeated) in self.holders.drain(..) {
            let file = &mut self.files[own.file as usize];
            file.different += 1;
            file.repeated += u64::from(is_repeated);
            let Some(other) = (!is_repeated).then(|| before.replace(own)).flatten() else { continue };
            let rows = [other.row, own.row];
            let new = PairTally { rows: 0, spans: rows.map(|row| Span { least: row, most: row }), first: rows };
            let pair = self.pairs.entry([other.file as usize, own.file as usize]).or_insert(new);
            pair.rows += 1;
            pair.first = if own.row < pair.first[1] { rows } else { pair.first };
            for (span, row) in pair.spans.iter_mut().zip(rows) {
                *span = Span { least: span.least.min(row), most: span.most.max(row) };
            }
        }
        // Rows come in the random order of their hashes, so a pair that shares many has more than one by now.
        let mut least = 1;
        while self.pairs.len() > Self::MOST_PAIRS {
            self.pairs.retain(|_, pair| pair.rows > least);
            least *= 2;
        }
    }

    /// A file in which a row often comes twice shares about as many with any other by chance.
    fn keep_beyond_chance(&mut self, rows: &[u64], has_telling_rows: bool) {
        let square = |file: usize| (rows[file] as f64).powi(2);
        let repeated: u64 = self.files.iter().map(|file| file.repeated).sum();
        let usual_rate = (repeated + 1) as f64 / (0..rows.len()).map(square).sum::<f64>();
        let least = least_shared_rows(rows.len());
        self.pairs.retain(|&[a, b], pair| {
            let own_rate = (self.files[a].repeated + self.files[b].repeated) as f64 / (square(a) + square(b));
            // Chance scatters them. Periods that overlap share the rows of one stretch.
            let widening = (pair.rows + 1) as f64 / pair.rows.saturating_sub(1).max(1) as f64;
            let stretch =
                |span: Span<u64>, file: usize| ((span.most - span.least + 1) as f64 * widening).min(rows[file] as f64);
            let by_chance = 2.0 * usual_rate.max(own_rate) * stretch(pair.spans[0], a) * stretch(pair.spans[1], b);
            let is_one_run = pair.spans.iter().all(|span| span.most - span.least + 1 == pair.rows);
            let holds_whole_file = is_one_run && pair.rows == rows[a].min(rows[b]);
            let is_telling = (has_telling_rows || holds_whole_file) && repeated == 0;
            pair.rows as f64 >= least + 4.0 * by_chance || (is_telling && pair.rows >= 3)
        });
    }

    /// The same rows in the same order are no chance, however often each comes.
    fn add_copies(&mut self, rows: &[u64]) {
        let mut last_with = BTreeMap::new();
        for (index, file) in self.files.iter().enumerate().filter(|(_, file)| file.different >= 3) {
            if let Some(other) = last_with.insert(file.digest, index) {
                let spans = [Span { least: 0, most: rows[index] - 1 }; 2];
                self.pairs.insert([other, index], PairTally { rows: rows[index], spans, first: [0, 0] });
            }
        }
    }
}

/// Among more files, more rows are shared by chance.
pub fn least_shared_rows(files: usize) -> f64 {
    2.0 + 2.0 * (files as f64).log10()
}

/// The pairs of files that share more rows than chance explains.
pub fn shared_rows(files: &[Compared], job: &Job) -> Result<Vec<Shared>, Fault> {
    let mut tally =
        SharingTally { files: vec![FileTally::default(); files.len()], pairs: HashMap::default(), holders: Vec::new() };
    in_order(files, job, |fingerprint| tally.add(fingerprint))?;
    tally.close_row();
    let rows: Vec<u64> = files.iter().map(|file| file.rows.facts.rows).collect();
    // A date and three more values are hardly ever the same by chance.
    let is_telling = |file: &Compared| {
        let is_dated =
            |&column: &usize| matches!(Family::of(&file.rows.columns[column].kind), Family::Date | Family::Timestamp);
        file.columns.len() > 3 && file.columns.iter().any(is_dated)
    };
    tally.keep_beyond_chance(&rows, files.iter().all(is_telling));
    tally.add_copies(&rows);
    let mut pairs: Vec<_> = tally.pairs.into_iter().collect();
    pairs.sort_unstable_by_key(|(files, _)| *files);
    let shared = work::on_all_cores(&pairs, |&([a, b], ref pair)| -> Result<_, Fault> {
        let reach = pair.spans.map(|span| span.most - span.least + 1);
        let is_scattered = reach.iter().all(|reach| *reach > 2 * pair.rows) && pair.rows * 2 < rows[a].min(rows[b]);
        let mut ends = [pair.spans[1].least, pair.spans[1].most].into_iter();
        if is_scattered
            && ends.try_fold(true, |all, row| files[b].quote(row, job).map(|own| all && has_only_small_counts(&own)))?
        {
            return Ok(None);
        }
        let is_few = |count: u64| count * 10 <= pair.rows + 20;
        let before = pair.spans.map(|span| span.least);
        let after = [rows[a] - 1 - pair.spans[0].most, rows[b] - 1 - pair.spans[1].most];
        let ends = |side: usize| is_few(after[side]) && before[side] > after[side];
        let starts = |side: usize| is_few(before[side]) && after[side] > before[side];
        let is_whole =
            [a, b].iter().any(|&file| is_few(rows[file] - pair.rows) && rows[file] * 3 < rows[a].max(rows[b]) * 2);
        let follows = |first: usize, next: usize| ends(first) && starts(next);
        let is_dense = reach.iter().all(|reach| reach * 2 <= pair.rows * 3);
        Ok(Some(Shared {
            is_one_period: is_whole
                || pair.rows == rows[a].min(rows[b])
                || (is_dense && (follows(0, 1) || follows(1, 0))),
            files: [a, b],
            rows: pair.rows,
            reach,
            first: files[b].quote(pair.first[1], job)?,
            line_in_other: files[a].quote(pair.first[0], job)?.line,
        }))
    })?;
    Ok(shared.into_iter().flatten().collect())
}

/// Two lists of counts agree in many rows such as `rare word,1` by their nature.
fn has_only_small_counts(row: &Quote) -> bool {
    row.text.bytes().filter(u8::is_ascii_digit).count() <= 2
}
