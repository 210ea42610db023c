//! What Parquet files say about times, and Spark passes over: nanoseconds in INT96, and the unit of a duration.

use std::sync::Arc;

use arrow::datatypes::{DataType as Arrow, TimeUnit};
use parquet::arrow::arrow_reader::DEFAULT_BATCH_SIZE;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{Int96, Int96Type};
use parquet::errors::Result;
use parquet::file::metadata::{ColumnChunkMetaData, FileMetaData};
use parquet::file::serialized_reader::SerializedPageReader;

use super::StoredFile;
use crate::model::DurationUnit;

/// Whether some time in a chunk of INT96 is finer than a microsecond.
pub fn has_nanoseconds(file: &StoredFile, chunk: &ColumnChunkMetaData) -> Result<bool> {
    let pages = SerializedPageReader::new(Arc::new(file.clone()), chunk, 0, None)?;
    let mut reader = ColumnReaderImpl::<Int96Type>::new(chunk.column_descr_ptr(), Box::new(pages));
    // Its first two words are the nanoseconds since midnight.
    let is_fine = |time: &Int96| !(u64::from(time.data()[1]) << 32 | u64::from(time.data()[0])).is_multiple_of(1_000);
    loop {
        let (mut definitions, mut repetitions, mut times) = (Vec::new(), Vec::new(), Vec::new());
        let (.., levels) =
            reader.read_records(DEFAULT_BATCH_SIZE, Some(&mut definitions), Some(&mut repetitions), &mut times)?;
        if levels == 0 || times.iter().any(is_fine) {
            return Ok(levels > 0);
        }
    }
}

/// A duration is stored as a bare number. Only the Arrow schema that pandas and Polars add says what it counts.
pub fn duration_units(footer: &FileMetaData) -> Vec<DurationUnit> {
    let schema = parquet::arrow::parquet_to_arrow_schema(footer.schema_descr(), footer.key_value_metadata());
    let mut units = Vec::new();
    for (position, field) in schema.iter().flat_map(|schema| schema.fields().iter().enumerate()) {
        gather(field.data_type(), position, String::new(), &mut units);
    }
    units
}

fn gather(kind: &Arrow, position: usize, inside: String, units: &mut Vec<DurationUnit>) {
    match kind {
        Arrow::Duration(unit) => {
            let places = match unit {
                TimeUnit::Second => 0,
                TimeUnit::Millisecond => 3,
                TimeUnit::Microsecond => 6,
                TimeUnit::Nanosecond => 9,
            };
            units.push(DurationUnit { position, inside, places });
        }
        Arrow::List(part) | Arrow::LargeList(part) | Arrow::FixedSizeList(part, _) | Arrow::Map(part, _) => {
            gather(part.data_type(), position, format!("{inside}[]"), units)
        }
        Arrow::Struct(fields) => {
            for field in fields {
                gather(field.data_type(), position, format!("{inside}.{}", field.name()), units);
            }
        }
        _ => {}
    }
}
