//! Sums up a table by its values, so that a copy can be compared with its source: `2.50` is 2.5.
//!
//! Cells of text and Arrow's arrays give the same sum. Neither goes through the code that made the one from the other.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use arrow::array::{Array, ArrowPrimitiveType, AsArray, RecordBatch};
use arrow::datatypes as at;
use chrono::NaiveDate;
use foldhash::quality::{FixedState, FoldHasher};

use super::parts::PartFormat;
use crate::model::{Cells, DataType, Field};
use crate::spark::values::{self, Zone};
use crate::table::{Batch, Typed};
use crate::text::json::{Tape, Value};
use crate::text::{Figures, iso_date, nested};

/// So many stay in the processor's first cache while each of their columns is summed up.
const ROWS_IN_CACHE: usize = 64;

pub struct Digest<'a> {
    columns: &'a [Field],
    /// One for each column, so that it does not matter how the rows come in batches.
    sums: Vec<Sum>,
    /// CSV writes both as nothing.
    empty_is_null: bool,
    pub rows: u64,
}

impl<'a> Digest<'a> {
    pub fn new(columns: &'a [Field], format: PartFormat) -> Self {
        let sums = columns.iter().map(|_| Sum(FixedState::default().build_hasher())).collect();
        Self { columns, sums, empty_is_null: format == PartFormat::Csv, rows: 0 }
    }

    /// The first column in which the two differ. With other rows, all do.
    pub fn differs_in(&self, other: &Self) -> Option<&'a Field> {
        let differs = |(own, others): (&Sum, &Sum)| self.rows != other.rows || own.0.finish() != others.0.finish();
        self.sums.iter().zip(&other.sums).position(differs).map(|at| &self.columns[at])
    }

    /// A column that was made from text counts as that text, so that the making is checked too.
    pub fn add_typed(&mut self, typed: &Typed) {
        self.rows += typed.arrays.num_rows() as u64;
        for at in (0..self.columns.len()).filter(|&at| typed.is_cast[at]) {
            let array = typed.arrays.column(at);
            self.sums[at].add_array(array, 0..array.len(), &self.columns[at].kind);
        }
        for few in typed.text.rows.chunks(ROWS_IN_CACHE) {
            self.add_columns(few.iter().map(|row| &row.cells), |at| !typed.is_cast[at]);
        }
    }

    pub fn add_rows(&mut self, batch: &Batch) {
        batch.rows.chunks(ROWS_IN_CACHE).for_each(|few| self.add(few.iter().map(|row| &row.cells)));
    }

    pub fn add<'r>(&mut self, rows: impl ExactSizeIterator<Item = &'r Cells> + Clone) {
        self.rows += rows.len() as u64;
        self.add_columns(rows, |_| true);
    }

    /// It takes a column at a time, which is faster.
    fn add_columns<'r>(&mut self, rows: impl Iterator<Item = &'r Cells> + Clone, is_taken: impl Fn(usize) -> bool) {
        for (at, (column, sum)) in self.columns.iter().zip(&mut self.sums).enumerate().filter(|(at, _)| is_taken(*at)) {
            for row in rows.clone() {
                match row.get(at).filter(|cell| !(cell.is_empty() && self.empty_is_null)) {
                    None => sum.add(Leaf::Null),
                    Some(exact) if column.kind.is_nested() => {
                        sum.add_nested(nested::parse(exact, &mut Tape::default()), &column.kind)
                    }
                    Some(text) => sum.add_text(text, &column.kind),
                }
            }
        }
    }

    /// The batch must have the types that [`crate::table::Typing`] gives these columns.
    pub fn add_batch(&mut self, batch: &RecordBatch) {
        self.rows += batch.num_rows() as u64;
        for ((column, sum), array) in self.columns.iter().zip(&mut self.sums).zip(batch.columns()) {
            sum.add_array(array, 0..array.len(), &column.kind);
        }
    }
}

enum Leaf<'a> {
    Null,
    /// A whole number, a decimal without its point, a count of days, or the bits of a double.
    Number(i128),
    Bytes(&'a [u8]),
    /// These stand around a nested value, so that items cannot move from one list to the next.
    Open,
    Close,
}

