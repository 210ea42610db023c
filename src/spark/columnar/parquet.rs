use std::io::BufReader;
use std::ops::Range;
use std::sync::Arc;

use arrow::datatypes::{DataType as Arrow, FieldRef, Schema, TimeUnit};
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::arrow::{ProjectionMask, parquet_to_arrow_field_levels};
use parquet::basic::{Compression, ConvertedType, Encoding, LogicalType, Type as Physical};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::calendar::{Calendar, INT96_ZONE};
use super::cells::spark_type;
use super::{
    Batches, Column, Dialect, Group, StoredFile, Table, page_sums, parquet_batches, parquet_times, runs, spark_schema,
    variant, wide_deltas,
};
use crate::model::{Damage, DataType, DurationUnit, Fault, Field, ReadRefusal, Unmodelled};
use crate::source::{RandomAccess, Unpacked};

/// A batch of fewer has rows of over 100 kB.
const FEWEST_USUAL_ROWS: usize = 80;

impl Length for StoredFile {
    fn len(&self) -> u64 {
        self.input.entry.size
    }
}

impl ChunkReader for StoredFile {
    type T = BufReader<RandomAccess>;

    fn get_read(&self, start: u64) -> ParquetResult<Self::T> {
        Ok(self.reader(start)?)
    }

    fn get_bytes(&self, start: u64, length: usize) -> ParquetResult<bytes::Bytes> {
        Ok(self.range(start, length as u64)?)
    }
}

struct Parquet {
    file: StoredFile,
    footer: ArrowReaderMetadata,
    /// The columns, with their variants marked.
    roots: Vec<FieldRef>,
    dialect: Dialect,
}

pub fn open(file: StoredFile, dialect: &Dialect) -> Result<Box<dyn Table>, Fault> {
    let not_parquet = |_: ParquetError| Fault::corrupt(Damage::NotParquet);
    // Spark knows nothing of the Arrow schema that some writers add.
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let mut footer = ArrowReaderMetadata::load(&file, options.clone()).map_err(not_parquet)?;
    let leaves = footer.parquet_schema().columns().to_vec();
    if leaves.iter().any(|leaf| leaf.physical_type() == Physical::INT96) {
        let mut leaves = leaves.iter();
        let fields: Vec<FieldRef> =
            footer.schema().fields().iter().map(|field| int96_in_micros(field, &mut leaves)).collect();
        let options = options.with_schema(Arc::new(Schema::new(fields)));
        footer = ArrowReaderMetadata::try_new(footer.metadata().clone(), options).map_err(not_parquet)?;
    }
    let is_half = |leaf: &ColumnDescPtr| leaf.logical_type_ref() == Some(&LogicalType::Float16);
    if leaves.iter().any(is_half) && !dialect.version.behaviours().parquet_knows_half_floats {
        return Err(Fault::corrupt(Damage::NotParquet));
    }
    let variants = variant::metadata_leaves(footer.parquet_schema().root_schema());
    if !variants.is_empty() && !dialect.version.behaviours().parquet_knows_variants {
        return Err(Fault::corrupt(Damage::NotParquet));
    }
    let roots = variant::marked_fields(footer.schema().fields(), &variants);
    Ok(Box::new(Parquet { file, footer, roots, dialect: dialect.clone() }))
}

/// INT96 is Spark's usual timestamp. Read in nanoseconds, as Arrow would, it could not hold the year 9999.
fn int96_in_micros<'a>(field: &FieldRef, leaves: &mut impl Iterator<Item = &'a ColumnDescPtr>) -> FieldRef {
    let kind = match field.data_type() {
        Arrow::List(element) => Arrow::List(int96_in_micros(element, leaves)),
        Arrow::Map(entries, sorted) => Arrow::Map(int96_in_micros(entries, leaves), *sorted),
        Arrow::Struct(fields) => Arrow::Struct(fields.iter().map(|field| int96_in_micros(field, leaves)).collect()),
        _ if leaves.next().is_some_and(|leaf| leaf.physical_type() == Physical::INT96) => {
            Arrow::Timestamp(TimeUnit::Microsecond, Some(INT96_ZONE.into()))
        }
        other => other.clone(),
    };
    Arc::new(field.as_ref().clone().with_data_type(kind))
}

impl Parquet {
    fn metadata(&self, key: &str) -> Option<&str> {
        let pairs = self.footer.metadata().file_metadata().key_value_metadata()?;
        pairs.iter().find(|pair| pair.key == key)?.value.as_deref()
    }

