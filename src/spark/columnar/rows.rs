//! The rows of one split of a Parquet, ORC or Avro file.

use arrow::array::{Array, ArrayRef, RecordBatch};

use super::cells::Printer;
use super::{Batches, Column, Dialect, Table, contained};
use crate::model::{Api, Cells, Fault, Field, Mark, Place, ReadRefusal};
use crate::spark::Span;
use crate::spark::prediction::{Load, Stop};
use crate::spark::reader::{Format, Rows};
use crate::work::{Job, QueryKey};

#[derive(Clone, Hash)]
pub(super) struct Columnar {
    pub printer: Printer,
    /// Each column, if the query reads it from the files.
    pub columns: Vec<Option<Field>>,
}

pub fn format(load: &mut Load, data: &[Field], needed: &[bool]) -> Result<Box<dyn Format>, Stop> {
    let printer = Printer {
        dialect: Dialect::of(load)?,
        zone: load.conf.zone,
        jvm_zone: load.conf.jvm_zone,
        plain_decimals: load.conf.plain_decimals,
    };
    let columns = data.iter().zip(needed).map(|(field, needed)| needed.then(|| field.clone())).collect();
    Ok(Box::new(Columnar { printer, columns }))
}

/// Old versions of Hive keep no names in ORC files, and write `_col0`, `_col1` and so on.
pub fn is_hive_placeholder(name: &str) -> bool {
    name.starts_with("_col")
}

impl Columnar {
    /// The position in the file of the column that a field takes its values from.
    fn source_of(&self, field: &Field, position: usize, stored: &[Column]) -> Result<Option<usize>, Fault> {
        let dialect = &self.printer.dialect;

        let has_no_names = dialect.is_orc() && stored.iter().all(|column| is_hive_placeholder(&column.name));
        if has_no_names && stored.len() > self.columns.len() {
            return Err(Fault::fatal(ReadRefusal::MoreUnnamedColumns {
                stored: stored.len(),
                wanted: self.columns.len(),
            }));
        } else if has_no_names || dialect.avro.matches_by_position {
            return Ok((position < stored.len()).then_some(position));
        }
        let mut found = stored.iter().enumerate().filter(|(_, column)| dialect.same_name(&column.name, &field.name));
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => Err(Fault::corrupt(ReadRefusal::NamesDifferInCase { column: field.name.clone() })),
            (first, _) => Ok(first.map(|(index, _)| index)),
        }
    }

    /// `has_rows` says whether the reader comes to any value.
    fn check(
        &self,
        table: &dyn Table,
        index: usize,
        stored: &Column,
        field: &Field,
        has_rows: bool,
    ) -> Result<(), Fault> {
        let dialect = &self.printer.dialect;
        let is_nested = field.kind.is_nested() || stored.kind.as_ref().is_ok_and(|kind| kind.is_nested());
        // Parquet's reader meets a clash only when it comes to a value.
        let meets_clash = has_rows || is_nested || dialect.api != Api::Parquet;
        match table.storage_allows(index, &field.kind) {
            Some(false) if meets_clash => {
                let stored = stored.kind.clone().unwrap_or(crate::model::DataType::Long);
                Err(dialect.parquet_mismatch(ReadRefusal::TypeClash {
                    column: field.name.clone(),
                    stored,
                    wanted: field.kind.clone(),
                }))
            }
            Some(_) => Ok(()),
            None if meets_clash => dialect.check_conversion(&field.name, &stored.kind.clone()?, &field.kind),
            None => stored.kind.clone().map(drop),
        }
    }

    pub fn rows(self, span: &Span, from: Option<Mark>, job: &Job) -> Result<BatchRows, Fault> {
        let dialect = &self.printer.dialect;
        if dialect.avro.needs_ending && !span.input.entry.name().ends_with(".avro") {
            return Ok(BatchRows {
                format: self,
                batches: None,
                sources: Vec::new(),
                batch: None,
                in_batch: 0,
                next_row: 0,
                end_row: 0,
            });
        }
        let table = dialect.open(span.input()?, job)?;
        if dialect.is_orc() {
            // Spark translates an ORC file's whole schema, also the columns that it does not read.
            for (stored, wanted) in table.fields()?.iter().zip(&self.columns) {
                if let Some(wanted) = wanted {
                    dialect.check_orc_timestamps(&stored.name, &stored.kind, &wanted.kind)?;
                }
            }
        }
        let stored = table.columns();
        let groups = table.groups();
        let rows_before = |group: usize| groups[..group].iter().fold(0u64, |sum, group| sum.saturating_add(group.rows));
        let edge = |byte: u64| groups.partition_point(|group| group.deciding_byte < byte);
        let mut owned = edge(span.start)..edge(span.end);
        // A mark's offset is the number of its row in the file.
        let first_row = from.map_or(rows_before(owned.start), |mark| mark.offset);
        while owned.len() > 1 && rows_before(owned.start + 1) <= first_row {
            owned.start += 1;
        }

        let mut sources = Vec::new();
        for (position, field) in self.columns.iter().enumerate() {
            let source = field.as_ref().map(|field| self.source_of(field, position, &stored)).transpose()?.flatten();
            if let Some((field, index)) = field.as_ref().zip(source) {
                self.check(&*table, index, &stored[index], field, rows_before(owned.end) > first_row)?;
            }
            sources.push(source);
        }
        let mut read: Vec<usize> = sources.iter().copied().flatten().collect();
        read.sort_unstable();
        let sources = sources.iter().map(|source| read.binary_search(source.as_ref()?).ok()).collect();
        let next_row = rows_before(owned.start);
        let end_row = rows_before(owned.end);
        let batches = if read.is_empty() { None } else { Some(contained(|| table.read(owned, &read))?) };
        let mut rows = BatchRows { format: self, batches, sources, batch: None, in_batch: 0, next_row, end_row };
        while rows.next_row < first_row && rows.next(None)?.is_some() {}
        Ok(rows)
    }
}

