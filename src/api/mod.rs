//! All that the library promises. These types wrap the core's own, which stay free to change.

mod batches;
mod read;
mod report;

pub use batches::Batches;
pub use read::{Read, Spark};
pub use report::{Answer, Finding, Question, Reading, Report, RowBalance, Severity, Suggestion, Verdict};

/// Why a read cannot be described, or its rows cannot be had. What is wrong with the data is a [`Finding`] instead.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    fn of(cause: impl std::fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