    fn is_by_duckdb(&self) -> bool {
        self.footer.metadata().file_metadata().created_by().is_some_and(|name| name.starts_with("DuckDB"))
    }

    fn reader(
        &self,
        groups: Range<usize>,
        mask: ProjectionMask,
        rows: usize,
    ) -> ParquetResult<ParquetRecordBatchReader> {
        let footer = self.footer.metadata();
        let mut chunks = footer.row_groups()[groups.clone()].iter().flat_map(|group| group.columns());
        if self.is_by_duckdb() && chunks.any(wide_deltas::may_hold) {
            let levels =
                parquet_to_arrow_field_levels(self.footer.parquet_schema(), mask, Some(self.footer.schema().fields()))?;
            let mended = wide_deltas::MendedGroups { file: self.file.clone(), footer: footer.clone(), groups };
            return ParquetRecordBatchReader::try_new_with_row_groups(&levels, &mended, rows, None);
        }
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(self.file.clone(), self.footer.clone());
        builder.with_row_groups(groups.collect()).with_projection(mask).with_batch_size(rows).build()
    }

    fn has_overlong_run(&self, chunk: &ColumnChunkMetaData) -> bool {
        if !self.is_by_duckdb() {
            return false;
        }
        let pages = SerializedPageReader::new(Arc::new(self.file.clone()), chunk, 0, None).into_iter().flatten();
        pages.map_while(Result::ok).any(|page| runs::has_overlong_run(&page, chunk.column_descr()))
    }

    /// Why Spark's reader fails on a column chunk that Arrow's could read.
    fn refusal(&self, chunk: &ColumnChunkMetaData) -> Option<Fault> {
        let column = chunk.column_path().string();
        let leaf = chunk.column_descr();
        let is_small_decimal =
            leaf.physical_type() == Physical::BYTE_ARRAY && (1..=18).contains(&leaf.type_precision());
        let uses = |encoding| chunk.encodings().any(|used| used == encoding);
        let cause = if self.dialect.is_lenient {
            return None;
        } else if is_small_decimal && !uses(Encoding::RLE_DICTIONARY) && !uses(Encoding::PLAIN_DICTIONARY) {
            ReadRefusal::ShortDecimalInBytes { column }
        } else if !self.dialect.version.behaviours().parquet_reads_byte_stream_split
            && uses(Encoding::BYTE_STREAM_SPLIT)
        {
            ReadRefusal::ByteStreamSplit { column }
        } else if matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO) {
            ReadRefusal::ColumnCodec { column }
        } else if self.dialect.version.behaviours().parquet_refuses_overlong_runs && self.has_overlong_run(chunk) {
            ReadRefusal::OverlongRun { column }
        } else {
            return None;
        };
        Some(Fault::corrupt(cause))
    }
}

impl Table for Parquet {
    fn columns(&self) -> Vec<Column> {
        let schema = self.footer.parquet_schema();
        let column = |field: &FieldRef| {
            // Spark takes a column with no type for integers. As meant, other files give it its type.
            let has_no_type = self.dialect.is_lenient && field.data_type().is_null();
            let kind = if has_no_type { Ok(DataType::Void) } else { spark_type(field, &self.dialect) };
            Column { name: field.name().clone(), kind }
        };
        let mut columns: Vec<Column> = self.roots.iter().map(column).collect();
        for (index, leaf) in schema.columns().iter().enumerate() {
            let (stored, condition) = match leaf.logical_type_ref() {
                Some(LogicalType::Uuid) if self.dialect.is_lenient => {
                    if leaf.path().parts().len() == 1 {
                        columns[schema.get_column_root_idx(index)].kind = Ok(DataType::String);
                    }
                    continue;
                }
                Some(LogicalType::Uuid) => ("UUID", "PARQUET_TYPE_ILLEGAL"),
                Some(LogicalType::Time(time)) if time.is_adjusted_to_u_t_c && !self.dialect.is_lenient => {
                    (say!(parquet_time_in_utc), "PARQUET_TYPE_ILLEGAL")
                }
                _ if leaf.converted_type() == ConvertedType::INTERVAL => ("INTERVAL", "PARQUET_TYPE_NOT_SUPPORTED"),
                _ => continue,
            };
            let fault =
                Fault::fatal(ReadRefusal::NoTypeForColumn { column: leaf.name().into(), stored: stored.into() });
            columns[schema.get_column_root_idx(index)].kind = Err(fault.named(condition));
        }
        columns
    }

