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

pub use account::{Account, guesses};
pub use copy::{Copied, copy};
pub use export::{WriteRow, export};
pub use parts::CopyFormat;
pub use script::{script, write_script};
pub use target::{free_name, replace_file, write_file};

use crate::model::{Override, words};
use crate::report::Report;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The table as meant cannot be had in the way asked.
    Unfit(String),
    /// No script can do it, for this reason.
    NeedsCopy(String),
    /// A file is damaged. The pattern matches it alone.
    Unreadable { why: String, pattern: String },
    /// The target or the disk is at fault, or the work was interrupted.
    Failed(String),
}

impl Refusal {
    /// Its sentence with no flags of the command line in it.
    pub fn without_flags(&self) -> String {
        match self {
            Self::NeedsCopy(why) => format!("{why}. Use the clean copy instead"),
            Self::Unreadable { why, .. } => format!("{why}. Mend it, or leave it out"),
            Self::Unfit(message) | Self::Failed(message) => message.clone(),
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NeedsCopy(why) => write!(out, "{why}. Use --copy instead"),
            Self::Unreadable { why, pattern } => {
                let rule = words::shell_word(&format!("{pattern}:include=false"));
                write!(out, "{why}. Mend it, or leave it out with --override {rule}")
            }
            Self::Unfit(message) | Self::Failed(message) => out.write_str(message),
        }
    }
}

/// No fix is made of part of a table, or of one with no columns.
pub fn check_is_whole(report: &Report) -> Result<(), Refusal> {
    check_rows(report)?;
    if report.data.table().alignment.columns.is_empty() {
        return Err(Refusal::Unfit("the files have no columns".into()));
    }
    Ok(())
}

/// Refuses a table as meant that lacks rows, or may have stale ones.
pub fn check_rows(report: &Report) -> Result<(), Refusal> {
    if let Some(fault) = report.data.outage.as_ref().filter(|_| report.has_heads_only) {
        return Err(Refusal::Unfit(fault.to_string()));
    }
    if let Some((format, folder)) = report.data.tree.managed_tables.first() {
        let name = format.name();
        return Err(Refusal::Unfit(format!(
            "{folder} is a table of {name}, and only its log says which files count. Read it with spark.read.format(\"{}\")",
            name.to_lowercase()
        )));
    }
    if crate::spark::options::has_own_line_end(&report.data.call) {
        return Err(Refusal::Unfit(
            "the call's lineSep is no line end, and the table as meant has a row for each line. If the files have usual \
            lines, take that option out"
                .into(),
        ));
    }
    if let Some(misfit) = report.data.misfits().into_iter().next() {
        return Err(Refusal::Unfit(format!("{}. Mend the file or the recipe", misfit.sentence)));
    }
    if let Some((node, fault)) = report.data.faults_as_meant().next() {
        let name = report.data.name_of_node(node);
        if fault.problem.remote().is_some() {
            return Err(Refusal::Unfit(format!("{name}: {fault}")));
        }
        return Err(Refusal::Unreadable {
            why: format!("{name} cannot be read in full: {fault}"),
            pattern: Override::glob_for(&report.data.tree.nodes[node].entry.path),
        });
    }
    match report.why_no_meant_table() {
        Some(why) => Err(Refusal::Unfit(why)),
        None if !report.is_complete => Err(Refusal::Failed("the folder is still being read".into())),

        None => Ok(()),
    }
}
