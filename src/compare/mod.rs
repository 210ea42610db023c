//! The comparison of the two readings: of one value, one row, one file and the whole folder.

mod agreement;
mod comparison;
mod differences;
mod doubts;
mod dropped_columns;
mod file_causes;
mod judge;
mod judge_builder;
mod marks;
mod moments;
mod nested;
mod sides;
mod xml;

pub use comparison::{ExampleSide, RowExample};
pub use differences::{Differences, Harm};
pub use judge::Cause;
pub use marks::{Marker, Marks};
pub use nested::is_numbered_union;
