//! Sentences for what keeps a Delta table from being read.

use crate::model::{DeltaProblem, words};

pub fn sentence(problem: &DeltaProblem) -> String {
    match problem {
        DeltaProblem::NoTable { path } => say!(delta_no_table, path),
        DeltaProblem::NotOneFolder => say!(delta_not_one_folder).into(),
        DeltaProblem::MissingVersion { version } => say!(delta_missing_version, version),
        DeltaProblem::MissingAction { action } => say!(delta_missing_action, action),
        DeltaProblem::BadLog { name, detail } => say!(delta_bad_log, name, detail),
        DeltaProblem::MissingFile { path } => say!(delta_missing_file, path),
        DeltaProblem::BadDeletionVector => say!(delta_bad_deletion_vector).into(),
        DeltaProblem::BadPartitionValue { column, value } => say!(delta_bad_partition_value, value, column),
        DeltaProblem::ReaderVersion { version } => say!(delta_reader_version, version),
        DeltaProblem::Feature { name } => say!(delta_unknown_feature, name),
        DeltaProblem::Type { name } => say!(delta_unknown_type, name),
        DeltaProblem::FileOutside { path } => say!(delta_file_outside, path),
        DeltaProblem::ColumnsById => say!(delta_columns_by_id).into(),
        DeltaProblem::LongCheckpoint { bytes } => say!(delta_long_checkpoint, size = words::bytes(*bytes)),
        DeltaProblem::GivenSchema => say!(delta_given_schema).into(),
    }
}
