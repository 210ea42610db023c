//! What must hold of a line for Spark to read it as any other reader would. A survey of a file leaves out only
//! lines that meet these terms.

use super::conf::Conf;
use super::csv::CsvTerms;
use super::prediction::{Load, Prediction};
use super::{csv, json};
use crate::model::ReadCall;
use crate::source::{Disk, Shortcut};
use crate::work::Memo;

/// Each is missing where the call's options are too unusual for any line to be left out.
#[derive(Clone, Debug, Default, Hash)]
pub struct Terms {
    pub csv: Option<CsvTerms>,
    pub json: Option<JsonTerms>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct JsonTerms {
    pub multi_line: bool,
}

impl Terms {
    /// For both formats, as the format may still have to be assumed.
    pub fn of(call: &ReadCall, disk: &mut Disk, memo: &mut Memo) -> Self {
        let Ok(conf) = Conf::parse(call, &mut Vec::new(), &mut Vec::new()) else { return Self::default() };
        let shortcuts = &|_: &_| Shortcut::None;
        let mut load = Load { call, conf, needs_rows: false, disk, memo, shortcuts, out: Prediction::default() };
        Self { csv: csv::terms(&mut load), json: json::terms(&mut load) }
    }
}
