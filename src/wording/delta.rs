//! Sentences for what keeps a Delta table from being read.

use crate::model::{DeltaProblem, words};

pub fn sentence(problem: &DeltaProblem) -> String {
    match problem {
        DeltaProblem::NoTable { path } => {
            format!("{path} is no Delta table, as it has no folder _delta_log with a commit in it")
        }
        DeltaProblem::NotOneFolder => "Delta reads one table, by the path of its folder".into(),
        DeltaProblem::MissingVersion { version } => format!("the Delta log lacks version {version}"),
        DeltaProblem::MissingAction { action } => format!("the Delta log has no {action}"),
        DeltaProblem::BadLog { name, detail } => format!("{name} in the Delta log is damaged: {detail}"),
        DeltaProblem::MissingFile { path } => format!("the Delta log names {path}, which is missing"),
        DeltaProblem::BadDeletionVector => "its deletion vector is damaged".into(),
        DeltaProblem::BadPartitionValue { column, value } => {
            format!("the partition value “{value}” does not fit the type of {column}")
        }
        DeltaProblem::ReaderVersion { version } => {
            format!("the Delta table needs a reader of version {version}, and dryread has version 3")
        }
        DeltaProblem::Feature { name } => {
            format!("the Delta table needs the reader feature {name}, which dryread does not know")
        }
        DeltaProblem::Type { name } => format!("the Delta table has the type {name}, which dryread does not read"),
        DeltaProblem::FileOutside { path } => {
            format!("the Delta log names {path}, and dryread reads no file outside the table's folder")
        }
        DeltaProblem::ColumnsById => {
            "with the feature columnMapping, only ids tell its columns apart, and dryread goes by names".into()
        }
        DeltaProblem::LongCheckpoint { bytes } => {
            format!("a checkpoint in the Delta log has more than {}", words::bytes(*bytes))
        }
        DeltaProblem::GivenSchema => "a schema in a call that reads a Delta table".into(),
    }
}
