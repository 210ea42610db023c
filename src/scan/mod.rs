//! Passes over one file. Each keeps counts, a few examples and a sparse index, never rows.

mod garbled;
mod meant_rows;
mod shaped_rows;
mod spark_rows;

pub use garbled::{CountGarbled, Decodings, Example};
pub use meant_rows::{GatherFacts, MeantFacts, MeantRows, digest};
pub use shaped_rows::{ColumnTally, GatherShaped, Misfit, MisfitKind, ShapedRows};
pub use spark_rows::{Count, CountRows, count_splits};
