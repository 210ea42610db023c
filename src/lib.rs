//! A dry run of `spark.read`: what Apache Spark will make of a folder, worked out without Java.
//!
//! Describe a [`Read`], get its [`Report`], and take the rows of either [`Reading`] as Arrow [`Batches`].
//! Turn off the default feature `gui` to leave out the window.
//!
//! ```
//! use dryread::{Read, Reading, Verdict};
//!
//! let report = Read::from_code(r#"spark.read.csv("assets/sample/exports", header=True)"#)?.check();
//! assert_eq!(report.verdict(), Verdict::Wrong);
//! assert!(report.findings().iter().any(|finding| finding.rule == "header-order"));
//!
//! let batch = report.batches(Reading::Meant)?.next().unwrap()?;
//! assert_eq!(batch.num_rows() as u64, report.rows().in_files);
//! # Ok::<(), dryread::Error>(())
//! ```

// Some of the core serves only the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

// First, as all others use its macros.
#[macro_use]
mod catalogue;

#[warn(missing_docs)]
mod api;
#[cfg(feature = "gui")]
mod app;
mod cli;
mod cluster;
mod code;
mod compare;
mod dataset;
mod engine;
mod fix;
mod learn;
mod meant;
mod model;
mod recipe;
mod report;
mod rules;
mod scan;
mod source;
mod spark;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod wording;
mod work;

pub use api::{
    Answer, Batches, Error, Finding, Question, Read, Reading, Report, RowBalance, Severity, Spark, Suggestion, Verdict,
};

/// For this package's own programs and, with the feature `internal`, its tests. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(all(feature = "internal", feature = "gui"))]
    pub use crate::app::App;
    #[cfg(feature = "internal")]
    pub use crate::{
        catalogue::Language,
        cli::{Launch, ViewName},
        cluster::{Preflight, Submit},
        dataset::Suggestion,
        engine::{Engine, Wake},
        fix::copy,
        learn::{Workspace, lessons},
        model::Api,
        report::{Extent, Reading, Report, Request},
        scan::fastpath::Abridging,
        source::Location,
        spark::{slices, slices_of_list},
        table::{
            Axis, Distinct, Filter, Found, Listing, Measure, Order, Period, Pivot, Row, RowQuery, Summary, Table, Test,
            Typing, Value,
        },
        work::Job,
    };

    pub fn main() -> std::process::ExitCode {
        #[cfg(feature = "gui")]
        let open_window = Some(crate::app::open_window as _);
        #[cfg(not(feature = "gui"))]
        let open_window = None;
        crate::cli::main(open_window)
    }
}
