//! Spark's CSV reader.

mod cursor;
mod header;
mod infer;
mod options;
mod records;
mod rows;
mod terms;
mod tokenizer;

pub(super) use header::infer;
pub use infer::Passage;
pub use options::delimiter;
pub(super) use rows::format;
pub use terms::CsvTerms;
pub(super) use terms::terms;
