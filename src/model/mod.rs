//! Plain values that every other layer shares. Nothing here touches the disk or knows how Spark reads.

mod access;
mod block;
mod call;
mod cells;
mod column_name;
mod encoding;
mod expect;
mod fault;
mod filter;
pub mod glob;
mod hashed;
mod ids;
mod interval;
mod marked;
mod marks;
mod null_mark;
mod overrides;
mod problem;
mod python;
mod recipe;
mod schema;
pub mod secrets;
mod settings;
mod sparse;
mod value_kinds;
mod version;
pub mod words;

pub use access::Access;
pub use block::{Block, BlockCell, CellSpan};
pub use call::{Api, DatabricksReader, ReadCall};
pub use cells::Cells;
pub use column_name::{bare_name, name_key, without_formula};
pub use encoding::{DosPage, Encoding, TwoWayLines};
pub use expect::{Bounds, Expect, ExpectedColumn, Family, Key, Size};
pub use fault::{Fault, FaultKind, SparkError, Stage};
pub use filter::RowFilter;
pub use glob::Glob;
pub use hashed::Hashed;
pub use ids::{FileId, ItemId, NodeId};
pub use interval::Interval;
pub use marked::MarkedLine;
pub use marks::{Mark, Place, Stretch};
pub use null_mark::NullMark;
pub use overrides::{Override, Overrides, Overrule, Widths};
pub use problem::{
    BadGlob, CallProblem, Damage, DeltaProblem, LayoutProblem, Limit, MissingPath, Problem, ReadRefusal, RemoteProblem,
    RemoteSetting, Step, StorageProblem, Unmodelled,
};
pub use python::{python_list, python_string};
pub use recipe::{AsideKind, ColumnSteps, Recipe, RecipeStep, StatedStep, Switch};
pub use schema::{DataType, DurationUnit, Field};
pub use settings::Settings;
pub use sparse::Sparse;
pub use value_kinds::{KindTree, Rounding, ValueKinds};
pub use version::Version;

/// The longest record that is parsed.
pub const MAX_RECORD_BYTES: usize = 64 << 20;
/// The keys and values of one JSON record, to any depth. An array that is a whole document counts for each element.
pub const MAX_RECORD_VALUES: usize = 8_000_000;
/// Spark's own default for `maxColumns`.
pub const MAX_COLUMNS: usize = 20_480;
/// The deepest nesting of a JSON value or a schema.
pub const MAX_NESTING: usize = 1_000;
/// The rows that a sheet of Excel can hold, with its header.
pub const MAX_SHEET_ROWS: u32 = 1 << 20;

/// How many rows are kept as evidence for each cause.
pub const EXAMPLES: usize = 3;

/// Spreadsheets count days from here. They disagree about the days before March 1900.
pub const SHEET_DAY_ZERO: chrono::NaiveDateTime =
    chrono::NaiveDate::from_ymd_opt(1899, 12, 30).expect("a date").and_time(chrono::NaiveTime::MIN);
