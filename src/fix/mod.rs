//! The two ways to get the table as meant into Spark: a script that reads the originals, and a clean copy.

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
    /// The target or the disk is at fault, or the work was interrupted.
    Failed(String),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::Unfit(message) | Self::Failed(message)) = self;
        out.write_str(message)
    }
}

/// No fix is made of part of a table.
pub fn check_is_whole(report: &Report) -> Result<(), Refusal> {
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
    if let Some(misfit) = report.data.misfits().into_iter().next() {
        return Err(Refusal::Unfit(format!("{}. Mend the file or the recipe", misfit.sentence)));
    }
    if let Some((node, fault)) = report.data.faults_as_meant().next() {
        let name = report.data.name_of_node(node);
        if fault.problem.remote().is_some() {
            return Err(Refusal::Unfit(format!("{name}: {fault}")));
        }
        let rule = words::shell_word(&format!(
            "{}:include=false",
            Override::glob_for(&report.data.tree.nodes[node].entry.path)
        ));
        return Err(Refusal::Unfit(format!(
            "{name} cannot be read in full: {fault}. Mend it, or leave it out with --override {rule}"
        )));
    }
    match report.why_no_meant_table() {
        Some(why) => Err(Refusal::Unfit(why)),
        None if !report.is_complete => Err(Refusal::Failed("the folder is still being read".into())),
        None if report.data.table().alignment.columns.is_empty() => {
            Err(Refusal::Unfit("the files have no columns".into()))
        }
        None => Ok(()),
    }
}
