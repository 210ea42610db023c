//! What was guessed about a file, and where its columns land.

use crate::dataset::Landing;
use crate::meant::encoding::{Basis, Guess};

impl Guess {
    pub fn known_from(self) -> String {
        match self.basis {
            Basis::Overruled => say!(encoding_basis_overruled).into(),
            Basis::ByteOrderMark => say!(encoding_basis_mark).into(),
            Basis::ZeroBytes => say!(encoding_basis_zero_bytes).into(),
            Basis::Ascii => say!(encoding_basis_ascii).into(),
            Basis::Valid => say!(encoding_basis_valid).into(),
            Basis::MostlyValid(bad) => say!(encoding_basis_mostly_valid, bytes = bad),
            Basis::Declared => say!(encoding_basis_declared).into(),
            Basis::Disputed(other) => say!(encoding_basis_disputed, other = other.name()),
            Basis::Escapes => say!(encoding_basis_escapes).into(),
            Basis::Doubted(bytes) => {
                say!(encoding_basis_doubted, bytes)
            }
            Basis::Guessed(bytes) => say!(encoding_basis_guessed, bytes),
        }
    }
}

impl Landing {
    pub fn describe(&self) -> String {
        match self {
            Self::InPlace(at) => (at + 1).to_string(),
            Self::Near(at, spelled) => say!(position_spelled_otherwise, position = at + 1, spelled),
            Self::Moved(at, name) => say!(position_read_as, position = at + 1, name),
            Self::Dropped(at) => say!(position_dropped, position = at + 1),
            Self::Uncut(at) => say!(position_not_split, position = at + 1),
            Self::Retyped(at, kind) => say!(position_stored_as, position = at + 1, kind),
            Self::Missing => say!(position_missing).into(),
        }
    }
}
