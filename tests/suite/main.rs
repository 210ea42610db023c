//! All tests of behaviour, in one program so that it is linked once.
#![expect(clippy::disallowed_methods, reason = "the tests look at the disk apart from the product")]

mod abridging;
mod awkward;
mod calls;
mod cases;
mod casting;
mod catalogue;
mod cluster;
mod command_line;
mod databricks;
mod delta;
mod destination;
mod doubts;
mod drops;
mod exploring;
mod fixing;
mod fuzzing;
mod guards;
mod layers;
mod lessons;
mod library;
mod limits;
mod months;
mod odd_files;
mod old_exports;
mod properties;
mod questions;
mod recipes;
mod released;
mod remote;
mod snapshots;
mod stability;
mod steps;
mod stored_values;
mod support;
mod tables;
mod verdicts;
mod walk_through;
mod watching;
#[cfg(feature = "gui")]
mod window;
mod workbooks;
mod xml;
