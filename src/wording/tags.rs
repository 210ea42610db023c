//! What the file list says beside an entry.

use crate::model::words;
use crate::report::{Remark, Tag};
use crate::source::Codec;

impl Tag {
    /// Two or three words.
    pub fn label(&self) -> String {
        match &self.remark {
            Remark::Finding { marker, .. } => (*marker).into(),
            Remark::Unreadable(_) => "unreadable".into(),
            Remark::NotRead { status, rows: Some(rows), .. } => {
                format!("{} · {}", status.name(), words::count(*rows, "row"))
            }
            Remark::NotRead { status, .. } => status.name().into(),
            Remark::NotChecked(_) => "not checked".into(),
            Remark::GivesColumns { has_header: true } => "gives the header".into(),
            Remark::GivesColumns { .. } => "gives the columns".into(),
            Remark::Compressed(codec) => codec.name().unwrap_or_default().into(),
        }
    }

    /// A sentence without its full stop.
    pub fn detail(&self) -> String {
        match &self.remark {
            Remark::Finding { title, .. } => title.clone(),
            Remark::Unreadable(fault) => format!("It cannot be read: {fault}"),
            Remark::NotRead { reason, .. } => format!("Spark does not read it: {reason}"),
            Remark::NotChecked(fault) => words::capitalised(&fault.to_string()),
            Remark::GivesColumns { .. } => "Spark takes the columns of the whole table from this file".into(),
            Remark::Compressed(Codec::Bzip2) => format!("It is compressed with {}", self.label()),
            Remark::Compressed(_) => format!("It is compressed with {}, which cannot be split", self.label()),
        }
    }
}
