//! The columns of a section of a delimited file in both readings, and what the cells of its rows teach them.

use super::column::{MeantColumn, SparkColumn, Strangers};
use super::fates::Doubts;
use super::footing::Footing;
use super::recut;
use super::sampler::{Novelty, Row};
use super::shapes::CellShape;
use super::short_cell::ShortCell;
use super::signature::{FIRST_CODE, ROUNDED, detail};
use super::templates::Template;
use crate::model::Encoding;
use crate::spark::CsvTerms;
use crate::spark::values::SkippedDays;
use crate::text::plain::{Cell, Masks};

/// Rows that follow each other.
#[derive(Default)]
pub struct Batch {
    pub rows: Vec<CutRow>,
    /// Row after row, with room for more.
    pub cells: Vec<Cell>,
    /// It holds from one batch of a section to the next.
    pub footing: Footing,
}

pub struct CutRow {
    pub row: Row,
    /// The position from which on Spark cuts it otherwise, or its number of cells.
    pub alike: usize,
    /// Whether no cell of it has anything to teach.
    pub is_familiar: bool,
    /// The bytes of the empty lines below it, which go with it.
    pub gap: usize,
}

/// A section, and what it takes to read a cell of it.
#[derive(Clone, Copy)]
pub struct CellReader<'a> {
    pub bytes: &'a [u8],
    pub masks: &'a Masks,
    pub quote: u8,
    pub encoding: Encoding,
    /// Whether Spark reads other characters from the bytes.
    pub garbles: bool,
    pub terms: Option<&'a CsvTerms>,
    /// The call's `nullValue`, in the file's encoding. It may be empty.
    pub null: &'a [u8],
    pub skipped: Option<&'a SkippedDays>,
    pub template: Option<&'a Template>,
}

impl CellReader<'_> {
    #[inline(always)]
    fn shape_of(&self, written: &[u8], non_digits: u64) -> Option<CellShape> {
        CellShape::of(written, non_digits, self.skipped)
            .or_else(|| self.template?.form_of(written).map(CellShape::patterned))
    }

    #[inline(always)]
    pub fn short_cell(&self, cell: Cell) -> Option<ShortCell> {
        ShortCell::of(&self.bytes[cell.range().start..], cell.range().len())
    }
}

/// What one thread keeps of the columns from a section to its next.
#[derive(Default)]
pub struct KnownColumns {
    pub meant: Vec<MeantColumn>,
    strangers: Vec<Strangers>,
}

pub struct Columns<'a> {
    reader: CellReader<'a>,
    meant: &'a mut [MeantColumn],
    strangers: &'a mut [Strangers],
    /// Spark can find more cells in a row than it has.
    pub in_spark: Vec<SparkColumn>,
    /// The positions that are not known to be text in both.
    open: Vec<usize>,
    pub recut_from: Option<usize>,
}

impl<'a> Columns<'a> {
    /// With `doubts`, the types are known, so only the harm of a cell is of concern.
    pub fn new(reader: CellReader<'a>, width: usize, known: &'a mut KnownColumns, doubts: Option<&Doubts>) -> Self {
        let KnownColumns { meant, strangers } = known;
        meant.resize_with(width, if doubts.is_some() { MeantColumn::of_text } else { MeantColumn::default });
        strangers.resize_with(width, Strangers::default);
        let blank = |at: usize| match reader.terms {
            _ if doubts.is_some_and(|doubts| doubts.are_about(at)) => SparkColumn::in_doubt(),
            Some(_) => SparkColumn::default(),
            None => SparkColumn::of_no_concern(),
        };
        let in_spark = (0..width).map(blank).collect();
        let mut columns = Self { reader, meant, strangers, in_spark, open: (0..width).collect(), recut_from: None };
        columns.close_texts();
        columns
    }

    fn close_texts(&mut self) {
        self.open.retain(|&at| !(self.in_spark[at].is_text && self.meant[at].profile.is_text()));
    }

    /// Columns only ever learn, so a row that is familiar now still is when its turn comes. This goes column by
    /// column, which takes far fewer instructions for a cell than row by row.
    #[inline(never)]
    pub fn find_familiar_rows(&self, batch: &mut Batch) {
        for &at in &self.open {
            let column = self.column(at);
            let rows = batch.rows.iter_mut().zip(batch.cells.chunks_exact(self.meant.len()));
            for (row, cells) in rows {
                if !column.knows_at_a_glance(cells[at]) && row.is_familiar {
                    row.is_familiar = column.knows(cells[at], row);
                }
            }
        }
    }

