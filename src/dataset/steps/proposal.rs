//! A step as it is put to the user, and the user's word on which to take.

use std::collections::BTreeSet;

use crate::model::{ItemId, Recipe, RecipeStep, StatedStep, words};

#[derive(Clone, Debug, Default)]
pub struct Suggestion {
    /// Its name in JSON and after `--take`.
    pub kind: &'static str,
    /// Whether only some users want it. Without any other, the table is wrong.
    pub is_offer: bool,
    pub title: String,
    pub evidence: String,
    pub effect: String,
    /// The rule beside whose finding it belongs.
    pub rule: Option<&'static str>,
    pub steps: Vec<RecipeStep>,
    /// The files that it changes, ascending.
    pub items: Vec<ItemId>,
    /// The columns of text that it makes numbers or dates of.
    pub typed_columns: Vec<String>,
}

impl Suggestion {
    /// The error names the kinds that there are.
    pub fn kind_named(name: &str) -> Result<&'static str, String> {
        let unknown = || say!(step_unknown_kind, name, kinds = words::list(super::kinds()));
        super::kinds().find(|kind| *kind == name).ok_or_else(unknown)
    }

    /// One that has only its words.
    pub(super) fn worded([title, evidence, effect]: [String; 3]) -> Self {
        Self { title, evidence, effect, ..Self::default() }
    }

    /// These words as an offer of a step that reshapes rows.
    pub(super) fn offering(self, step: StatedStep, items: Vec<ItemId>) -> Self {
        let mut kinds = super::forms().map(|(name, _)| name).skip_while(|name| *name != step.kind);
        let kind = kinds.next().unwrap_or_default();
        let later = kinds.collect();
        let steps = vec![RecipeStep::Stated { step, later }];
        Self { kind, is_offer: true, steps, items, ..self }
    }

    pub fn is_in(&self, recipe: &Recipe) -> bool {
        self.steps.iter().all(|step| recipe.has(step))
    }
}

/// What is added to a request's recipe.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Takes {
    /// All of them, and no offer.
    pub suggestions: bool,
    /// The suggestions and offers of these kinds.
    pub kinds: BTreeSet<&'static str>,
}

impl Takes {
    pub fn is_empty(&self) -> bool {
        !self.suggestions && self.kinds.is_empty()
    }

    pub fn has(&self, own: &Suggestion) -> bool {
        let is_named = |step: &RecipeStep| matches!(step, RecipeStep::Table(name) if self.kinds.contains(name));
        (self.suggestions && !own.is_offer) || self.kinds.contains(own.kind) || own.steps.iter().any(is_named)
    }
}
