//! The samples and the lessons. Their words and files are content under `assets/lessons`; every figure in them comes from the engine.

mod figures;
mod moves;
pub mod sample;
mod terms;
mod translation;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::LazyLock;

pub use figures::Outcome;
use include_dir::{Dir, File, include_dir};
pub use moves::{Move, Workspace};
use serde::Deserialize;
pub use terms::{Term, terms_in};
use translation::Translation;

use crate::catalogue::Language;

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
    /// What the figure is compared with, whatever the language.
    #[serde(skip)]
    english_choices: Vec<String>,
    /// In English, whatever the language.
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

/// In the current language. Every language has the same lessons and steps, in the same order.
pub fn lessons() -> &'static [Lesson] {
    static ALL: LazyLock<HashMap<Language, Vec<Lesson>>> = LazyLock::new(|| {
        let mut files: Vec<&File> = LESSONS.files().collect();
        files.sort_by_key(|file| file.path());
        Language::all().map(|language| (language, files.iter().map(|file| load(file, language)).collect())).collect()
    });
    &ALL[&Language::current()]
}

/// A lesson that the language has no words for stays English.
fn load(file: &File, language: Language) -> Lesson {
    const TESTED: &str = "the tests play every lesson in every language";
    let mut lesson: Lesson = serde_json::from_slice(file.contents()).expect(TESTED);
    lesson.steps.iter_mut().for_each(|step| step.english_choices.clone_from(&step.choices));
    if let Some(words) = LESSONS.get_file(Path::new(language.code()).join(file.path())) {
        serde_json::from_slice::<Translation>(words.contents()).expect(TESTED).put_into(&mut lesson);
    }
    lesson
}

pub fn about_rule(rule: &str) -> Option<&'static Lesson> {
    lessons().iter().find(|lesson| lesson.rules.iter().any(|known| known == rule))
}
