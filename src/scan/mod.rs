//! Passes over one file. Each keeps counts, a few examples and a sparse index, never rows.

mod agreement;
mod comparison;
mod garbled;
mod meant_rows;
mod spark_rows;

pub use agreement::Intent;
pub use comparison::{Cause, Comparison, EXAMPLES, Evidence, Flaw, Judge, Pair, Pairing};
pub use garbled::{Decodings, Example};
pub use meant_rows::{MeantFacts, MeantRows};
pub use spark_rows::{Count, count, count_splits};
