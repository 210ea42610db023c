//! What stands above every view: Spark's error, what was not checked, and notes. Or, in place of the view, why
//! there is nothing to show.

use eframe::egui::Ui;

use super::Scene;
use crate::app::actions::{Action, Open};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};
use crate::model::words;

const MOST_LINES: usize = 3;

/// Answers whether there is anything for a view to show. The overview has findings in place of alerts.
pub fn show(ui: &mut Ui, scene: &mut Scene, with_alerts: bool) -> bool {
    let report = scene.report;
    if report.data.tree.nodes.is_empty() {
        let (title, hint) = match report.data.tree.problems.first() {
            Some(problem) => {
                let failure = report.data.spark.error().and_then(|error| error.condition);
                let failure = failure.map(|name| format!(", so Spark fails with {name}")).unwrap_or_default();
                (
                    "Nothing to read here",
                    format!("{problem}{failure}. It is watched, and shows as soon as it can be read."),
                )
            }
            None => ("This folder is empty", "Files show here as soon as they are put into it.".into()),
        };
        blocks::empty_state(ui, title, &hint, |ui| {
            if controls::button(ui, "Open another folder…", Look::Plain).clicked() {
                scene.ask(Action::Open(Open::Dialog));
            }
        });
        return false;
    }
    if !with_alerts {
        return true;
    }
    let top = ui.cursor().top();
    if let Some(error) = report.data.spark.error() {
        blocks::closable_alert(ui, Tone::Bad, &error.title(), &[error.problem.to_string()]);
    }
    let not_checked = &report.data.spark.prediction.not_checked;
    if !not_checked.is_empty() {
        let more = not_checked
            .len()
            .checked_sub(MOST_LINES)
            .filter(|&more| more > 0)
            .map(|more| format!("and {} more", words::number(more as u64)));
        blocks::closable_alert(
            ui,
            Tone::Warning,
            "Not checked",
            &not_checked.iter().take(MOST_LINES).map(ToString::to_string).chain(more).collect::<Vec<_>>(),
        );
    }
    report.notes().iter().take(MOST_LINES).for_each(|note| blocks::closable_alert(ui, Tone::Info, note, &[]));
    if ui.cursor().top() > top {
        ui.add_space(6.0);
    }
    true
}
