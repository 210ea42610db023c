//! Parquet and ORC: files that carry their own schema, and whose columns are matched by name.

mod cells;
mod conversions;
mod orc;
mod orc_chunks;
mod own;
mod parquet;
mod rows;
mod schema;

pub use own::{decodes_in_full, open_as_stored};
pub(super) use rows::format;
pub(super) use schema::infer;

use std::io::{self, BufReader, Seek};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use arrow::record_batch::RecordBatch;

use super::prediction::Load;
use crate::model::{Api, Damage, Fault, Field, Limit, MAX_RECORD_BYTES, Version};
use crate::source::{Input, RandomAccess};
use crate::work::{Crash, Job};

/// The format, and the settings that decide which Spark type a stored type gets.
#[derive(Clone, Copy, Debug, Hash)]
struct Dialect {
    is_orc: bool,
    version: Version,
    binary_as_string: bool,
    nanos_as_long: bool,
    case_sensitive: bool,
    /// Whether all is read that can be, rather than what Spark can.
    is_lenient: bool,
}

impl Dialect {
    fn of(load: &Load) -> Self {
        Self {
            is_orc: load.call.api == Api::Orc,
            version: load.version(),
            binary_as_string: load.conf.binary_as_string,
            nanos_as_long: load.conf.nanos_as_long,
            case_sensitive: load.conf.case_sensitive,
            is_lenient: false,
        }
    }

    fn open(self, input: &Input, job: &Job) -> Result<Box<dyn Table>, Fault> {
        let file =
            StoredFile { input: input.clone(), job: job.clone(), file: Arc::new(input.open_random(job)?.into()) };
        contained(|| if self.is_orc { orc::open(file, self.version) } else { parquet::open(file, self) })
    }

    fn same_name(self, a: &str, b: &str) -> bool {
        a == b || (!self.case_sensitive && a.to_lowercase() == b.to_lowercase())
    }
}

/// The format crates panic on some damaged files. That fails the one file, and is no bug of ours.
pub(super) fn contained<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    Crash::expect(decode).unwrap_or_else(|Crash { detail }| Err(Fault::not_checked(Damage::BadPages { detail })))
}

/// A row group or stripe.
struct Group {
    /// The split that holds this byte reads the group.
    deciding_byte: u64,
    rows: u64,
}

type Batches = Box<dyn Iterator<Item = Result<RecordBatch, Fault>>>;

/// An open file whose footer is read.
trait Table: Sync {
    /// Each column, or why Spark has no type for it.
    fn columns(&self) -> Vec<(String, Result<crate::model::DataType, Fault>)>;

    fn groups(&self) -> Vec<Group>;

    /// The batches of a run of groups, with the columns at these ascending positions.
    fn read(&self, groups: Range<usize>, columns: &[usize]) -> Result<Batches, Fault>;

    fn fields(&self) -> Result<Vec<Field>, Fault> {
        self.columns().into_iter().map(|(name, kind)| Ok(Field::new(name, kind?))).collect()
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
        let mut file = Input { checksums: None, ..self.input.clone() }.open_random(&self.job)?;
        file.seek(io::SeekFrom::Start(start))?;
        Ok(BufReader::new(file))
    }

    fn range(&self, start: u64, length: u64) -> io::Result<bytes::Bytes> {
        if length > 4 * MAX_RECORD_BYTES as u64 && length <= self.input.entry.size {
            return Err(Fault::not_checked(Limit::PageLength).into());
        }
        Ok(self.file.lock().unwrap_or_else(PoisonError::into_inner).range(start, length)?.into())
    }
}
