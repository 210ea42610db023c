//! Passes over one file. Each keeps counts and a sparse index, never rows, and depends on no other file.

mod garbled;
mod meant_rows;
mod spark_rows;

pub use garbled::{Decodings, Example};
pub use meant_rows::MeantFacts;
pub use spark_rows::{Count, count, count_splits};