struct Sum(FoldHasher<'static>);

impl Sum {
    #[inline(always)]
    fn add(&mut self, leaf: Leaf) {
        // No number comes near the least `i128`, so those from there on stand for all else.
        match leaf {
            Leaf::Number(number) => self.0.write_i128(number),
            Leaf::Null => self.0.write_i128(i128::MIN),
            Leaf::Open => self.0.write_i128(i128::MIN + 1),
            Leaf::Close => self.0.write_i128(i128::MIN + 2),
            Leaf::Bytes(bytes) => {
                self.0.write_i128(i128::MIN + 3 + bytes.len() as i128);
                self.0.write(bytes);
            }
        }
    }

    fn add_nested(&mut self, value: Option<Value>, kind: &DataType) {
        let Some(value) = value else { return self.add(Leaf::Null) };
        if !kind.is_nested() {
            return self.add_text(&value.text(), kind);
        }
        self.add(Leaf::Open);
        match kind {
            DataType::Array(element) => {
                value.elements().for_each(|item| self.add_nested(nested::present(item), element))
            }
            DataType::Struct(fields) => {
                for (member, field) in nested::fields_of(value, fields).into_iter().zip(fields) {
                    self.add_nested(member, &field.kind);
                }
            }
            DataType::Map(key_kind, value_kind) => {
                for [key, value] in nested::pairs_of(value) {
                    self.add_nested(key, key_kind);
                    self.add_nested(value, value_kind);
                }
            }
            _ => {}
        }
        self.add(Leaf::Close);
    }

    /// Text that is no value of its type counts as text, which no stored value of that type equals.
    #[inline(always)]
    fn add_text(&mut self, text: &str, kind: &DataType) {
        let number = match kind {
            DataType::Byte | DataType::Short | DataType::Int | DataType::Long => {
                text.parse::<i64>().ok().map(i128::from)
            }
            DataType::Decimal { scale, .. } => Figures::of(text).and_then(|figures| figures.unscaled(*scale)),
            DataType::Float | DataType::Double => text.parse().ok().map(bits_of),
            DataType::Date => {
                iso_date::parse(text).or_else(|| text.parse::<NaiveDate>().ok()).map(|date| date.to_epoch_days().into())
            }
            DataType::Timestamp | DataType::TimestampNtz => {
                return self.add(Leaf::Bytes(text.strip_suffix(" 00:00:00").unwrap_or(text).as_bytes()));
            }
            DataType::Binary if let Some(bytes) = nested::bytes_of_hex(text) => return self.add(Leaf::Bytes(&bytes)),
            _ => None,
        };
        self.add(number.map_or(Leaf::Bytes(text.as_bytes()), Leaf::Number));
    }

    fn add_array(&mut self, array: &dyn Array, rows: Range<usize>, kind: &DataType) {
        let mut text = String::new();
        match kind {
            DataType::Byte => self.add_numbers::<at::Int8Type>(array, rows, i128::from),
            DataType::Short => self.add_numbers::<at::Int16Type>(array, rows, i128::from),
            DataType::Int => self.add_numbers::<at::Int32Type>(array, rows, i128::from),
            DataType::Long => self.add_numbers::<at::Int64Type>(array, rows, i128::from),
            DataType::Decimal { .. } => self.add_numbers::<at::Decimal128Type>(array, rows, i128::from),
            DataType::Date => self.add_numbers::<at::Date32Type>(array, rows, i128::from),
            DataType::Double => self.add_numbers::<at::Float64Type>(array, rows, bits_of),
            // The source has the digits that are printed for it, which are fewer than those of its double.
            DataType::Float => self.each_present(array, rows, |sum, row| {
                text.clear();
                values::print_float(array.as_primitive::<at::Float32Type>().value(row), &mut text);
                sum.add_text(&text, kind);
            }),
            DataType::Timestamp | DataType::TimestampNtz => self.each_present(array, rows, |sum, row| {
                text.clear();
                Zone::UTC.print_micros(array.as_primitive::<at::TimestampMicrosecondType>().value(row), &mut text);
                sum.add_text(&text, kind);
            }),
            DataType::Boolean => self.each_present(array, rows, |sum, row| {
                sum.add_text(if array.as_boolean().value(row) { "true" } else { "false" }, kind)
            }),
            DataType::Binary => {
                self.each_present(array, rows, |sum, row| sum.add(Leaf::Bytes(array.as_binary::<i32>().value(row))))
            }
            DataType::Array(_) | DataType::Struct(_) | DataType::Map(..) => {
                self.each_present(array, rows, |sum, row| sum.add_nested_row(array, row, kind))
            }
            DataType::String
            | DataType::Variant
            | DataType::Vector
            | DataType::Void
            | DataType::Interval(_)
            | DataType::Time => {
                let texts = array.as_string::<i32>();
                self.each_present(array, rows, |sum, row| sum.add(Leaf::Bytes(texts.value(row).as_bytes())))
            }
        }
    }

    fn add_nested_row(&mut self, array: &dyn Array, row: usize, kind: &DataType) {
        let inside = |offsets: &[i32]| offsets[row] as usize..offsets[row + 1] as usize;
        self.add(Leaf::Open);
        match kind {
            DataType::Array(element) => {
                let lists = array.as_list::<i32>();
                self.add_array(lists.values(), inside(lists.value_offsets()), element);
            }
            DataType::Struct(fields) => {
                for (members, field) in array.as_struct().columns().iter().zip(fields) {
                    self.add_array(members, row..row + 1, &field.kind);
                }
            }
            DataType::Map(key_kind, value_kind) => {
                let maps = array.as_map();
                for pair in inside(maps.value_offsets()) {
                    self.add_array(maps.keys(), pair..pair + 1, key_kind);
                    self.add_array(maps.values(), pair..pair + 1, value_kind);
                }
            }
            _ => {}
        }
        self.add(Leaf::Close);
    }

    fn add_numbers<T: ArrowPrimitiveType>(
        &mut self,
        array: &dyn Array,
        rows: Range<usize>,
        as_number: impl Fn(T::Native) -> i128,
    ) {
        let numbers = array.as_primitive::<T>().values();
        self.each_present(array, rows, |sum, row| sum.add(Leaf::Number(as_number(numbers[row]))));
    }

    /// Adds the nulls among some rows, and has `add` add the others.
    #[inline]
    fn each_present(&mut self, array: &dyn Array, rows: Range<usize>, mut add: impl FnMut(&mut Self, usize)) {
        let nulls = array.nulls();
        for row in rows {
            if nulls.is_some_and(|nulls| nulls.is_null(row)) { self.add(Leaf::Null) } else { add(self, row) }
        }
    }
}

fn bits_of(value: f64) -> i128 {
    if value.is_nan() { f64::NAN.to_bits().into() } else { value.to_bits().into() }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use arrow::array::{ArrayRef, Date32Array, Decimal128Array, ListArray, StringArray, TimestampMicrosecondArray};

    use super::*;

    fn agree(kind: DataType, cell: Option<&str>, stored: impl Array + 'static) -> bool {
        let columns = [Field::new("a", kind)];
        let mut row = Cells::default();
        row.push(cell);
        let mut source = Digest::new(&columns, PartFormat::Parquet);
        let mut copy = Digest::new(&columns, PartFormat::Parquet);
        source.add([&row].into_iter());
        copy.add_batch(&RecordBatch::try_from_iter([("a", Arc::new(stored) as ArrayRef)]).unwrap());
        source.differs_in(&copy).is_none()
    }

    #[test]
    fn a_value_may_change_its_spelling_and_nothing_else() {
        let cents = || DataType::Decimal { precision: 9, scale: 2 };
        for (text, is_same) in [("2.5", true), ("2.500", true), ("25E-1", true), ("2.501", false), ("-2.5", false)] {
            assert_eq!(agree(cents(), Some(text), Decimal128Array::from(vec![250])), is_same, "{text}");
        }
        for (text, is_same) in [("1970-01-01 00:00:01.5", true), ("1970-01-01 00:00:01.5000001", false)] {
            let stored = TimestampMicrosecondArray::from(vec![1_500_000]);
            assert_eq!(agree(DataType::TimestampNtz, Some(text), stored), is_same, "{text}");
        }
        for (text, is_same) in [("1970-01-03", true), ("1970-01-02", false), ("2", false)] {
            assert_eq!(agree(DataType::Date, Some(text), Date32Array::from(vec![2])), is_same, "{text}");
        }
        for (cell, is_same) in [(Some(""), true), (None, false)] {
            assert_eq!(agree(DataType::String, cell, StringArray::from(vec![""])), is_same);
        }
        for (text, is_same) in [("[1,null]", true), ("[1]", false), ("[null,1]", false)] {
            let stored = ListArray::from_iter_primitive::<at::Int32Type, _, _>([Some([Some(1), None])]);
            assert_eq!(agree(DataType::Array(DataType::Int.into()), Some(text), stored), is_same, "{text}");
        }
    }
}
