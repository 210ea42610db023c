//! The sentences that sum a report up, the same in the window and the terminal.

use super::{Extent, Report, Status};
use crate::dataset::Role;
use crate::model::{Api, words};

impl Report {
    /// An item's path, as short as it can be.
    pub fn name_of(&self, item: usize) -> String {
        self.tree.short(&self.items[item].input.path()).into()
    }

    /// One file by its name, several by their number.
    pub fn name_of_items(&self, items: &[usize]) -> String {
        if let [only] = items { self.name_of(*only) } else { words::count(items.len(), "file") }
    }

    /// `11 read · 2 hidden · 1 skipped`
    pub fn tally(&self) -> String {
        let mut counts = [0; Status::ALL.len()];
        for (_, entry) in self.tree.nodes.iter().zip(&self.entries).filter(|(node, _)| !node.entry.is_folder()) {
            counts[entry.status as usize] += 1;
        }
        let parts = Status::ALL.iter().zip(counts).filter(|(_, count)| *count > 0);
        let parts: Vec<String> =
            parts.map(|(status, count)| format!("{} {}", words::number(count), status.name())).collect();
        if parts.is_empty() { "No files".into() } else { parts.join(" · ") }
    }

    pub fn headers_title(&self) -> String {
        let groups = &self.headers.groups;
        let files = words::count(groups.iter().map(|group| group.items.len()).sum::<usize>(), "file");
        match (groups.len(), self.headers.by_position) {
            (0, _) if matches!(self.call.api, Api::Csv | Api::Json | Api::Parquet | Api::Orc) => {
                "No file has columns to compare".into()
            }
            (0, _) => format!("{} reads no headers", self.call.api.name()),
            (1, true) if !groups[0].has_header => format!("No header in {files}"),
            (count, by_position) => {
                format!("{} in {files}", words::count(count, if by_position { "header" } else { "schema" }))
            }
        }
    }

    pub fn encodings_title(&self) -> String {
        let files = &self.encodings.files;
        let garbled = files.iter().filter(|file| file.garbled > Some(0)).count();
        match garbled {
            _ if files.is_empty() => "No file is read as text".into(),
            0 if files.iter().any(|file| file.garbled.is_none()) => "No garbled text so far".into(),
            0 => "Spark decodes every file correctly".into(),
            _ => format!("Spark garbles the text of {}", words::count(garbled, "file")),
        }
    }

    /// What Spark ignores or leaves to chance.
    pub fn notes(&self) -> Vec<String> {
        let prediction = &self.spark.prediction;
        let mut notes = prediction.notes.clone();
        let could_differ =
            self.headers.groups.len() > 1 || (self.request.extent != Extent::All && prediction.files.len() > 1);
        if let Some(file) = prediction.schema_file.as_ref().filter(|_| prediction.schema_file_ties && could_differ) {
            let file = self.tree.short(&file.path);
            notes.push(format!(
                "{file} gives the columns only because it is listed first; a local disk may list another first"
            ));
        }
        notes
    }

    pub fn why_no_meant_table(&self) -> Option<String> {
        match self.call.api {
            _ if !self.meant.files.is_empty() || !self.is_complete => None,
            Api::Csv => Some("no file here holds a table in delimited text".into()),
            api => Some(format!("the reading as meant covers delimited text only, not {}", api.name())),
        }
    }

    /// Why the table as meant is less than all that the files hold.
    pub fn meant_gaps(&self) -> Vec<String> {
        let left_out = self.items.iter().enumerate().filter_map(|(index, item)| match &item.role {
            Role::Unreadable(fault) => Some(format!("{} is left out: {fault}", self.name_of(index))),
            Role::Foreign(what) if item.probe.is_some() => {
                Some(format!("{} is left out: it is {what}", self.name_of(index)))
            }
            _ => None,
        });
        let cut_short = self.meant.files.iter().filter_map(|file| {
            Some(format!("{} ends early: {}", self.name_of(file.item), file.facts.as_ref()?.fault.as_ref()?))
        });
        let unlisted = self.tree.nodes.iter().filter(|node| node.is_wanted).filter_map(|node| {
            Some(format!("{} cannot be listed: {}", self.tree.short(&node.entry.path), node.fault.as_ref()?))
        });
        left_out.chain(cut_short).chain(unlisted).collect()
    }
}
