//! Saving the recipe to a file, and opening one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Align, Layout, Ui};

use crate::app::actions::Edit;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};
use crate::app::views::Scene;
use crate::app::views::path_field::{PathField, Pick};
use crate::engine::BackgroundTask;
use crate::fix;
use crate::model::words;
use crate::recipe::{self, Draft, Seen, WhenChanged};
use crate::report::Report;
use crate::source::Location;

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    typed: Option<String>,
    field: PathField,
    work: Option<BackgroundTask<Result<Done, String>>>,
    outcome: Option<Result<String, String>>,
    seen: Option<Seen>,
    /// Why nothing was saved yet.
    question: Option<String>,
}

enum Done {
    Saved(PathBuf, Seen),
    Opened(PathBuf, Seen),
    Asked(String),
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if let Some(done) = BackgroundTask::finish(&mut self.work) {
            self.outcome = done.map(|done| self.take(done, scene)).transpose();
        }
        if !self.is_open {
            self.question = None;
            return self.outcome = None;
        }
        let beside_folder = || {
            let tree = &scene.report.data.tree;
            tree.root_location
                .as_deref()
                .filter(|_| !tree.is_remote())
                .and_then(Path::parent)
                .unwrap_or(scene.base)
                .join(recipe::FILE_NAME)
        };
        let typed = self.typed.get_or_insert_with(|| beside_folder().display().to_string());
        let path = scene.base.join(typed.trim());
        let is_current = scene.report.is_complete && scene.report.request == *scene.request;
        let mut wish = None;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if controls::button(ui, say!(recipe_bar_open), Look::Plain).clicked() {
                    let path = path.clone();
                    let open = move |_: &_| Seen::open(&path).map(|seen| Done::Opened(path, seen));
                    self.work = Some(BackgroundTask::start(scene.wake.clone(), open));
                }
                if ui
                    .add_enabled_ui(is_current, |ui| controls::button(ui, say!(recipe_bar_save), Look::Plain))
                    .inner
                    .clicked()
                {
                    wish = Some(WhenChanged::Ask);
                }
                self.field.show(ui, scene.wake, say!(recipe_bar_file), recipe::FILE_NAME, Pick::NewFile, typed);
            });
        });
        // An answer must not go to another file than the one that was asked about.
        if path != scene.base.join(typed.trim()) {
            self.question = None;
        }
        if let Some(wish) = wish.or(self.ask(ui)).filter(|_| is_current) {
            let (report, base, seen) = (Arc::clone(scene.report), scene.base.to_owned(), self.seen.clone());
            let work = move |_: &_| save(&report, &base, path, seen.as_ref(), wish);
            self.work = Some(BackgroundTask::start(scene.wake.clone(), work));
        }
        match &self.outcome {
            Some(Ok(message)) => blocks::remark(ui, Tone::Good, message),
            Some(Err(message)) => blocks::remark(ui, Tone::Bad, message),
            None => {}
        }
    }

    /// Answers what to tell the user.
    fn take(&mut self, done: Done, scene: &mut Scene) -> Option<String> {
        self.question = None;
        match done {
            Done::Saved(path, seen) => {
                self.seen = Some(seen);
                Some(say!(recipe_bar_saved, path = words::shell_word(&path.to_string_lossy())))
            }
            Done::Opened(path, seen) => {
                scene.ask(Edit::TakeRecipe(seen.file.request(recipe::folder_of(&path)).into()));
                self.seen = Some(seen);
                Some(say!(recipe_bar_opened).into())
            }
            Done::Asked(question) => {
                self.question = Some(question);
                None
            }
        }
    }

    fn ask(&mut self, ui: &mut Ui) -> Option<WhenChanged> {
        let question = words::paragraph([self.question.as_deref()?, say!(recipe_bar_not_saved)]);
        blocks::remark(ui, Tone::Warning, &question);
        let answers = [
            (say!(recipe_bar_keep_both), Some(WhenChanged::KeepBoth)),
            (say!(recipe_bar_replace), Some(WhenChanged::Replace)),
            (say!(recipe_bar_do_not_save), None),
        ];
        let clicked = ui.horizontal_wrapped(|ui| {
            answers.map(|(label, wish)| controls::button(ui, label, Look::Plain).clicked().then_some(wish))
        });
        let wish = clicked.inner.into_iter().flatten().next()?;
        self.question = None;
        wish
    }
}

fn save(report: &Report, base: &Path, path: PathBuf, seen: Option<&Seen>, wish: WhenChanged) -> Result<Done, String> {
    if Location::local(&path).stat().is_err() {
        let new = Seen::new(report, base, &path)?;
        fix::write_file(report, &path, new.text()).map_err(|refusal| refusal.to_string())?;
        return Ok(Done::Saved(path, new));
    }
    match Draft::over(&path, report, base, seen, wish)? {
        Draft::Question(question) => Ok(Done::Asked(question)),
        Draft::Ready(new) => {
            fix::replace_file(&path, new.text()).map_err(|refusal| refusal.to_string())?;
            Ok(Done::Saved(path, *new))
        }
    }
}
