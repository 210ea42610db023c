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
mod language;
pub mod lines;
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
pub mod workbooks;

use std::sync::Arc;

use eframe::egui::Key;

pub use self::cache::SeenReport;
use self::cache::{Derived, Fetched};
use super::actions::Action;
use crate::app::ui::{Column, Tone};
use crate::catalogue::Phrase;
use crate::cli::ViewName;
use crate::engine::Wake;
use crate::model::{DataType, Field, ItemId, NodeId};
use crate::report::{Level, Reading, Report, Request};
use crate::rules::Severity;

/// First what an analyst needs, then what is checked before an upload, then how Spark goes about its work.
pub const TABS: [(ViewName, Phrase, Key); 9] = [
    (ViewName::Overview, phrase!(tab_overview), Key::Num1),
    (ViewName::Table, phrase!(tab_table), Key::Num2),
    (ViewName::Shape, phrase!(tab_shape), Key::Num3),
    (ViewName::Lines, phrase!(tab_lines), Key::Num4),
    (ViewName::Compare, phrase!(tab_compare), Key::Num5),
    (ViewName::Headers, phrase!(tab_headers), Key::Num6),
    (ViewName::Encodings, phrase!(tab_encodings), Key::Num7),
    (ViewName::Plan, phrase!(tab_plan), Key::Num8),
    (ViewName::Cluster, phrase!(tab_cluster), Key::Num9),
];

/// What every view is given.
pub struct Scene<'a> {
    pub report: &'a Arc<Report>,
    /// What the user last asked for; the report may lag behind it.
    pub request: &'a Request,
    /// The selected node of the report's tree.
    pub selected: Option<NodeId>,
    /// The sheet or the member of an archive that is selected inside it.
    pub member: Option<ItemId>,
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
        self.ask(Action::Select(self.report.data.items[item].input.path()));
    }

    fn selected_path(&self) -> Option<String> {
        let data = &self.report.data;
        let of_member = self.member.map(|item| data.items[item].input.path());
        of_member.or_else(|| Some(data.tree.nodes[self.selected?].entry.path.clone()))
    }

    /// The selected file's place in the inventory; for an archive or a workbook, that of one of its members.
    fn selected_item(&self) -> Option<ItemId> {
        let item = self.report.entries[self.selected?].item?;
        let member = self.report.data.items.get(item.next()).filter(|next| next.input.member.is_some());
        self.member.or(Some(if member.is_some() { item.next() } else { item }))
    }
}

/// A column of either reading above its cells. People who read the table as meant need not know Spark's types.
fn column_of(report: &Report, reading: Reading, at: usize) -> Column {
    let Field { name, kind } = &report.columns(reading)[at];
    let note = match reading {
        // Whole or not, it is called a number.
        Reading::Meant if kind.is_number() => DataType::Double.plain_word().into(),
        Reading::Meant => kind.plain_word().into(),
        Reading::Spark => kind.with_plain_word(),
    };
    Column { note, is_number: report.holds_numbers(reading, at), ..Column::titled(name) }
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
        && controls::button(ui, say!(window_learn_why), Look::Plain).on_hover_text(&lesson.title).clicked()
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
            ui.request_repaint_after_secs(0.3);
        }
        controls::button(ui, if share.is_some() { say!(cancel) } else { say!(start_again) }, Look::Plain).clicked()
    };
    ui.horizontal(contents).inner
}
