//! What the file list says beside an entry.

use crate::report::{Remark, Tag};
use crate::source::Codec;

impl Tag {
    /// Two or three words.
    pub fn label(&self) -> String {
        match &self.remark {
            Remark::Finding { marker, .. } => (*marker).into(),
            Remark::Unreadable(_) => say!(marker_unreadable).into(),
            Remark::NotRead { status, rows: Some(rows), .. } => {
                format!("{} · {}", status.label(), say!(count_rows, count = *rows))
            }
            Remark::NotRead { status, .. } => status.label().into(),
            Remark::NotChecked(_) => say!(marker_not_checked).into(),
            Remark::GivesColumns { has_header: true } => say!(marker_gives_header).into(),
            Remark::GivesColumns { .. } => say!(marker_gives_columns).into(),
            Remark::Compressed(codec) => codec.name().unwrap_or_default().into(),
        }
    }

    /// A sentence without its full stop.
    pub fn detail(&self) -> String {
        match &self.remark {
            Remark::Finding { title, .. } => title.clone(),
            Remark::Unreadable(fault) => say!(tag_unreadable_detail, fault),
            Remark::NotRead { reason, .. } => say!(tag_not_read_detail, reason),
            Remark::NotChecked(fault) => fault.capitalised(),
            Remark::GivesColumns { .. } => say!(tag_gives_columns_detail).into(),
            Remark::Compressed(Codec::Bzip2) => say!(tag_compressed, codec = self.label()),
            Remark::Compressed(_) => say!(tag_compressed_unsplittable, codec = self.label()),
        }
    }
}
