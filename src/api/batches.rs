use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use arrow::array::RecordBatch;
use arrow::compute::concat_batches;
use arrow::datatypes::SchemaRef;

use super::Error;
use crate::model::Fault;
use crate::report::{Reading, Report};
use crate::table::{Batch, Table, Typing};
use crate::work::{Crash, Job, STACK_BYTES};

/// Rows as Arrow record batches of at most a few MiB each.
///
/// The timestamps of Spark's reading have no zone: they are the wall-clock times of the session's. If the rows
/// cannot be read to their end, or a file has changed since the report, the last item is an error.
pub struct Batches {
    schema: SchemaRef,
    batches: Receiver<Result<RecordBatch, Error>>,
}

impl Batches {
    pub(super) fn start(report: Arc<Report>, reading: Reading, typing: Typing) -> Result<Self, Error> {
        let schema = typing.schema.clone();
        let (sender, batches) = sync_channel(1);
        let read = move || {
            let outcome = Crash::catch(|| send_all(&report, reading, &typing, &sender));
            if let Err(error) = outcome.map_err(Error::of).and_then(|read| read.map_err(Error::of)) {
                sender.send(Err(error)).ok();
            }
        };
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(read).map_err(Error::of)?;
        Ok(Self { schema, batches })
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
fn send_all(
    report: &Report,
    reading: Reading,
    typing: &Typing,
    sender: &SyncSender<Result<RecordBatch, Error>>,
) -> Result<(), Fault> {
    // The stream's own batches are small, so several are joined.
    let mut gathered = Vec::new();
    let mut bytes = 0;
    let send = |gathered: Vec<RecordBatch>| {
        gathered.is_empty() || sender.send(concat_batches(&typing.schema, &gathered).map_err(Error::of)).is_ok()
    };
    let outcome = Table::of(report, reading).in_arrow(u64::MAX, typing, &Job::default(), |batch| {
        let size = batch.get_array_memory_size();
        if bytes + size > Batch::MOST_BYTES {
            bytes = 0;
            if !send(std::mem::take(&mut gathered)) {
                return ControlFlow::Break(());
            }
        }
        bytes += size;
        gathered.push(batch);
        ControlFlow::Continue(())
    });
    send(gathered);
    outcome.and_then(|()| report.data.changed_file().map_or(Ok(()), Err))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Request;
    use crate::source::{MemoryStore, Outage};

    #[test]
    fn a_reader_that_breaks_down_or_loses_its_storage_ends_with_an_error() {
        for (panics, expected) in [(true, "dryread broke down"), (false, "the storage failed to answer")] {
            let store = MemoryStore::with(&[("d/a.csv", "id,name\n1,Ann\n")]);
            let report = Report::work_out(&Request::of_paths(vec!["d".into()]), store.root(), &Job::default());
            let typing = Typing::of(report.columns(Reading::Meant), Reading::Meant);
            store.plan(Outage { starts_after: 0, lasts: 1, panics });
            let all: Vec<_> = Batches::start(report.into(), Reading::Meant, typing).unwrap().collect();
            assert!(matches!(&all[..], [Err(error)] if error.to_string().contains(expected)), "{all:?}");
        }
    }
}
