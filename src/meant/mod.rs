//! As meant: the table that the files' author would recognise. Every guess is made here, and none knows Spark.

mod align;
pub mod alike;
mod dates;
mod dialect;
mod documents;
pub mod encoding;
mod header;
mod layout;
mod names;
mod numbers;
mod probe;
mod profile;
mod records;

pub use align::{Alignment, FileColumns, Placement, name_key};
pub use dates::{Moment, Order};
pub use dialect::Dialect;
pub use documents::{BROKEN_COLUMN, JsonRows, JsonShape, Keys};
pub use layout::{Candidate, Form, Format, Layout, settle_layouts};
pub use names::{ForeignKind, NameSays, codec_of, folder_pairs, is_named_binary, is_scratch_folder};
pub use probe::{Content, Head, Hints, Probe, Text};
pub use profile::{NULL_WORDS, Profile, Spelling, TextReason, is_null_word, looks_like_value};
pub use records::DelimitedRows;