impl Format for Columnar {
    fn open<'a>(&'a self, span: &Span, from: Option<Mark>, job: &Job) -> Result<Box<dyn Rows + 'a>, Fault> {
        Ok(Box::new(self.clone().rows(span, from, job)?))
    }

    fn count_key(&self) -> QueryKey {
        QueryKey::of(("columnar", self))
    }
}

pub(super) struct BatchRows {
    format: Columnar,
    /// None when the file has no column of the schema, so that its rows are all nulls.
    batches: Option<Batches>,
    /// For each column, its position in a batch.
    sources: Vec<Option<usize>>,
    batch: Option<RecordBatch>,
    in_batch: usize,
    next_row: u64,
    end_row: u64,
}

impl BatchRows {
    /// Makes sure that the next row is in `batch`, and answers false if there is none.
    fn fetch(&mut self) -> Result<bool, Fault> {
        if self.next_row >= self.end_row {
            return Ok(false);
        }
        while let Some(batches) = &mut self.batches
            && self.batch.as_ref().is_none_or(|batch| self.in_batch == batch.num_rows())
        {
            let Some(batch) = contained(|| batches.next().transpose())? else { return Ok(false) };
            self.batch = Some(batch);
            self.in_batch = 0;
        }
        Ok(true)
    }

    /// Up to `most` rows as they are stored: their number, and each column that the file has.
    pub fn next_arrays(&mut self, most: u64) -> Result<(usize, Vec<Option<ArrayRef>>), Fault> {
        if !self.fetch()? {
            return Ok((0, Vec::new()));
        }
        let in_hand = self.batch.as_ref().map_or(u64::MAX, |batch| (batch.num_rows() - self.in_batch) as u64);
        let rows = most.min(in_hand).min(self.end_row - self.next_row) as usize;
        let slice = |source: &Option<usize>| Some(self.batch.as_ref()?.column((*source)?).slice(self.in_batch, rows));
        let arrays = self.sources.iter().map(slice).collect();
        self.in_batch += rows;
        self.next_row += rows as u64;
        Ok((rows, arrays))
    }

    /// Prints one value of the column at `position`, and answers false for null.
    pub fn print(&self, position: usize, array: &dyn Array, row: usize, out: &mut String) -> Result<bool, Fault> {
        let Some(field) = &self.format.columns[position] else { return Ok(false) };
        self.format.printer.print(array, row, &field.kind, out)
    }
}

impl Rows for BatchRows {
    fn remaining(&self) -> Option<std::ops::Range<u64>> {
        Some(self.next_row..self.end_row)
    }

    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        if !self.fetch()? {
            return Ok(None);
        }
        if let Some(cells) = cells {
            for (field, source) in self.format.columns.iter().zip(&self.sources) {
                cells.push_with(|out| match (field, source, &self.batch) {
                    (Some(field), Some(source), Some(batch)) => {
                        self.format.printer.print(batch.column(*source), self.in_batch, &field.kind, out)
                    }
                    _ => Ok(false),
                })?;
            }
        }
        self.in_batch += 1;
        self.next_row += 1;
        Ok(Some(Place { offset: Some(self.next_row - 1), line: self.next_row }))
    }
}
