//! As Spark reads it, bug for bug. Nothing here knows what the files' author meant.

mod codecs;
mod columnar;
mod conf;
mod csv;
mod ddl;
pub mod delta;
mod fate;
mod frame;
mod json;
mod lines;
mod listing;
mod malformed;
pub mod options;
mod partitions;
mod plain;
mod plan;
mod prediction;
mod rdd;
mod reader;
mod resolve;
mod sampling;
mod slices;
mod terms;
pub mod values;
mod version;
mod write_options;
mod xml;

pub use columnar::vector_text;
pub use columnar::{
    StoredRows, arrow_fields, arrow_type, decodes_in_full, inspect, is_hive_placeholder, open_as_stored,
};
pub use conf::{MAX_PARTITION_BYTES, OPEN_COST_BYTES, parse_bytes};
pub use csv::{CsvTerms, Passage};
pub use fate::{Fate, Notice, Reason};
pub use plan::{Formula, Piece, Plan};
pub use prediction::{InputFile, Prediction, predict};
pub use reader::{LongLine, Reach, Reader, Rows, Span};
pub use resolve::{
    FileSystem, expansion_of, fixed_prefix, glob_failure, is_on_local_disk, is_pattern, is_remote_scheme, local_path,
    matches_of, paths_in, readable_path, split_list,
};
pub use slices::{slices, slices_of_list};
pub use terms::{JsonTerms, Terms};

use crate::model::ReadCall;

/// The names in a call's schema; none if it has no schema that can be read.
pub fn schema_names(call: &ReadCall) -> Vec<String> {
    let fields = call.schema.as_ref().and_then(|text| ddl::parse(text, call.version).ok());
    fields.into_iter().flatten().map(|field| field.name).filter(|name| name != options::corrupt_column(call)).collect()
}

/// A type as a schema spells it.
pub fn parse_type(text: &str) -> Option<crate::model::DataType> {
    let mut fields = ddl::parse(&format!("name {text}"), crate::model::Version::NEWEST).ok()?;
    fields.pop().filter(|_| fields.is_empty()).map(|field| field.kind)
}

/// Whether `spark.read` passes over a file of this name.
pub fn is_hidden_name(name: &str) -> bool {
    let rule = listing::HiddenNames::default();
    rule.hides(name).is_some() || rule.why_no_data(name).is_some()
}
