//! The actions in one file of a Delta log, which is JSON or Parquet.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use arrow::array::{Array, AsArray, StructArray};
use arrow::datatypes::{DataType as Arrow, Int32Type, Int64Type};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderOptions, ParquetRecordBatchReaderBuilder};
use serde_json::Value;

use super::actions::Action;
use crate::model::{DeltaProblem, Fault, MAX_RECORD_BYTES};
use crate::source::{Codec, Entry, Input};
use crate::spark::columnar::contained;
use crate::work::Job;

/// One in Parquet is held whole.
const MOST_CHECKPOINT_BYTES: u64 = 1 << 30;
/// The statistics of the files take most room, and are of no use here.
const COLUMNS: [&str; 8] = [
    "add.path",
    "add.partitionValues",
    "add.deletionVector",
    "metaData.schemaString",
    "metaData.partitionColumns",
    "metaData.configuration",
    "protocol",
    "sidecar.path",
];

pub fn each_action(entry: &Arc<Entry>, job: &Job, mut take: impl FnMut(Action)) -> Result<(), Fault> {
    let damaged = |error: &dyn ToString| {
        Fault::corrupt(DeltaProblem::BadLog { name: entry.name().into(), detail: error.to_string() })
    };
    let input = Input::new(entry.clone(), Codec::None);
    if entry.name().ends_with(".json") {
        let mut lines = BufReader::new(input.open(0, job)?);
        let mut line = Vec::new();
        while lines.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            if !line.trim_ascii().is_empty() {
                take(serde_json::from_slice(&line).map_err(|error| damaged(&error))?);
            }
            line.clear();
        }
        return Ok(());
    } else if entry.size > MOST_CHECKPOINT_BYTES {
        return Err(Fault::not_checked(DeltaProblem::LongCheckpoint { bytes: MOST_CHECKPOINT_BYTES }));
    }
    let bytes = bytes::Bytes::from(input.open_random(job)?.range(0, entry.size)?);
    contained(|| {
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let builder =
            ParquetRecordBatchReaderBuilder::try_new_with_options(bytes, options).map_err(|error| damaged(&error))?;
        let mask = ProjectionMask::columns(builder.parquet_schema(), COLUMNS);
        for batch in builder.with_projection(mask).build().map_err(|error| damaged(&error))? {
            job.advance(0)?;
            let rows = StructArray::from(batch.map_err(|error| damaged(&error))?);
            for row in 0..rows.len() {
                let action: Option<Action> =
                    serde_json::from_value(as_json(&rows, row)).map_err(|error| damaged(&error))?;
                action.into_iter().for_each(&mut take);
            }
        }
        Ok(())
    })
}

fn as_json(array: &dyn Array, row: usize) -> Value {
    match array.data_type() {
        _ if array.is_null(row) => Value::Null,
        Arrow::Utf8 => array.as_string::<i32>().value(row).into(),
        Arrow::Int32 => array.as_primitive::<Int32Type>().value(row).into(),
        Arrow::Int64 => array.as_primitive::<Int64Type>().value(row).into(),
        Arrow::List(_) => {
            let items = array.as_list::<i32>().value(row);
            (0..items.len()).map(|item| as_json(&items, item)).collect()
        }
        Arrow::Map(..) => {
            let pairs = array.as_map().value(row);
            let pair = |at| Some((as_json(pairs.column(0), at).as_str()?.to_owned(), as_json(pairs.column(1), at)));
            (0..pairs.len()).filter_map(pair).collect()
        }
        Arrow::Struct(fields) => {
            let members =
                fields.iter().zip(array.as_struct().columns()).map(|(field, own)| (field.name(), as_json(own, row)));
            // Some writers give an action that is absent as a struct of nulls.
            let present: serde_json::Map<_, _> =
                members.filter(|(_, own)| !own.is_null()).map(|(name, own)| (name.clone(), own)).collect();
            if present.is_empty() { Value::Null } else { present.into() }
        }
        _ => Value::Null,
    }
}
