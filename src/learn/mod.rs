//! The samples and the lessons. Their words and files are content under `assets/lessons`; every figure in them comes from the engine.

mod figures;
mod moves;
pub mod sample;
mod terms;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use figures::Outcome;
use include_dir::{Dir, include_dir};
pub use moves::{Move, Workspace};
use serde::Deserialize;
pub use terms::{Term, terms_in};

static LESSONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Progress is stored under it.
    pub name: String,
    pub title: String,
    /// The rules whose findings lead here.
    pub rules: Vec<String>,
    files: BTreeMap<String, moves::Content>,
    pub steps: Vec<Step>,
}

/// A question if it has choices, a task if it has a goal, and else something to read.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Step {
    /// Done before the step is shown.
    pub setup: Vec<Move>,
    pub view: String,
    pub text: String,
    /// The name of what is guessed or aimed at.
    pub figure: Option<String>,
    pub choices: Vec<String>,
    pub goal: Option<String>,
    /// Ways to the goal, each with its label.
    pub offers: Vec<(String, Vec<Move>)>,
    /// What is said afterwards, with figures in braces.
    pub then: String,
    /// A false belief that the step corrects.
    pub belief: Option<String>,
    /// Whether it is known only from Spark's source.
    pub not_run: bool,
    pub shows_slices: bool,
}

pub fn lessons() -> &'static [Lesson] {
    static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let in_order: BTreeMap<_, _> = LESSONS.files().map(|file| (file.path(), file.contents())).collect();
        in_order.into_values().map(|json| serde_json::from_slice(json).expect("the tests play every lesson")).collect()
    });
    &ALL
}

pub fn about_rule(rule: &str) -> Option<&'static Lesson> {
    lessons().iter().find(|lesson| lesson.rules.iter().any(|known| known == rule))
}
