//! What the file list says about each entry: whether Spark reads it, why, and what stands out about it.

use typed_index_collections::TiVec;

use super::Report;
use crate::compare::Cause;
use crate::dataset::Role;
use crate::model::{Fault, FaultKind, ItemId, NodeId};
use crate::rules;
use crate::rules::Severity;
use crate::source::{Codec, EntryKind};
use crate::spark::{Fate, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Read,
    Empty,
    Hidden,
    Skipped,
    Filtered,
}

impl Status {
    pub const ALL: [Self; 5] = [Self::Read, Self::Empty, Self::Hidden, Self::Skipped, Self::Filtered];

    /// For people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Read => say!(file_status_read),
            Self::Empty => say!(file_status_empty),
            Self::Hidden => say!(file_status_hidden),
            Self::Skipped => say!(file_status_skipped),
            Self::Filtered => say!(file_status_filtered),
        }
    }

    /// For programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Empty => "empty",
            Self::Hidden => "hidden",
            Self::Skipped => "skipped",
            Self::Filtered => "filtered",
        }
    }
}

/// How much a tag matters, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Plain,
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub level: Level,
    pub remark: Remark,
}

/// What stands out about an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Finding {
        rule: &'static str,
        marker: &'static str,
        title: String,
    },
    Unreadable(Fault),
    /// With the rows that it holds, if those matter.
    NotRead {
        status: Status,
        reason: Reason,
        rows: Option<u64>,
    },
    NotChecked(Fault),
    GivesColumns {
        has_header: bool,
    },
    Compressed(Codec),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryReport {
    pub status: Status,
    /// Why it is not read.
    pub reason: Option<Reason>,
    /// The one that matters most first.
    pub tags: Vec<Tag>,
    /// Its place in the inventory.
    pub item: Option<ItemId>,
    /// For a folder, those of all that it holds.
    pub files: u64,
    pub bytes: u64,
    pub worst: Level,
    pub spark_rows: Option<u64>,
    pub meant_rows: Option<u64>,
}

impl EntryReport {
    fn tag(&mut self, level: Level, remark: Remark) {
        self.tags.push(Tag { level, remark });
    }
}

