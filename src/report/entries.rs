//! What the file list says about each entry: whether Spark reads it, why, and what stands out about it.

use super::Report;
use crate::dataset::{Item, Landing, MeantFile, Role};
use crate::model::{Api, FaultKind, words};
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
        if entry.status == Status::Read && entry.item == Some(file.item) {
            tag_layout(report, file, entry);
        }
    }
    // Backwards, so that a folder is summed up after all that it holds.
    for (index, node) in nodes.iter().enumerate().rev() {
        let entry = &mut entries[index];
        if let Some(fault) = &node.fault {
            entry.tag(Level::Error, "unreadable", format!("It cannot be listed: {fault}"));
        }
        tag_entry(report, index, entry);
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
    let (file, item) = (&report.tree.nodes[node].entry, entry.item.map(|item| &report.items[item]));
    if entry.status != Status::Read {
        let (status, because) = (entry.status.name(), format!("Spark does not read it: {}", entry.reason));
        match entry.meant_rows.filter(|&rows| rows > 0 && entry.status != Status::Filtered) {
            Some(rows) => entry.tag(Level::Error, format!("{status} · {}", words::count(rows, "row")), because),
            None => entry.tag(Level::Plain, status, because),
        }
        return;
    }
    let own_fault = item.and_then(|item| if let Role::Unreadable(fault) = &item.role { Some(fault) } else { None });
    match (report.spark.file_fault(file).or(own_fault), report.spark.error()) {
        (_, Some(error)) if error.file.as_ref() == Some(&file.path) => {
            entry.tag(Level::Error, "Spark fails", &error.message)
        }
        (Some(fault), _) if fault.kind == FaultKind::NotChecked => {
            entry.tag(Level::Warning, "not checked", words::capitalised(&fault.message))
        }
        (Some(fault), _) => entry.tag(Level::Error, "unreadable", words::capitalised(&fault.message)),
        (None, _) => {}
    }
    if report.spark.prediction.schema_file.as_ref().is_some_and(|giver| giver.revision == file.revision) {
        let label = if report.call.api == Api::Csv && report.spark.prediction.drops_headers {
            "gives the header"
        } else {
            "gives the columns"
        };
        entry.tag(Level::Info, label, "Spark takes the columns of the whole table from this file");
    }
    if let Some((index, item)) = entry.item.zip(item) {
        tag_content(report, index, item, entry);
    }
}

fn tag_content(report: &Report, index: usize, item: &Item, entry: &mut EntryReport) {
    let api = report.call.api;
    let wants_tables = matches!(api, Api::Csv | Api::Json | Api::Parquet | Api::Orc);
    let is_table = report.headers.group_of(index).is_some();
    match item.role {
        Role::Foreign(what) if wants_tables => {
            entry.tag(Level::Error, "not data", format!("It is {what}, and Spark reads it as rows"))
        }
        Role::Note if wants_tables && !is_table => {
            entry.tag(Level::Error, "not data", "It is a note, and Spark reads it as rows")
        }
        Role::Table(own) if wants_tables && own != api => {
            entry.tag(
                Level::Error,
                own.name(),
                format!("It holds {}, and Spark reads it as {}", own.name(), api.name()),
            );
        }
        Role::Archive if !report.spark.prediction.opens_archives => {
            entry.tag(Level::Error, "archive", "Spark does not unpack it, and reads its raw bytes as rows");
        }
        _ => {}
    }
    if let Some(file) = report.encodings.of_item(index).filter(|file| file.garbled > Some(0)) {
        let (own, spark, lines) = (file.guess.encoding.name(), file.decodings.spark.name(), file.garbled.unwrap_or(0));
        let label = if own == spark { "bad bytes" } else { own };
        entry.tag(
            Level::Error,
            label,
            format!("It is {own}; read as {spark}, {} garbled", words::count(lines, "line")),
        );
    }
    let landings = report.headers.group_of(index).map_or(&[][..], |group| &report.headers.groups[group].landings);
    let has = |test: fn(&Landing) -> bool| landings.iter().any(test);
    if has(|landing| matches!(landing, Landing::Uncut(_))) {
        entry.tag(Level::Error, "delimiter", "Its delimiter is not the one in the read call");
    } else if has(|landing| matches!(landing, Landing::Moved(..))) {
        entry.tag(
            Level::Error,
            "column order",
            "Spark fills columns by position, so its values land under other names",
        );
    } else if has(|landing| matches!(landing, Landing::Dropped(_))) {
        entry.tag(Level::Error, "column dropped", "It has a column that Spark's table lacks");
    } else if has(|landing| matches!(landing, Landing::Retyped(..))) && api != Api::Json {
        entry.tag(Level::Warning, "other type", "It stores a column as another type than Spark's table has");
    } else if has(|landing| *landing == Landing::Missing) && api != Api::Json {
        entry.tag(Level::Warning, "column missing", "It lacks a column that other files have");
    }
    if let Some(codec) = item.input.codec.name() {
        let splits = if item.input.codec == Codec::Bzip2 { "" } else { ", which cannot be split" };
        entry.tag(Level::Plain, codec, format!("It is compressed with {codec}{splits}"));
    }
}

fn tag_layout(report: &Report, file: &MeantFile, entry: &mut EntryReport) {
    let titles = report.items[file.item].text().map_or(0, |text| text.title_lines);
    match (file.layout.header.is_some(), report.spark.prediction.drops_headers) {
        _ if titles > 0 => {
            entry.tag(Level::Error, "title row", format!("{} above its table", words::count(titles, "line")))
        }
        (false, true) => entry.tag(Level::Error, "no header", "It has no header, so Spark drops its first row"),
        (true, false) => {
            entry.tag(Level::Error, "header as data", "The read call has no header option, so its header becomes a row")
        }
        _ => {}
    }
}
