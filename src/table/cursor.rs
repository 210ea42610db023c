//! Reads through one part of a table: a split of Spark's, or a file as meant.

use crate::dataset::MeantTable;
use crate::model::{Cells, Fault, FileId, Mark, Place};
use crate::report::{Reading, Report};
use crate::scan::ShapedRows;
use crate::source::Input;
use crate::spark::{Reader, Rows, Span};
use crate::work::Job;

pub struct Cursor<'a> {
    pub part: usize,
    pub input: &'a Input,
    /// The number in the whole table of the row that comes next.
    pub next_row: u64,
    pub first_row: u64,
    rows: PartRows<'a>,
    /// The last row, by the file's own positions.
    own: Cells,
}

enum PartRows<'a> {
    Spark { rows: Box<dyn Rows + 'a>, reader: &'a Reader, folder_values: &'a [Option<String>] },
    Meant { rows: Box<ShapedRows<'a>>, file: FileId, table: &'a MeantTable },
}

impl<'a> Cursor<'a> {
    /// Starts at the last mark before `row`. `None` if Spark has no reader.
    pub fn open(report: &'a Report, reading: Reading, part: usize, row: u64, job: &Job) -> Result<Option<Self>, Fault> {
        let data = &report.data;
        let input = report.input_of_part(reading, part);
        let first_row = report.row_starts(reading)[part];
        let mark;
        let rows = match reading {
            Reading::Spark => {
                let prediction = &data.spark.prediction;
                let Some(reader) = &prediction.reader else { return Ok(None) };
                let segment = &prediction.segments[part];
                let count = data.spark.counts[part].as_ref();
                mark = count.and_then(|count| Mark::before(&count.marks, row - first_row));
                let span = Span { first_line: count.map_or(1, |count| count.first_line), ..segment.span.clone() };
                let folder_values = prediction.files[prediction.plan.pieces[segment.piece].file].folder_values();
                PartRows::Spark { rows: reader.open(&span, mark, job)?, reader, folder_values }
            }
            Reading::Meant => {
                let file = &data.table().files[FileId::from(part)];
                mark = file.facts.as_ref().and_then(|facts| Mark::before(&facts.marks, row - first_row));
                PartRows::Meant {
                    rows: file.open(&data.items, mark, job)?.into(),
                    file: part.into(),
                    table: data.table(),
                }
            }
        };
        let next_row = first_row + mark.map_or(0, |mark| mark.row);
        Ok(Some(Self { part, input, next_row, first_row, rows, own: Cells::default() }))
    }

    /// Moves to the next row, and fills `row` with the table's columns if it is wanted.
    pub fn next(&mut self, row: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        self.next_row += 1;
        match &mut self.rows {
            PartRows::Spark { rows, reader, folder_values } => {
                self.own.clear();
                let place = rows.next(row.is_some().then_some(&mut self.own))?;
                row.into_iter().for_each(|row| reader.assemble(&self.own, folder_values, row));
                Ok(place)
            }
            PartRows::Meant { rows, file, table } => {
                let place = rows.next(&mut self.own)?;
                row.into_iter().for_each(|row| table.assemble(*file, &self.own, row));
                Ok(place)
            }
        }
    }
}
