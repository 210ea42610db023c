//! A Parquet, ORC or Avro file under its own schema, with none of Spark's refusals. Moments are printed in UTC.

use arrow::array::ArrayRef;

use super::cells::Printer;
use super::rows::{BatchRows, Columnar};
use super::{Dialect, Rebase, contained};
use crate::model::{Api, CallProblem, Cells, DurationUnit, Fault, Field, Mark, Place, Problem, Unmodelled};
use crate::source::Input;
use crate::spark::Span;
use crate::spark::reader::Rows;
use crate::spark::values::Zone;
use crate::work::{self, Job};

/// Decodes every page on all cores, and answers whether each gave the rows that the footer promises. Old dates
/// in an unnamed calendar count against it, as Spark may move or refuse them.
pub fn decodes_in_full(input: &Input, api: Api, job: &Job) -> bool {
    let Ok(table) = Dialect::lenient(api, Rebase::Exception).open(input, job) else { return false };
    let groups = table.groups();
    let columns = Vec::from_iter(0..table.columns().len());
    // A file may have fewer groups than there are cores.
    let slices = (8 * work::cores()).div_ceil(groups.len().max(1));
    let slices = columns.chunks(columns.len().div_ceil(slices).max(1));
    let parts: Vec<(usize, &[usize])> =
        (0..groups.len()).flat_map(|group| slices.clone().map(move |slice| (group, slice))).collect();
    let decode = |&(group, columns): &(usize, &[usize])| {
        let count = || table.read(group..group + 1, columns)?.map(|batch| Ok(batch?.num_rows() as u64)).sum();
        if contained(count) == Ok(groups[group].rows) { Ok(()) } else { Err(()) }
    };
    work::on_all_cores(&parts, decode).is_ok()
}

/// What no reader of a file's rows sees.
pub struct Inspection {
    pub duration_units: Vec<DurationUnit>,
    /// Why the rows are not those that were written.
    pub fault: Option<Fault>,
}

pub fn inspect(input: &Input, api: Api, job: &Job) -> Result<Inspection, Fault> {
    if api != Api::Parquet {
        return Ok(Inspection { duration_units: Vec::new(), fault: None });
    }
    let table = Dialect::lenient(api, Rebase::Corrected).open(input, job)?;
    let groups = Vec::from_iter(0..table.groups().len());
    let fault = work::on_all_cores(&groups, |&group| contained(|| table.verify(group))).err();
    Ok(Inspection { duration_units: contained(|| Ok(table.duration_units()))?, fault })
}

pub fn open_as_stored(
    input: &Input,
    api: Api,
    from: Option<Mark>,
    job: &Job,
) -> Result<(Vec<Field>, StoredRows), Fault> {
    if !input.is_seekable() {
        return Err(Fault::not_checked(Unmodelled::PackedColumnar));
    }
    let dialect = Dialect::lenient(api, Rebase::Corrected);
    let fields = dialect.open(input, job).and_then(|table| table.fields()).map_err(as_meant)?;
    let printer = Printer { dialect, zone: Zone::UTC, jvm_zone: Zone::UTC, plain_decimals: true };
    let format = Columnar { printer, columns: fields.iter().cloned().map(Some).collect() };
    Ok((fields, StoredRows(format.rows(&Span::whole(input.clone()), from, job)?)))
}

/// A file is not damaged just because Spark has no type for a value in it.
fn as_meant(fault: Fault) -> Fault {
    match fault.problem.cause() {
        Problem::Refusal(why) if why.is_about_storage_of_column() => Fault::not_checked(fault.problem.clone()),
        Problem::Call(CallProblem::BadDecimal { .. }) => Fault::not_checked(fault.problem.clone()),
        _ => fault,
    }
}

pub struct StoredRows(BatchRows);

impl StoredRows {
    /// Up to `most` rows: their number, which is 0 at the end, and their columns.
    pub fn next_arrays(&mut self, most: u64) -> Result<(usize, Vec<Option<ArrayRef>>), Fault> {
        self.0.next_arrays(most).map_err(as_meant)
    }

    /// One row of such columns as text.
    pub fn print(&self, arrays: &[Option<ArrayRef>], row: usize, cells: &mut Cells) -> Result<(), Fault> {
        cells.clear();
        for (position, array) in arrays.iter().enumerate() {
            let print =
                |out: &mut String| array.as_ref().map_or(Ok(false), |own| self.0.print(position, own, row, out));
            cells.push_with(print).map_err(as_meant)?;
        }
        Ok(())
    }
}

impl Rows for StoredRows {
    fn remaining(&self) -> Option<std::ops::Range<u64>> {
        self.0.remaining()
    }

    fn next(&mut self, cells: Option<&mut Cells>) -> Result<Option<Place>, Fault> {
        self.0.next(cells).map_err(as_meant)
    }
}
