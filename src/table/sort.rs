//! The first rows of a table in the order of one column, on Arrow's kernels and in bounded memory.

use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::{Array, ArrayRef, AsArray, Float64Array, Scalar, UInt64Array};
use arrow::compute::kernels::cmp;
use arrow::compute::kernels::partition::partition;
use arrow::compute::{SortOptions, concat, filter, is_not_null, sort_to_indices, take};
use arrow::datatypes::UInt64Type;
use arrow::error::ArrowError;

use super::batch::Batch;
use super::filter::position_of;
use super::stream::Table;
use crate::model::{Damage, DataType, Fault};
use crate::report::{Reading, Report};
use crate::work::{Job, lock};

const MOST_ROWS: usize = 1_000_000;
/// Where the values are long, fewer rows are kept.
const MOST_BYTES: usize = 48 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub column: String,
    pub is_descending: bool,
}

/// Values, each with its row.
struct Keyed {
    keys: ArrayRef,
    rows: ArrayRef,
}

/// The rows that may still be among the first. Those with no value come last, in the table's order.
struct Candidates {
    options: SortOptions,
    limit: usize,
    parts: Vec<Keyed>,
    /// Of all parts together.
    count: usize,
    bytes: usize,
    nulls: Vec<u64>,
    /// The last value that is kept, once there are enough.
    worst: Option<ArrayRef>,
    error: Option<ArrowError>,
}

impl Report {
    /// Whether a column holds numbers. Without `inferSchema` Spark has them as text, in which 9 would follow 10.
    pub fn holds_numbers(&self, reading: Reading, column: usize) -> bool {
        let own = &self.columns(reading)[column];
        let meant = self.columns(Reading::Meant);
        let is_meant_so = || position_of(meant, &own.name).is_some_and(|twin| meant[twin].kind.is_number());
        own.kind.is_number() || (own.kind == DataType::String && is_meant_so())
    }
}

impl Order {
    pub(super) fn first_rows(&self, table: Table, job: &Job) -> Result<Vec<u64>, Fault> {
        let (Some(column), Some(reading)) = (position_of(table.columns(), &self.column), table.listing.reading())
        else {
            return Ok(Vec::new());
        };
        let kind = &table.columns()[column].kind;
        let table = table.needing([column]);
        let is_number_text = *kind == DataType::String && table.report.holds_numbers(reading, column);
        let options = SortOptions { descending: self.is_descending, nulls_first: false };
        let all = Mutex::new(Candidates::new(options, MOST_ROWS));

        let add = |(): &mut (), batch: &Batch| {
            let keys = match is_number_text {
                true => Ok(numbers_in(batch, column)),
                false => super::typed::sortable(batch, column, kind),
            };
            let rows = Arc::new(UInt64Array::from_iter_values(batch.rows.iter().map(|row| row.number)));
            let mut all = lock(&all);
            if let Err(error) = keys.and_then(|keys| all.add(Keyed { keys, rows })) {
                all.error = Some(error);
            }
        };
        table.scan(job, |_| (), add, drop)?;
        let unfit = |error: ArrowError| {
            Fault::corrupt(Damage::CellOfOtherType { column: self.column.clone(), detail: error.to_string() })
        };
        all.into_inner().unwrap_or_else(PoisonError::into_inner).finish().map_err(unfit)
    }
}

/// A decimal comma counts too, as the same column is numbers in the table as meant.
fn numbers_in(batch: &Batch, column: usize) -> ArrayRef {
    let number = |cell: &str| {
        crate::scan::conditions::value_of(cell)
            .or_else(|| Some(crate::meant::amounts::amounts(cell).into_iter().flatten().next()? as f64 / 1e6))
    };
    Arc::new(batch.rows.iter().map(|row| number(row.cells.get(column)?)).collect::<Float64Array>())
}

