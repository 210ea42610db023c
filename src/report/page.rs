//! Some rows, ready to be shown.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, LargeStringBuilder, RecordBatch, RecordBatchOptions};
use arrow::datatypes::{DataType as Arrow, Field as ArrowField, Schema};

use crate::model::{Cells, Fault, Field, words};
use crate::scan::Flaw;
use crate::source::Input;

/// A page shows no more of one cell than this.
const CELL_CHARACTERS: usize = 2_000;

/// Where a row comes from.
#[derive(Clone, Debug)]
pub struct RowSource {
    pub input: Input,
    pub line: u64,
    /// Its number in the whole table.
    pub row: u64,
    /// What is wrong with Spark's version of the row.
    pub flaws: Vec<Flaw>,
    /// The row as its file has it, if there are flaws and it has one.
    pub written: Option<Cells>,
}

/// A run of rows, each cell as text.
pub struct Page {
    pub first_row: u64,
    pub batch: RecordBatch,
    pub sources: Vec<RowSource>,
    /// Why there are fewer rows than the report promised.
    pub fault: Option<String>,
}

impl Page {
    pub fn cell(&self, row: usize, column: usize) -> Option<&str> {
        let cells = self.batch.columns().get(column)?.as_string::<i64>();
        cells.is_valid(row).then(|| cells.value(row))
    }
}

impl RowSource {
    pub(super) fn new(input: &Input, line: u64, row: u64) -> Self {
        Self { input: input.clone(), line, row, flaws: Vec::new(), written: None }
    }
}

pub(super) struct PageBuilder<'a> {
    columns: &'a [Field],
    builders: Vec<LargeStringBuilder>,
    sources: Vec<RowSource>,
}

impl<'a> PageBuilder<'a> {
    pub fn new(columns: &'a [Field]) -> Self {
        let builders = columns.iter().map(|_| LargeStringBuilder::with_capacity(0, 0)).collect();
        Self { columns, builders, sources: Vec::new() }
    }

    pub fn add<'c>(&mut self, cells: impl Iterator<Item = Option<&'c str>>, source: RowSource) {
        for (builder, cell) in self.builders.iter_mut().zip(cells) {
            builder.append_option(cell.map(|text| words::shortened(text, CELL_CHARACTERS)));
        }
        self.sources.push(source);
    }

    pub fn finish(mut self, first_row: u64, outcome: Result<(), Fault>) -> Page {
        let fields: Vec<_> =
            self.columns.iter().map(|column| ArrowField::new(&column.name, Arrow::LargeUtf8, true)).collect();
        let arrays = self.builders.iter_mut().map(|builder| Arc::new(builder.finish()) as ArrayRef).collect();
        let options = RecordBatchOptions::new().with_row_count(Some(self.sources.len()));
        let batch = RecordBatch::try_new_with_options(Schema::new(fields).into(), arrays, &options)
            .expect("every row has a cell for each column");
        Page { first_row, batch, sources: self.sources, fault: outcome.err().map(|fault| fault.to_string()) }
    }
}
