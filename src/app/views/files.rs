//! The file list: every entry as a tree, with what Spark does with it.

use std::collections::BTreeSet;

use eframe::egui::{Align, Frame, Key, Layout, Margin, Panel, Rect, ScrollArea, Ui, vec2};

use super::{Derived, Scene, file_details, tone_of};
use crate::app::actions::Action;
use crate::model::words;
use crate::report::{Level, Report, Status};
use crate::ui::controls::{self, Field, Look};
use crate::ui::theme::ROW_HEIGHT;
use crate::ui::{Font, Icon, ListRow, Tone, blocks};

/// A tree of no more entries than this starts with its folders open.
const SMALL_TREE: usize = 60;

#[derive(Default)]
pub struct State {
    filter: String,
    /// The folders that the user has opened or closed.
    toggled: BTreeSet<String>,
    rows: Derived<(String, usize), Vec<usize>>,
    tally: Derived<(), String>,
    /// The path that was last scrolled into view.
    revealed: Option<String>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        Frame::new().inner_margin(Margin { left: 12, right: 12, top: 12, bottom: 0 }).show(ui, |ui| {
            ui.horizontal(|ui| {
                blocks::label(ui, "Files", Font::Strong, Tone::Normal);
                let tally = self.tally.get(report, (), || report.tally());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    blocks::label(ui, tally, Font::Small, Tone::Faint)
                });
            });
            let field = Field {
                name: "Filter",
                hint: "Filter by name or marker",
                width: ui.available_width(),
                font: Font::Body,
            };
            field.show(ui, &mut self.filter);
        });
        if let Some(node) = scene.selected {
            let frame = Frame::new().inner_margin(12);
            Panel::bottom("file details").resizable(false).frame(frame).show(ui, |ui| {
                file_details::show(ui, report, node);
                if scene.selected_item().is_some() && controls::button(ui, "Overrule a guess…", Look::Plain).clicked()
                {
                    scene.ask(Action::OpenGuesses);
                }
            });
        }
        let (filter, toggled) = (self.filter.trim().to_lowercase(), &self.toggled);
        let rows = self.rows.get(report, (filter.clone(), toggled.len()), || visible_nodes(report, &filter, toggled));
        let selected_path = scene.selected.map(|node| &report.tree.nodes[node].entry.path);
        let reveal =
            (selected_path != self.revealed.as_ref()).then(|| rows.binary_search(&scene.selected?).ok()).flatten();
        self.revealed = selected_path.cloned();
        if rows.is_empty() && !filter.is_empty() {
            ui.vertical_centered(|ui| blocks::label(ui, "Nothing matches", Font::Body, Tone::Faint));
        }

        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            if let Some(row) = reveal {
                let top = ui.cursor().left_top() + vec2(0.0, (row as f32 - shown.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
            }
            for &node in &rows[shown] {
                let is_open = filter.is_empty().then(|| is_open(report, node, toggled)).flatten();
                let path = &report.tree.nodes[node].entry.path;
                if ui.push_id(path, |ui| row(ui, scene, node, is_open, !filter.is_empty())).inner {
                    clicked = Some((path.clone(), is_open.is_some()));
                }
            }
        });
        if let Some(node) = stepped_to(ui, rows, scene.selected) {
            scene.ask(Action::Select(report.tree.nodes[node].entry.path.clone()));
        }
        if let Some((path, opens)) = clicked {
            if opens && !self.toggled.remove(&path) {
                self.toggled.insert(path.clone());
            }
            scene.ask(Action::Select(path));
        }
    }
}

/// The arrow keys move the selection, unless some widget has the keyboard.
fn stepped_to(ui: &Ui, rows: &[usize], selected: Option<usize>) -> Option<usize> {
    let step = ui.input(|input| input.num_presses(Key::ArrowDown) as isize - input.num_presses(Key::ArrowUp) as isize);
    if step == 0 || ui.memory(|memory| memory.focused().is_some()) {
        return None;
    }
    ui.memory_mut(|memory| memory.move_focus(eframe::egui::FocusDirection::None));
    let current = selected.and_then(|node| rows.binary_search(&node).ok());
    rows.get(current.map_or(0, |row| row.saturating_add_signed(step))).copied()
}

/// `None` for an entry that holds nothing to show.
fn is_open(report: &Report, index: usize, toggled: &BTreeSet<String>) -> Option<bool> {
    let (node, entry) = (&report.tree.nodes[index], &report.entries[index]);
    let matters = entry.status == Status::Read || entry.worst == Level::Error;
    (node.end > index + 1)
        .then(|| (matters && report.entries.len() <= SMALL_TREE) != toggled.contains(&node.entry.path))
}

fn visible_nodes(report: &Report, filter: &str, toggled: &BTreeSet<String>) -> Vec<usize> {
    let nodes = &report.tree.nodes;
    if filter.is_empty() {
        let next =
            |&index: &usize| if is_open(report, index, toggled) == Some(true) { index + 1 } else { nodes[index].end };
        let exists = |index: &usize| *index < nodes.len();
        return std::iter::successors(Some(0).filter(exists), |index| Some(next(index)).filter(exists)).collect();
    }
    let matches = |&index: &usize| {
        let (path, entry) = (report.tree.short(&nodes[index].entry.path), &report.entries[index]);
        let mut texts = entry.tags.iter().map(|tag| tag.label.as_str()).chain([path, entry.status.name()]);
        !nodes[index].entry.is_folder() && texts.any(|text| text.to_lowercase().contains(filter))
    };
    (0..nodes.len()).filter(matches).collect()
}

/// Answers whether it was clicked.
fn row(ui: &mut Ui, scene: &Scene, index: usize, is_open: Option<bool>, is_flat: bool) -> bool {
    let report = scene.report;
    let (node, entry) = (&report.tree.nodes[index], &report.entries[index]);
    let name = if is_flat || node.parent.is_none() { report.tree.short(&node.entry.path) } else { node.entry.name() };
    let (label, note) = match node.entry.is_folder() {
        true if node.end == index + 1 && name.starts_with('.') => (format!("{name}/"), String::new()),
        true => (format!("{name}/"), words::count(entry.files, "file")),
        false => (name.into(), words::bytes(entry.bytes)),
    };
    let icon = match (entry.worst, entry.status) {
        (Level::Error | Level::Warning, _) => (Icon::of(tone_of(entry.worst)), tone_of(entry.worst)),
        (_, Status::Read)
            if report.is_complete
                && report.spark.error().is_none()
                && report.spark.prediction.not_checked.is_empty() =>
        {
            (Icon::Check, Tone::Good)
        }
        (_, Status::Read) => (Icon::Ring, Tone::Faint),
        _ => (Icon::Barred, Tone::Faint),
    };
    let row = ListRow {
        label: &label,
        depth: if is_flat { 0 } else { node.depth },
        icon: Some(icon),
        is_open,
        chip: entry.tags.first().map(|tag| (tag.label.as_str(), tone_of(tag.level))),
        note: Some((&note, 52.0)),
        is_faint: entry.status != Status::Read && entry.worst != Level::Error,
        is_selected: scene.selected == Some(index),
    };
    row.show(ui).on_hover_ui(|ui| file_details::show(ui, report, index)).clicked()
}
