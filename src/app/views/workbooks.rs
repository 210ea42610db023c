//! What a folder of workbooks says in place of a verdict. Nothing in it is harmed, so nothing is red.

use eframe::egui::Ui;

use super::fix::Output;
use super::{Scene, questions};
use crate::app::actions::Action;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Icon, Tone, blocks};

/// Such a folder opens on its table, so what is still to be settled stands there.
pub fn above_rows(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    if !report.data.has_only_sheets() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(crate::app::ui::theme::CONTROL_HEIGHT);
        blocks::icon(ui, Icon::Ring, Tone::Info);
        blocks::paragraph(ui, say!(workbooks_view_headline), Font::Body, Tone::Faint);
        if controls::button(ui, say!(workbooks_view_write_copy), Look::Plain).clicked() {
            scene.ask(Action::OpenFix(Some(Output::Copy)));
        }
    });
    questions::show(ui, scene);
}
