//! How one file of a table is read, and what reading it has shown.

use std::sync::Arc;

use super::Items;
use crate::meant::{Decision, FileColumns, Form, Layout, Spelling, Steps, Text};
use crate::model::{Api, Fault, FaultKind, Hashed, ItemId, Mark};
use crate::scan::fastpath::Abridgement;
use crate::scan::{MeantFacts, MeantRows, ShapedRows};
use crate::work::Job;

#[derive(Clone)]
pub struct FilePlan {
    pub item: ItemId,
    /// The guesses that its layout follows, for a file of text.
    pub text: Option<Hashed<Text>>,
    pub has_header: Decision<bool>,
    pub layout: Hashed<Layout>,
    pub folder_pairs: Hashed<Vec<(String, Option<String>)>>,
    /// Empty unless the table is shaped by a recipe.
    pub steps: Hashed<Steps>,
    /// None until the whole file is read.
    pub facts: Option<Arc<MeantFacts>>,
    /// Equal for files with equal rows. Only a file that could be the copy of another has one.
    pub digest: Option<u64>,
}

impl FilePlan {
    /// Whether some row has cells beyond the header, or no step drops a row that lacks some.
    pub fn may_stay_ragged(&self) -> bool {
        self.steps.dropped_asides.is_empty()
            || self.facts.as_ref().is_some_and(|facts| facts.profiles.len() > self.layout.width)
    }

    /// Whether a limit of dryread's ended its rows early.
    pub fn is_partly_checked(&self) -> bool {
        self.facts.iter().flat_map(|facts| &facts.fault).any(|fault| fault.kind == FaultKind::NotChecked)
    }

    /// Whether it stores its columns as old versions of Hive do, named `_col0`, `_col1` and so on.
    pub fn has_no_names(&self) -> bool {
        let mut names = self.facts.iter().flat_map(|facts| &facts.keys).flat_map(|keys| &keys.names).peekable();
        self.layout.form == Form::Stored(Api::Orc)
            && names.peek().is_some()
            && names.all(|name| crate::spark::is_hive_placeholder(name))
    }

    /// The hashes of its first row and of its last.
    pub fn ends(&self, items: &Items) -> Option<[u64; 2]> {
        match items[self.item].abridgement() {
            Abridgement::Lookalike(lookalike) if self.layout.header.is_some() && !self.layout.dialect.is_wrapped => {
                Some(lookalike.ends)
            }
            _ => self.facts.as_ref().map(|facts| facts.ends),
        }
    }

    /// Its rows under its steps.
    pub fn open<'a>(&'a self, items: &Items, from: Option<Mark>, job: &Job) -> Result<ShapedRows<'a>, Fault> {
        let keys = self.facts.as_ref().and_then(|facts| facts.keys.as_deref());
        ShapedRows::new(
            MeantRows::open(&items[self.item].input_under(&self.steps), &self.layout, keys, from, job)?,
            &self.steps,
        )
    }

    pub fn source<'a>(&'a self, items: &'a Items) -> FileColumns<'a> {
        let sheet = items[self.item].input.sheet();
        FileColumns {
            is_sheet: sheet.is_some_and(|sheet| !sheet.has_only_text),
            stored_fractions: sheet.map_or(&[], |sheet| &sheet.stored_fractions),
            stored_values: self.facts.as_ref().map_or(&[], |facts| &facts.stored_values),
            header: self
                .layout
                .header
                .as_deref()
                .or(self.facts.as_ref().and_then(|facts| Some(&facts.keys.as_ref()?.names[..]))),
            kinds: self.facts.as_ref().and_then(|facts| facts.kinds.as_deref()).map(Vec::as_slice),
            duration_units: self.facts.as_ref().map_or(&[], |facts| &facts.duration_units),
            width: self.layout.width,
            profiles: self.facts.as_ref().map_or(&[], |facts| &facts.profiles),
            rows: self.facts.as_ref().map_or(0, |facts| facts.rows),
            folder_pairs: &self.folder_pairs,
            overrule: &items[self.item].overrule,
            delimiter: &self.layout.dialect.delimiter,
            given_names: Some(&self.steps.names[..]).filter(|names| !names.is_empty()),
            text: self.facts.as_ref().map_or(Spelling::Text, |facts| facts.text_spelling()),
        }
    }
}
