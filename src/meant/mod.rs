//! As meant: the table that the files' author would recognise. Every guess is made here, and none knows Spark.

mod align;
mod dates;
mod dialect;
pub mod encoding;
mod header;
mod layout;
mod names;
mod numbers;
mod probe;
mod profile;
mod records;

pub use align::{Alignment, Source, name_key};
pub use dialect::Dialect;
pub use layout::{Candidate, Layout, settle_layouts};
pub use names::{NameSays, codec_of, folder_pairs, is_scratch_folder};
pub use probe::{Content, Hints, Probe, Text};
pub use profile::{Profile, Spelling};
pub use records::Records;
