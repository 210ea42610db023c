//! Cells as Arrow arrays of their column's type.

use std::error::Error;
use std::sync::Arc;

use arrow::array::{ArrayRef, BinaryArray, RecordBatch, RecordBatchOptions, StringArray, StringBuilder};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType as Arrow, SchemaRef, TimeUnit};

use crate::model::{Cells, DataType};

/// Rows of text on their way into a batch.
pub struct Gathered {
    columns: Vec<StringBuilder>,
    pub rows: usize,
    pub bytes: usize,
}

impl Gathered {
    pub const BATCH_BYTES: usize = 4 << 20;

    pub fn new(width: usize) -> Self {
        Self { columns: (0..width).map(|_| StringBuilder::new()).collect(), rows: 0, bytes: 0 }
    }

    /// Answers whether there is enough for a batch.
    pub fn add(&mut self, row: &Cells) -> bool {
        self.columns.iter_mut().zip(row.iter()).for_each(|(column, cell)| column.append_option(cell));
        (self.rows, self.bytes) = (self.rows + 1, self.bytes + row.as_bytes().len() + 4 * row.len());
        self.bytes >= Self::BATCH_BYTES
    }

    pub fn take_text(&mut self) -> Vec<StringArray> {
        (self.rows, self.bytes) = (0, 0);
        self.columns.iter_mut().map(StringBuilder::finish).collect()
    }

    pub fn take_batch(&mut self, schema: &SchemaRef) -> Result<RecordBatch, Box<dyn Error>> {
        let (options, text) = (RecordBatchOptions::new().with_row_count(Some(self.rows)), self.take_text());
        let arrays = text.iter().zip(schema.fields()).map(|(cells, field)| typed(cells, field.data_type()));
        Ok(RecordBatch::try_new_with_options(schema.clone(), arrays.collect::<Result<_, _>>()?, &options)?)
    }
}

/// `None` for a type whose cells stay text.
pub fn arrow_type(kind: &DataType) -> Option<Arrow> {
    Some(match *kind {
        DataType::Boolean => Arrow::Boolean,
        DataType::Byte => Arrow::Int8,
        DataType::Short => Arrow::Int16,
        DataType::Int => Arrow::Int32,
        DataType::Long => Arrow::Int64,
        DataType::Float => Arrow::Float32,
        DataType::Double => Arrow::Float64,
        DataType::Decimal { precision, scale } => Arrow::Decimal128(precision, scale as i8),
        DataType::String => Arrow::Utf8,
        DataType::Binary => Arrow::Binary,
        DataType::Date => Arrow::Date32,
        DataType::Timestamp => Arrow::Timestamp(TimeUnit::Microsecond, Some("UTC".into())),
        DataType::TimestampNtz => Arrow::Timestamp(TimeUnit::Microsecond, None),
        _ => return None,
    })
}

fn typed(cells: &StringArray, kind: &Arrow) -> Result<ArrayRef, Box<dyn Error>> {
    if *kind != Arrow::Binary {
        return Ok(cast_with_options(cells, kind, &CastOptions { safe: false, ..CastOptions::default() })?);
    }
    let bytes = |hex: &str| {
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16)).collect::<Result<Vec<u8>, _>>()
    };
    Ok(Arc::new(cells.iter().map(|hex| hex.map(bytes).transpose()).collect::<Result<BinaryArray, _>>()?))
}
