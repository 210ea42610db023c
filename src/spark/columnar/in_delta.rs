//! A Parquet file as a part of a Delta table: under the table's names, with its partition values, less its deleted rows.

use std::ops::Range;
use std::sync::Arc;

use arrow::array::{
    Array, ArrayData, ArrayRef, BooleanArray, NullArray, RecordBatch, RecordBatchOptions, StringArray, UInt32Array,
    make_array,
};
use arrow::compute::{CastOptions, cast_with_options, filter_record_batch, take};
use arrow::datatypes::{DataType as Arrow, Field as ArrowField, FieldRef, Schema};
use arrow::error::ArrowError;
use roaring::RoaringTreemap;

use super::{Batches, Column, Dialect, Group, Table};
use crate::model::{Damage, DataType, DeltaProblem, Fault};
use crate::spark::delta::{DeltaField, DeltaFile};
use crate::work::Job;

/// Spark makes the physical names so.
const PHYSICAL_PREFIX: &str = "col-";

struct InDelta {
    stored: Box<dyn Table>,
    file: Arc<DeltaFile>,
    /// By column.
    sources: Vec<Source>,
    deleted: Arc<RoaringTreemap>,
}

#[derive(Clone)]
enum Source {
    Stored(usize),
    /// An array of one value.
    Partition(ArrayRef),
    Absent,
}

pub fn open(
    stored: Box<dyn Table>,
    file: Arc<DeltaFile>,
    dialect: &Dialect,
    job: &Job,
) -> Result<Box<dyn Table>, Fault> {
    let columns = stored.columns();
    let is_named = |own: &Column, wanted: &DeltaField| dialect.same_name(&own.name, &wanted.physical_name);
    let is_foreign = |own: &Column| {
        !own.name.starts_with(PHYSICAL_PREFIX) && !file.schema.columns.iter().any(|wanted| is_named(own, wanted))
    };
    let source = |(wanted, value): (&DeltaField, &Option<String>)| match columns
        .iter()
        .position(|own| is_named(own, wanted))
    {
        _ if wanted.is_partition => value.as_ref().map_or(Ok(Source::Absent), |value| partition_value(wanted, value)),
        Some(at) => dialect
            .check_conversion(&wanted.name, &columns[at].kind.clone()?, &wanted.physical_kind)
            .map(|()| Source::Stored(at)),
        None if file.schema.maps_ids() && columns.iter().any(is_foreign) => {
            Err(Fault::not_checked(DeltaProblem::ColumnsById))
        }
        None => Ok(Source::Absent),
    };
    let sources = file.schema.columns.iter().zip(&file.partition_values).map(source).collect::<Result<_, _>>()?;
    let deleted = file.deletions.as_ref().map(|deletions| deletions.rows(job)).transpose()?.unwrap_or_default();
    if deleted.max().is_some_and(|last| last >= stored.groups().iter().map(|group| group.rows).sum()) {
        return Err(Fault::corrupt(DeltaProblem::BadDeletionVector));
    }
    Ok(Box::new(InDelta { stored, file, sources, deleted: deleted.into() }))
}

/// A moment with no zone is taken to be in UTC, as the log does not say in which its writer stood.
fn partition_value(column: &DeltaField, value: &str) -> Result<Source, Fault> {
    let kind = if column.kind.is_nested() { Arrow::Utf8 } else { super::arrow_type(&column.kind, Some("UTC")) };
    let cast = cast_with_options(
        &StringArray::from(vec![value]),
        &kind,
        &CastOptions { safe: false, ..CastOptions::default() },
    );
    let unfit = || Fault::corrupt(DeltaProblem::BadPartitionValue { column: column.name.clone(), value: value.into() });
    cast.ok().filter(|_| !column.kind.is_nested()).map(Source::Partition).ok_or_else(unfit)
}

impl Table for InDelta {
    fn columns(&self) -> Vec<Column> {
        self.file
            .schema
            .columns
            .iter()
            .map(|own| Column { name: own.name.clone(), kind: Ok(own.kind.clone()) })
            .collect()
    }

    fn groups(&self) -> Vec<Group> {
        let deleted_before = |row: u64| row.checked_sub(1).map_or(0, |last| self.deleted.rank(last));
        let mut end = 0u64;
        let without_deleted = |group: Group| {
            let start = end;
            end = end.saturating_add(group.rows);
            Group { rows: group.rows - (deleted_before(end) - deleted_before(start)), ..group }
        };
        self.stored.groups().into_iter().map(without_deleted).collect()
    }

