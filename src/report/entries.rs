//! What the file list says about each entry: whether Spark reads it, why, and what stands out about it.

use super::Report;
use crate::model::{FaultKind, words};
use crate::rules::Severity;
use crate::source::{Codec, EntryKind};
use crate::spark::Fate;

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
    /// Two or three words.
    pub label: String,
    /// A sentence without its full stop.
    pub detail: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryReport {
    pub status: Status,
    /// Why it is not read; empty if it is.
    pub reason: &'static str,
    /// The one that matters most first.
    pub tags: Vec<Tag>,
    /// Its place in the inventory.
    pub item: Option<usize>,
    /// For a folder, those of all that it holds.
    pub files: u64,
    pub bytes: u64,
    pub worst: Level,
    pub spark_rows: Option<u64>,
    pub meant_rows: Option<u64>,
}

impl EntryReport {
    fn tag(&mut self, level: Level, label: impl Into<String>, detail: impl Into<String>) {
        self.tags.push(Tag { level, label: label.into(), detail: detail.into() });
    }
}

pub(super) fn describe(report: &Report) -> Vec<EntryReport> {
    let nodes = &report.tree.nodes;
    let mut entries: Vec<EntryReport> = Vec::with_capacity(nodes.len());
    let mut fates: Vec<Option<Fate>> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let own = report.spark.prediction.fates.get(&node.entry.revision).copied();
        let inherited = node.parent.and_then(|parent| match fates[parent]? {
            Fate::Hidden(_) => Some(Fate::Hidden("it is in a hidden folder")),
            other => Some(other),
        });
        fates.push(own.or(inherited));
        let failed_early = report.spark.error().is_some() && report.spark.prediction.files.is_empty();
        let (status, reason) = match own.or(inherited) {
            Some(Fate::Read) => (Status::Read, ""),
            Some(Fate::Empty) if node.entry.kind == EntryKind::Special => {
                (Status::Empty, "it is a pipe, socket or device")
            }
            Some(Fate::Empty) => (Status::Empty, "it has no bytes"),
            Some(Fate::Hidden(reason)) => (Status::Hidden, reason),
            Some(Fate::Skipped(reason)) => (Status::Skipped, reason),
            Some(Fate::Filtered(reason)) => (Status::Filtered, reason),
            None if node.is_wanted && failed_early => (Status::Skipped, "Spark fails before it comes to any file"),
            None if node.is_wanted && node.entry.is_folder() => (Status::Empty, "it holds no file"),
            None => (Status::Filtered, "the path does not match it"),
        };
        let (files, bytes) = (u64::from(!node.entry.is_folder()), node.entry.size);
        let spark_rows = report.spark.file_rows(&node.entry);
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
    for (index, item) in report.items.iter().enumerate().filter(|(_, item)| item.input.member.is_none()) {
        entries[item.node].item = Some(index);
    }
    for file in &report.meant.files {
        let entry = &mut entries[report.items[file.item].node];
        entry.meant_rows = file.facts.as_ref().map(|facts| facts.rows + entry.meant_rows.unwrap_or(0));
    }
    for finding in report.findings.iter().filter(|finding| finding.severity > Severity::Note) {
        let level = if finding.severity == Severity::Error { Level::Error } else { Level::Warning };
        finding.nodes.iter().for_each(|&node| entries[node].tag(level, finding.marker(report, node), &finding.title));
    }
    // Backwards, so that a folder is summed up after all that it holds.
    for (index, node) in nodes.iter().enumerate().rev() {
        let entry = &mut entries[index];
        tag_entry(report, index, entry);
        if let Some(fault) = &node.fault {
            entry.tag(Level::Error, "unreadable", format!("It cannot be read: {fault}"));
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
            (folder.status, folder.reason) = (status, reason);
        }
        (folder.files, folder.bytes) = (folder.files + files, folder.bytes + bytes);
        folder.worst = folder.worst.max(if worst == Level::Info { Level::Plain } else { worst });
    }
    entries
}

fn tag_entry(report: &Report, node: usize, entry: &mut EntryReport) {
    let file = &report.tree.nodes[node].entry;
    if entry.status != Status::Read {
        // The finding about such a file says no more than its status does.
        let level = entry.tags.drain(..).map(|tag| tag.level).max().unwrap_or(Level::Plain);
        let rows =
            entry.meant_rows.filter(|_| level > Level::Info).map(|rows| format!(" · {}", words::count(rows, "row")));
        let because = format!("Spark does not read it: {}", entry.reason);
        return entry.tag(level, format!("{}{}", entry.status.name(), rows.unwrap_or_default()), because);
    }
    if let Some(fault) = report.spark.file_fault(file).filter(|fault| fault.kind == FaultKind::NotChecked) {
        entry.tag(Level::Warning, "not checked", words::capitalised(&fault.message));
    }
    if report.spark.prediction.schema_file.as_ref().is_some_and(|giver| giver.revision == file.revision) {
        let label = if report.spark.prediction.drops_headers { "gives the header" } else { "gives the columns" };
        entry.tag(Level::Info, label, "Spark takes the columns of the whole table from this file");
    }
    if let Some(codec) = entry.item.map(|item| report.items[item].input.codec)
        && let Some(name) = codec.name()
    {
        let splits = if codec == Codec::Bzip2 { "" } else { ", which cannot be split" };
        entry.tag(Level::Plain, name, format!("It is compressed with {name}{splits}"));
    }
}
