//! The views. Each draws from a report and a small state of its own, and never touches the disk.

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
mod remedies;
pub mod remote;
pub mod shape;
pub mod status_bar;
pub mod table;
pub mod terms;
pub mod top_bar;
pub mod welcome;

use std::sync::{Arc, Weak};

use eframe::egui::Key;

use super::actions::Action;
use crate::cli::ViewName;
use crate::engine::{BackgroundTask, Wake};
use crate::model::{ItemId, NodeId};
use crate::report::{Level, Report, Request};
use crate::rules::Severity;
use crate::ui::Tone;
use crate::work::Job;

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

/// Something worked out from a report and a key, and kept until either changes.
struct Derived<K, T>(Option<(Weak<Report>, K, T)>);

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Derived<K, T> {
    fn get(&mut self, report: &Arc<Report>, key: K, derive: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, known_key, _)| known.as_ptr() != Arc::as_ptr(report) || *known_key != key);
        &self.0.get_or_insert_with(|| (Arc::downgrade(report), key, derive())).2
    }
}

/// The same for what has to read the disk.
struct Fetched<K, T> {
    asked: Option<(Weak<Report>, K, BackgroundTask<T>)>,
    is_awaited: bool,
    /// It stays up until its successor arrives, if that is for the same key.
    answer: Option<T>,
    /// The key whose work the user has stopped.
    cancelled: Option<K>,
}

impl<K, T> Default for Fetched<K, T> {
    fn default() -> Self {
        Self { asked: None, is_awaited: false, answer: None, cancelled: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Fetched<K, T> {
    fn get<W>(&mut self, scene: &Scene, key: K, prepare: impl FnOnce() -> W) -> Option<&T>
    where
        W: FnOnce(&Report, &Job) -> T + Send + 'static,
    {
        if let Some(answer) = self.asked.as_ref().and_then(|(.., task)| task.take()) {
            (self.answer, self.is_awaited) = (Some(answer), false);
        }
        if self.asked.take_if(|(_, known, _)| *known != key).is_some() {
            self.answer = None;
        }
        // A folder that keeps changing must not keep the work from ever ending.
        self.asked.take_if(|(from, ..)| from.as_ptr() != Arc::as_ptr(scene.report) && !self.is_awaited);
        self.cancelled.take_if(|cancelled| *cancelled != key);
        if self.asked.is_none() && self.cancelled.is_none() {
            let (report, work) = (scene.report.clone(), prepare());
            let task = BackgroundTask::start(scene.wake.clone(), move |job| work(&report, job));
            (self.asked, self.is_awaited) = (Some((Arc::downgrade(scene.report), key, task)), true);
        }
        self.answer.as_ref()
    }

    /// For work that reads all rows: how far it is, and a way to stop it or to start it again.
    fn progress(&mut self, ui: &mut eframe::egui::Ui, scene: &Scene) {
        let done = self.asked.as_ref().map(|(.., task)| task.done());
        if progress(ui, done.map(|done| done as f32 / scene.report.bytes.max(1) as f32)) {
            self.cancelled = self.asked.take().map(|(_, key, _)| key);
        }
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
    use crate::ui::controls::{self, Look};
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
    use crate::ui::controls::{self, Look};
    let contents = |ui: &mut eframe::egui::Ui| {
        if let Some(share) = share {
            controls::progress_bar(ui, share);
            ui.request_repaint_after_secs(0.1);
        }
        controls::button(ui, if share.is_some() { "Cancel" } else { "Start again" }, Look::Plain).clicked()
    };
    ui.horizontal(contents).inner
}
