//! The only reader of the disk: list, stat, open, decompress. It never writes, and knows nothing of tables.

mod abridged;
pub mod archive;
mod bzip;
mod checksum;
mod codec;
mod disk;
mod framing;
mod input;
pub mod paths;

pub use abridged::{Abridged, Run, Section, Shortcut, Walk};
pub use bzip::{Block, blocks};
pub use codec::Codec;
pub use disk::{Disk, Entry, EntryKind, Folder};
pub use input::{Input, RandomAccess, Stream};
