//! Delta tables: Parquet files of which a log says which count, under which names, and less which rows.

mod actions;
mod checkpoint;
mod deletions;
mod log;
mod schema;
mod snapshot;
mod table;

pub use schema::DeltaField;
pub use snapshot::{Snapshot, ask_snapshot};
pub use table::{DeltaFile, ask_table};

use super::prediction::{Load, Stop};
use super::reader::Origin;
use super::{Fate, InputFile, Plan, Reader, Reason, columnar};
use crate::model::{DeltaProblem, FaultKind, Stage};

/// `spark.read.format("delta").load(...)`, as Delta's documentation describes it.
pub(super) fn load(load: &mut Load) -> Result<(), Stop> {
    let listing = load.list()?;
    let root = match &listing.roots[..] {
        [root] if root.is_folder() => root,
        _ => return Err(Stop::raises(DeltaProblem::NotOneFolder)),
    };
    if load.call.schema.is_some() {
        return Err(Stop::not_checked(DeltaProblem::GivenSchema));
    }
    let table = match ask_table(&root.path, load.call, load.disk, load.memo).ok_or(Stop::Pending)? {
        Ok(table) => table,
        Err(fault) if fault.kind == FaultKind::NotChecked => return Err(Stop::NotChecked(fault.problem.clone())),
        Err(fault) => return Err(Stop::raises(fault.problem.clone())),
    };
    for input in &table.files {
        load.decide(&input.entry, Fate::Read);
        load.out.files.push(InputFile {
            input: input.clone(),
            splittable: true,
            folder_values: None,
            open_failure: None,
        });
    }
    listing.leaves.iter().for_each(|leaf| load.decide(&leaf.entry, Fate::Skipped(Reason::NotInDeltaLog)));
    load.out.plan = Plan::of_frame(&load.out.files, &Vec::from_iter(0..table.files.len()), &load.conf)?;
    let columns = table.snapshot.schema.fields();
    let format = columnar::format(load, &columns, &vec![true; columns.len()])?;
    let origins = (0..columns.len()).map(Origin::File).collect();
    (load.out.data_columns, load.out.columns) = (columns.len(), columns);
    load.out.plan.check_step(&load.out.files, Stage::Scan)?;
    load.finish(Reader::new(format, origins), None)
}
