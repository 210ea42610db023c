//! The sentences that sum a report up, the same in the window and the terminal.

use crate::dataset::{HeaderGroup, Landing};
use crate::meant::Conventions;
use crate::model::{DataType, Field, words};
use crate::report::{Extent, Report, Status};

pub fn clean_with(options: &[(&'static str, String)]) -> String {
    say!(summary_clean_with, options = crate::rules::spell_options(options))
}

impl Report {
    /// `11 read · 2 hidden · 1 skipped`
    pub fn tally(&self) -> String {
        if self.data.has_only_sheets() {
            return say!(summary_sources_in_table, sources = self.sources());
        }
        let mut counts = [0; Status::ALL.len()];
        for (_, entry) in self.data.tree.nodes.iter().zip(&self.entries).filter(|(node, _)| !node.entry.is_folder()) {
            counts[entry.status as usize] += 1;
        }
        let parts = Status::ALL.iter().zip(counts).filter(|(_, count)| *count > 0);
        let parts: Vec<String> = parts
            .map(|(status, count)| say!(summary_files_with_status, files = count, status = status.label()))
            .collect();
        if parts.is_empty() { say!(summary_no_files).into() } else { parts.join(" · ") }
    }

    /// `2 files and 12 sheets`
    pub fn sources(&self) -> String {
        self.data.count_of_items(self.data.table().files.iter().map(|file| file.item))
    }

    pub fn headers_title(&self) -> String {
        let groups = &self.data.headers.groups;
        let files = self.data.count_of_items(groups.iter().flat_map(|group| &group.items).copied());
        match (groups.len(), self.data.headers.by_position) {
            (0, _) if self.data.has_meant_table() => say!(summary_no_columns).into(),
            (0, _) => say!(summary_reads_no_headers, api = self.data.call.api.name()),
            (1, true) if !groups[0].has_header => say!(summary_no_header, files),
            (count, true) => say!(summary_headers, count, files),
            (count, false) => say!(summary_schemas, count, files),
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
                        DataType::Decimal { scale: 0, .. } => Some(say!(summary_holds_whole_numbers)),
                        DataType::Decimal { .. } | DataType::Double => Some(say!(summary_holds_decimals)),
                        DataType::Date => Some(say!(summary_holds_dates)),
                        DataType::TimestampNtz => Some(say!(summary_holds_timestamps)),
                        DataType::Boolean => Some(say!(summary_holds_booleans)),
                        _ => Some(say!(summary_holds_text)),
                    },
                );
            }
        }
        let describe = |(landing, column): (&Landing, &Field)| match (landing, landing.position()) {
            (_, None) => say!(position_missing).into(),
            (Landing::Retyped(_, kind), _) => kind.to_string(),
            _ if !self.data.headers.by_position => column.kind.to_string(),
            (_, Some(at)) if held[at].is_empty() => {
                if self.data.meant.is_complete { say!(summary_holds_no_values) } else { "…" }.into()
            }
            (_, Some(at)) => words::list(&held[at]),
        };
        group.landings.iter().zip(&self.data.headers.columns).map(describe).collect()
    }

    pub fn encodings_title(&self) -> String {
        let files = &self.data.encodings.files;
        let garbled = files.iter().filter(|file| file.garbled > Some(0)).count();
        match garbled {
            _ if files.is_empty() => say!(summary_no_text_files).into(),
            0 if self.data.outage.is_some() => say!(summary_not_garbled_where_read).into(),
            0 if files.iter().any(|file| file.garbled.is_none()) => say!(summary_not_garbled_so_far).into(),
            0 => say!(summary_not_garbled).into(),
            _ => say!(summary_garbled, files = garbled),
        }
    }

    /// What Spark ignores or leaves to chance.
    pub fn notes(&self) -> Vec<String> {
        let prediction = &self.data.spark.prediction;
        let mut notes = prediction.notes.iter().map(ToString::to_string).collect::<Vec<_>>();
        if self.request.extent == Extent::Heads {
            notes.push(say!(summary_heads_only).into());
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
            notes.push(say!(summary_schema_file_by_chance, file));
        }
        notes
    }
}