    fn storage_allows(&self, column: usize, wanted: &DataType) -> Option<bool> {
        match self.footer.schema().field(column).data_type() {
            Arrow::Timestamp(_, Some(zone)) if **zone == *INT96_ZONE && *wanted == DataType::Long => Some(false),
            Arrow::FixedSizeBinary(_) if !self.dialect.is_lenient => Some(*wanted == DataType::Binary),
            Arrow::Timestamp(TimeUnit::Nanosecond, _) if !self.dialect.is_lenient => Some(*wanted == DataType::Long),
            _ => None,
        }
    }

    fn verify(&self, group: usize) -> Result<(), Fault> {
        for chunk in self.footer.metadata().row_group(group).columns().iter().filter(|chunk| chunk.num_values() > 0) {
            page_sums::verify(&self.file, chunk)?;
            let is_int96 = chunk.column_type() == Physical::INT96;
            if is_int96 && parquet_times::has_nanoseconds(&self.file, chunk).map_err(damaged)? {
                return Err(Fault::not_checked(Unmodelled::Int96Nanoseconds { column: chunk.column_path().string() }));
            }
        }
        Ok(())
    }

    fn duration_units(&self) -> Vec<DurationUnit> {
        parquet_times::duration_units(self.footer.metadata().file_metadata())
    }

    fn fields(&self) -> Result<Vec<Field>, Fault> {
        let of_spark =
            self.metadata(spark_schema::KEY).and_then(|json| spark_schema::parse(json, self.dialect.version));
        if !self.dialect.is_lenient {
            return of_spark.unwrap_or_else(|| self.stored_fields());
        }
        // Another tool may have rewritten the file and kept Spark's schema, so only what the stored types cannot say is taken.
        let mut fields = self.stored_fields()?;
        let of_spark = of_spark.and_then(Result::ok).unwrap_or_default();
        for field in &mut fields {
            let says_more = |noted: &&Field| {
                noted.name == field.name
                    && (noted.kind == DataType::String
                        || noted.kind.contains(&|kind| matches!(kind, DataType::Interval(_) | DataType::Variant)))
                    && !noted.kind.contains(&|kind| *kind == DataType::Vector)
                    && self.dialect.check_conversion(&field.name, &field.kind, &noted.kind).is_ok()
            };
            if let Some(noted) = of_spark.iter().find(says_more) {
                field.kind = noted.kind.clone();
            }
        }
        Ok(fields)
    }

    fn groups(&self) -> Vec<Group> {
        let group = |group: &parquet::file::metadata::RowGroupMetaData| {
            let start = group.columns().first().map_or(0, |chunk| {
                chunk.dictionary_page_offset().filter(|&at| at > 0).unwrap_or(i64::MAX).min(chunk.data_page_offset())
            });
            let middle = start.saturating_add(group.compressed_size() / 2);
            Group { deciding_byte: middle.try_into().unwrap_or(0), rows: group.num_rows().try_into().unwrap_or(0) }
        };
        self.footer.metadata().row_groups().iter().map(group).collect()
    }

    fn read(&self, groups: Range<usize>, columns: &[usize]) -> Result<Batches, Fault> {
        let schema = self.footer.parquet_schema();
        for group in self.footer.metadata().row_groups()[groups.clone()].iter().filter(|group| group.num_rows() > 0) {
            let mut read = group
                .columns()
                .iter()
                .enumerate()
                .filter(|(leaf, _)| columns.contains(&schema.get_column_root_idx(*leaf)));
            read.try_for_each(|(_, chunk)| self.refusal(chunk).map_or(Ok(()), Err))?;
        }
        let mask = ProjectionMask::roots(schema, columns.iter().copied());
        let rows = parquet_batches::rows(&self.file, &self.footer.metadata().row_groups()[groups.clone()], &mask);
        let reader = self.reader(groups, mask, rows).map_err(damaged)?;
        let calendar = self.dialect.calendar.ok_or_else(|| Fault::corrupt(ReadRefusal::UnknownRebaseMode))?;
        let calendar: Calendar = calendar.of_file(|key| self.metadata(key));
        // Short values may rightly unpack to any multiple of the file, as a dictionary holds each only once.
        let mut unpacked = (rows < FEWEST_USUAL_ROWS).then(|| Unpacked::of(self.file.input.entry.size, 0));
        Ok(Box::new(reader.map(move |batch| {
            let batch = batch.map_err(damaged)?;
            unpacked.iter_mut().try_for_each(|all| all.add(batch.get_array_memory_size() as u64))?;
            calendar.apply(batch, false)
        })))
    }
}

/// Arrow's reader is stricter than Spark's about some things, so its failure does not prove Spark's.
pub(super) fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::not_checked(Damage::BadPages { detail: error.to_string() })
}
