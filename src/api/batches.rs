use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use arrow::array::RecordBatch;
use arrow::datatypes::{DataType as Arrow, Field, Schema, SchemaRef};

use super::Error;
use crate::model::DataType;
use crate::report::{Gathered, Reading, Report, arrow_type};
use crate::work::{Job, STACK_BYTES};

/// Rows as Arrow record batches of a few MiB each.
///
/// Nested values and times are text, as Spark prints them. The timestamps of Spark's reading have no zone: they are
/// the wall-clock times of the session's.
pub struct Batches {
    schema: SchemaRef,
    batches: Receiver<Result<RecordBatch, Error>>,
}

impl Batches {
    pub(super) fn start(report: Arc<Report>, reading: Reading) -> Result<Self, Error> {
        let field = |column: &crate::model::Field| {
            let is_wall_clock = reading == Reading::Spark && column.kind == DataType::Timestamp;
            Field::new(
                &column.name,
                arrow_type(if is_wall_clock { &DataType::TimestampNtz } else { &column.kind }).unwrap_or(Arrow::Utf8),
                true,
            )
        };
        let schema = Arc::new(Schema::new(report.columns(reading).iter().map(field).collect::<Vec<_>>()));
        let ((sender, batches), own) = (sync_channel(1), schema.clone());
        let reader = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || send_all(&report, reading, &own, &sender));
        reader.map(|_| Self { schema, batches }).map_err(|error| Error(error.to_string()))
    }

    /// The columns of every batch.
    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}

impl Iterator for Batches {
    type Item = Result<RecordBatch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.batches.recv().ok()
    }
}

/// Stops at the first error, and when nobody listens.
fn send_all(report: &Report, reading: Reading, schema: &SchemaRef, sender: &SyncSender<Result<RecordBatch, Error>>) {
    let (total, mut seen, mut gathered) = (report.known_rows(reading).0, 0, Gathered::new(schema.fields().len()));
    let read = report.visit_rows(reading, 0..total, &Job::default(), &mut |cells, _, _| {
        seen += 1;
        if !gathered.add(cells) && seen < total {
            return ControlFlow::Continue(());
        }
        let batch = gathered.take_batch(schema);
        let is_sound = batch.is_ok();
        if sender.send(batch.map_err(|error| Error(error.to_string()))).is_ok() && is_sound {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    read.err().into_iter().for_each(|fault| drop(sender.send(Err(Error(fault.to_string())))));
}
