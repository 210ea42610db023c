//! Saving the recipe to a file, and opening one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Align, Layout, Ui};

use crate::app::actions::Edit;
use crate::app::views::Scene;
use crate::app::views::path_field::{PathField, Pick};
use crate::engine::BackgroundTask;
use crate::fix;
use crate::model::words;
use crate::recipe::{self, RecipeFile};
use crate::report::{Report, Request};
use crate::source::Location;
use crate::ui::controls::{self, Look};
use crate::ui::{Tone, blocks};

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    typed: Option<String>,
    field: PathField,
    work: Option<BackgroundTask<Result<Done, String>>>,
    outcome: Option<Result<String, String>>,
}

enum Done {
    Saved(PathBuf),
    Opened(Box<Request>),
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if let Some(done) = BackgroundTask::finish(&mut self.work) {
            self.outcome = Some(done.map(|done| match done {
                Done::Saved(path) => format!(
                    "Saved. The command line takes it with --recipe {}",
                    words::shell_word(&path.to_string_lossy())
                ),
                Done::Opened(request) => {
                    scene.ask(Edit::TakeRecipe(request));
                    "Opened".into()
                }
            }));
        }
        if !self.is_open {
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
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let path = scene.base.join(typed.trim());
                let base = scene.base.to_owned();
                let report = Arc::clone(scene.report);
                let is_current = report.is_complete && report.request == *scene.request;
                let opens = controls::button(ui, "Open", Look::Plain).clicked();
                if ui.add_enabled_ui(is_current, |ui| controls::button(ui, "Save", Look::Plain)).inner.clicked()
                    || opens
                {
                    let work = move |_: &_| if opens { open(&path) } else { save(&report, &base, path) };
                    self.work = Some(BackgroundTask::start(scene.wake.clone(), work));
                }
                self.field.show(ui, scene.wake, "The recipe's file", recipe::FILE_NAME, Pick::NewFile, typed);
            });
        });
        match &self.outcome {
            Some(Ok(message)) => blocks::remark(ui, Tone::Good, message),
            Some(Err(message)) => blocks::remark(ui, Tone::Bad, message),
            None => {}
        }
    }
}

fn open(path: &Path) -> Result<Done, String> {
    Ok(Done::Opened(RecipeFile::load(path)?.request(recipe::folder_of(path)).into()))
}

/// Only a file that is a recipe is written over, and its comments stay.
fn save(report: &Report, base: &Path, path: PathBuf) -> Result<Done, String> {
    let exists = Location::local(&path).stat().is_ok();
    let earlier = exists.then(|| RecipeFile::load(&path).and_then(|_| recipe::read_text(&path))).transpose();
    let text = recipe::text_of(
        report,
        base,
        &path,
        earlier.map_err(|why| format!("Nothing was saved over {why}"))?.as_deref(),
    )?;
    let written = if exists { fix::replace_file(&path, &text) } else { fix::write_file(report, &path, &text) };
    written.map(|()| Done::Saved(path)).map_err(|refusal| refusal.to_string())
}
