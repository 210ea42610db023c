use std::io::{self, BufReader};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use arrow::error::ArrowError;
use orc_rust::ArrowReaderBuilder;
use orc_rust::error::OrcError;
use orc_rust::projection::ProjectionMask;
use orc_rust::reader::ChunkReader;
use orc_rust::schema::{DataType as Stored, NamedColumn, TimestampPrecision};

use super::calendar::{Calendar, Rebase};
use super::orc_footer::{self, Extras};
use super::{Batches, Column, Dialect, Group, StoredFile, Table, orc_chunks, orc_clocks, spark_schema};
use crate::model::{Damage, DataType, Fault, Field, ReadRefusal, Unmodelled, Version};
use crate::source::RandomAccess;

impl ChunkReader for StoredFile {
    type T = BufReader<RandomAccess>;

    fn len(&self) -> u64 {
        self.input.entry.size
    }

    fn get_read(&self, start: u64) -> io::Result<Self::T> {
        self.reader(start)
    }

    fn get_bytes(&self, start: u64, length: u64) -> io::Result<bytes::Bytes> {
        self.range(start, length)
    }
}

struct Orc {
    file: StoredFile,
    footer: ArrowReaderBuilder<StoredFile>,
    extras: Extras,
    calendar: Calendar,
    version: Version,
    /// What ORC's timestamp with no zone is taken for.
    clock_type: DataType,
    /// By stripe: whether its chunks are sound.
    checks: Vec<Arc<OnceLock<Result<(), Fault>>>>,
}

pub fn open(file: StoredFile, dialect: &Dialect) -> Result<Box<dyn Table>, Fault> {
    if file.range(0, 3).ok().as_deref() != Some(b"ORC") {
        return Err(Fault::corrupt(Damage::NotOrc));
    }
    let footer = read_footer(&file)?;
    let checks = footer.file_metadata().stripe_metadatas().iter().map(|_| Arc::default()).collect();
    let extras = Extras::read(&file, footer.file_metadata().compression()).unwrap_or_default();
    let calendar = Calendar::all(extras.rebase(dialect.calendar.map_or(Rebase::Legacy, |calendar| calendar.usual)));
    let clock_type = if dialect.is_lenient { DataType::TimestampNtz } else { DataType::Timestamp };
    Ok(Box::new(Orc { footer, file, extras, calendar, version: dialect.version, clock_type, checks }))
}

fn damaged(error: ArrowError) -> Fault {
    let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref());
    match cause {
        Some(OrcError::DecodeTimestamp { nanoseconds: 1_000_000_000.., .. }) => {
            Fault::corrupt(ReadRefusal::NegativeFraction)
        }
        Some(OrcError::DecodeTimestamp { .. }) => Fault::not_checked(Unmodelled::OrcNanoseconds),
        _ => Fault::not_checked(Damage::BadStripes { detail: error.to_string() }),
    }
}

fn read_footer(file: &StoredFile) -> Result<ArrowReaderBuilder<StoredFile>, Fault> {
    let builder = ArrowReaderBuilder::try_new(file.clone()).map_err(|_| Fault::corrupt(Damage::NotOrc))?;
    Ok(builder.with_timestamp_precision(TimestampPrecision::Microsecond))
}

impl Orc {
    fn stored_columns(&self) -> &[NamedColumn] {
        self.footer.file_metadata().root_data_type().children()
    }
}

impl Table for Orc {
    fn columns(&self) -> Vec<Column> {
        let column =
            |stored: &NamedColumn| Column { name: stored.name().into(), kind: spark_type(stored.data_type(), self) };
        self.stored_columns().iter().map(column).collect()
    }

    fn groups(&self) -> Vec<Group> {
        let stripes = self.footer.file_metadata().stripe_metadatas().iter();
        stripes.map(|stripe| Group { deciding_byte: stripe.offset(), rows: stripe.number_of_rows() }).collect()
    }

