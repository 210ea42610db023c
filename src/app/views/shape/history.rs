//! Earlier states of the recipe, for undo.

use crate::app::actions::Action;
use crate::app::views::Scene;
use crate::model::Recipe;
use crate::ui::controls::{self, Look};
use eframe::egui::{Key, Modifiers, Ui};

#[derive(Default)]
pub struct History {
    done: Vec<Recipe>,
    undone: Vec<Recipe>,
}

impl History {
    pub fn record(&mut self, before: Recipe) {
        self.done.push(before);
        self.undone.clear();
    }

    pub fn buttons(&self, ui: &mut Ui, scene: &mut Scene) {
        let is_typing = ui.memory(|memory| memory.focused().is_some()) && ui.ctx().text_edit_focused();
        let is_pressed =
            |ui: &mut Ui, modifiers| !is_typing && ui.input_mut(|input| input.consume_key(modifiers, Key::Z));
        let wants_redo = is_pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT);
        let wants_undo = is_pressed(ui, Modifiers::COMMAND);
        for (label, states, is_pressed, action) in
            [("Undo", &self.done, wants_undo, Action::Undo), ("Redo", &self.undone, wants_redo, Action::Redo)]
        {
            if ui.add_enabled_ui(!states.is_empty(), |ui| controls::button(ui, label, Look::Plain)).inner.clicked()
                || is_pressed
            {
                scene.ask(action);
            }
        }
    }

    pub fn undo(&mut self, recipe: &mut Recipe) {
        self.undone.extend(self.done.pop().map(|earlier| std::mem::replace(recipe, earlier)));
    }

    pub fn redo(&mut self, recipe: &mut Recipe) {
        self.done.extend(self.undone.pop().map(|later| std::mem::replace(recipe, later)));
    }
}
