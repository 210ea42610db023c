//! The guesses about a file of text. Each lists its candidates, and `weights::weigh` scores them by their signs.

mod asides;
mod body;
mod delimiter;
mod first_row;
mod footers;
mod header_rows;
mod keyed_totals;
mod leading_totals;
mod numbered;
mod outline;
mod plain_cells;
mod plain_run;
mod record;
mod sections;
mod start;
mod text;
mod total_words;
mod totals;
mod weights;

pub use asides::{Aside, AsideFinder, FEW_ROWS, is_rule, may_end_with_aside};
pub use first_row::FirstRow;
pub use keyed_totals::KeyedTotals;
pub use leading_totals::{LeadingTotals, MOST_LEADING_ROWS, may_lead_with_total};
pub use numbered::may_head_pivot;
pub use plain_cells::PlainCells;
pub use plain_run::PlainRun;
pub use record::{Record, pattern};
pub(super) use text::Sample;
pub use text::{Naming, Text};
pub use total_words::{has_total_word, total_label_pattern, total_word_in};
pub use totals::{MOST_ROUNDING, SUM_PER_ROUNDING, is_sum_beyond_chance, is_word};

/// How many records a guess goes by, unless they show no table.
pub(super) const SAMPLE_RECORDS: usize = 60;
const MOST_HEADER_ROWS: usize = 10;