pub(super) fn describe(report: &Report) -> TiVec<NodeId, EntryReport> {
    let nodes = &report.data.tree.nodes;
    let mut entries: TiVec<NodeId, EntryReport> = TiVec::with_capacity(nodes.len());
    let mut fates: TiVec<NodeId, Option<Fate>> = TiVec::with_capacity(nodes.len());
    for node in nodes {
        let own = report.data.spark.prediction.fates.get(&node.entry.revision).copied();
        let inherited = node.parent.and_then(|parent| match fates[parent]? {
            Fate::Hidden(_) => Some(Fate::Hidden(Reason::InHiddenFolder)),
            other => Some(other),
        });
        fates.push(own.or(inherited));
        let failed_early = report.data.spark.error().is_some() && report.data.spark.prediction.files.is_empty();
        let (status, reason) = match own.or(inherited) {
            Some(Fate::Read) => (Status::Read, None),
            Some(Fate::Empty) if node.entry.kind == EntryKind::Special => (Status::Empty, Some(Reason::SpecialFile)),
            Some(Fate::Empty) => (Status::Empty, Some(Reason::NoBytes)),
            Some(Fate::Hidden(reason)) => (Status::Hidden, Some(reason)),
            Some(Fate::Skipped(reason)) => (Status::Skipped, Some(reason)),
            Some(Fate::Filtered(reason)) => (Status::Filtered, Some(reason)),
            None if node.is_wanted && failed_early => (Status::Skipped, Some(Reason::SparkFailsEarlier)),
            None if node.is_wanted && node.entry.is_folder() => (Status::Empty, Some(Reason::NoFiles)),
            None => (Status::Filtered, Some(Reason::PathDoesNotMatch)),
        };
        let files = u64::from(!node.entry.is_folder());
        let bytes = node.entry.size;
        let spark_rows = report.data.spark.file_rows(&node.entry);
        entries.push(EntryReport {
            status,
            reason,
            tags: Vec::new(),
            item: None,
            files,
            bytes,
            worst: Level::Plain,
            spark_rows,
            meant_rows: None,
        });
    }
    for (index, item) in report.data.items.iter_enumerated().filter(|(_, item)| item.input.member.is_none()) {
        entries[item.node].item = Some(index);
    }
    for file in &report.data.meant.files {
        let entry = &mut entries[report.data.items[file.item].node];
        entry.meant_rows = file.facts.as_ref().map(|facts| facts.rows + entry.meant_rows.unwrap_or(0));
    }
    // Such a file is sound, and it is the read call that has to change.
    let has_only_sheets = report.data.has_only_sheets();
    let is_as_wished = |node: NodeId| match report.data.item_of(node).map(|item| &report.data.items[item].role) {
        Some(Role::Workbook) => has_only_sheets,
        role => role == Some(&Role::Excluded),
    };
    for finding in report.findings.iter().filter(|finding| finding.severity > Severity::Note) {
        let level = if finding.severity == Severity::Error { Level::Error } else { Level::Warning };
        finding.nodes.iter().for_each(|&node| {
            let is_calm = finding.cause() == Some(Cause::ForeignFile) && is_as_wished(node);
            entries[node].tag(
                if is_calm { Level::Info } else { level },
                Remark::Finding {
                    rule: finding.rule.name,
                    marker: finding.marker(&report.data, node),
                    title: finding.title.clone(),
                },
            )
        });
    }
    // Backwards, so that a folder is summed up after all that it holds.
    for (index, node) in nodes.iter_enumerated().rev() {
        let entry = &mut entries[index];
        tag_entry(report, index, entry);
        if let Some(fault) = &node.fault {
            entry.tag(Level::Error, Remark::Unreadable(fault.clone()));
        }
        entry.tags.sort_by_key(|tag| std::cmp::Reverse(tag.level));
        entry.worst = entry.tags.first().map_or(entry.worst, |tag| tag.level.max(entry.worst));
        let EntryReport { status, reason, files, bytes, worst, .. } = *entry;
        let Some(parent) = node.parent else { continue };
        let folder = &mut entries[parent];
        if status == Status::Read
            || (fates[parent].is_none()
                && folder.status != Status::Read
                && (folder.files == 0 || status == Status::Skipped))
        {
            folder.status = status;
            folder.reason = reason;
        }
        folder.files += files;
        folder.bytes += bytes;
        folder.worst = folder.worst.max(if worst == Level::Info { Level::Plain } else { worst });
    }
    entries
}

fn tag_entry(report: &Report, node: NodeId, entry: &mut EntryReport) {
    let file = &report.data.tree.nodes[node].entry;
    if let Some(reason) = entry.reason {
        // The finding about such a file says no more than its status does.
        let level = entry.tags.drain(..).map(|tag| tag.level).max().unwrap_or(Level::Plain);
        let rows = entry.meant_rows.filter(|_| level > Level::Info);
        return entry.tag(level, Remark::NotRead { status: entry.status, reason, rows });
    }
    let of_head = entry.item.and_then(|item| match &report.data.items[item].role {
        Role::Unreadable(fault) if report.has_heads_only => Some(fault),
        _ => None,
    });
    if let Some(fault) =
        report.data.spark.file_fault(file).or(of_head).filter(|fault| fault.kind == FaultKind::NotChecked)
    {
        // This says the same as the finding does, and why.
        entry.tags.retain(|tag| !matches!(tag.remark, Remark::Finding { rule, .. } if rule == rules::NOT_CHECKED.name));
        entry.tag(Level::Warning, Remark::NotChecked(fault.clone()));
    }
    if report.data.spark.prediction.schema_file.as_ref().is_some_and(|giver| giver.revision == file.revision) {
        entry.tag(Level::Info, Remark::GivesColumns { has_header: report.data.spark.prediction.drops_headers });
    }
    if let Some(codec) = entry.item.map(|item| report.data.items[item].input.codec)
        && codec != Codec::None
    {
        entry.tag(Level::Plain, Remark::Compressed(codec));
    }
}
