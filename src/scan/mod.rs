//! Passes over one file. Each keeps counts, a few examples and a sparse index, never rows.

mod agreement;
mod comparison;
mod garbled;
mod judge;
mod meant_rows;
mod spark_rows;
mod survey;

pub use agreement::Intent;
pub use comparison::{Comparison, EXAMPLES, RowExample, Sides};
pub use garbled::{Decodings, Example};
pub use judge::{Cause, Flaw, Judge, Pair, Pairing};
pub use meant_rows::{MeantFacts, MeantRows, digest};
pub use spark_rows::{Count, count, count_abridged, count_splits};
pub use survey::{Abridgement, Abridging, Survey, Surveyor};
