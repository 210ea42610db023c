//! The plan in words.

use crate::model::words::{self};
use crate::report::Schedule;
use crate::spark::{Formula, Plan};

impl Schedule {
    pub fn headline(&self) -> String {
        let count = self.partition_bytes.len();
        let total = self.partition_bytes.iter().sum::<u64>();
        let partitions = words::count(count, "partition");
        let is_skewed =
            count > 1 && self.largest_partition / 3 * 2 > self.split_bytes.max(total / self.core_count as u64 / 2);
        match self.core_count.saturating_sub(count) {
            _ if count == 0 => "No partitions".into(),
            _ if is_skewed => format!(
                "{partitions}, and one task reads {}% of the bytes",
                u128::from(self.largest_partition) * 100 / u128::from(total)
            ),
            0 => format!("{partitions} from {}", words::count(self.files.len(), "file")),
            idle => format!("{partitions}, which leaves {idle} of {} idle", words::count(self.core_count, "core")),
        }
    }
}

impl Plan {
    /// The formula with its real numbers, on one line.
    pub fn explain(&self) -> String {
        use words::{bytes, count};
        let terms = match self.formula {
            Formula::None => return String::new(),
            Formula::Frame { max_bytes, open_cost, bytes: total, files, cores } => {
                let share = format!(
                    "({} + {} × {}) ÷ {}",
                    bytes(total),
                    count(files, "file"),
                    bytes(open_cost),
                    count(cores, "core")
                );
                format!("split size = min({}, max({}, {share}))", bytes(max_bytes), bytes(open_cost))
            }
            Formula::Hadoop { block, bytes: total, wanted: Some(wanted) } => {
                format!("split size = min({} block, {} ÷ {wanted})", bytes(block), bytes(total))
            }
            Formula::Hadoop { block, .. } => format!("split size = one {} block, within its limits", bytes(block)),
            Formula::WholeFiles { bytes: total, wanted } => format!("partition size = {} ÷ {wanted}", bytes(total)),
        };
        format!("{terms} = {}", bytes(self.split_bytes))
    }
}
