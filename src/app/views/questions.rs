//! What only the user can say: which table is meant, and the answers to the open questions.

use eframe::egui::Ui;

use super::Scene;
use crate::app::actions::Edit;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Icon, Tone, blocks};

/// Each with its answers as buttons, and what they would give.
pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    for asked in report.data.questions.iter().map(|question| report.ask(question)) {
        blocks::card(ui, |ui| {
            heading(ui, &asked.text);
            for choice in asked.choices {
                ui.horizontal_wrapped(|ui| {
                    if controls::button(ui, &choice.label, Look::Plain).clicked() {
                        scene.ask(Edit::Rules { old: Vec::new(), new: choice.answer.rules.clone() });
                    }
                    let outcome = choice.outcome;
                    let outcome =
                        if choice.answer.is_used { say!(questions_view_used_for_now, outcome) } else { outcome };
                    blocks::paragraph(ui, &outcome, Font::Body, Tone::Faint);
                });
            }
        });
    }
}

/// What has to be known of the table as meant wherever its rows are shown.
pub fn above_rows(ui: &mut Ui, scene: &mut Scene) {
    const MOST_NOTES: usize = 2;
    // Sheets that only sum up the others can be picked in the Overview.
    let data = &scene.report.data;
    if data.main_tables().count() > 1 || !scene.recipe().table.pick.is_empty() {
        table_picker(ui, scene);
    }
    scene.report.sheet_notes().take(MOST_NOTES).for_each(|note| blocks::closable_alert(ui, Tone::Warning, &note, &[]));
}

/// Nothing for a folder with one table.
pub fn table_picker(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    let data = &report.data;
    if data.tables.len() < 2 && data.unknown_table.is_none() {
        return;
    }
    blocks::card(ui, |ui| {
        if report.why_no_one_table().is_some() {
            heading(ui, say!(questions_view_which_table));
        }
        ui.horizontal_wrapped(|ui| {
            let has_pick = data.tables.iter().any(|found| found.is_picked);
            for (at, found) in data.tables.iter().enumerate() {
                let rows = say!(count_rows, count = data.table_of(found).rows().unwrap_or(0));
                let mut is_shown = found.is_picked || (at == 0 && !has_pick && !data.needs_pick);
                if controls::toggle(ui, &format!("{} · {rows}", found.name), &mut is_shown) {
                    scene.edit_recipe(|recipe| recipe.table.pick = vec![found.name.clone()]);
                }
            }
            let names: Vec<String> = data.main_tables().map(|found| found.name.clone()).collect();
            let mut are_one = data.main_tables().all(|found| found.is_picked);
            if names.len() > 1 && controls::toggle(ui, say!(questions_view_one_table), &mut are_one) {
                scene.edit_recipe(|recipe| recipe.table.pick = if are_one { names } else { Vec::new() });
            }
        });
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.horizontal(|ui| {
        blocks::icon(ui, Icon::of(Tone::Warning), Tone::Warning);
        blocks::paragraph(ui, text, Font::Strong, Tone::Normal);
    });
}
