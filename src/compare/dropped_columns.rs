//! The rows of a Parquet, ORC or Avro file that have a value in a column which Spark drops.

use super::judge::Judge;
use super::nested::is_filled_json;
use crate::model::{Cells, EXAMPLES, Fault};
use crate::scan::MeantRows;
use crate::source::Input;
use crate::work::Job;

#[derive(Default)]
pub struct FilledRows {
    pub count: u64,
    /// So many rows from the start of the file hold all of them that are shown as examples.
    pub last_example: u64,
}

pub fn filled_rows(input: &Input, judge: &Judge, job: &Job) -> Result<FilledRows, Fault> {
    let mut filled = FilledRows::default();
    let MeantRows::Stored(mut rows) = MeantRows::open(input, &judge.layout, None, None, job)? else {
        unreachable!("only a file that stores its types is sound")
    };
    let mut cells = Cells::default();
    let mut rows_above = 0;
    while let (length @ 1.., mut arrays) = rows.next_arrays(u64::MAX)? {
        for (_, array) in arrays.iter_mut().enumerate().filter(|(at, _)| !judge.unread.contains(at)) {
            *array = None;
        }
        for row in 0..length {
            rows.print(&arrays, row, &mut cells)?;
            if cells.iter().flatten().any(is_filled_json) {
                filled.count += 1;
                if filled.count <= EXAMPLES as u64 {
                    filled.last_example = rows_above + row as u64 + 1;
                }
            }
        }
        rows_above += length as u64;
    }
    Ok(filled)
}
