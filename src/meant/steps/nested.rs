//! It changes the type of a column and no cell, so the shapes of the values propose it, with no trial.

use super::Step;

pub static STEP: Step = Step { name: "nested", title: phrase!(step_nested), is_tried: |_| false, ..Step::USUAL };