    fn read(&self, groups: Range<usize>, columns: &[usize]) -> Result<Batches, Fault> {
        let stripes = self.groups();
        let byte = |index: usize| stripes.get(index).map_or(usize::MAX, |stripe| stripe.deciding_byte as usize);
        let indices = columns.iter().map(|&column| self.stored_columns()[column].data_type().column_index());
        let mask = ProjectionMask::roots(self.footer.file_metadata().root_data_type(), indices);
        let mut reader = read_footer(&self.file)?
            .with_projection(mask)
            .with_file_byte_range(byte(groups.start)..byte(groups.end))
            .build();

        let file = self.file.clone();
        let metadata = self.footer.file_metadata();
        let all = metadata.stripe_metadatas().iter().cloned().zip(self.checks.iter().cloned());
        let mut waiting = all.take(groups.end).skip(groups.start).collect::<Vec<_>>().into_iter();
        let compression = metadata.compression();
        let calendar = self.calendar;
        let mut current = None;
        let mut rows_left = 0;
        let mut next = move || {
            while rows_left == 0
                && let Some((stripe, check)) = waiting.next()
            {
                if let Some(compression) = compression {
                    check.get_or_init(|| orc_chunks::check(&file, &stripe, compression)).clone()?;
                }
                rows_left = stripe.number_of_rows();
                current = Some(stripe);
            }
            let Some(batch) = reader.next().transpose().map_err(damaged)? else { return Ok(None) };
            rows_left = rows_left.saturating_sub(batch.num_rows() as u64);
            let writer_zone = || orc_footer::writer_zone(&file, current.as_ref()?, compression);
            calendar.apply(orc_clocks::as_in_java(&batch, writer_zone)?, true).map(Some)
        };
        Ok(Box::new(std::iter::from_fn(move || next().transpose())))
    }
}

fn spark_type(stored: &Stored, orc: &Orc) -> Result<DataType, Fault> {
    let extras = &orc.extras;
    let version = orc.version;
    // Spark keeps the types that ORC lacks as numbers, and notes their names.
    let noted = extras.spark_type_name(stored.column_index()).and_then(|name| spark_schema::simple_type(name, version));
    if let Some(kind) = noted.filter(|_| matches!(stored, Stored::Int { .. } | Stored::Long { .. })) {
        return Ok(kind);
    }
    let spark_type = |inner| spark_type(inner, orc);
    Ok(match stored {
        Stored::Boolean { .. } => DataType::Boolean,
        Stored::Byte { .. } => DataType::Byte,
        Stored::Short { .. } => DataType::Short,
        Stored::Int { .. } => DataType::Int,
        Stored::Long { .. } => DataType::Long,
        Stored::Float { .. } => DataType::Float,
        Stored::Double { .. } => DataType::Double,
        Stored::String { .. } | Stored::Varchar { .. } | Stored::Char { .. } => DataType::String,
        Stored::Binary { .. } => DataType::Binary,
        Stored::Date { .. } => DataType::Date,
        Stored::Timestamp { .. } => orc.clock_type.clone(),
        Stored::TimestampWithLocalTimezone { .. } if version.behaviours().orc_reads_instants => DataType::Timestamp,
        &Stored::Decimal { precision: precision @ 1..=38, scale, .. } if scale <= precision => {
            DataType::Decimal { precision: precision as u8, scale: scale as u8 }
        }
        Stored::List { child, .. } => DataType::Array(spark_type(child)?.into()),
        Stored::Map { key, value, .. } => DataType::Map(spark_type(key)?.into(), spark_type(value)?.into()),
        Stored::Struct { children, .. } => {
            let fields = children.iter().map(|child| Ok(Field::new(child.name(), spark_type(child.data_type())?)));
            DataType::Struct(fields.collect::<Result<_, Fault>>()?)
        }
        other => {
            return Err(
                Fault::fatal(ReadRefusal::NoTypeForOrc { stored: other.to_string() }).named("PARSE_SYNTAX_ERROR")
            );
        }
    })
}