impl Candidates {
    fn new(options: SortOptions, limit: usize) -> Self {
        Self { options, limit, parts: Vec::new(), count: 0, bytes: 0, nulls: Vec::new(), worst: None, error: None }
    }
    fn add(&mut self, Keyed { keys, rows }: Keyed) -> Result<(), ArrowError> {
        let passes = match &self.worst {
            Some(worst) if self.options.descending => cmp::gt(&keys, &Scalar::new(worst))?,
            Some(worst) => cmp::lt(&keys, &Scalar::new(worst))?,
            None => is_not_null(&keys)?,
        };
        if self.worst.is_none() && keys.null_count() > 0 {
            let numbers = rows.as_primitive::<UInt64Type>().values().iter().enumerate();
            self.nulls.extend(numbers.filter(|(at, _)| keys.is_null(*at)).map(|(_, row)| *row));
            if self.nulls.len() > 2 * self.limit {
                self.keep_first_nulls();
            }
        }
        if passes.true_count() > 0 || self.parts.is_empty() {
            self.push(Keyed { keys: filter(&keys, &passes)?, rows: filter(&rows, &passes)? });
        }
        if self.bytes > 2 * MOST_BYTES {
            self.limit = self.limit.min(self.count / 2).max(1);
        }
        if self.count >= 2 * self.limit {
            self.keep_best()?;
        }
        Ok(())
    }

    fn push(&mut self, part: Keyed) {
        self.count += part.keys.len();
        self.bytes += part.keys.get_buffer_memory_size();
        self.parts.push(part);
    }

    fn keep_first_nulls(&mut self) {
        self.nulls.sort_unstable();
        self.nulls.truncate(self.limit);
    }

    fn keep_best(&mut self) -> Result<(), ArrowError> {
        let parts = std::mem::take(&mut self.parts);
        self.count = 0;
        self.bytes = 0;
        let joined = |side: fn(&Keyed) -> &dyn Array| concat(&parts.iter().map(side).collect::<Vec<_>>());
        let keys = joined(|part| &part.keys)?;
        let rows = joined(|part| &part.rows)?;
        drop(parts);
        let best = sort_to_indices(&keys, Some(self.options), Some(self.limit))?;
        let keys = take(&keys, &best, None)?;
        self.worst = (keys.len() == self.limit).then(|| keys.slice(self.limit - 1, 1));
        self.push(Keyed { keys, rows: take(&rows, &best, None)? });
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<u64>, ArrowError> {
        self.error.take().map_or(Ok(()), Err)?;
        if self.parts.is_empty() {
            return Ok(Vec::new());
        }
        self.keep_best()?;
        self.keep_first_nulls();
        let best = &self.parts[0];
        let mut rows = best.rows.as_primitive::<UInt64Type>().values().to_vec();
        // Equal values keep the order of the files.
        for equal in partition(std::slice::from_ref(&best.keys))?.ranges() {
            rows[equal].sort_unstable();
        }
        rows.extend(self.nulls.iter().take(self.limit - rows.len()));
        Ok(rows)
    }
}

#[cfg(test)]
mod tests {
    use arrow::array::Int32Array;

    use super::*;

    #[test]
    fn only_the_first_rows_are_kept() {
        let mut random = fastrand::Rng::with_seed(1);
        for (descending, filled) in [(false, 0.9), (true, 0.9), (false, 0.05)] {
            let mut values: Vec<Option<i32>> = (0..400).map(|value| (random.f64() < filled).then_some(value)).collect();
            random.shuffle(&mut values);
            let options = SortOptions { descending, nulls_first: false };
            let mut all = Candidates::new(options, 50);
            for (first, batch) in (0..).step_by(16).zip(values.chunks(16)) {
                let rows = Arc::new(UInt64Array::from_iter_values(first..first + 16));
                all.add(Keyed { keys: Arc::new(Int32Array::from(batch.to_vec())), rows }).unwrap();
            }
            let mut expected: Vec<u64> = (0..400).collect();
            let place =
                |value: Option<i32>| (value.is_none(), value.map(|value| if descending { -value } else { value }));
            expected.sort_by_key(|row| place(values[*row as usize]));
            assert_eq!(all.finish().unwrap(), expected[..50]);
        }
    }
}
