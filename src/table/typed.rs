//! Batches as Arrow arrays of their columns' types, to any depth.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{
    ArrayRef, ArrowPrimitiveType, BinaryArray, ListArray, MapArray, NullBufferBuilder, PrimitiveArray,
    PrimitiveBuilder, RecordBatch, RecordBatchOptions, StringArray, StringBuilder, StructArray,
};
use arrow::buffer::OffsetBuffer;
use arrow::compute::kernels::cast_utils::{Parser, parse_decimal, string_to_datetime};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{
    DataType as Arrow, Date32Type, Decimal128Type, Fields, Float64Type, Int32Type, Int64Type, Schema, SchemaRef,
    TimeUnit, TimestampMicrosecondType,
};
use arrow::error::ArrowError;
use chrono::{NaiveDateTime, Utc};

use super::batch::Batch;
use crate::model::{Block, Damage, DataType, Fault, Field};
use crate::report::Reading;
use crate::spark::{arrow_fields, arrow_type};
use crate::text::json::{Tape, Value};
use crate::text::{nested, short_decimal};

/// How a table's columns become Arrow's.
pub struct Typing {
    pub schema: SchemaRef,
    /// A column of another type than the table's takes the cells as they are shown.
    kinds: Vec<DataType>,
}

impl Typing {
    pub fn of(columns: &[Field], reading: Reading) -> Self {
        // Spark's timestamps are the wall-clock times of its session.
        let zone = (reading == Reading::Meant).then_some("UTC");
        let schema = Schema::new(arrow_fields(columns, zone)).into();
        Self { schema, kinds: columns.iter().map(|column| column.kind.clone()).collect() }
    }

    pub fn batch(&self, batch: &Batch) -> Result<RecordBatch, Fault> {
        self.complete(vec![None; self.kinds.len()], batch, batch.rows.len())
    }

    /// For some rows of a block with the table's columns, none of which is nested.
    pub(super) fn of_block(&self, block: &Block, rows: Range<usize>) -> Result<RecordBatch, Fault> {
        self.of_arrays(rows.len(), |column, arrow| flat_array(rows.clone().map(|row| block.get(row, column)), arrow))
    }

    /// Makes the columns that are not `ready` from the cells of `batch`.
    pub(super) fn complete(
        &self,
        mut ready: Vec<Option<ArrayRef>>,
        batch: &Batch,
        rows: usize,
    ) -> Result<RecordBatch, Fault> {
        self.of_arrays(rows, |column, arrow| {
            ready[column].take().map_or_else(|| array_of(batch, column, &self.kinds[column], arrow), Ok)
        })
    }

    fn of_arrays(
        &self,
        rows: usize,
        mut array: impl FnMut(usize, &Arrow) -> Result<ArrayRef, ArrowError>,
    ) -> Result<RecordBatch, Fault> {
        let unfit = |column: &str, error: ArrowError| {
            Fault::corrupt(Damage::CellOfOtherType { column: column.into(), detail: error.to_string() })
        };
        let mut arrays = Vec::with_capacity(self.kinds.len());
        for (column, field) in self.schema.fields().iter().enumerate() {
            arrays.push(array(column, field.data_type()).map_err(|error| unfit(field.name(), error))?);
        }
        let options = RecordBatchOptions::new().with_row_count(Some(rows));
        RecordBatch::try_new_with_options(self.schema.clone(), arrays, &options)
            .map_err(|error| unfit(say!(typed_whole_row), error))
    }
}

/// Whether Parquet, as every Spark reads it, has this type.
pub fn has_arrow_type(kind: &DataType) -> bool {
    !kind.contains(&|part| {
        matches!(part, DataType::Time | DataType::Void | DataType::Interval(_)) || *part == DataType::Struct(Vec::new())
    })
}

/// One column as an array that sorts by its type. Times sort rightly as they are printed.
pub(super) fn sortable(batch: &Batch, column: usize, kind: &DataType) -> Result<ArrayRef, ArrowError> {
    let is_typed = kind.is_number() || matches!(kind, DataType::Date | DataType::Boolean);
    let kind = if is_typed { kind } else { &DataType::String };
    array_of(batch, column, kind, &arrow_type(kind, None))
}

fn array_of(batch: &Batch, column: usize, kind: &DataType, arrow: &Arrow) -> Result<ArrayRef, ArrowError> {
    if !batch.rows.first().is_some_and(|row| row.columns[column].kind.is_nested()) {
        return flat_array(batch.rows.iter().map(|row| row.cells.get(column)), arrow);
    }
    let mut builder = Builder::new(kind);
    let mut tape = Tape::default();
    for row in &batch.rows {
        if kind.is_nested() {
            builder.add(row.cells.get(column).and_then(|exact| nested::parse(exact, &mut tape)), kind);
        } else {
            builder.texts.append_option(row.shown(column));
        }
    }
    builder.finish(arrow)
}

/// Gathers the values of one type. A nested type has a builder for each type inside it.
struct Builder {
    /// For a type that is not nested.
    texts: StringBuilder,
    present: NullBufferBuilder,
    /// For an array or a map.
    lengths: Vec<usize>,
    parts: Vec<Builder>,
}

impl Builder {
    fn new(kind: &DataType) -> Self {
        let parts = match kind {
            DataType::Array(element) => vec![Self::new(element)],
            DataType::Map(key, value) => vec![Self::new(key), Self::new(value)],
            DataType::Struct(fields) => fields.iter().map(|field| Self::new(&field.kind)).collect(),
            _ => Vec::new(),
        };
        Self {
            texts: StringBuilder::with_capacity(0, 0),
            present: NullBufferBuilder::new(0),
            lengths: Vec::new(),
            parts,
        }
    }

