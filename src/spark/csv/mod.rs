//! Spark's CSV reader.

mod cursor;
mod header;
mod infer;
mod options;
mod records;
mod rows;
mod tokenizer;

pub(super) use header::infer;
pub(super) use rows::format;
