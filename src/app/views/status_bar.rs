//! What the engine is doing, and how much has been read.

use eframe::egui::{Link, Ui};

use crate::app::actions::Action;
use crate::engine::{Activity, Watching};
use crate::model::words;
use crate::report::{Report, Request};
use crate::ui::{Font, Icon, Tone, blocks, controls, palette};

pub fn show(ui: &mut Ui, activity: &Activity, report: Option<&Report>, request: &Request, actions: &mut Vec<Action>) {
    let current =
        report.filter(|report| report.is_complete && report.request == *request && activity.reading.is_none());
    ui.horizontal_centered(|ui| {
        let mut link = |ui: &mut Ui, label: &str, action| {
            if ui
                .add(Link::new(
                    eframe::egui::RichText::new(label).font(Font::Small.id()).color(palette(ui).ink(Tone::Info)),
                ))
                .clicked()
            {
                actions.push(action);
            }
        };
        if activity.is_paused {
            blocks::icon(ui, Icon::Triangle, Tone::Warning);
            blocks::label(ui, "Stopped before all was read, and not watching", Font::Small, Tone::Faint);
            link(ui, "Resume", Action::Resume);
        } else if let Some(report) = current {
            blocks::icon(ui, Icon::Dot, Tone::Good);
            blocks::label(ui, &summary(report, &activity.watching), Font::Small, Tone::Faint);
        } else {
            controls::progress_bar(
                ui,
                activity.reading.map_or(0.0, |progress| progress.done as f32 / progress.total.max(1) as f32),
            );
            link(ui, "Cancel", Action::Pause);
            blocks::label(ui, &activity.describe().unwrap_or("Reading".into()), Font::Small, Tone::Faint);
            ui.request_repaint_after_secs(0.1);
        }
    });
}

fn summary(report: &Report, watching: &Watching) -> String {
    let top = report.tree.nodes.iter().zip(&report.entries).filter(|(node, _)| node.parent.is_none());
    let (files, bytes) = top.fold((0, 0), |(files, bytes), (_, entry)| (files + entry.files, bytes + entry.bytes));
    let manner = match watching {
        Watching::Polling(why) => format!("Looking for changes every second, as the system's watcher failed ({why})"),
        Watching::Events | Watching::Off => "Watching".into(),
    };
    format!("{manner} · {}, {}", words::count(files, "file"), words::bytes(bytes))
}
