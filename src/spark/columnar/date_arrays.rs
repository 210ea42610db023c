//! Finds the arrays of dates and timestamps in a batch, at any depth.

use arrow::array::{Array, ArrayData, ArrayRef, RecordBatch, RecordBatchOptions, make_array};
use arrow::datatypes::DataType as Arrow;

use super::parquet::damaged;
use crate::model::Fault;

/// It gets such an array, and the name of the column that holds it.
type Change<'a> = dyn Fn(&ArrayRef, &str) -> Result<ArrayRef, Fault> + 'a;

pub fn change_dates(batch: &RecordBatch, change: &Change) -> Result<RecordBatch, Fault> {
    let schema = batch.schema();
    let columns = batch.columns().iter().zip(schema.fields());
    let columns = columns.map(|(array, field)| changed(array, field.name(), change)).collect::<Result<_, _>>()?;
    let options = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
    RecordBatch::try_new_with_options(schema, columns, &options).map_err(damaged)
}

fn changed(array: &ArrayRef, column: &str, change: &Change) -> Result<ArrayRef, Fault> {
    if !holds_dates(array.data_type()) {
        return Ok(array.clone());
    }
    if !array.data_type().is_nested() {
        return change(array, column);
    }
    let data = array.to_data();
    let child = |child: &ArrayData| Ok(changed(&make_array(child.clone()), column, change)?.to_data());
    let children = data.child_data().iter().map(child).collect::<Result<_, Fault>>()?;
    Ok(make_array(data.into_builder().child_data(children).build().map_err(damaged)?))
}

fn holds_dates(kind: &Arrow) -> bool {
    match kind {
        Arrow::List(inner) | Arrow::Map(inner, _) => holds_dates(inner.data_type()),
        Arrow::Struct(fields) => fields.iter().any(|field| holds_dates(field.data_type())),
        other => matches!(other, Arrow::Date32 | Arrow::Timestamp(..)),
    }
}
