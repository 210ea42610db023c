//! The rows of either reading, as one stream of batches. Pages, searches, summaries, the copy and the library all
//! draw on it. It reads the disk, so a view calls it only inside a `BackgroundTask`.

mod batch;
mod column;
mod cursor;
mod exec;
mod filter;
mod found;
mod groups;
mod lines;
mod numbers;
mod odd_cells;
mod page;
mod range;
mod scan;
mod search;
mod sort;
mod stored;
mod stream;
mod typed;
mod values;

pub use batch::{Batch, Row};
pub use column::ColumnSummary;
pub use exec::Typed;
pub use filter::{Filter, Test, position_of};
pub use found::Found;
pub use groups::{Group, Grouping, twins_of};
pub use lines::{count_lines, stored_bytes};
pub use numbers::Sum;
pub use odd_cells::odd_cells;
pub use page::{Page, RowSource};
pub use range::Scale;
pub use search::{RowQuery, Scope};
pub use sort::Order;
pub use stream::{Listing, Table};
pub use typed::{Typing, has_arrow_type};
pub use values::Distinct;
