//! Earlier states of the recipe, for undo.

use crate::model::Recipe;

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

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, recipe: &mut Recipe) {
        self.undone.extend(self.done.pop().map(|earlier| std::mem::replace(recipe, earlier)));
    }

    pub fn redo(&mut self, recipe: &mut Recipe) {
        self.done.extend(self.undone.pop().map(|later| std::mem::replace(recipe, later)));
    }
}
