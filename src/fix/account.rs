//! What a fix leaves out, and what it takes for granted without proof.

use typed_index_collections::TiVec;

use super::Refusal;
use super::audit::{Audit, audit, stretches};
use crate::dataset::Role;
use crate::dataset::Staleness;
use crate::meant::encoding::Basis;
use crate::model::{AsideKind, FileId, ItemId, words};
use crate::report::Report;
use crate::spark::Fate;
use crate::work::{self, Job};

#[derive(Clone, Debug, Default)]
pub struct Account {
    pub left_out: Vec<String>,
    /// The steps that change the number of rows, each with its figures.
    pub changes: Vec<String>,
    pub guesses: Vec<String>,
    pub doubts: Vec<String>,
}

/// Phrases, each with the files that it holds for and a count.
#[derive(Default)]
struct ByFile(Vec<(String, Vec<ItemId>, u64)>);

impl ByFile {
    fn add(&mut self, phrase: &str, item: ItemId, count: u64) {
        match self.0.iter_mut().find(|(known, ..)| known == phrase) {
            _ if count == 0 => {}
            Some((_, items, sum)) => {
                items.push(item);
                *sum += count;
            }
            None => self.0.push((phrase.into(), vec![item], count)),
        }
    }

    fn spell(self, report: &Report, sentence: impl Fn(&str, u64) -> String) -> Vec<String> {
        let files = |items: &[ItemId]| words::some_of(items.iter().map(|&item| report.data.name_of(item)), 3);
        self.0
            .iter()
            .map(|(phrase, items, count)| format!("{} in {}", sentence(phrase, *count), files(items)))
            .collect()
    }
}

impl Account {
    /// Reads every file once more, and refuses if a character of one is missing from the table.
    pub(super) fn of(report: &Report, job: &Job) -> Result<Self, Refusal> {
        let data = &report.data;
        let mut lines = ByFile::default();
        let mut kept = ByFile::default();
        let mut unverified = ByFile::default();
        let files = &data.table().files;
        let parts: Vec<_> = files
            .iter_enumerated()
            .flat_map(|(index, file)| stretches(data, file).into_iter().map(move |stretch| (index, stretch)))
            .collect();
        let mut audits: TiVec<FileId, Audit> = files.iter().map(|_| Audit::default()).collect();
        let of_parts = work::on_all_cores(&parts, |&(index, stretch)| audit(data, &files[index], stretch, job))?;
        parts.iter().zip(&of_parts).for_each(|(&(index, _), found)| audits[index].absorb(found));
        for (file, found) in files.iter().zip(audits) {
            lines.add("above the header", file.item, found.titles);
            lines.add("of other tables", file.item, found.below_table);
            lines.add("with the header again", file.item, found.second_headers);
            lines.add("of comment", file.item, found.comments);
            let doubt = match data.items[file.item].xml {
                Some(_) => "no second XML parser has confirmed the rows",
                None => "no second JSON parser could confirm the rows",
            };
            unverified.add(doubt, file.item, found.is_unverified.into());
            let Some(facts) = &file.facts else { continue };
            let dropped = file.steps.dropped_asides.len() as u64 + facts.matched.iter().sum::<u64>();
            lines.add("that the recipe drops", file.item, dropped);
            for kind in AsideKind::ALL {
                kept.add(kind.name(), file.item, facts.asides.iter().filter(|aside| aside.kind == kind).count() as u64);
            }
        }
        let mut left_out = lines.spell(report, |phrase, count| format!("{} {phrase}", words::count(count, "line")));
        left_out.extend(files_left_out(report));
        let columns = data
            .recipe
            .columns
            .iter()
            .filter(|steps| steps.leave_out && steps.names().any(|name| data.has_column_as_meant(name)));
        left_out.extend(columns.map(|steps| format!("the column {}, as the recipe says", steps.name)));

        let mut doubts =
            kept.spell(report, |kind, count| format!("the table still has {} like {kind}", words::count(count, "row")));
        doubts.extend(unverified.spell(report, |phrase, _| phrase.into()));
        doubts.extend(report.doubts());
        Ok(Self { left_out, changes: changes(report), guesses: guesses(report), doubts })
    }
}

