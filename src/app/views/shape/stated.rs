//! The steps that reshape rows, in their order, and the form that adds or changes one.

use eframe::egui::Ui;

use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::Scene;
use crate::catalogue::Phrase;
use crate::dataset::{Form, check_step, form_of, forms};
use crate::model::{StatedStep, words};

#[derive(Default)]
pub struct State {
    draft: Option<Draft>,
}

/// A step while it is being written. The recipe gets it only when it is sound.
struct Draft {
    /// Its place in the recipe, if it is there already.
    at: Option<usize>,
    step: StatedStep,
    /// What is typed for each of the step's lists, and is not in it yet.
    typed: [String; 4],
    problem: Option<String>,
}

impl State {
    /// The menu of all steps, and the form of the one that is being written.
    pub fn add(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let kinds: Vec<(&str, &str)> = forms().map(|(kind, form)| (kind, form.title.text())).collect();
        if let Some(kind) = controls::menu(ui, say!(step_form_add), &kinds, None) {
            self.draft = Some(Draft::of(None, StatedStep::of(kind, Vec::new())));
        }
        let Some(draft) = &mut self.draft else { return };
        let Some((_, form)) = form_of(&draft.step.kind) else { return };
        let mut is_done = false;
        blocks::card(ui, |ui| is_done = draft.show(ui, scene, form));
        if is_done {
            self.draft = None;
        }
    }

    /// `number` is its place among all steps.
    pub fn line(&mut self, ui: &mut Ui, scene: &mut Scene, at: usize, step: &StatedStep, number: usize) {
        if super::steps::removable(ui, number, step.title(), &step.in_words()) {
            scene.edit_recipe(|recipe| drop(recipe.steps.remove(at)));
            self.draft = None;
        }
        ui.horizontal(|ui| {
            ui.add_space(40.0);
            if controls::button(ui, &say!(step_form_change, number), Look::Plain).clicked() {
                self.draft = Some(Draft::of(Some(at), step.clone()));
            }
            if at > 0 && controls::button(ui, &say!(step_form_move_up, number), Look::Plain).clicked() {
                scene.edit_recipe(|recipe| recipe.steps.swap(at - 1, at));
                self.draft = None;
            }
        });
    }
}

impl Draft {
    fn of(at: Option<usize>, step: StatedStep) -> Self {
        Self { at, step, typed: Default::default(), problem: None }
    }

    /// Answers whether it was taken or given up.
    fn show(&mut self, ui: &mut Ui, scene: &mut Scene, form: &Form) -> bool {
        blocks::label(ui, form.title.text(), Font::Strong, Tone::Normal);
        let columns = &scene.report.data.table().alignment.columns;
        let names: Vec<(&str, &str)> =
            columns.iter().take(200).map(|own| (own.name.as_str(), own.name.as_str())).collect();
        let StatedStep { columns, values, patterns, into, .. } = &mut self.step;
        let choices = [&names[..], &[], &[], &[]];
        let lists = [columns, values, patterns, into].into_iter().zip(&mut self.typed).zip(choices);
        let used = form.lists.into_iter().zip(lists).filter(|(meaning, _)| *meaning != Phrase::NONE);
        for (meaning, ((list, typed), choices)) in used {
            list_line(ui, meaning.text(), list, typed, choices);
        }
        let mut is_done = false;
        ui.horizontal_wrapped(|ui| {
            if controls::button(ui, say!(step_form_take), Look::Primary).clicked() {
                is_done = self.take(scene);
            }
            is_done |= controls::button(ui, say!(cancel), Look::Plain).clicked();
        });
        self.problem.iter().for_each(|problem| blocks::remark(ui, Tone::Bad, problem));
        is_done
    }

    fn take(&mut self, scene: &mut Scene) -> bool {
        let StatedStep { columns, values, patterns, into, .. } = &mut self.step;
        for (list, typed) in [columns, values, patterns, into].into_iter().zip(&mut self.typed) {
            add_typed(list, typed);
        }
        self.problem = check_step(&self.step).err().map(|why| words::capitalised(&why));
        if self.problem.is_none() {
            scene.edit_recipe(|recipe| match self.at.and_then(|at| recipe.steps.get_mut(at)) {
                Some(old) => *old = self.step.clone(),
                None => recipe.steps.push(self.step.clone()),
            });
        }
        self.problem.is_none()
    }
}

/// Each item is typed alone, as a name or a value may hold any mark.
fn list_line(ui: &mut Ui, meaning: &str, list: &mut Vec<String>, typed: &mut String, choices: &[(&str, &str)]) {
    blocks::paragraph(ui, meaning, Font::Small, Tone::Faint);
    ui.horizontal_wrapped(|ui| {
        list.retain(|item| !controls::chip(ui, item));
        let field = Field { name: meaning, hint: say!(step_form_item_hint), width: 200.0, font: Font::Body };
        if field.show(ui, typed).lost_focus() {
            add_typed(list, typed);
        }
        if !choices.is_empty() {
            list.extend(controls::menu(ui, say!(step_form_choose_column), choices, None).map(String::from));
        }
    });
}

fn add_typed(list: &mut Vec<String>, typed: &mut String) {
    if !typed.is_empty() {
        list.push(std::mem::take(typed));
    }
}
