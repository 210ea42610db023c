use crate::model::Api;
use crate::source::Entry;
use crate::spark::prediction::{Load, Stop};
use crate::spark::{FileSystem, Formula, Piece, Plan};

const LOCAL_BLOCK_BYTES: u64 = 32 << 20;

const HDFS_BLOCK_BYTES: u64 = 128 << 20;
/// No split of a SequenceFile is shorter than the usual distance between its sync markers.
const SYNC_INTERVAL_BYTES: u64 = 100 << 10;
/// A last split may be this much longer than the others.
const SLOP: f64 = 1.1;

pub fn plan(load: &Load) -> Result<Plan, Stop> {
    let files = &load.out.files;
    let conf = &load.conf;
    let bytes: u64 = files.iter().map(|file| file.input.entry.size).sum();
    let wanted = load.call.min_partitions.map_or(conf.parallelism.min(2), u64::from).max(1);
    let goal = match load.call.api {
        Api::WholeTextFiles => return Ok(whole_files(load, bytes, wanted)),
        Api::NewApiHadoopFile => conf.hadoop_max_split,
        _ => bytes / wanted,
    };
    let least = if load.call.api == Api::SequenceFile { SYNC_INTERVAL_BYTES } else { 1 };
    let split_of = |block: u64| block.min(goal).max(conf.hadoop_min_split).max(least);
    let sizes = files.iter().map(|file| &file.input.entry);
    Plan::check_size(sizes.clone().map(|entry| entry.size / split_of(block_of(load, entry))).sum())?;

    // On HDFS each file has a block size of its own. The formula shows that of the largest.
    let block = sizes.max_by_key(|entry| entry.size).map_or(LOCAL_BLOCK_BYTES, |entry| block_of(load, entry));
    let formula = Formula::Hadoop { block, bytes, wanted: (load.call.api != Api::NewApiHadoopFile).then_some(wanted) };
    let mut pieces = Vec::new();
    for (file, listed) in files.iter().enumerate() {
        let mut start = 0;
        let size = listed.input.entry.size;
        let split_bytes = split_of(block_of(load, &listed.input.entry));
        while listed.splittable && (size - start) as f64 / split_bytes as f64 > SLOP {
            pieces.push(Piece { file, start, length: split_bytes });
            start += split_bytes;
        }
        pieces.push(Piece { file, start, length: size - start });
    }
    let partitions = (0..pieces.len()).map(|piece| piece..piece + 1).collect();
    Ok(Plan { formula, split_bytes: split_of(block), pieces, partitions })
}

fn block_of(load: &Load, entry: &Entry) -> u64 {
    match load.file_system(entry) {
        FileSystem::Local => LOCAL_BLOCK_BYTES,
        FileSystem::S3 => load.conf.s3_block_bytes,
        FileSystem::Hdfs | FileSystem::Objects => {
            entry.remote.as_ref().and_then(|facts| facts.block_bytes).unwrap_or(HDFS_BLOCK_BYTES)
        }
    }
}

/// Files in listing order until a partition is full; what is left and all empty files form the last.
fn whole_files(load: &Load, bytes: u64, wanted: u64) -> Plan {
    let whole =
        |(file, listed): (usize, &crate::spark::InputFile)| Piece { file, start: 0, length: listed.input.entry.size };
    let mut pieces: Vec<Piece> = load.out.files.iter().enumerate().map(whole).collect();
    pieces.sort_by_key(|piece| piece.length == 0);
    let split_bytes = bytes.div_ceil(wanted);
    let mut partitions = Vec::new();
    let mut start = 0;
    let mut filled = 0;
    for (index, piece) in pieces.iter().enumerate() {
        filled += piece.length;
        if (filled >= split_bytes && filled > 0) || index + 1 == pieces.len() {
            partitions.push(start..index + 1);
            start = index + 1;
            filled = 0;
        }
    }
    Plan { formula: Formula::WholeFiles { bytes, wanted }, split_bytes, pieces, partitions }
}
