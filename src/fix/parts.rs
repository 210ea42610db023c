//! The files of a clean copy: written from batches of rows, and read back to rows.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use arrow::array::RecordBatch;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;

use super::digest::Digest;
use crate::model::{Cells, DataType, Field, python_string};
use crate::report::Reading;
use crate::table::{Batch, Typing, has_arrow_type};
use crate::work::{self, Job};

/// One split of Spark's.
const PART_BYTES: u64 = 128 << 20;
const ROW_GROUP_BYTES: usize = 48 << 20;
/// For the row groups of all cores together.
const MOST_BYTES_IN_MEMORY: usize = 192 << 20;

/// A column with more different values gains little from a dictionary, and is slow to write with one.
const DICTIONARY_BYTES: usize = 128 << 10;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartFormat {
    Parquet,
    Csv,
}

impl PartFormat {
    /// The PySpark that reads a copy in this format.
    pub fn call(self, folder: &str, columns: &[Field], has_line_breaks: bool) -> String {
        let folder = python_string(&crate::model::glob::escape(folder));
        let schema: Vec<String> =
            columns.iter().map(|column| format!("`{}` {}", column.name.replace('`', "``"), column.kind)).collect();
        match self {
            Self::Parquet => format!("spark.read.parquet({folder})"),
            Self::Csv => format!(
                "spark.read.options(header=True, escape='\"'{}).schema({}).csv({folder})",
                if has_line_breaks { ", multiLine=True" } else { "" },
                python_string(&schema.join(", "))
            ),
        }
    }

    pub fn name_of_part(self, number: usize) -> String {
        format!("part-{number:05}.{}", if self == Self::Csv { "csv" } else { "parquet" })
    }

    /// Whether values of this type come through unchanged.
    pub fn holds(self, kind: &DataType) -> bool {
        let is_flat_text = !kind.is_nested() && !matches!(kind, DataType::Binary | DataType::Timestamp);
        has_arrow_type(kind) && (self == Self::Parquet || is_flat_text)
    }
}

enum Part {
    Parquet(Box<ArrowWriter<File>>),
    Csv(Box<csv::Writer<File>>, u64),
}

pub struct Parts<'a> {
    folder: &'a Path,
    format: PartFormat,
    typing: Typing,
    open: Option<Part>,
    pub written: Vec<PathBuf>,
}

impl<'a> Parts<'a> {
    pub fn new(folder: &'a Path, format: PartFormat, columns: &[Field]) -> Self {
        Self { folder, format, typing: Typing::of(columns, Reading::Meant), open: None, written: Vec::new() }
    }

    /// Closes the last part, and reads all back into `digest`. There is a part even for a table with no rows.
    pub fn finish(&mut self, digest: &mut Digest, job: &Job) -> Outcome<()> {
        if self.written.is_empty() {
            self.open = Some(self.start()?);
        }
        let last = self.open.take().map(Part::close).transpose()?;
        std::thread::scope(|scope| {
            // Waiting for the disk takes about as long as reading.
            let saving =
                std::thread::Builder::new().spawn_scoped(scope, || last.iter().try_for_each(File::sync_all))?;
            self.read_back(digest, job)?;
            Ok(saving.join().map_err(|_| say!(copy_part_not_saved))??)
        })
    }

    #[expect(clippy::disallowed_methods, reason = "these are files that dryread wrote")]
    fn read_back(&self, digest: &mut Digest, job: &Job) -> Outcome<()> {
        for path in &self.written {
            let file = File::open(path)?;
            match self.format {
                PartFormat::Csv => read_csv(file, digest, job)?,
                PartFormat::Parquet => self.read_parquet(file, digest, job)?,
            }
        }
        Ok(())
    }

    fn read_parquet(&self, file: File, digest: &mut Digest, job: &Job) -> Outcome<()> {
        // Spark goes by Parquet's own types, and knows nothing of the schema that Arrow adds.
        let as_in_spark = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let reader = ParquetRecordBatchReaderBuilder::try_new_with_options(file, as_in_spark)?;
        if reader.schema().fields() != self.typing.schema.fields() {
            return Err(say!(copy_part_changed).into());
        }
        for batch in reader.build()? {
            job.advance(0)?;
            digest.add_batch(&batch?);
        }
        Ok(())
    }

    /// For a copy as Parquet.
    pub fn add_arrays(&mut self, arrays: &RecordBatch) -> Outcome<()> {
        let Part::Parquet(mut writer) = self.open.take().map_or_else(|| self.start(), Ok)? else {
            unreachable!("the format is Parquet")
        };
        writer.write(arrays)?;
        if writer.memory_size() >= ROW_GROUP_BYTES.min(MOST_BYTES_IN_MEMORY / work::cores()) {
            writer.flush()?;
        }
        let size = (writer.bytes_written() + writer.in_progress_size()) as u64;
        self.keep_unless_full(Part::Parquet(writer), size)
    }

    /// For a copy as CSV.
    pub fn add_lines(&mut self, batch: &Batch) -> Outcome<()> {
        let Part::Csv(mut writer, size) = self.open.take().map_or_else(|| self.start(), Ok)? else {
            unreachable!("the format is CSV")
        };
        for row in &batch.rows {
            writer.write_record(row.cells.iter().map(Option::unwrap_or_default))?;
        }
        let size = size + batch.bytes as u64;
        self.keep_unless_full(Part::Csv(writer, size), size)
    }

    fn keep_unless_full(&mut self, part: Part, size: u64) -> Outcome<()> {
        if size + Batch::MOST_BYTES as u64 >= PART_BYTES {
            part.close()?.sync_all()?;
        } else {
            self.open = Some(part);
        }
        Ok(())
    }

    fn start(&mut self) -> Outcome<Part> {
        let path = self.folder.join(self.format.name_of_part(self.written.len()));
        let file = File::create_new(&path)?;
        self.written.push(path);
        if self.format == PartFormat::Csv {
            let mut writer = csv::Writer::from_writer(file);
            writer.write_record(self.typing.schema.fields().iter().map(|field| field.name()))?;
            return Ok(Part::Csv(writer.into(), 0));
        }
        // Without a version here, Spark 3.5 suspects the calendar of Spark 2 and refuses dates before 1900.
        let calendar = parquet::file::metadata::KeyValue::new("org.apache.spark.version".into(), "3.5.0".to_owned());
        let properties = WriterProperties::builder()
            .set_key_value_metadata(Some(vec![calendar]))
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_compression(Compression::SNAPPY)
            .build();
        Ok(Part::Parquet(ArrowWriter::try_new(file, self.typing.schema.clone(), Some(properties))?.into()))
    }
}

fn read_csv(file: File, digest: &mut Digest, job: &Job) -> Outcome<()> {
    let mut reader = csv::Reader::from_reader(file);
    let mut record = csv::StringRecord::new();
    let mut cells = Cells::default();
    while reader.read_record(&mut record)? {
        job.advance(0)?;
        cells.clear();
        record.iter().for_each(|cell| cells.push(Some(cell)));
        digest.add([&cells].into_iter());
    }
    Ok(())
}

impl Part {
    fn close(self) -> Outcome<File> {
        Ok(match self {
            Self::Parquet(writer) => writer.into_inner()?,
            Self::Csv(writer, _) => writer.into_inner().map_err(csv::IntoInnerError::into_error)?,
        })
    }
}
