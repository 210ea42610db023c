//! How files are cut into splits, and splits packed into partitions.

use std::cmp::Reverse;
use std::ops::Range;

use super::InputFile;
use super::conf::Conf;
use super::prediction::Stop;
use crate::model::{CallProblem, Limit, SparkError, Stage};

const MAX_PIECES: u64 = 2_000_000;

/// A split: a range of one file's stored bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Index into the prediction's files.
    pub file: usize,
    pub start: u64,
    pub length: u64,
}

/// The numbers from which the split size follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Formula {
    #[default]
    None,
    /// `min(max_bytes, max(open_cost, (bytes + files * open_cost) / cores))`
    Frame { max_bytes: u64, open_cost: u64, bytes: u64, files: u64, cores: u64 },
    /// `min(block, bytes / wanted)`, or the block alone.
    Hadoop { block: u64, bytes: u64, wanted: Option<u64> },
    /// Whole files are gathered until a partition holds `bytes / wanted`.
    WholeFiles { bytes: u64, wanted: u64 },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub formula: Formula,
    pub split_bytes: u64,
    /// Partition after partition.
    pub pieces: Vec<Piece>,
    /// Each as a range of `pieces`.
    pub partitions: Vec<Range<usize>>,
}

/// Spark's formula. Each file counts `open_cost` more than its bytes.
fn split_size(max_bytes: u64, open_cost: u64, bytes: u64, files: u64, cores: u64) -> u64 {
    let padded_bytes = bytes.saturating_add(files.saturating_mul(open_cost));
    max_bytes.min(open_cost.max(padded_bytes / cores))
}

impl Plan {
    /// The plan of a DataFrame scan over those of `files` that `read` indexes.
    pub(super) fn of_frame(files: &[InputFile], read: &[usize], conf: &Conf) -> Result<Self, Stop> {
        let size = |file: usize| files[file].input.entry.size;
        let read = || read.iter().copied().filter(|&file| size(file) > 0);
        let max_bytes = conf.max_partition_bytes;
        let open_cost = conf.open_cost_bytes;
        let cores = conf.scan_parallelism;
        let (bytes, count) =
            read().fold((0u64, 0u64), |(sum, count), file| (sum.saturating_add(size(file)), count + 1));
        let split_bytes = split_size(max_bytes, open_cost, bytes, count, cores).max(1);
        let step = |file: usize| if files[file].splittable { split_bytes } else { size(file) };
        Self::check_size(read().map(|file| size(file).div_ceil(step(file))).sum())?;

        let mut pieces = Vec::new();
        for file in read() {
            let starts = (0..size(file)).step_by(step(file).try_into().unwrap_or(usize::MAX));
            pieces.extend(starts.map(|start| Piece { file, start, length: step(file).min(size(file) - start) }));
        }
        pieces.sort_by_key(|piece| Reverse(piece.length));
        let mut partitions = pack(&pieces, split_bytes, open_cost);
        if let Some(most) = conf.max_partitions.filter(|&most| partitions.len() as u64 > most) {
            let total = pieces.iter().fold(0u64, |sum, piece| sum.saturating_add(piece.length + open_cost));
            partitions = pack(&pieces, total.div_ceil(most), open_cost);
        }
        let formula = Formula::Frame { max_bytes, open_cost, bytes, files: count, cores };
        Ok(Self { formula, split_bytes, pieces, partitions })
    }

    /// Spark's formula can give splits of no bytes, and then it fails. The plan has splits of one.
    pub(super) fn check_step(&self, files: &[InputFile], stage: Stage) -> Result<(), Stop> {
        let Formula::Frame { max_bytes, open_cost, bytes, files: count, cores } = self.formula else { return Ok(()) };
        let is_zero = split_size(max_bytes, open_cost, bytes, count, cores) == 0;
        if is_zero && self.pieces.iter().any(|piece| files[piece.file].splittable) {
            return Err(SparkError::on_load(CallProblem::SplitsOfNoBytes).at(stage).into());
        }
        Ok(())
    }

    pub(super) fn check_size(pieces: u64) -> Result<(), Stop> {
        let too_many = || Stop::not_checked(Limit::Splits { most: MAX_PIECES });
        if pieces > MAX_PIECES { Err(too_many()) } else { Ok(()) }
    }

    /// The partition that holds a piece.
    pub fn partition_of(&self, piece: usize) -> usize {
        self.partitions.partition_point(|partition| partition.end <= piece)
    }

    /// Which term of the formula gives the split size.
    pub fn winning_term(&self) -> Option<&'static str> {
        Some(match self.formula {
            Formula::Frame { max_bytes, .. } if self.split_bytes == max_bytes => {
                say!(split_size_by_max_bytes)
            }
            Formula::Frame { open_cost, .. } if self.split_bytes == open_cost => {
                say!(split_size_by_open_cost)
            }
            Formula::Frame { .. } => {
                say!(split_size_by_cores)
            }
            Formula::Hadoop { block, .. } if self.split_bytes == block => say!(split_size_by_block),
            Formula::Hadoop { bytes, wanted: Some(wanted), .. } if self.split_bytes == bytes / wanted => {
                say!(split_size_by_min_partitions)
            }
            Formula::Hadoop { .. } => say!(split_size_by_hadoop_limit),
            Formula::None | Formula::WholeFiles { .. } => return None,
        })
    }
}

/// Next fit: a closed partition is never opened again.
fn pack(pieces: &[Piece], capacity: u64, open_cost: u64) -> Vec<Range<usize>> {
    let mut partitions = Vec::<Range<usize>>::new();
    let mut filled = 0u64;
    for (index, piece) in pieces.iter().enumerate() {
        match partitions.last_mut() {
            Some(open) if filled.saturating_add(piece.length) <= capacity => open.end += 1,
            _ => {
                partitions.push(index..index + 1);
                filled = 0;
            }
        }
        filled = filled.saturating_add(piece.length + open_cost);
    }
    partitions
}
