//! The plan in words.

use crate::model::words::bytes;
use crate::report::Schedule;
use crate::spark::{Formula, Plan};

impl Schedule {
    pub fn headline(&self) -> String {
        let partitions = self.partition_bytes.len();
        let total = self.partition_bytes.iter().sum::<u64>();
        let is_skewed =
            partitions > 1 && self.largest_partition / 3 * 2 > self.split_bytes.max(total / self.core_count as u64 / 2);
        match self.core_count.saturating_sub(partitions) {
            _ if partitions == 0 => say!(schedule_no_partitions).into(),
            _ if is_skewed => {
                let percent = u128::from(self.largest_partition) * 100 / u128::from(total);
                say!(schedule_skewed, partitions, percent)
            }
            0 => say!(schedule_partitions_from_files, partitions, files = self.files.len()),
            idle => say!(schedule_idle_cores, partitions, idle, cores = self.core_count),
        }
    }
}

impl Plan {
    /// The formula with its real numbers, on one line.
    pub fn explain(&self) -> String {
        let terms = match self.formula {
            Formula::None => return String::new(),
            Formula::Frame { max_bytes, open_cost, bytes: total, files, cores } => say!(
                formula_of_frame,
                most = bytes(max_bytes),
                open_cost = bytes(open_cost),
                total = bytes(total),
                files,
                cores
            ),
            Formula::Hadoop { block, bytes: total, wanted: Some(wanted) } => {
                say!(formula_of_hadoop, block = bytes(block), total = bytes(total), wanted)
            }
            Formula::Hadoop { block, .. } => say!(formula_of_one_block, block = bytes(block)),
            Formula::WholeFiles { bytes: total, wanted } => say!(formula_of_whole_files, total = bytes(total), wanted),
        };
        format!("{terms} = {}", bytes(self.split_bytes))
    }
}
