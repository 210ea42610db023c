//! Reads through one part of a table: a split of Spark's, or a file as meant.

use crate::dataset::FilePlan;
use crate::meant::Placement;
use crate::model::{Cells, Fault, Field, FileId, Hashed, Mark, Place};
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
    marks: &'a [Mark],
}

enum PartRows<'a> {
    Spark { rows: Box<dyn Rows + 'a>, reader: &'a Reader, folder_values: &'a [Option<String>] },
    Meant { rows: Box<ShapedRows<'a>>, placement: Hashed<Placement>, file: &'a FilePlan, columns: &'a [Field] },
}

impl<'a> Cursor<'a> {
    /// Starts at the last mark before `row`. `None` if Spark has no reader. Columns that are not `wanted` may be null.
    pub fn open(
        report: &'a Report,
        reading: Reading,
        part: usize,
        row: u64,
        wanted: Option<&[bool]>,
        job: &Job,
    ) -> Result<Option<Self>, Fault> {
        let data = &report.data;
        let input = report.input_of_part(reading, part);
        let first_row = report.row_starts(reading)[part];
        let (marks, mark): (&[Mark], _);
        let rows = match reading {
            Reading::Spark => {
                let prediction = &data.spark.prediction;
                let Some(reader) = &prediction.reader else { return Ok(None) };
                let segment = &prediction.segments[part];
                let count = data.spark.counts[part].as_ref();
                marks = count.map_or(&[], |count| &count.marks);
                mark = Mark::before(marks, row - first_row);
                let span = Span { first_line: count.map_or(1, |count| count.first_line), ..segment.span.clone() };
                let folder_values = prediction.files[prediction.plan.pieces[segment.piece].file].folder_values();
                let mut rows = reader.open(&span, mark, job)?;
                wanted.inspect(|wanted| rows.convert_only(reader.own_columns_among(wanted)));
                PartRows::Spark { rows, reader, folder_values }
            }
            Reading::Meant => {
                let file = &data.table().files[FileId::from(part)];
                marks = file.facts.as_ref().map_or(&[], |facts| &facts.marks);
                mark = Mark::before(marks, row - first_row);
                let alignment = &data.table().alignment;
                let placement = &alignment.placements[FileId::from(part)];
                PartRows::Meant {
                    rows: file.open(&data.items, mark, job)?.into(),
                    placement: wanted.map_or_else(|| placement.clone(), |wanted| placement.only(wanted).into()),
                    file,
                    columns: &alignment.columns,
                }
            }
        };
        let next_row = first_row + mark.map_or(0, |mark| mark.row);
        Ok(Some(Self { part, input, next_row, first_row, rows, own: Cells::default(), marks }))
    }

    pub fn is_nearer_than_a_mark(&self, row: u64) -> bool {
        Mark::before(self.marks, row - self.first_row).is_none_or(|mark| self.first_row + mark.row <= self.next_row)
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
            PartRows::Meant { rows, placement, file, columns } => {
                let place = rows.next(&mut self.own)?;
                row.into_iter().for_each(|row| placement.assemble(columns, &self.own, &file.folder_pairs, row));
                Ok(place)
            }
        }
    }
}
