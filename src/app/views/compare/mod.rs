//! This drop beside the earlier ones, or beside a recipe: what changed, the columns, and each file's figures.

mod charts;
mod columns;
mod destination;

use std::path::PathBuf;

use eframe::egui::{Align, Layout, Ui};

use super::Scene;
use super::path_field::{PathField, Pick};
use super::shape::file;
use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Icon, Tone, blocks};
use crate::dataset::Overlap;
use crate::engine::BackgroundTask;
use crate::model::words;
use crate::recipe::{self, RecipeFile};
use crate::report::Request;

const MOST_CHANGES: usize = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Basis {
    #[default]
    Folder,
    Recipe,
}

#[derive(Default)]
pub struct State {
    basis: Basis,
    typed: Option<String>,
    field: PathField,
    loading: Option<BackgroundTask<Result<Request, String>>>,
    problem: Option<String>,
    file: file::State,
    columns: columns::State,
    charts: charts::State,
    destination: destination::State,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        if let Some(why) = report.why_no_meant_table() {
            return blocks::empty_state(ui, say!(compare_view_no_table), &words::capitalised(&why), |_| {});
        }
        let data = &report.data;
        let fit = &report.data.fit;
        let has_basis = !scene.request.against.is_empty() || !scene.recipe().expect.is_empty() || scene.request.learns;
        let problem = self.problem.clone().or(data.why_no_earlier_table());
        let changes = fit.breaches.len()
            + data.misfits().len()
            + fit.overlaps.iter().filter(|overlap| !overlap.is_by_nature).count();
        let title = match changes {
            _ if !has_basis || problem.is_some() => say!(compare_view_question).into(),
            _ if !report.is_complete || report.request != *scene.request => say!(compare_view_comparing).into(),
            _ if fit.fault.is_some() || data.faults_as_meant().next().is_some() => {
                say!(compare_view_not_compared).into()
            }
            0 => say!(compare_view_alike).into(),
            _ if fit.breaches.is_empty() && data.misfits().is_empty() => say!(compare_view_repeats).into(),
            _ => say!(compare_view_differences, changes),
        };
        blocks::title(ui, &title, say!(compare_view_hint), Font::Body);
        self.choose_basis(ui, scene);
        problem.iter().for_each(|problem| blocks::remark(ui, Tone::Bad, &words::capitalised(problem)));
        if !scene.request.against.is_empty() && data.recipe.has_steps() {
            let words = say!(compare_view_same_steps);
            blocks::remark(ui, Tone::Info, words);
        }
        ui.horizontal_wrapped(|ui| {
            if has_basis {
                controls::toggle(ui, say!(compare_view_save_recipe), &mut self.file.is_open);
            } else if controls::button(ui, say!(compare_view_learn), Look::Plain)
                .on_hover_text(say!(compare_view_learn_hint))
                .clicked()
            {
                scene.ask(Edit::Learn);
            }
            if controls::button(ui, say!(compare_view_letter), Look::Plain).clicked() {
                scene.ask(Action::OpenFix(Some(super::fix::Output::Letter)));
            }
        });
        self.file.show(ui, scene);
        if changes > 0 {
            blocks::section(ui, say!(compare_view_changes));
            blocks::card(ui, |ui| list_changes(ui, scene, changes));
        }
        self.destination.show(ui, scene);
        if !fit.figures.is_empty() {
            self.charts.show(ui, scene);
            self.columns.show(ui, scene);
        }
    }

    fn choose_basis(&mut self, ui: &mut Ui, scene: &mut Scene) {
        if let Some(loaded) = BackgroundTask::finish(&mut self.loading) {
            self.problem = loaded.map(|request| scene.ask(Edit::TakeRecipe(request.into()))).err();
        }
        let typed = self.typed.get_or_insert_with(|| scene.request.against.first().cloned().unwrap_or_default());
        ui.horizontal(|ui| {
            let choices =
                [(Basis::Folder, say!(compare_view_earlier_folder)), (Basis::Recipe, say!(compare_view_recipe))];
            self.basis = controls::segmented(ui, &choices, self.basis).unwrap_or(self.basis);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_clicked = controls::button(ui, say!(compare_view_compare), Look::Primary).clicked();
                let (hint, pick) = match self.basis {
                    Basis::Folder => (say!(compare_view_folder_hint), Pick::Folder),
                    Basis::Recipe => (say!(compare_view_recipe_hint), Pick::File),
                };
                if !(self.field.show(ui, scene.wake, say!(compare_view_basis), hint, pick, typed) || is_clicked) {
                    return;
                }
                self.problem = None;
                let path = Some(typed.trim().to_owned()).filter(|path| !path.is_empty());
                match path.filter(|_| self.basis == Basis::Recipe) {
                    Some(path) => {
                        let path = scene.base.join(path);
                        self.loading = Some(BackgroundTask::start(scene.wake.clone(), move |_| load(path)));
                    }
                    None => scene.ask(Edit::Against(typed.trim().lines().map(Into::into).collect())),
                }
            });
        });
    }
}

/// Without its paths, so that the open files stay.
fn load(path: PathBuf) -> Result<Request, String> {
    let mut request = RecipeFile::load(&path)?.request(recipe::folder_of(&path));
    request.call.paths.clear();
    let lacks = say!(compare_view_expects_nothing, path = path.display());
    if request.recipe.expect.is_empty() { Err(lacks) } else { Ok(request) }
}

fn list_changes(ui: &mut Ui, scene: &mut Scene, count: usize) {
    let data = &scene.report.data;
    for (index, breach) in data.fit.breaches.iter().take(MOST_CHANGES).enumerate() {
        ui.push_id(index, |ui| {
            change(ui, &breach.describe(data), |ui| {
                if controls::button(ui, say!(compare_view_accept), Look::Plain)
                    .on_hover_text(say!(compare_view_accept_hint))
                    .clicked()
                {
                    scene.edit_recipe(|recipe| breach.change.accept(recipe));
                }
            })
        });
    }
    let overlaps = data.fit.overlaps.iter().filter(|overlap| !overlap.is_by_nature);
    for overlap in overlaps.take(MOST_CHANGES) {
        change(ui, &overlap.describe(data), |_| {});
        ui.horizontal_wrapped(|ui| leave_out_buttons(ui, scene, Some(overlap)));
    }
    data.misfits().iter().take(MOST_CHANGES).for_each(|misfit| change(ui, &misfit.sentence, |_| {}));
    if count > MOST_CHANGES {
        blocks::label(ui, say!(compare_view_only_first), Font::Body, Tone::Faint);
    }
}

fn change(ui: &mut Ui, sentence: &str, button: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        button(ui);
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            blocks::icon(ui, Icon::of(Tone::Bad), Tone::Bad);
            blocks::paragraph(ui, sentence, Font::Body, Tone::Normal);
        });
    });
}

pub fn leave_out_buttons(ui: &mut Ui, scene: &mut Scene, overlap: Option<&Overlap>) {
    let (data, Some(overlap)) = (&scene.report.data, overlap) else { return };
    let other = (!overlap.other.is_earlier).then_some((overlap.other.item, overlap.only_there));
    for (item, lost) in other.into_iter().chain([(overlap.item, overlap.only_here)]) {
        let label = say!(compare_view_leave_out, file = data.name_of(item));
        let effect = say!(compare_view_leave_out_hint, rows = lost);
        if controls::button(ui, &label, Look::Plain).on_hover_text(effect).clicked() {
            scene.ask(Edit::Overrule {
                paths: vec![data.items[item].input.path()],
                key: "include",
                value: Some("false".into()),
            });
        }
    }
}
