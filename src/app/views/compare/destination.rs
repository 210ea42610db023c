//! Whether the rows can be appended to a Delta table.

use eframe::egui::{Align, Layout, Ui};

use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::Scene;
use crate::app::views::path_field::{PathField, Pick};
use crate::rules::{Finding, Severity};

#[derive(Default)]
pub struct State {
    typed: Option<String>,
    field: PathField,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        blocks::section(ui, say!(append_form_title));
        let typed = self.typed.get_or_insert_with(|| scene.request.append_to.clone().unwrap_or_default());
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_clicked = controls::button(ui, say!(append_form_check), Look::Plain).clicked();
                if self.field.show(
                    ui,
                    scene.wake,
                    say!(append_form_table),
                    say!(append_form_table_hint),
                    Pick::Folder,
                    typed,
                ) || is_clicked
                {
                    scene.ask(Edit::AppendTo(Some(typed.trim().to_owned()).filter(|path| !path.is_empty())));
                }
            });
        });
        let report = scene.report;
        let Some(destination) = report.data.destination.as_ref().filter(|_| report.is_complete) else { return };
        if let Err(fault) = &destination.table {
            return blocks::remark(ui, Tone::Bad, &fault.capitalised());
        }
        let findings: Vec<&Finding> = report.findings.iter().filter(|finding| finding.rule.is_about_append()).collect();
        for finding in &findings {
            let tone = if finding.severity == Severity::Error { Tone::Bad } else { Tone::Info };
            finding.particulars.iter().for_each(|sentence| blocks::remark(ui, tone, sentence));
        }
        match report.data.spark.prediction.reader.is_some() {
            false => blocks::remark(ui, Tone::Bad, say!(append_form_no_table)),
            true if findings.is_empty() => blocks::remark(ui, Tone::Info, say!(append_form_fits)),
            true => {}
        }
        blocks::label(ui, say!(append_form_from_source), Font::Body, Tone::Faint);
        if !findings.is_empty() && controls::button(ui, say!(append_form_fix), Look::Plain).clicked() {
            scene.ask(Action::OpenFix(None));
        }
    }
}
