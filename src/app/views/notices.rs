//! What stands above every view: Spark's error, what was not checked, and notes. Or, in place of the view, why
//! there is nothing to show.

use eframe::egui::Ui;

use super::Scene;
use crate::app::actions::{Action, Open};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};

const MOST_LINES: usize = 3;

/// Answers whether there is anything for a view to show. The overview has findings in place of alerts.
pub fn show(ui: &mut Ui, scene: &mut Scene, with_alerts: bool) -> bool {
    let report = scene.report;
    if report.data.tree.nodes.is_empty() {
        let (title, hint) = match report.data.tree.problems.first() {
            Some(problem) => {
                let hint = match report.data.spark.error().and_then(|error| error.condition) {
                    Some(condition) => say!(notice_watched_and_fails, problem, condition),
                    None => say!(notice_watched, problem),
                };
                (say!(notice_nothing_to_read), hint)
            }
            None => (say!(notice_empty_folder), say!(notice_empty_folder_hint).into()),
        };
        blocks::empty_state(ui, title, &hint, |ui| {
            if controls::button(ui, say!(notice_open_another), Look::Plain).clicked() {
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
        let more =
            not_checked.len().checked_sub(MOST_LINES).filter(|&more| more > 0).map(|more| say!(window_and_more, more));
        blocks::closable_alert(
            ui,
            Tone::Warning,
            say!(notice_not_checked),
            &not_checked.iter().take(MOST_LINES).map(ToString::to_string).chain(more).collect::<Vec<_>>(),
        );
    }
    report.notes().iter().take(MOST_LINES).for_each(|note| blocks::closable_alert(ui, Tone::Info, note, &[]));
    if ui.cursor().top() > top {
        ui.add_space(6.0);
    }
    true
}
