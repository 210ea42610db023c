//! The plan arranged for drawing: by file, by partition and by core.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use super::Report;
use crate::spark::Formula;

#[derive(Default)]
pub struct Schedule {
    /// Each file's pieces from its start to its end; the largest file first.
    pub files: Vec<Vec<usize>>,
    /// By piece: how far it reads beyond its end to finish its last record, where that is worth seeing.
    pub overruns: HashMap<usize, u64>,
    /// By piece: the bytes of a record that is longer than a split.
    pub long_records: HashMap<usize, u64>,
    pub partition_bytes: Vec<u64>,
    /// The partitions that each core would run, if each took the next as soon as it is free.
    pub cores: Vec<Vec<usize>>,
    pub largest_file: u64,
    pub largest_partition: u64,
    pub busiest_core: u64,
    pub core_count: usize,
    pub split_bytes: u64,
}

impl Schedule {
    pub fn of(report: &Report) -> Self {
        let prediction = &report.data.spark.prediction;
        let plan = &report.data.spark.prediction.plan;
        let size = |file: usize| prediction.files[file].input.entry.size;
        let mut files: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, piece) in plan.pieces.iter().enumerate() {
            files.entry((Reverse(size(piece.file)), piece.file)).or_default().push(index);
        }
        let counted = prediction
            .segments
            .iter()
            .zip(&report.data.spark.counts)
            .filter(|(segment, _)| segment.span.input.is_seekable());
        let overruns = counted.filter_map(|(segment, count)| {
            Some((segment.piece, count.as_ref()?.reach.end.checked_sub(segment.span.end)?))
        });
        let overruns: HashMap<usize, u64> =
            overruns.filter(|&(piece, bytes)| bytes * 20 > plan.pieces[piece].length).collect();
        let longest = prediction
            .segments
            .iter()
            .zip(&report.data.spark.counts)
            .filter_map(|(segment, count)| Some((segment.piece, count.as_ref()?.reach.longest.bytes)));
        let long_records =
            longest.filter(|&(piece, bytes)| bytes > plan.split_bytes && overruns.contains_key(&piece)).collect();
        let read = |piece: usize| plan.pieces[piece].length + overruns.get(&piece).unwrap_or(&0);
        let partition_bytes: Vec<u64> = plan.partitions.iter().map(|pieces| pieces.clone().map(read).sum()).collect();

        let core_count = report.data.call.cores as usize;
        let mut cores = vec![Vec::new(); core_count.min(partition_bytes.len())];
        let mut free: BinaryHeap<_> = (0..cores.len()).map(|core| Reverse((0, core))).collect();
        for (partition, bytes) in partition_bytes.iter().enumerate() {
            if let Some(Reverse((load, core))) = free.peek_mut().as_deref_mut() {
                cores[*core].push(partition);
                *load += bytes;
            }
        }
        Self {
            largest_file: files.keys().next().map_or(0, |(Reverse(size), _)| *size),
            largest_partition: partition_bytes.iter().copied().max().unwrap_or(0),
            busiest_core: free.iter().map(|Reverse((load, _))| *load).max().unwrap_or(0),
            files: files.into_values().collect(),
            split_bytes: if plan.formula == Formula::None { 0 } else { plan.split_bytes },
            overruns,
            long_records,
            partition_bytes,
            cores,
            core_count,
        }
    }
}
