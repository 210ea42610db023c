//! The steps on rows and files. Each file is one step: when it is proposed and with what words, what it does here and
//! in Spark, and an example that both are held to. A step takes judgement, so none is taken unless the user says so.

mod file_shape;
mod nesting;
mod proposal;
mod proposing;
mod repeats;
mod shares;
#[cfg(test)]
mod tests;
mod varying;

pub use file_shape::FileShape;
pub use proposal::{Suggestion, Takes};
pub use proposing::{Offers, Proposing, propose};

use self::repeats::Repeats;
use super::{Dataset, FilePlan, TablePlan};
use crate::catalogue::Phrase;
use crate::meant::{Tallied, Text, steps};
use crate::model::{AsideKind, Hashed, ItemId, StatedStep, words};

macro_rules! steps {
    ($($step:ident),* $(,)?) => {
        $(pub mod $step;)*
        /// In the order in which they are proposed. Each is proposed on the table that the earlier ones leave.
        pub static ALL: &[&TableStep] = &[$(&$step::STEP),*];
    };
}

steps! {
    unwrap_lines,
    header_rows,
    copies,
    asides,
    summaries,
    unwrap,
    merged_cells,
    fill_down,
    transpose,
    explode,
    flatten,
    unpivot,
    name_column,
    title_column,
    split,
    replace,
    spellings,
    keep_rows,
    drop_rows,
    nested,
    index_column,
    merge,
    cells,
    overlaps,
    duplicates,
}

pub struct TableStep {
    /// In a recipe, in JSON and after `--take`. Empty if its suggestions have names of their own.
    pub name: &'static str,
    /// Whether the table shows a sign of it. A trial reads all rows, so a healthy folder must not need one.
    pub needs_trial: fn(&Dataset, &TablePlan) -> bool,
    /// The columns that it asks the trial about.
    pub tallied: Tallied,
    pub propose: fn(&Proposing) -> Vec<Suggestion>,
    /// Whether all that it proposes is an offer, which changes no finding.
    pub only_offers: bool,
    /// The way to cut a file that it puts in place of the guessed one.
    pub recut: fn(&Text) -> Option<&Hashed<Text>>,
    /// The files that it leaves out, from the table before all steps and the table after them.
    pub leaves_out: fn(&Dataset, &TablePlan, &TablePlan) -> Vec<ItemId>,
    pub repeats: Option<Repeats>,
    /// For a step that reshapes rows, and stands under `[[steps]]` in a recipe.
    pub form: Option<Form>,
}

pub struct Form {
    pub title: Phrase,
    /// What it takes in `columns`, `values`, `patterns` and `into`; [`Phrase::NONE`] for a list that it does not use.
    pub lists: [Phrase; 4],
    pub is_sound: fn(&StatedStep) -> bool,
    /// Says what it does to the columns and rows of one file.
    pub plan: fn(&StatedStep, &mut FileShape),
    /// The Python functions that its plan calls. Empty if Spark cannot do it.
    pub in_spark: &'static [&'static str],
    pub example: Example,
}

pub struct Example {
    /// Its lines in a recipe, below that with its kind.
    pub recipe: &'static str,
    /// The name and the text of a file.
    #[allow(dead_code, reason = "the tests read it")]
    pub file: [&'static str; 2],
    /// The table as lines, with ` | ` between the cells.
    #[allow(dead_code, reason = "the tests read it")]
    pub table: &'static str,
}

impl TableStep {
    /// What a step is unless it says otherwise.
    const USUAL: Self = Self {
        name: "",
        needs_trial: |_, _| false,
        tallied: Tallied::All,
        propose: |_| Vec::new(),
        only_offers: false,
        recut: |_| None,
        leaves_out: |_, _, _| Vec::new(),
        repeats: None,
        form: None,
    };
}

/// The steps that reshape rows, each with its name.
pub fn forms() -> impl Iterator<Item = (&'static str, &'static Form)> {
    ALL.iter().filter_map(|step| Some((step.name, step.form.as_ref()?)))
}

pub fn form_of(kind: &str) -> Option<(&'static str, &'static Form)> {
    forms().find(|(name, _)| *name == kind)
}

/// The error shows how the step is written.
pub fn check_step(step: &StatedStep) -> Result<(), String> {
    let names = || words::list(forms().map(|(name, _)| name));
    let (name, form) = form_of(&step.kind).ok_or_else(|| say!(step_unknown, kind = step.kind, names = names()))?;
    if let Some(pattern) = step.patterns.iter().find(|pattern| regex::Regex::new(pattern).is_err()) {
        return Err(say!(step_bad_pattern, pattern));
    }
    let lists = [&step.columns, &step.values, &step.patterns, &step.into];
    let has_idle_list =
        form.lists.iter().zip(lists).any(|(meaning, list)| *meaning == Phrase::NONE && !list.is_empty());
    if has_idle_list || !(form.is_sound)(step) {
        return Err(say!(step_written_so, name, example = form.example.recipe.replace('\n', ", ")));
    }
    Ok(())
}

/// The steps that a recipe takes with no more than their names.
pub fn switches() -> impl Iterator<Item = &'static str> {
    let has_own_keys = [merge::STEP.name, index_column::STEP.name, ""];
    ALL.iter().filter(move |step| step.form.is_none() && !has_own_keys.contains(&step.name)).map(|step| step.name)
}

/// All that [`Suggestion::kind`] can be.
pub fn kinds() -> impl Iterator<Item = &'static str> {
    let by_hand =
        [transpose::STEP.name, split::STEP.name, replace::STEP.name, keep_rows::STEP.name, drop_rows::STEP.name];
    let own = ALL.iter().map(|step| step.name).filter(move |name| !name.is_empty() && !by_hand.contains(name));
    own.chain(AsideKind::ALL.map(AsideKind::key)).chain(steps::ALL.iter().map(|step| step.name))
}

/// A file's text under the steps that pass `is_taken`.
pub fn recut(file: &FilePlan, is_taken: impl Fn(&str) -> bool) -> Option<&Hashed<Text>> {
    let taken = ALL.iter().filter(|step| is_taken(step.name));
    Some(taken.fold(file.text.as_ref()?, |text, step| (step.recut)(text).unwrap_or(text)))
}
