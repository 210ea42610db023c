//! The messy folders that the program carries, to try it on.

use std::io;

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

use crate::catalogue::Phrase;

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sample");

/// The folder, inside the one that [`unpack`] makes, that Spark reads wrongly in many ways.
pub const EXPORTS: &str = "exports";
/// A year of sales that needs every kind of suggestion before its sums are right.
pub const LEDGER: &str = "ledger";
/// Reports of stores, with the months across, that need several steps to become one table.
pub const REPORTS: &str = "reports";

/// Each with what it is called in a menu.
pub const ALL: [(&str, Phrase); 3] = [
    (EXPORTS, phrase!(sample_called_exports)),
    (LEDGER, phrase!(sample_called_ledger)),
    (REPORTS, phrase!(sample_called_reports)),
];

/// A scratch folder that holds a fresh copy. It is removed when dropped.
pub fn unpack() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("dryread-sample-").tempdir()?;
    SAMPLE.extract(folder.path())?;
    Ok(folder)
}