    fn add(&mut self, value: Option<Value>, kind: &DataType) {
        self.present.append(value.is_some());
        match kind {
            DataType::Array(element) => {
                let items = value.into_iter().flat_map(Value::elements);
                self.lengths.push(items.map(|item| self.parts[0].add(nested::present(item), element)).count());
            }
            DataType::Map(key_kind, value_kind) => {
                let mut length = 0;
                for [key, value] in value.into_iter().flat_map(nested::pairs_of) {
                    self.parts[0].add(key, key_kind);
                    self.parts[1].add(value, value_kind);
                    length += 1;
                }
                self.lengths.push(length);
            }
            DataType::Struct(fields) => {
                let members = value.map_or_else(|| vec![None; fields.len()], |value| nested::fields_of(value, fields));
                for ((part, member), field) in self.parts.iter_mut().zip(members).zip(fields) {
                    part.add(member, &field.kind);
                }
            }
            _ => self.texts.append_option(value.map(Value::text)),
        }
    }

    fn finish(mut self, arrow: &Arrow) -> Result<ArrayRef, ArrowError> {
        let length = self.present.len();
        let nulls = self.present.finish();
        let offsets = OffsetBuffer::from_lengths(self.lengths);
        let arrays = |parts: Vec<Self>, fields: &Fields| -> Result<Vec<ArrayRef>, ArrowError> {
            parts.into_iter().zip(fields).map(|(part, field)| part.finish(field.data_type())).collect()
        };
        Ok(match arrow {
            Arrow::List(element) => {
                let items = self.parts.remove(0).finish(element.data_type())?;
                Arc::new(ListArray::try_new(element.clone(), offsets, items, nulls)?)
            }
            Arrow::Struct(fields) => {
                Arc::new(StructArray::try_new_with_length(fields.clone(), arrays(self.parts, fields)?, nulls, length)?)
            }
            Arrow::Map(entry, _) if let Arrow::Struct(pair) = entry.data_type() => {
                let entries = StructArray::try_new(pair.clone(), arrays(self.parts, pair)?, None)?;
                Arc::new(MapArray::try_new(entry.clone(), offsets, entries, nulls, false)?)
            }
            _ => flat_array(self.texts.finish().iter(), arrow)?,
        })
    }
}

/// The usual types are parsed as Arrow's cast would, but with no array of text in between.
fn flat_array<'a>(
    cells: impl ExactSizeIterator<Item = Option<&'a str>>,
    arrow: &Arrow,
) -> Result<ArrayRef, ArrowError> {
    Ok(match *arrow {
        Arrow::Int32 => Arc::new(parsed::<Int32Type>(cells, Int32Type::parse)?),
        Arrow::Int64 => Arc::new(parsed::<Int64Type>(cells, Int64Type::parse)?),
        Arrow::Float64 => Arc::new(parsed::<Float64Type>(cells, Float64Type::parse)?),
        Arrow::Date32 => Arc::new(parsed::<Date32Type>(cells, Date32Type::parse)?),
        Arrow::Timestamp(TimeUnit::Microsecond, ref zone) => {
            Arc::new(parsed::<TimestampMicrosecondType>(cells, microseconds)?.with_timezone_opt(zone.clone()))
        }
        Arrow::Decimal128(precision, scale) => {
            let numbers = parsed::<Decimal128Type>(cells, |text| decimal(text, precision, scale))?;
            Arc::new(numbers.with_precision_and_scale(precision, scale)?)
        }
        Arrow::Binary => {
            let bytes =
                |hex| nested::bytes_of_hex(hex).ok_or_else(|| ArrowError::ParseError(say!(typed_no_hex_digits).into()));
            Arc::new(cells.map(|hex| hex.map(bytes).transpose()).collect::<Result<BinaryArray, _>>()?)
        }
        _ => {
            let options = CastOptions { safe: false, ..CastOptions::default() };
            cast_with_options(&StringArray::from_iter(cells), arrow, &options)?
        }
    })
}

#[inline]
fn decimal(text: &str, precision: u8, scale: i8) -> Option<i128> {
    let short = || {
        let (digits, places) = short_decimal(text.as_bytes())?;
        let zeros = usize::try_from(scale).ok()?.checked_sub(places)?;
        let fits = text.len() - usize::from(places > 0) + zeros <= precision.into();
        fits.then(|| (0..zeros).fold(i128::from(digits), |value, _| value * 10))
    };
    short().or_else(|| parse_decimal::<Decimal128Type>(text, precision, scale).ok())
}

/// `None` for a finer time too, which would lose its last digits.
fn microseconds(text: &str) -> Option<i64> {
    // Arrow takes only years of four digits, and the last moment of 9999 in New York is in 10000 in UTC.
    let moment = match text.starts_with(['+', '-']) {
        true => NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f").ok()?.and_utc(),
        false => string_to_datetime(&Utc, text).ok()?,
    };
    Some(moment.timestamp_micros()).filter(|_| moment.timestamp_subsec_nanos().is_multiple_of(1_000))
}

fn parsed<'a, T: ArrowPrimitiveType>(
    cells: impl ExactSizeIterator<Item = Option<&'a str>>,
    parse: impl Fn(&str) -> Option<T::Native>,
) -> Result<PrimitiveArray<T>, ArrowError> {
    let mut values = PrimitiveBuilder::with_capacity(cells.len());
    for cell in cells {
        let unfit = |text: &str| ArrowError::ParseError(say!(typed_unfit_cell, text));
        values.append_option(cell.map(|text| parse(text).ok_or_else(|| unfit(text))).transpose()?);
    }
    Ok(values.finish())
}
