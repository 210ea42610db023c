//! A problem together with what Spark makes of it: for one file, and for the read as a whole.

use std::io;

use super::{Damage, Limit, Problem, Step, StorageProblem, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    /// The file is gone.
    Missing,
    /// The file cannot be opened, decompressed or parsed. `ignoreCorruptFiles` passes over this.
    Corrupt,
    /// Spark raises whatever `ignoreCorruptFiles` says.
    Fatal,
    /// dryread cannot tell what Spark does: a limit was hit, something is not modelled, or the storage failed.
    NotChecked,
}

/// Why reading one file stopped. It is boxed, as every file has room for several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    pub kind: FaultKind,
    /// Spark's name for the error, where it has one.
    pub condition: Option<&'static str>,
    pub problem: Problem,
}

impl std::ops::Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Fault {
    fn new(kind: FaultKind, problem: impl Into<Problem>) -> Self {
        Self(Box::new(Details { kind, condition: None, problem: problem.into() }))
    }

    pub fn corrupt(problem: impl Into<Problem>) -> Self {
        Self::new(FaultKind::Corrupt, problem)
    }

    pub fn fatal(problem: impl Into<Problem>) -> Self {
        Self::new(FaultKind::Fatal, problem)
    }

    pub fn not_checked(problem: impl Into<Problem>) -> Self {
        Self::new(FaultKind::NotChecked, problem)
    }

    pub fn record_too_long(line: u64) -> Self {
        Self::not_checked(Limit::RecordLength { line, bytes: None })
    }

    /// For an error of a store. One that is not known to last is taken to be of the moment.
    pub fn of_storage(error: &io::Error) -> Self {
        use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied};
        let detail = words::system_error(error);
        match error.kind() {
            NotFound | NotADirectory => Self::new(FaultKind::Missing, StorageProblem::Gone),
            PermissionDenied => Self::corrupt(StorageProblem::NoPermission),
            InvalidFilename | IsADirectory => Self::corrupt(StorageProblem::Refused { detail }),
            _ => Self::not_checked(StorageProblem::Momentary { detail }),
        }
    }

    #[must_use]
    pub fn named(mut self, condition: impl Into<Option<&'static str>>) -> Self {
        self.0.condition = condition.into();
        self
    }

    /// Its problem, as met at a path.
    pub fn problem_at(&self, step: Step, path: impl Into<String>) -> Problem {
        self.problem.clone().at(step, path)
    }

    #[must_use]
    pub fn in_file(mut self, path: impl Into<String>) -> Self {
        self.0.problem = self.problem_at(Step::Any, path);
        self
    }

    #[must_use]
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.problem = Problem::AtLine { line, cause: self.problem.clone().into() };
        self
    }
}

impl std::error::Error for Fault {}

/// A store's errors come wrapped as faults, so any other is that of a decoder.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::corrupt(Damage::CutShort),
            _ => Self::corrupt(Damage::Undecodable { detail: error.to_string() }),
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
    pub problem: Box<Problem>,
    /// The file that causes it.
    pub file: Option<String>,
}

impl SparkError {
    pub fn on_load(problem: impl Into<Problem>) -> Self {
        Self { stage: Stage::Load, condition: None, problem: Box::new(problem.into()), file: None }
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
}
