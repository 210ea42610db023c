//! What the engine is doing, and how much has been read.

use eframe::egui::{Link, Ui};

use crate::app::actions::Action;
use crate::app::ui::{Font, Icon, Tone, blocks, controls, palette};
use crate::engine::{Activity, Watching};
use crate::model::{Access, words};
use crate::report::{Report, Request};

pub fn show(ui: &mut Ui, activity: &Activity, report: Option<&Report>, request: &Request, actions: &mut Vec<Action>) {
    let current =
        report.filter(|report| report.is_complete && report.request == *request && activity.reading.is_none());
    let link = |ui: &mut Ui, label: &str, tone| {
        ui.add(Link::new(eframe::egui::RichText::new(label).font(Font::Small.id()).color(palette(ui).ink(tone))))
            .clicked()
    };
    let state = |ui: &mut Ui| {
        let mut link = |ui: &mut Ui, label: &str, action| actions.extend(link(ui, label, Tone::Info).then_some(action));
        if activity.is_paused {
            blocks::icon(ui, Icon::Triangle, Tone::Warning);
            blocks::label(ui, say!(status_bar_stopped), Font::Small, Tone::Faint);
            link(ui, say!(status_bar_resume), Action::Resume);
        } else if let Some(report) = current {
            blocks::icon(ui, Icon::Dot, Tone::Good);
            blocks::label(ui, &summary(report, &activity.watching), Font::Small, Tone::Faint);
            link(ui, say!(status_bar_refresh), Action::Refresh);
            if !request.remote_roots().is_empty() {
                let access = Access { is_unwatched: !request.access.is_unwatched, ..request.access };
                link(
                    ui,
                    if access.is_unwatched { say!(status_bar_unwatch) } else { say!(status_bar_watch) },
                    Action::Access(access),
                );
            }
        } else {
            controls::progress_bar(
                ui,
                activity.reading.map_or(0.0, |progress| progress.done as f32 / progress.total.max(1) as f32),
            );
            link(ui, say!(cancel), Action::Pause);
            blocks::label(
                ui,
                &activity.describe().unwrap_or(say!(status_bar_reading).into()),
                Font::Small,
                Tone::Faint,
            );
            ui.request_repaint_after_secs(0.1);
        }
    };
    if blocks::ends(ui, state, |ui| link(ui, say!(status_bar_commands), Tone::Faint)) {
        actions.push(Action::OpenCommands);
    }
}

fn summary(report: &Report, watching: &Watching) -> String {
    let Report { files, bytes, .. } = *report;
    let is_remote = !report.request.remote_roots().is_empty();
    let manner = match watching {
        _ if is_remote && report.request.access.is_unwatched => say!(status_bar_unwatched).into(),
        _ if is_remote => say!(status_bar_every_minute).into(),
        Watching::Polling(why) => say!(status_bar_every_second, why),
        Watching::Events | Watching::Off => say!(status_bar_watching).into(),
    };
    say!(status_bar_summary, manner, files, size = words::bytes(bytes))
}
