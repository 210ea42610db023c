//! Facts as sentences, the same for the terminal, the window and the page. No layer below branches on one.

pub mod activity;
mod boundary;
mod changes;
mod evidence;
mod guesses;
mod junit;
mod letter;
mod page;
mod plan;
mod problems;
mod reasons;
mod remote;
mod suggestions;
mod summary;
mod tags;
mod verdict;

pub use boundary::Boundary;
pub use changes::Changes;
pub use evidence::{EXCERPT_TITLES, Excerpt};
