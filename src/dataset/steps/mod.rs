//! The steps on rows and files. Each file is one step: when it is proposed, with what words, and what it does. A step
//! takes judgement, so it is tried on all rows first, and none is taken unless the user says so.

mod proposal;
mod shares;
#[cfg(test)]
mod tests;

pub use proposal::{Suggestion, Takes};

use super::shaping::shape;
use super::{Dataset, FilePlan, TablePlan};
use crate::meant::{Text, steps};
use crate::model::{AsideKind, Hashed, ItemId};
use crate::work::Memo;

macro_rules! steps {
    ($($step:ident),* $(,)?) => {
        $(pub mod $step;)*
        /// In the order in which they are listed and applied.
        pub static ALL: &[&TableStep] = &[$(&$step::STEP),*];
    };
}

steps! {
    unwrap_lines,
    header_rows,
    copies,
    nested,
    asides,
    summaries,
    merge,
    cells,
}

pub struct TableStep {
    /// In a recipe, in JSON and after `--take`. Empty if its suggestions have names of their own.
    pub name: &'static str,
    /// Whether the table as meant shows a sign of it. A trial reads all rows, so a healthy folder must not need one.
    pub needs_trial: fn(&Dataset, &TablePlan) -> bool,
    pub propose: fn(&Proposing) -> Vec<Suggestion>,
    /// The way to cut a file that it puts in place of the guessed one.
    pub recut: fn(&Text) -> Option<&Hashed<Text>>,
    /// The files that it leaves out. Here the trial is the table under the recipe.
    pub leaves_out: fn(&Proposing) -> Vec<ItemId>,
}

/// What a step is proposed on.
pub struct Proposing<'a> {
    pub data: &'a Dataset,
    /// The table with its files cut in the best way, and no other step.
    pub start: &'a TablePlan,
    /// The same after every step that might help, if any step needs that.
    pub trial: Option<&'a TablePlan>,
}

impl TableStep {
    /// What a step is unless it says otherwise.
    const USUAL: Self = Self {
        name: "",
        needs_trial: |_, _| false,
        propose: |_| Vec::new(),
        recut: |_| None,
        leaves_out: |_| Vec::new(),
    };
}

/// The steps that a recipe takes with no more than their names.
pub fn switches() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|step| step.name).filter(|name| !name.is_empty() && *name != merge::STEP.name)
}

/// All that [`Suggestion::kind`] can be.
pub fn kinds() -> impl Iterator<Item = &'static str> {
    let own = ALL.iter().map(|step| step.name).filter(|name| !name.is_empty());
    own.chain(AsideKind::ALL.map(AsideKind::key)).chain(steps::ALL.iter().map(|step| step.name))
}

/// A file's text under the steps that pass `is_taken`.
pub fn recut(file: &FilePlan, is_taken: impl Fn(&str) -> bool) -> Option<&Hashed<Text>> {
    let taken = ALL.iter().filter(|step| is_taken(step.name));
    Some(taken.fold(file.text.as_ref()?, |text, step| (step.recut)(text).unwrap_or(text)))
}

/// `start` must be complete.
pub fn propose(data: &Dataset, start: &TablePlan, memo: &mut Memo) -> Vec<Suggestion> {
    let mut trial = None;
    if ALL.iter().any(|step| (step.needs_trial)(data, start)) {
        let mut recipe = cells::trial_recipe(data, start);
        let mut table = shape(data, start, &recipe, memo);
        if table.is_complete && cells::fall_back(&mut recipe, &table, &data.call) {
            table = shape(data, start, &recipe, memo);
        }
        trial = table.is_complete.then_some(table);
    }
    let proposing = Proposing { data, start, trial: trial.as_ref() };
    ALL.iter().flat_map(|step| (step.propose)(&proposing)).collect()
}
