//! The rows of either reading, as one stream of batches. Pages, searches, summaries, the copy and the library all
//! draw on it. It reads the disk, so a view calls it only inside a `BackgroundTask`.

mod batch;
mod column;
mod cursor;
mod exec;
mod filter;
mod found;
mod lines;
mod numbers;
mod odd_cells;
mod own_lines;
mod page;
mod pivot;
mod range;
mod scan;
mod search;
mod sort;
mod stored;
mod stream;
mod typed;
mod values;

pub use batch::{Batch, Row};
pub use column::{ColumnSummary, is_amount};
pub use exec::Typed;
pub use filter::{Filter, label_of, position_of};
pub use found::Found;
pub use lines::{count_lines, stored_bytes};
pub use numbers::Sum;
pub use odd_cells::odd_cells;
pub use own_lines::{LineRole, OwnLine, OwnLines};
pub use page::{Page, RowSource};
pub use pivot::{Axis, Crossed, Figure, Measure, Period, Pivot, Summary};
pub use range::Scale;
pub use search::{RowQuery, Scope};
pub use sort::Order;
pub use stream::{Listing, Table};
pub use typed::{Typing, has_arrow_type};
pub use values::Distinct;

pub use crate::scan::conditions::{Test, Value};
