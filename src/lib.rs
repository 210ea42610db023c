//! A dry run of `spark.read`: what Apache Spark will make of a folder, worked out without Java.
//!
//! The product is the `dryread` program. This library promises no interface of its own.

// Some of the core serves only the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
mod app;
mod cli;
mod dataset;
mod engine;
mod fix;
mod meant;
mod model;
mod report;
mod rules;
mod sample;
mod scan;
mod source;
mod spark;
mod text;
#[cfg(feature = "gui")]
mod ui;
mod work;

/// For this package's own binaries and tests. Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "gui")]
    pub use crate::app::App;
    pub use crate::cli::{Launch, ViewName};
    pub use crate::engine::Engine;
    pub use crate::fix::copy;
    pub use crate::model::Api;
    pub use crate::report::{Reading, Report, Request};
    pub use crate::scan::Abridging;
    pub use crate::work::Job;

    pub fn main() -> std::process::ExitCode {
        #[cfg(feature = "gui")]
        let open_window = crate::app::open_window;
        #[cfg(not(feature = "gui"))]
        let open_window = |_| Err("this build has none".into());
        crate::cli::main(open_window)
    }
}
