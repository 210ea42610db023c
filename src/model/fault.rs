//! What can go wrong: with one file, and with Spark's read as a whole.

use std::{fmt, io};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The file is gone.
    Missing,
    /// The file cannot be opened, decompressed or parsed. `ignoreCorruptFiles` passes over this.
    Corrupt,
    /// Spark raises whatever `ignoreCorruptFiles` says.
    Fatal,
    /// dryread cannot tell what Spark does: a limit was hit, or something is not modelled.
    NotChecked,
}

/// Why reading one file stopped. It is one word wide, as every file has room for several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub kind: FaultKind,
    /// Spark's name for the error, where it has one.
    pub condition: Option<&'static str>,
    pub message: String,
    /// The bytes and line of a record that was measured, and is too long to parse.
    pub long_record: Option<(u64, u64)>,
}

impl std::ops::Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Fault {
    fn new(kind: FaultKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, condition: None, message: message.to_string(), long_record: None }))
    }

    pub fn corrupt(message: impl fmt::Display) -> Self {
        Self::new(FaultKind::Corrupt, message)
    }

    pub fn fatal(message: impl fmt::Display) -> Self {
        Self::new(FaultKind::Fatal, message)
    }

    pub fn not_checked(message: impl fmt::Display) -> Self {
        Self::new(FaultKind::NotChecked, message)
    }

    pub fn record_too_long(line: u64) -> Self {
        let limit = super::words::bytes(super::MAX_RECORD_BYTES as u64);
        Self::not_checked(format!("the record at line {line} is longer than {limit}, the most that dryread parses"))
    }

    #[must_use]
    pub fn named(mut self, condition: impl Into<Option<&'static str>>) -> Self {
        self.0.condition = condition.into();
        self
    }

    #[must_use]
    pub fn measured(mut self, bytes: u64, line: u64) -> Self {
        self.0.long_record = Some((bytes, line));
        self
    }

    /// With `words` in front of its message.
    #[must_use]
    pub fn after(mut self, words: impl fmt::Display) -> Self {
        self.0.message = format!("{words}{}", self.message);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => Self::new(FaultKind::Missing, "the file is gone"),
            io::ErrorKind::PermissionDenied => Self::corrupt("there is no permission to read it"),
            io::ErrorKind::UnexpectedEof => Self::corrupt("the file is cut short"),
            _ => Self::corrupt(error),
        })
    }
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The read call itself raises; for an RDD, working out its partitions.
    Load,
    /// Only an action raises.
    Scan,
}

/// What Spark would raise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparkError {
    pub stage: Stage,
    pub condition: Option<&'static str>,
    pub message: String,
    /// The file that causes it.
    pub file: Option<String>,
}

impl SparkError {
    pub fn on_load(message: impl Into<String>) -> Self {
        Self { stage: Stage::Load, condition: None, message: message.into(), file: None }
    }

    #[must_use]
    pub fn named(self, condition: impl Into<Option<&'static str>>) -> Self {
        Self { condition: condition.into(), ..self }
    }

    #[must_use]
    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// When it happens, as a sentence without its full stop.
    pub fn headline(&self) -> &'static str {
        match self.stage {
            Stage::Load => "Spark fails on the read call",
            Stage::Scan => "Spark accepts the call and fails when it reads the rows",
        }
    }
}
