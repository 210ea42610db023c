//! The views. Each draws from a report and a small state of its own, and never touches the disk.

mod byte_picture;
mod cache;
pub mod call;
pub mod cluster;
pub mod commands;
pub mod compare;
mod completion;
pub mod contents;
pub mod crash;
mod encoding_preview;
pub mod encodings;
mod file_details;
pub mod files;
pub mod fix;
pub mod guesses;
pub mod headers;
mod landing;
pub mod notices;
pub mod options;
pub mod overview;
mod pages;
pub mod path_field;
pub mod plan;
mod preview;
pub mod questions;
mod remedies;
pub mod remote;
pub mod shape;
pub mod status_bar;
pub mod table;
pub mod terms;
pub mod top_bar;
pub mod welcome;

use std::sync::Arc;

use eframe::egui::Key;

pub use self::cache::SeenReport;
use self::cache::{Derived, Fetched};
use super::actions::Action;
use crate::app::ui::Tone;
use crate::cli::ViewName;
use crate::engine::Wake;
use crate::model::{ItemId, NodeId};
use crate::report::{Level, Report, Request};
use crate::rules::Severity;

pub const TABS: [(ViewName, &str, Key); 8] = [
    (ViewName::Overview, "Overview", Key::Num1),
    (ViewName::Headers, "Headers", Key::Num2),
    (ViewName::Encodings, "Encodings", Key::Num3),
    (ViewName::Plan, "Plan", Key::Num4),
    (ViewName::Table, "Table", Key::Num5),
    (ViewName::Cluster, "Cluster", Key::Num6),
    (ViewName::Shape, "Shape", Key::Num7),
    (ViewName::Compare, "Compare", Key::Num8),
];

/// What every view is given.
pub struct Scene<'a> {
    pub report: &'a Arc<Report>,
    /// What the user last asked for; the report may lag behind it.
    pub request: &'a Request,
    /// The selected node of the report's tree.
    pub selected: Option<NodeId>,
    /// Where relative paths start.
    pub base: &'a std::path::Path,
    pub wake: &'a Wake,
    pub actions: &'a mut Vec<Action>,
}

impl Scene<'_> {
    fn ask(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    fn select_item(&mut self, item: ItemId) {
        self.ask(Action::Select(self.report.data.items[item].input.entry.path.clone()));
    }

    /// The selected file's place in the inventory; for an archive, that of its first member.
    fn selected_item(&self) -> Option<ItemId> {
        let item = self.report.entries[self.selected?].item?;
        let member = self.report.data.items.get(item.next()).filter(|next| next.input.member.is_some());
        Some(if member.is_some() { item.next() } else { item })
    }
}

fn tone_of_severity(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Info,
    }
}

/// A button that starts the lesson about a rule, if there is one.
fn lesson_button(ui: &mut eframe::egui::Ui, scene: &mut Scene, rule: &str) {
    use crate::app::ui::controls::{self, Look};
    if let Some(lesson) = crate::learn::about_rule(rule)
        && controls::button(ui, "Learn why", Look::Plain).on_hover_text(&lesson.title).clicked()
    {
        scene.ask(Action::Learn(lesson.name.clone()));
    }
}

fn tone_of(level: Level) -> Tone {
    match level {
        Level::Plain => Tone::Faint,
        Level::Info => Tone::Info,
        Level::Warning => Tone::Warning,
        Level::Error => Tone::Bad,
    }
}

/// A count that may not be known yet.
fn pending(count: Option<u64>) -> String {
    count.map_or("…".into(), crate::model::words::number)
}

/// A bar with Cancel; for work that was stopped, a button to start it again. Answers whether either was clicked.
fn progress(ui: &mut eframe::egui::Ui, share: Option<f32>) -> bool {
    use crate::app::ui::controls::{self, Look};
    let contents = |ui: &mut eframe::egui::Ui| {
        if let Some(share) = share {
            controls::progress_bar(ui, share);
            ui.request_repaint_after_secs(0.1);
        }
        controls::button(ui, if share.is_some() { "Cancel" } else { "Start again" }, Look::Plain).clicked()
    };
    ui.horizontal(contents).inner
}
