//! A read call as users paste it, in PySpark or Scala. It is parsed, never run.

mod read_files;
mod reader;
mod schema;
mod signatures;
mod tokens;
mod values;

use std::ops::Range;

pub use reader::parse;

use crate::model::{ReadCall, words};
use crate::source::paths;
use crate::spark;

/// What is not understood, and where it stands in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub at: Range<usize>,
    pub message: String,
}

impl Problem {
    fn new(at: Range<usize>, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }

    /// `line 2, column 8, at “.tabel”: ...`
    pub fn describe(&self, code: &str) -> String {
        let before = &code[..self.at.start];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let line = before.matches('\n').count() + 1;
        match code[self.at.clone()].lines().next() {
            Some(piece) => {
                say!(code_problem_at, line, column, piece = words::shortened(piece, 40), problem = self.message)
            }
            None => self.message.clone(),
        }
    }
}

/// What some code says of a read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pasted {
    /// Its `cores` are 0 unless the code names them, and its version says nothing.
    pub call: ReadCall,
    /// Why the call has no paths. That matters only if the user names none either.
    pub path_problem: Option<Problem>,
}

impl Pasted {
    /// Makes `call` this call. With `stand_ins`, those local paths take the place of the code's own; if they
    /// `are_folders`, the pattern that the code's path ends with still applies in them.
    pub fn apply(&self, call: &mut ReadCall, stand_ins: &[String], are_folders: bool) {
        let own = &self.call;
        let cores = if own.cores > 0 { own.cores } else { call.cores };
        let upload_to = call.upload_to.take().filter(|_| own.paths == call.paths);
        *call = ReadCall { version: call.version, cores, upload_to, ..own.clone() };
        if stand_ins.is_empty() {
            return;
        }
        call.paths = stand_ins.into();
        let [only] = &own.paths[..] else { return };
        let fixed = spark::fixed_prefix(only);
        if only.contains(":/") && spark::local_path(only).is_none() {
            let names_file =
                !are_folders && fixed == only && fixed.matches('/').count() > 2 && paths::name(fixed).contains('.');
            call.upload_to = Some(if names_file { paths::parent(fixed) } else { fixed }.into());
        }
        if spark::is_pattern(only) && are_folders {
            let pattern = paths::below(fixed, only).unwrap_or(only);
            call.paths.iter_mut().for_each(|path| *path = format!("{}/{pattern}", path.trim_end_matches('/')));
        }
    }
}
