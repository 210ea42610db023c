//! The ways to pick a language. Each can be found by someone who cannot read the present one.

use eframe::egui::Ui;

use crate::app::actions::Action;
use crate::app::ui::controls;
use crate::catalogue::Language;

/// `None` follows the system.
pub fn choices() -> impl Iterator<Item = Option<Language>> {
    Language::all().map(Some).chain([None])
}

pub fn picker(ui: &mut Ui, chosen: Option<Language>, actions: &mut Vec<Action>) {
    let labelled = |choice: Option<Language>| (choice, choice.map_or(say!(language_of_system), Language::name));
    let choices: Vec<_> = choices().map(labelled).collect();
    actions.extend(controls::segmented(ui, &choices, chosen).map(Action::Language));
}

/// Its label in the command palette.
pub fn command(choice: Option<Language>) -> String {
    match choice {
        Some(language) => say!(language_command, name = language.name()),
        None => say!(language_command_of_system).into(),
    }
}
