//! A dry run of `spark.read`: what Apache Spark will make of a folder, worked out without Java.
//!
//! The product is the `dryread` program. This library promises no interface of its own.

// Some of the core serves only the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod cli;
mod dataset;
mod engine;
mod meant;
mod model;
mod report;
mod sample;
mod scan;
mod source;
mod spark;
mod text;
mod work;

/// For this package's own binaries and tests. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub fn main() -> std::process::ExitCode {
        crate::cli::main(|_| Err("this build has no window".into()))
    }
}
