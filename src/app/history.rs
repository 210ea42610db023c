//! Earlier states of the call and the recipe, for undo.

use eframe::egui::{Key, Modifiers, Ui};

use super::actions::Action;
use crate::app::ui::controls::{self, Look};
use crate::report::Request;

#[derive(Default)]
pub struct History {
    done: Vec<Request>,
    undone: Vec<Request>,
}

impl History {
    pub fn record(&mut self, before: Request) {
        self.done.push(before);
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn undo(&mut self, request: &mut Request) {
        self.undone.extend(self.done.pop().map(|earlier| std::mem::replace(request, earlier)));
    }

    pub fn redo(&mut self, request: &mut Request) {
        self.done.extend(self.undone.pop().map(|later| std::mem::replace(request, later)));
    }

    /// For a line that is laid out from the right. A button is there only while it can do something.
    pub fn buttons(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let is_typing = ui.ctx().text_edit_focused();
        for (label, states, modifiers, action) in [
            (say!(history_redo), &self.undone, Modifiers::COMMAND | Modifiers::SHIFT, Action::Redo),
            (say!(history_undo), &self.done, Modifiers::COMMAND, Action::Undo),
        ] {
            let is_pressed = !is_typing && ui.input_mut(|input| input.consume_key(modifiers, Key::Z));
            if !states.is_empty() && (controls::button(ui, label, Look::Plain).clicked() || is_pressed) {
                actions.push(action);
            }
        }
    }
}
