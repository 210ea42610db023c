//! The sentences that sum a report up, the same in the window and the terminal.

use crate::dataset::{HeaderGroup, Landing};
use crate::meant::Conventions;
use crate::model::{DataType, Field, words};
use crate::report::{Extent, Report, Status};

pub fn clean_with(options: &[(&'static str, String)]) -> String {
    format!("The read was checked again, and is clean with {}", crate::rules::spell_options(options))
}

impl Report {
    /// `11 read · 2 hidden · 1 skipped`
    pub fn tally(&self) -> String {
        if self.data.has_only_sheets() {
            return format!("{} in the table", self.sources());
        }
        let mut counts = [0; Status::ALL.len()];
        for (_, entry) in self.data.tree.nodes.iter().zip(&self.entries).filter(|(node, _)| !node.entry.is_folder()) {
            counts[entry.status as usize] += 1;
        }
        let parts = Status::ALL.iter().zip(counts).filter(|(_, count)| *count > 0);
        let parts: Vec<String> =
            parts.map(|(status, count)| format!("{} {}", words::number(count), status.name())).collect();
        if parts.is_empty() { "No files".into() } else { parts.join(" · ") }
    }

    /// `2 files and 12 sheets`
    pub fn sources(&self) -> String {
        self.data.count_of_items(self.data.table().files.iter().map(|file| file.item))
    }

    pub fn headers_title(&self) -> String {
        let groups = &self.data.headers.groups;
        let files = self.data.count_of_items(groups.iter().flat_map(|group| &group.items).copied());
        match (groups.len(), self.data.headers.by_position) {
            (0, _) if self.data.has_meant_table() => "No file has columns to compare".into(),
            (0, _) => format!("{} reads no headers", self.data.call.api.name()),
            (1, true) if !groups[0].has_header => format!("No header in {files}"),
            (count, by_position) => {
                format!("{} in {files}", words::count(count, if by_position { "header" } else { "schema" }))
            }
        }
    }

    /// What the files of a group hold in each column of the matrix, in words.
    pub fn types_in(&self, group: &HeaderGroup) -> Vec<String> {
        let files = group.items.iter().filter(|_| self.data.headers.by_position).filter_map(|&item| {
            let file =
                &self.data.meant.files[self.data.meant.files.binary_search_by_key(&item, |file| file.item).ok()?];
            Some((&file.facts.as_ref()?.profiles, &self.data.items[item].overrule))
        });
        let mut seen = std::collections::HashSet::new();
        let mut held = vec![std::collections::BTreeSet::new(); group.names.len()];
        for (profiles, overrule) in files.filter(|(profiles, _)| seen.insert(*profiles)) {
            for (words, profile) in held.iter_mut().zip(profiles.iter()) {
                words.extend(
                    match profile.kind(profile.spelling(Conventions {
                        decimal_comma: overrule.decimal_comma,
                        day_first: overrule.day_first,
                        ..Conventions::default()
                    })) {
                        DataType::Void => None,
                        DataType::Decimal { scale: 0, .. } => Some("whole numbers"),
                        DataType::Decimal { .. } | DataType::Double => Some("decimals"),
                        DataType::Date => Some("dates"),
                        DataType::TimestampNtz => Some("timestamps"),
                        DataType::Boolean => Some("booleans"),
                        _ => Some("text"),
                    },
                );
            }
        }
        let describe = |(landing, column): (&Landing, &Field)| match (landing, landing.position()) {
            (_, None) => "missing".into(),
            (Landing::Retyped(_, kind), _) => kind.to_string(),
            _ if !self.data.headers.by_position => column.kind.to_string(),
            (_, Some(at)) if held[at].is_empty() => if self.data.meant.is_complete { "no values" } else { "…" }.into(),
            (_, Some(at)) => held[at].iter().copied().collect::<Vec<_>>().join(", "),
        };
        group.landings.iter().zip(&self.data.headers.columns).map(describe).collect()
    }

    pub fn encodings_title(&self) -> String {
        let files = &self.data.encodings.files;
        let garbled = files.iter().filter(|file| file.garbled > Some(0)).count();
        match garbled {
            _ if files.is_empty() => "No file is read as text".into(),
            0 if self.data.outage.is_some() => "No garbled text in what could be read".into(),
            0 if files.iter().any(|file| file.garbled.is_none()) => "No garbled text so far".into(),
            0 => "Spark decodes every file correctly".into(),
            _ => format!("Spark garbles the text of {}", words::count(garbled, "file")),
        }
    }

    /// What Spark ignores or leaves to chance.
    pub fn notes(&self) -> Vec<String> {
        let prediction = &self.data.spark.prediction;
        let mut notes = prediction.notes.iter().map(ToString::to_string).collect::<Vec<_>>();
        if self.request.extent == Extent::Heads {
            notes.push(
                "Only the start of each file was read, so no rows are counted and encodings are first guesses. `dryread check` reads every byte".into(),
            );
        }
        let could_differ = self.data.headers.groups.len() > 1
            || (!matches!(self.request.extent, Extent::Heads | Extent::Findings | Extent::All)
                && prediction.files.len() > 1);
        if let Some(file) = prediction
            .schema_file
            .as_ref()
            .filter(|file| prediction.schema_file_ties && could_differ && !file.is_remote())
        {
            let file = self.data.tree.short(&file.path);
            notes.push(format!(
                "{file} gives the columns only because it is listed first; a local disk may list another first"
            ));
        }
        notes
    }
}
