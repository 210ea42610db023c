//! Parquet, ORC and Avro: files that carry their own schema, and whose columns are matched by name.

mod arrow_types;
mod avro;
mod calendar;
mod cells;
mod conversions;
mod date_arrays;
mod dialect;
mod in_delta;
mod orc;
mod orc_chunks;
mod orc_clocks;
mod orc_footer;
mod orc_times;
mod own;
mod page_sums;
mod parquet;
mod parquet_batches;
mod parquet_times;
mod rows;
mod runs;
mod schema;
mod spark_schema;
mod variant;
mod vectors;
mod wide_deltas;

use std::io::{self, BufReader, Seek};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use arrow::record_batch::RecordBatch;
pub use arrow_types::{arrow_fields, arrow_type};
pub(super) use calendar::Rebase;
pub use own::{StoredRows, decodes_in_full, inspect, open_as_stored};
pub(super) use rows::format;
pub use rows::is_hive_placeholder;
pub(super) use schema::infer;
pub use vectors::vector_text;

use self::dialect::Dialect;
use crate::model::{Damage, DataType, DurationUnit, Fault, Field, Limit, MAX_RECORD_BYTES};
use crate::source::{Input, RandomAccess};
use crate::work::{Crash, Job, lock};

/// The format crates panic on some damaged files. That fails the one file, and is no bug of ours.
pub(super) fn contained<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    Crash::expect(decode).unwrap_or_else(|Crash { detail }| Err(Fault::not_checked(Damage::BadPages { detail })))
}

struct Column {
    name: String,
    /// Or why Spark has no type for it.
    kind: Result<DataType, Fault>,
}

/// A row group, stripe or block.
struct Group {
    /// The split that holds this byte reads the group.
    deciding_byte: u64,
    rows: u64,
}

type Batches = Box<dyn Iterator<Item = Result<RecordBatch, Fault>>>;

/// An open file whose footer is read.
trait Table: Sync {
    fn columns(&self) -> Vec<Column>;

    fn groups(&self) -> Vec<Group>;

    /// The batches of a run of groups, with the columns at these ascending positions.
    fn read(&self, groups: Range<usize>, columns: &[usize]) -> Result<Batches, Fault>;

    /// Whether the way in which a column is stored decides that it can, or cannot, be read as this type.
    fn storage_allows(&self, _column: usize, _wanted: &DataType) -> Option<bool> {
        None
    }

    /// Fails if the values of a group would decode, and would not be those that were written.
    fn verify(&self, _group: usize) -> Result<(), Fault> {
        Ok(())
    }

    fn duration_units(&self) -> Vec<DurationUnit> {
        Vec::new()
    }

    /// The schema that the file gives.
    fn fields(&self) -> Result<Vec<Field>, Fault> {
        self.stored_fields()
    }

    fn stored_fields(&self) -> Result<Vec<Field>, Fault> {
        self.columns().into_iter().map(|column| Ok(Field::new(column.name, column.kind?))).collect()
    }
}

/// A file as the format crates read it.
#[derive(Clone)]
struct StoredFile {
    input: Input,
    job: Job,
    file: Arc<Mutex<RandomAccess>>,
}

impl StoredFile {
    fn reader(&self, start: u64) -> io::Result<BufReader<RandomAccess>> {
        let mut file = self.input.clone().with_checksums(None).open_random(&self.job)?;
        file.seek(io::SeekFrom::Start(start))?;
        Ok(BufReader::new(file))
    }

    fn range(&self, start: u64, length: u64) -> io::Result<bytes::Bytes> {
        if length > 4 * MAX_RECORD_BYTES as u64 && length <= self.input.entry.size {
            return Err(Fault::not_checked(Limit::PageLength).into());
        }
        Ok(lock(&self.file).range(start, length)?.into())
    }
}
