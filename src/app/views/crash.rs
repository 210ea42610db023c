//! Takes the whole window after a bug, as nothing that it showed can be trusted any more.

use eframe::egui::{CentralPanel, Ui, ViewportCommand};

use crate::app::ui::controls::Look;
use crate::app::ui::{blocks, controls};
use crate::model::words;
use crate::work::Crash;

pub fn show(ui: &mut Ui, crash: &Crash) {
    CentralPanel::default().show(ui, |ui| {
        blocks::empty_state(ui, say!(window_crashed), &words::sentence(crash), |ui| {
            if controls::button(ui, say!(window_close), Look::Primary).clicked() {
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
        });
    });
}
