//! Why a Delta table cannot be read.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DeltaProblem {
    NoTable {
        path: String,
    },
    NotOneFolder,
    MissingVersion {
        version: u64,
    },
    /// Its log has no `protocol` or no `metaData`.
    MissingAction {
        action: &'static str,
    },
    BadLog {
        name: String,
        detail: String,
    },
    MissingFile {
        path: String,
    },
    BadDeletionVector,
    BadPartitionValue {
        column: String,
        value: String,
    },
    /// dryread does not know these.
    ReaderVersion {
        version: u64,
    },
    Feature {
        name: String,
    },
    Type {
        name: String,
    },
    FileOutside {
        path: String,
    },
    ColumnsById,
    LongCheckpoint {
        bytes: u64,
    },
    GivenSchema,
}