    fn read(&self, groups: Range<usize>, columns: &[usize]) -> Result<Batches, Fault> {
        let stored_at = |&column: &usize| if let Source::Stored(at) = self.sources[column] { Some(at) } else { None };
        let mut read: Vec<usize> = columns.iter().filter_map(stored_at).collect();
        read.sort_unstable();
        read.dedup();
        let wanted: Vec<(Source, DeltaField)> =
            columns.iter().map(|&at| (self.sources[at].clone(), self.file.schema.columns[at].clone())).collect();
        let mut next_row: u64 = self.stored.groups()[..groups.start].iter().map(|group| group.rows).sum();
        let deleted = self.deleted.clone();
        let batches = self.stored.read(groups, &read)?.map(move |batch| {
            let batch = batch?;
            let rows = next_row..next_row + batch.num_rows() as u64;
            next_row = rows.end;
            let is_live = (!deleted.is_empty()).then(|| rows.map(|row| Some(!deleted.contains(row))).collect());
            in_table(batch, is_live, &read, &wanted)
                .map_err(|error| Fault::not_checked(Damage::BadPages { detail: error.to_string() }))
        });
        Ok(Box::new(batches.filter(|batch| !batch.as_ref().is_ok_and(|batch| batch.num_rows() == 0))))
    }

    fn verify(&self, group: usize) -> Result<(), Fault> {
        self.stored.verify(group)
    }
}

/// `batch` has the columns that are `read` from the file.
fn in_table(
    batch: RecordBatch,
    is_live: Option<BooleanArray>,
    read: &[usize],
    wanted: &[(Source, DeltaField)],
) -> Result<RecordBatch, ArrowError> {
    let batch = is_live.map_or(Ok(batch.clone()), |is_live| filter_record_batch(&batch, &is_live))?;
    let rows = batch.num_rows();
    let array = |(source, column): &(Source, DeltaField)| -> Result<ArrayRef, ArrowError> {
        match source {
            Source::Stored(at) => {
                let stored = batch.column(read.partition_point(|own| own < at));
                renamed(stored.to_data(), &column.physical_kind, &column.kind).map(make_array)
            }
            Source::Partition(value) => take(value, &UInt32Array::from_value(0, rows), None),
            Source::Absent => Ok(Arc::new(NullArray::new(rows))),
        }
    };
    let arrays: Vec<ArrayRef> = wanted.iter().map(array).collect::<Result<_, _>>()?;
    let fields = wanted
        .iter()
        .zip(&arrays)
        .map(|((_, column), array)| ArrowField::new(&column.name, array.data_type().clone(), true));
    let schema = Arc::new(Schema::new(fields.collect::<Vec<_>>()));
    RecordBatch::try_new_with_options(schema, arrays, &RecordBatchOptions::new().with_row_count(Some(rows)))
}

/// With the logical name of each field inside it. One that the table has dropped gets a name that no other has.
fn renamed(data: ArrayData, physical: &DataType, logical: &DataType) -> Result<ArrayData, ArrowError> {
    let child = |at: usize, physical, logical| renamed(data.child_data()[at].clone(), physical, logical);
    let field_for = |old: &FieldRef, name: &str, child: &ArrayData| {
        Arc::new(ArrowField::new(name, child.data_type().clone(), old.is_nullable()))
    };
    let (kind, children) = match (data.data_type(), physical, logical) {
        _ if physical == logical => return Ok(data),
        (Arrow::List(item), DataType::Array(physical), DataType::Array(logical)) => {
            let items = child(0, physical, logical)?;
            (Arrow::List(field_for(item, item.name(), &items)), vec![items])
        }
        (Arrow::Map(entry, is_sorted), DataType::Map(key, value), DataType::Map(logical_key, logical_value))
            if let Arrow::Struct(pair) = entry.data_type() =>
        {
            let of_pair = |key: &DataType, value: &DataType| {
                DataType::Struct(
                    pair.iter()
                        .zip([key, value])
                        .map(|(own, kind)| crate::model::Field::new(own.name(), kind.clone()))
                        .collect(),
                )
            };
            let pairs =
                renamed(data.child_data()[0].clone(), &of_pair(key, value), &of_pair(logical_key, logical_value))?;
            (Arrow::Map(field_for(entry, entry.name(), &pairs), *is_sorted), vec![pairs])
        }
        (Arrow::Struct(fields), DataType::Struct(physical), DataType::Struct(logical)) => {
            let member =
                |(at, field): (usize, &FieldRef)| match physical.iter().position(|own| own.name == *field.name()) {
                    Some(known) => child(at, &physical[known].kind, &logical[known].kind)
                        .map(|own| (field_for(field, &logical[known].name, &own), own)),
                    None => Ok((
                        field_for(field, &format!("\0{at}"), &data.child_data()[at]),
                        data.child_data()[at].clone(),
                    )),
                };
            let (fields, members): (Vec<_>, Vec<_>) =
                fields.iter().enumerate().map(member).collect::<Result<_, _>>()?;
            (Arrow::Struct(fields.into()), members)
        }
        _ => return Ok(data),
    };
    data.into_builder().data_type(kind).child_data(children).build()
}
