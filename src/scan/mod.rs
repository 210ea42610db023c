//! Passes over one file, and two over the rows of several. Each keeps counts, a few examples and a sparse index, never rows.

mod asides;
mod column_reader;
mod column_tally;
pub mod conditions;
pub mod fastpath;
mod figures;
mod garbled;
mod meant_facts;
mod meant_rows;
mod odd_cell;
mod repeats;
mod reshaping;
pub mod second_look;
mod shaped_facts;
mod shaped_rows;
mod shared_line;
mod spark_rows;
mod table_rows;
mod tidying;

pub use column_tally::ColumnTally;
pub use figures::{ColumnFigures, GatherFigures, Sighting, Span};
pub use garbled::{CountGarbled, Decodings, Example};
pub use meant_facts::{GatherFacts, MeantFacts};
pub use meant_rows::{MeantRows, digest};
pub use odd_cell::OddCell;
pub use repeats::{Compared, Repeat, Shared, least_shared_rows, repeated_keys, repeated_rows, shared_rows};
pub use shaped_facts::{GatherShaped, ShapedFacts};
pub use shaped_rows::{Misfit, MisfitKind, ShapedRows};
pub use shared_line::holds_line_of;
pub use spark_rows::{Count, CountRows, count_sound, count_splits};
pub use table_rows::{Quote, TableRows, comparable};
