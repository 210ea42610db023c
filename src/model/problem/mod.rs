//! Why something failed, as facts. `wording` makes the sentences, so code can ask what a problem is and never has to
//! search one.

mod call;
mod delta;
mod file;
mod remote;
mod unchecked;

pub use call::{BadGlob, CallProblem, LayoutProblem, MissingPath};
pub use delta::DeltaProblem;
pub use file::{Damage, ReadRefusal, StorageProblem};
pub use remote::{RemoteProblem, RemoteSetting};
pub use unchecked::{Limit, Unmodelled};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    Remote(RemoteProblem),
    Storage(StorageProblem),
    Damage(Damage),
    Refusal(ReadRefusal),
    Call(CallProblem),
    Layout(LayoutProblem),
    Delta(DeltaProblem),
    Limit(Limit),
    Unmodelled(Unmodelled),
    /// Another problem, met at a path.
    At {
        step: Step,
        path: String,
        cause: Box<Problem>,
    },
    /// Another problem, met in the record that starts at a line.
    AtLine {
        line: u64,
        cause: Box<Problem>,
    },
}

/// What was being done at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Nothing that is worth naming.
    Any,
    Listing,
    Reading,
    ReadingFirstLine,
    ReadingSchema,
}

impl Problem {
    /// The problem itself, without the places where it was met.
    pub fn cause(&self) -> &Self {
        match self {
            Self::At { cause, .. } | Self::AtLine { cause, .. } => cause.cause(),
            _ => self,
        }
    }

    #[must_use]
    pub fn at(self, step: Step, path: impl Into<String>) -> Self {
        Self::At { step, path: path.into(), cause: self.into() }
    }

    pub fn is_stale_checksum(&self) -> bool {
        matches!(self.cause(), Self::Damage(Damage::StaleChecksum { .. } | Damage::BadChecksumFile { .. }))
    }

    pub fn is_missing_codec(&self) -> bool {
        *self.cause() == Self::Refusal(ReadRefusal::NoNativeZstd)
    }

    /// Whether it says nothing about the data, and may be gone at the next try.
    pub fn is_momentary(&self) -> bool {
        matches!(
            self.cause(),
            Self::Remote(_) | Self::Storage(StorageProblem::Momentary { .. } | StorageProblem::BecameShorter)
        )
    }

    pub fn remote(&self) -> Option<&RemoteProblem> {
        match self.cause() {
            Self::Remote(problem) => Some(problem),
            Self::Storage(StorageProblem::CannotBeListed { cause, .. }) => cause.remote(),
            _ => None,
        }
    }
}

macro_rules! kinds_of_problem {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Problem {
            fn from(problem: $kind) -> Self {
                Self::$variant(problem)
            }
        }
    )*};
}

kinds_of_problem!(
    Remote(RemoteProblem),
    Delta(DeltaProblem),
    Storage(StorageProblem),
    Damage(Damage),
    Refusal(ReadRefusal),
    Call(CallProblem),
    Layout(LayoutProblem),
    Limit(Limit),
    Unmodelled(Unmodelled)
);
