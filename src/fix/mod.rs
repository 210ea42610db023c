//! The two ways to get the table as meant into Spark: a script that reads the originals, and a clean copy.

mod copy;
mod digest;
mod groups;
mod parts;
mod script;
mod script_group;
mod target;

pub use copy::{Copied, copy};
pub use parts::CopyFormat;
pub use script::script;
pub use target::write_file;

use crate::meant::encoding::Basis;
use crate::model::{ItemId, Override, words};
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
fn check_is_whole(report: &Report) -> Result<(), Refusal> {
    if let Some((node, fault)) = report.data.faults_as_meant().next() {
        let name = report.data.name_of_node(node);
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
        None if !report.data.meant.is_complete => Err(Refusal::Failed("the folder is still being read".into())),
        None if report.data.meant.alignment.columns.is_empty() => {
            Err(Refusal::Unfit("the files have no columns".into()))
        }
        None => Ok(()),
    }
}

/// What a fix takes for granted without proof.
pub fn guesses(report: &Report) -> Vec<String> {
    let mut guesses: Vec<(String, Vec<ItemId>)> = Vec::new();
    for file in &report.data.meant.files {
        let item = &report.data.items[file.item];
        let Some(text) = item.text() else { continue };
        let encoding = matches!(text.guess.basis, Basis::Guessed(_))
            .then(|| format!("the encoding is {}", text.guess.encoding.name()));
        let bad_bytes = matches!(text.guess.basis, Basis::MostlyValid(_))
            .then(|| "bytes that are not UTF-8 may become U+FFFD".into());
        let titles = (!text.titles.is_empty() && item.overrule.title_lines.is_none())
            .then(|| "the lines above the header are titles".into());
        let is_headless = text.json.is_none() && file.layout.header.is_none() && item.overrule.header.is_none();
        for guess in
            [encoding, bad_bytes, titles, is_headless.then(|| "the first line is data".into())].into_iter().flatten()
        {
            match guesses.iter_mut().find(|(known, _)| *known == guess) {
                Some((_, items)) => items.push(file.item),
                None => guesses.push((guess, vec![file.item])),
            }
        }
    }
    let spell = |(guess, items): (String, Vec<ItemId>)| {
        format!("{guess} in {}", words::some_of(items.iter().map(|&item| report.data.name_of(item)), 3))
    };
    guesses.into_iter().map(spell).collect()
}