    #[inline(always)]
    fn column(&self, at: usize) -> Column<'_> {
        let is_null_a_value = self.reader.null.first().is_some_and(u8::is_ascii_digit);
        Column {
            reader: self.reader,
            is_null_a_value,
            at,
            meant: &self.meant[at],
            in_spark: &self.in_spark[at],
            strangers: &self.strangers[at],
        }
    }

    /// Takes in a row that is not familiar, or that Spark cuts otherwise.
    #[inline(never)]
    pub fn learn(&mut self, cut: &mut CutRow, cells: &[Cell]) {
        if !cut.is_familiar {
            // The search for familiar rows has left off at some cell.
            cut.row.details = 0;
            for index in 0..self.open.len() {
                let at = self.open[index];
                if !self.column(at).knows(cells[at], cut) {
                    cut.row.novelty = cut.row.novelty.max(self.look_closer(at, cells[at], at < cut.alike));
                }
            }
        }
        let CutRow { row, alike, .. } = cut;
        if let Some((first, terms)) = cells.get(*alike).zip(self.reader.terms) {
            let record = &self.reader.bytes[row.range.clone()];
            let offset = first.range().start - row.range.start;
            row.novelty = row.novelty.max(recut::infer(record, *alike, offset, &mut self.in_spark, terms));
            let from = if row.lines.all > 1 { 0 } else { *alike };
            self.recut_from = Some(self.recut_from.map_or(from, |earlier| earlier.min(from)));
        }
        if row.novelty != Novelty::None {
            self.close_texts();
        }
    }

    fn look_closer(&mut self, at: usize, cell: Cell, is_cut_alike: bool) -> Novelty {
        let CellReader { bytes, masks, encoding, garbles, terms, null, .. } = self.reader;
        let written = &bytes[cell.range()];
        let non_digits = masks.non_digits(cell.range());
        let shape = self.reader.shape_of(written, non_digits);
        let meant = &mut self.meant[at];
        let in_spark = &mut self.in_spark[at];
        let Some(terms) = terms.filter(|_| is_cut_alike && !in_spark.is_text) else {
            return meant.add(written, non_digits, shape, || encoding.decode(written));
        };
        let text = encoding.decode(written);
        let novelty = match shape {
            _ if written == null => Novelty::None,
            Some(_) => meant.learn(&text, shape),
            None => meant.add(written, non_digits, shape, || &text),
        };
        let token = if garbles { terms.charset.decode(written) } else { text };
        let for_spark = in_spark.add(&token, shape, meant, terms);
        if let Some(short) = self.reader.short_cell(cell).filter(|_| shape.is_none() && for_spark == Novelty::None) {
            self.strangers[at].add(short, in_spark);
        }
        novelty.max(for_spark)
    }
}

struct Column<'a> {
    reader: CellReader<'a>,
    /// Whether `nullValue` may have a common shape, as `9999` has.
    is_null_a_value: bool,
    at: usize,
    meant: &'a MeantColumn,
    in_spark: &'a SparkColumn,
    strangers: &'a Strangers,
}

impl Column<'_> {
    /// What [`Self::knows`] answers for the common shapes, which Spark does not harm.
    #[inline(always)]
    fn knows_at_a_glance(&self, cell: Cell) -> bool {
        let CellReader { bytes, masks, skipped, .. } = self.reader;
        let shape = CellShape::of_common(&bytes[cell.range()], masks.non_digits(cell.range()), skipped);
        shape.is_some_and(|shape| self.in_spark.shapes.contains(shape)) && !self.is_null_a_value
    }

    /// Whether the cell changes neither reading of the column. What Spark does to it goes into the row's signature.
    #[inline(never)]
    fn knows(&self, cell: Cell, CutRow { row, alike, .. }: &mut CutRow) -> bool {
        let written = &self.reader.bytes[cell.range()];
        let null = self.reader.null;
        let non_digits = self.reader.masks.non_digits(cell.range());
        let shape = self.reader.shape_of(written, non_digits);
        if self.in_spark.is_text || self.at >= *alike {
            return self.meant.knows(written, non_digits, shape) || written == null;
        }
        match shape {
            _ if !null.is_empty() && written == null => true,
            Some(shape) => {
                if shape.is_code() {
                    match 1u64.checked_shl(FIRST_CODE + self.at as u32) {
                        Some(bit) => row.signature |= bit,
                        None => row.add_detail(detail(self.at)),
                    }
                }
                if shape.is_rounded() {
                    row.signature |= ROUNDED;
                } else if shape.has_own_fate() {
                    row.add_detail(detail((self.at, shape)));
                }
                self.in_spark.shapes.contains(shape)
            }
            // A quoted empty cell is null only if `nullValue` is empty.
            None if written.is_empty() => null.is_empty() || !cell.is_quoted(self.reader.bytes, self.reader.quote),
            None => self.reader.short_cell(cell).is_some_and(|short| self.strangers.hold(short, self.in_spark)),
        }
    }
}
