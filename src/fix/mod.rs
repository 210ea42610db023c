//! All that dryread writes for the user: a script that reads the originals, a clean copy, and single files.

mod account;
mod audit;
mod copy;
mod digest;
mod export;
mod parts;
mod pieces;
mod scratch;
mod script;
mod target;
mod workbook;

pub use account::{Account, guesses};
pub use copy::{Copied, CopyFormat, copy};
pub use export::{WriteRow, export, is_workbook, rows_of};
pub use script::{script, write_script};
pub use target::{free_name, replace_file, write_file};

use crate::dataset::Dataset;
use crate::model::{ItemId, Override, words};
use crate::report::Report;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The table as meant cannot be had in the way asked.
    Unfit(String),
    /// No script can do it, for this reason.
    NeedsCopy(String),
    /// A file is damaged or not read. The pattern matches it alone.
    Unreadable { why: String, remedy: &'static str, pattern: String },
    /// Only the user can say what the table is. The flags are the ways to say it.
    Unanswered { why: String, flags: String },
    /// The target or the disk is at fault, or the work was interrupted.
    Failed(String),
}

impl Refusal {
    /// Its sentence with no flags of the command line in it.
    pub fn without_flags(&self) -> String {
        match self {
            Self::NeedsCopy(why) => say!(fix_use_clean_copy, why),
            Self::Unreadable { why, remedy, .. } => say!(fix_mend_or_leave_out, why, remedy),
            Self::Unanswered { why, .. } => say!(fix_answer_in_overview, why),
            Self::Unfit(message) | Self::Failed(message) => message.clone(),
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NeedsCopy(why) => out.write_str(&say!(fix_use_copy_flag, why)),
            Self::Unreadable { why, remedy, pattern } => {
                let rule = words::shell_word(&format!("{pattern}:include=false"));
                out.write_str(&say!(fix_mend_or_override, why, remedy, rule))
            }
            Self::Unanswered { why, flags } => out.write_str(&say!(fix_answer_with_flags, why, flags)),
            Self::Unfit(message) | Self::Failed(message) => out.write_str(message),
        }
    }
}

/// No fix is made of part of a table, or of one with no columns.
pub fn check_is_whole(report: &Report) -> Result<(), Refusal> {
    check_rows(report)?;
    if report.data.table().alignment.columns.is_empty() {
        return Err(Refusal::Unfit(say!(fix_no_columns).into()));
    }
    Ok(())
}

/// To be asked after the last row was read.
pub fn check_is_unchanged(report: &Report) -> Result<(), Refusal> {
    report.data.changed_file().map_or(Ok(()), |fault| Err(Refusal::Failed(say!(fix_try_again, fault))))
}

/// Refuses a table as meant that lacks rows, or may have stale ones.
pub fn check_rows(report: &Report) -> Result<(), Refusal> {
    if let Some(fault) = report.data.outage.as_ref().filter(|_| report.has_heads_only) {
        return Err(Refusal::Unfit(fault.to_string()));
    }
    if let Some((format, folder)) = report.data.tree.unread_logs().first() {
        let name = format.name();
        if let Some(fault) = report.data.tree.delta_fault() {
            return Err(Refusal::Unfit(say!(fix_unreadable_log, folder, name, fault)));
        }
        return Err(Refusal::Unfit(say!(fix_needs_log, folder, name, format = name.to_lowercase())));
    }
    if crate::spark::options::has_own_line_end(&report.data.call) {
        return Err(Refusal::Unfit(say!(fix_own_line_end).into()));
    }
    if let Some(misfit) = report.data.misfits().into_iter().next() {
        let remedy = match misfit.is_of_destination {
            true => say!(fix_misfit_of_destination),
            false => say!(fix_misfit_of_recipe),
        };
        return Err(Refusal::Unfit(words::run_on([misfit.sentence.as_str(), remedy])));
    }
    if let Some((node, fault)) = report.data.faults_as_meant().next() {
        let name = report.data.name_of_node(node);
        if fault.problem.remote().is_some() {
            return Err(Refusal::Unfit(say!(labelled, label = name, text = fault)));
        }
        return Err(Refusal::Unreadable {
            why: say!(fix_unreadable, name, fault),
            remedy: say!(fix_mend_it),
            pattern: Override::glob_for(&report.data.tree.nodes[node].entry.path),
        });
    }
    if let Some(why) = report.why_not_appendable() {
        return Err(Refusal::Unfit(why));
    }
    check_values(&report.data)?;
    check_is_answered(report)?;
    match report.why_no_meant_table() {
        Some(why) => Err(Refusal::Unfit(why)),
        None if !report.is_complete => Err(Refusal::Failed(say!(fix_still_reading).into())),

        None => Ok(()),
    }
}

/// Refuses where any choice that dryread made could lose something.
fn check_is_answered(report: &Report) -> Result<(), Refusal> {
    if let Some(why) = report.why_no_one_table().filter(|_| !report.data.tables.is_empty()) {
        return Err(Refusal::Unanswered { why, flags: "--table NAME".into() });
    }
    for file in &report.data.table().files {
        let Some(xml) = report.data.items[file.item].xml.as_ref().filter(|xml| !xml.is_tag_called) else { continue };
        if let Some(rival) = xml.rival_tag() {
            let (name, tag) = (report.data.name_of(file.item), &xml.form.row_tag);
            return Err(Refusal::Unfit(say!(fix_two_row_tags, name, tag, rival)));
        }
    }
    let Some(question) = report.data.questions.iter().find(|question| question.is_urgent()) else { return Ok(()) };
    let [first, second] = report.ask(question).choices;
    let files = report.data.name_of_items(&question.items);
    Err(Refusal::Unanswered {
        why: say!(
            fix_two_readings,
            files,
            first = first.label,
            first_outcome = first.outcome,
            second = second.label,
            second_outcome = second.outcome
        ),
        flags: words::any_of([first.answer.flags(), second.answer.flags()]),
    })
}

/// Refuses a table that lacks values although all its files could be read to their end.
fn check_values(data: &Dataset) -> Result<(), Refusal> {
    let refusal = |item: ItemId, why: String, remedy| {
        Err(Refusal::Unreadable { why, remedy, pattern: Override::glob_for(&data.items[item].input.path()) })
    };
    if let Some(unread) = data.unread.first() {
        return refusal(unread.item, unread.describe(data), unread.remedy());
    }
    let table = data.table();
    let has_structs = table.alignment.columns.iter().any(|column| column.kind.is_nested());
    for file in &table.files {
        let seen = file.facts.as_ref().map(|facts| facts.seen_in_json).unwrap_or_default();
        if let Some(line) = seen.overwritten_value.or(seen.repeated_key.filter(|_| has_structs)) {
            let why = say!(fix_key_twice, line, file = data.name_of(file.item));
            return refusal(file.item, why, say!(fix_mend_it));
        }
    }
    match table.mixed_durations().into_iter().find(|duration| duration.is_nested) {
        Some(duration) => {
            let (item, _) = duration.coarser[0];
            refusal(item, say!(fix_other_unit, file = data.name_of(item), column = duration.path), say!(fix_mend_it))
        }
        None => Ok(()),
    }
}
