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

/// Why some lines of a file are not in the table.
#[derive(PartialEq)]
enum Lines {
    Titles,
    OtherTables,
    SecondHeaders,
    Comments,
    Dropped,
}

impl Lines {
    fn describe(self, lines: u64) -> String {
        match self {
            Self::Titles => say!(account_title_lines, lines),
            Self::OtherTables => say!(account_lines_of_other_tables, lines),
            Self::SecondHeaders => say!(account_header_lines, lines),
            Self::Comments => say!(account_comment_lines, lines),
            Self::Dropped => say!(account_dropped_lines, lines),
        }
    }
}

/// Remarks, each with the files that it holds for and a count.
struct ByFile<T>(Vec<(T, Vec<ItemId>, u64)>);

impl<T: PartialEq> ByFile<T> {
    fn new() -> Self {
        Self(Vec::new())
    }

    fn add(&mut self, remark: T, item: ItemId, count: u64) {
        match self.0.iter_mut().find(|(known, ..)| *known == remark) {
            _ if count == 0 => {}
            Some((_, items, sum)) => {
                items.push(item);
                *sum += count;
            }
            None => self.0.push((remark, vec![item], count)),
        }
    }

    fn spell(self, report: &Report, describe: impl Fn(T, u64) -> String) -> Vec<String> {
        self.spell_with_files(report, |remark, count, files| {
            say!(account_in_files, what = describe(remark, count), files)
        })
    }

    /// For remarks that place the names of their files themselves.
    fn spell_with_files(self, report: &Report, describe: impl Fn(T, u64, String) -> String) -> Vec<String> {
        let files = |items: &[ItemId]| words::some_of(items.iter().map(|&item| report.data.name_of(item)), 3);
        self.0.into_iter().map(|(remark, items, count)| describe(remark, count, files(&items))).collect()
    }
}

