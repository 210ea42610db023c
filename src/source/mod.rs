//! The only reader of the users' files: list, stat, open, decompress. It never writes, and knows nothing of tables.

mod abridged;
pub mod archive;
mod bzip;
mod checksum;
mod codec;
mod disk;
mod entry;
mod framing;
mod held;
mod input;
mod listing;
mod local;
#[cfg(test)]
mod memory;
mod pages;
pub mod paths;
#[cfg(feature = "remote")]
mod remote;
mod remotes;
mod revisions;
pub mod sheets;
mod shortcut;
mod store;
mod unpacked;
mod walk;

pub use abridged::{Abridged, LineCount, List, Run, Section};
pub use bzip::{Block, blocks};
pub use codec::Codec;
pub use disk::{Disk, Folder};
pub use entry::Entry;
pub use input::{Input, Lens, RandomAccess, Stream};
pub use local::LocalStore;
#[cfg(test)]
pub use memory::{MemoryStore, Outage};
pub use revisions::ByRevision;
pub use shortcut::{Pass, Question, Shortcut};
pub use store::{EntryKind, Location};
pub use unpacked::Unpacked;
pub use walk::Walk;
