//! The rows of either reading, as one stream of batches. Pages, searches, summaries, the copy and the library all
//! draw on it. It reads the disk, so no view may call it.

mod batch;
mod column;
mod cursor;
mod lines;
mod odd_cells;
mod page;
mod search;
mod stream;
mod typed;

pub use batch::{Batch, Row};
pub use column::ColumnSummary;
pub use lines::{count_lines, stored_bytes};
pub use odd_cells::odd_cells;
pub use page::Page;
pub use search::{Found, Scope, Sift};
pub use stream::{Listing, Table};
pub use typed::{Typing, has_arrow_type};
