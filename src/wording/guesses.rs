//! What was guessed about a file, and where its columns land.

use crate::dataset::Landing;
use crate::meant::encoding::{Basis, Guess};
use crate::model::words;

impl Guess {
    pub fn known_from(self) -> String {
        match self.basis {
            Basis::Overruled => "your choice".into(),
            Basis::ByteOrderMark => "its byte order mark".into(),
            Basis::ZeroBytes => "the zero byte in every character".into(),
            Basis::Ascii => "every byte is ASCII".into(),
            Basis::Valid => "every byte is valid".into(),
            Basis::MostlyValid(bad) => format!("valid but for {}", words::count(bad, "byte")),
            Basis::Declared => "the encoding option, which fits".into(),
            Basis::Disputed(other) => format!("as the read call says, although {} fits better", other.name()),
            Basis::Escapes => "its escape sequences".into(),
            Basis::Doubted(bytes) => {
                format!("an unsure guess from {}", words::count(bytes, "byte"))
            }
            Basis::Guessed(bytes) => format!("a guess from {}", words::count(bytes, "byte")),
        }
    }
}

impl Landing {
    pub fn describe(&self) -> String {
        match self {
            Self::InPlace(at) => (at + 1).to_string(),
            Self::Near(at, spelled) => format!("{}, spelled “{spelled}”", at + 1),
            Self::Moved(at, name) => format!("{}, read as {name}", at + 1),
            Self::Dropped(at) => format!("{}, dropped", at + 1),
            Self::Uncut(at) => format!("{}, not split", at + 1),
            Self::Retyped(at, kind) => format!("{}, stored as {kind}", at + 1),
            Self::Missing => "missing".into(),
        }
    }
}