fn changes(report: &Report) -> Vec<String> {
    let files = &report.data.table().files;
    let mut counts: Vec<(&str, [u64; 2])> = Vec::new();
    for (file, facts) in files.iter().filter_map(|file| Some((file, file.facts.as_ref()?))) {
        // One step of the recipe may run as several.
        let own: Vec<_> = file.steps.reshapes().iter().map(|step| step.name).zip(&facts.reshaped).collect();
        for run in own.chunk_by(|a, b| a.0 == b.0) {
            let (name, [taken, given]) = (run[0].0, [run[0].1[0], run[run.len() - 1].1[1]]);
            match counts.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sums)) => *sums = [sums[0] + taken, sums[1] + given],
                None => counts.push((name, [taken, given])),
            }
        }
    }
    counts.retain(|(_, [taken, given])| taken != given);
    let sentence = |(name, [taken, given]): (&str, [u64; 2])| {
        format!("{name} makes {} of {}", words::count(given, "row"), words::number(taken))
    };
    let repeated: usize = files.iter().map(|file| file.steps.repeated_rows.len()).sum();
    let repeated =
        (repeated > 0).then(|| format!("the table has {} less that came twice", words::count(repeated, "row")));
    let filtered: u64 = files.iter().flat_map(|file| &file.facts).map(|facts| facts.filtered_rows).sum();
    let filtered = (filtered > 0).then(|| format!("the filters take out {}", words::count(filtered, "row")));
    counts.into_iter().map(sentence).chain(repeated).chain(filtered).collect()
}

fn files_left_out(report: &Report) -> Vec<String> {
    let data = &report.data;
    let mut by_reason = ByFile::default();
    for (index, item) in data.items.iter_enumerated().filter(|(index, _)| data.table().file_of(*index).is_none()) {
        let reason = match &item.role {
            Role::Table(_)
                if data.meant.file_of(index).is_some()
                    && data.summaries().is_some_and(|own| own.items.contains(&index)) =>
            {
                "the sum of the other files".into()
            }
            Role::Table(_) if data.meant.file_of(index).is_some() => "a copy of another file".into(),
            Role::Table(format) => format!("a table as {}", format.api().name()),
            Role::Note => "a note".into(),
            Role::Foreign(what) => what.to_string(),
            Role::OtherSheet if item.is_hidden_sheet() => "a hidden sheet".into(),
            Role::OtherSheet => "a sheet with other columns".into(),
            Role::OtherTable => "another table".into(),
            Role::Stale(Staleness::NotInDeltaLog) => "a file that the Delta log does not count".into(),
            Role::Stale(_) => "a part that the log of Databricks does not count".into(),
            Role::Excluded => "what you left out".into(),
            Role::Unknown | Role::Empty | Role::Marker | Role::Archive | Role::Workbook | Role::Unreadable(_) => {
                continue;
            }
        };
        by_reason.add(&reason, index, 1);
    }
    by_reason.spell(report, |reason, _| reason.into())
}

pub fn guesses(report: &Report) -> Vec<String> {
    let mut guesses = ByFile::default();
    for file in &report.data.table().files {
        let item = &report.data.items[file.item];
        let mut add = |applies: bool, phrase: &str| guesses.add(phrase, file.item, applies.into());
        let fate = report.data.spark.prediction.fates.get(&item.input.entry.revision);
        add(matches!(fate, Some(Fate::Filtered(_))), "the table takes the rows that the call's filter passes over");
        let Some(text) = item.text() else { continue };
        let unsure = if text.guess.is_unsure() { ", which is unsure," } else { "" };
        add(
            text.guess.is_by_detector() || text.guess.is_unsure(),
            &format!("the encoding is {}{unsure}", text.guess.encoding.name()),
        );
        add(matches!(text.guess.basis, Basis::MostlyValid(_)), "bytes that are not UTF-8 may become U+FFFD");
        add(
            file.facts.as_ref().is_some_and(|facts| facts.seen.reordering_header.is_some()),
            "the rows below a second header have its order of columns",
        );
        add(text.titles > 0 && item.overrule.title_lines.is_none(), "the lines above the header are titles");
        add(
            text.json.is_none() && file.layout.header.is_none() && item.overrule.header.is_none(),
            "the first line is data",
        );
        add(report.data.takes_unsure_header(file), "the first line is a header");
    }
    [guesses.spell(report, |phrase, _| phrase.into()), report.borrowed_spellings()].concat()
}
