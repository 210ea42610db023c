//! As meant: the table that the files' author would recognise. Every guess is made here, and none knows Spark.

mod align;
pub mod alike;
pub mod amounts;
mod cell;
mod conventions;
mod conversion;
mod dates;
mod decision;
mod dialect;
mod documents;
pub mod encoding;
mod fields;
mod infer;
mod json_shape;
mod layout;
mod names;
mod numbers;
mod placement;
mod probe;
mod profile;
mod records;
mod repeated_header;
mod reshape;
mod series;
mod spelling;
pub mod steps;
mod tokenizer;
mod twins;
mod types;
mod vocabulary;
pub mod xml;

pub use align::{Alignment, FileColumns, Wishes, positions_by_name};
pub use cell::{NULL_WORDS, is_nan, is_null_word, looks_like_value, unmarked};
pub use conventions::Conventions;
pub use conversion::{Conversion, Filtering, Steps, Tallied, date_format, has_decimal_comma, holds};
pub use dates::{Moment, Order};
pub use decision::{Decision, Ground};
pub use dialect::{Dialect, Measure};
pub use documents::{ANY_JSON, BROKEN_COLUMN, JsonIrregularities, JsonRows, Keys};
pub use fields::FieldTree;
pub use infer::{
    Aside, AsideFinder, FEW_ROWS, FirstRow, KeyedTotals, LeadingTotals, MOST_LEADING_ROWS, MOST_ROUNDING, Naming,
    PlainCells, PlainRun, Record, SUM_PER_ROUNDING, Text, has_total_word, is_rule, is_sum_beyond_chance, is_word,
    may_end_with_aside, may_head_pivot, may_lead_with_total, pattern, total_label_pattern, total_word_in,
};
pub use json_shape::JsonShape;
pub use layout::{Candidate, Form, Format, Layout, settle_layouts};
pub use names::{ForeignKind, NameSays, codec_of, folder_pairs, is_named_binary, is_scratch_folder};
pub use numbers::{Number, ShortNumber, has_bare_exponent, is_rounded_id, short_plain};
pub use placement::Placement;
pub use probe::{Content, Head, Hints, PREAMBLE_BYTES, Probe};
pub use profile::{Profile, TextReason};
pub use records::{DelimitedRows, Irregularities};
pub use repeated_header::{NameStarts, spells_any_name};
pub use reshape::{LineRow, Output, Reshape, Reshaped, Run, Slot};
pub use series::{Series, find_period, is_period_name, series_of, without_periods};
pub use spelling::Spelling;
pub use steps::Step;
pub use steps::error_cells::is_error_cell;
pub use steps::two_digit_years::with_century;
pub use tokenizer::{Line, ROWS_THAT_PROVE, TextLines, Tokenizer, wide_length};
pub use twins::{Twins, is_padded_fraction};
pub use types::{StoredValues, merge_stored};
pub use vocabulary::{WORDS, is_unspaced, words_of};
