//! Passes that were made ahead for another call. A wrong `sep` is always tried again with the right one, and the one
//! pass over the file can serve both.

use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;

use super::Passed;
use crate::meant::encoding::ByteEvidence;
use crate::source::Abridged;
use crate::work::{QueryKey, lock};

#[derive(Default)]
pub struct SparePasses(Mutex<HashMap<QueryKey, Spare>>);

struct Spare {
    evidence: ByteEvidence,
    /// It goes with the survey that it was made for.
    lines: Weak<Abridged>,
    suits_spark: bool,
}

impl SparePasses {
    pub(super) fn keep(&self, key: QueryKey, Passed { evidence, lines, suits_spark }: &Passed) {
        let spare = Spare { evidence: evidence.clone(), lines: Arc::downgrade(lines), suits_spark: *suits_spark };
        lock(&self.0).insert(key, spare);
    }

    pub(super) fn take(&self, key: QueryKey) -> Option<Passed> {
        let Spare { evidence, lines, suits_spark } = lock(&self.0).remove(&key)?;
        Some(Passed { evidence, lines: lines.upgrade()?, suits_spark })
    }
}
