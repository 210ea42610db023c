//! The messy folder that the program carries, to try it on.

use std::io;

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sample");

/// The sample's path inside the folder that [`unpack`] makes.
pub const PATH: &str = "exports";

/// A scratch folder that holds a fresh copy. It is removed when dropped.
pub fn unpack() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("dryread-sample-").tempdir()?;
    SAMPLE.extract(folder.path())?;
    Ok(folder)
}