impl Account {
    /// Reads every file once more, and refuses if a character of one is missing from the table.
    pub(super) fn of(report: &Report, job: &Job) -> Result<Self, Refusal> {
        let data = &report.data;
        let mut lines = ByFile::new();
        let mut kept = ByFile::new();
        let mut unverified = ByFile::new();
        let files = &data.table().files;
        let parts: Vec<_> = files
            .iter_enumerated()
            .flat_map(|(index, file)| stretches(data, file).into_iter().map(move |stretch| (index, stretch)))
            .collect();
        let mut audits: TiVec<FileId, Audit> = files.iter().map(|_| Audit::default()).collect();
        let of_parts = work::on_all_cores(&parts, |&(index, stretch)| audit(data, &files[index], stretch, job))?;
        parts.iter().zip(&of_parts).for_each(|(&(index, _), found)| audits[index].absorb(found));
        for (file, found) in files.iter().zip(audits) {
            lines.add(Lines::Titles, file.item, found.titles);
            lines.add(Lines::OtherTables, file.item, found.below_table);
            lines.add(Lines::SecondHeaders, file.item, found.second_headers);
            lines.add(Lines::Comments, file.item, found.comments);
            let doubt = match data.items[file.item].xml {
                Some(_) => phrase!(account_xml_unconfirmed),
                None => phrase!(account_json_unconfirmed),
            };
            unverified.add(doubt, file.item, found.is_unverified.into());
            let Some(facts) = &file.facts else { continue };
            let dropped = file.steps.dropped_asides.len() as u64 + facts.matched.iter().sum::<u64>();
            lines.add(Lines::Dropped, file.item, dropped);
            for kind in AsideKind::ALL {
                kept.add(kind.name(), file.item, facts.asides.iter().filter(|aside| aside.kind == kind).count() as u64);
            }
        }
        let mut left_out = lines.spell(report, Lines::describe);
        left_out.extend(files_left_out(report));
        let columns = data
            .recipe
            .columns
            .iter()
            .filter(|steps| steps.leave_out && steps.names().any(|name| data.has_column_as_meant(name)));
        left_out.extend(columns.map(|steps| say!(account_column_left_out, column = steps.name)));

        let mut doubts = kept.spell(report, |kind, count| say!(account_asides_kept, rows = count, kind));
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
    let sentence = |(name, [taken, given]): (&str, [u64; 2])| say!(account_step_changes_rows, name, given, taken);
    let repeated: usize = files.iter().map(|file| file.steps.repeated_rows.len()).sum();
    let repeated = (repeated > 0).then(|| say!(account_repeats_dropped, rows = repeated));
    let filtered: u64 = files.iter().flat_map(|file| &file.facts).map(|facts| facts.filtered_rows).sum();
    let filtered = (filtered > 0).then(|| say!(account_rows_filtered, rows = filtered));
    counts.into_iter().map(sentence).chain(repeated).chain(filtered).collect()
}

fn files_left_out(report: &Report) -> Vec<String> {
    let data = &report.data;
    let mut by_reason = ByFile::new();
    for (index, item) in data.items.iter_enumerated().filter(|(index, _)| data.table().file_of(*index).is_none()) {
        let reason = match &item.role {
            Role::Table(_)
                if data.meant.file_of(index).is_some()
                    && data.summaries().is_some_and(|own| own.items.contains(&index)) =>
            {
                say!(account_summary).into()
            }
            Role::Table(_) if data.meant.file_of(index).is_some() => say!(account_copy).into(),
            Role::Table(format) => say!(account_other_format, format = format.api().name()),
            Role::Note => say!(account_note).into(),
            Role::Foreign(what) => what.to_string(),
            Role::OtherSheet if item.is_hidden_sheet() => say!(account_hidden_sheet).into(),
            Role::OtherSheet => say!(account_other_sheet).into(),
            Role::OtherTable => say!(account_other_table).into(),
            Role::Stale(Staleness::NotInDeltaLog) => say!(account_not_in_delta_log).into(),
            Role::Stale(_) => say!(account_not_in_commit_log).into(),
            Role::Excluded => say!(account_excluded).into(),
            Role::Unknown | Role::Empty | Role::Marker | Role::Archive | Role::Workbook | Role::Unreadable(_) => {
                continue;
            }
        };
        by_reason.add(reason, index, 1);
    }
    by_reason.spell(report, |reason, _| reason)
}

#[derive(PartialEq)]
enum Guess {
    Encoding(&'static str),
    UnsureEncoding(&'static str),
    /// A statement with no arguments.
    Other(&'static str),
}

impl Guess {
    fn describe(self, files: String) -> String {
        match self {
            Self::Encoding(encoding) => say!(account_in_files, what = say!(account_guess_encoding, encoding), files),
            Self::UnsureEncoding(encoding) => say!(account_guess_unsure_encoding, encoding, files),
            Self::Other(what) => say!(account_in_files, what, files),
        }
    }
}

pub fn guesses(report: &Report) -> Vec<String> {
    let mut guesses = ByFile::new();
    for file in &report.data.table().files {
        let item = &report.data.items[file.item];
        let mut add = |applies: bool, guess: Guess| {
            if applies {
                guesses.add(guess, file.item, 1);
            }
        };
        let fate = report.data.spark.prediction.fates.get(&item.input.entry.revision);
        add(matches!(fate, Some(Fate::Filtered(_))), Guess::Other(say!(account_guess_filtered)));
        let Some(text) = item.text() else { continue };
        let encoding = text.guess.encoding.name();
        if text.guess.is_unsure() {
            add(true, Guess::UnsureEncoding(encoding));
        } else if text.guess.is_by_detector() {
            add(true, Guess::Encoding(encoding));
        }
        add(matches!(text.guess.basis, Basis::MostlyValid(_)), Guess::Other(say!(account_guess_replaced_bytes)));
        add(
            file.facts.as_ref().is_some_and(|facts| facts.seen.reordering_header.is_some()),
            Guess::Other(say!(account_guess_second_header)),
        );
        add(text.titles > 0 && item.overrule.title_lines.is_none(), Guess::Other(say!(account_guess_titles)));
        add(
            text.json.is_none() && file.layout.header.is_none() && item.overrule.header.is_none(),
            Guess::Other(say!(account_guess_no_header)),
        );
        add(report.data.takes_unsure_header(file), Guess::Other(say!(account_guess_header)));
    }
    [guesses.spell_with_files(report, |guess, _, files| guess.describe(files)), report.borrowed_spellings()].concat()
}
