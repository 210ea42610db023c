//! The entries of a Delta log, as far as a reader needs them.

use std::collections::BTreeMap;

use serde::Deserialize;

/// One line of a commit, or one row of a checkpoint.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Action {
    pub add: Option<FileAction>,
    pub remove: Option<FileAction>,
    pub meta_data: Option<Metadata>,
    pub protocol: Option<Protocol>,
    pub sidecar: Option<FileAction>,
}

#[derive(Clone, Debug, Deserialize, Hash)]
#[serde(rename_all = "camelCase")]
pub struct FileAction {
    /// A URI, mostly relative to the table.
    pub path: String,
    /// By physical name.
    pub partition_values: Option<BTreeMap<String, Option<String>>>,
    pub deletion_vector: Option<DeletionVector>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all = "camelCase")]
pub struct DeletionVector {
    pub storage_type: String,
    pub path_or_inline_dv: String,
    pub offset: Option<u64>,
    pub size_in_bytes: u32,
    pub cardinality: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    pub schema_string: Option<String>,
    pub partition_columns: Option<Vec<String>>,
    pub configuration: Option<BTreeMap<String, Option<String>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Protocol {
    pub min_reader_version: u64,
    pub reader_features: Option<Vec<String>>,
}
