//! The file list: every entry as a tree, with what Spark does with it.

mod order;
mod sheets;

use std::collections::BTreeSet;

use eframe::egui::{Frame, Key, Margin, Panel, Rect, ScrollArea, Ui, vec2};
use order::{Row, Sort};

use super::{Derived, Scene, file_details, tone_of};
use crate::app::actions::{Action, Edit};
use crate::app::journal::Journal;
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::theme::ROW_HEIGHT;
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks};
use crate::cli::ViewName;
use crate::dataset::Role;
use crate::model::{NodeId, glob, words};
use crate::report::{Level, Status, Tag};
use crate::source::paths;

/// The nodes that are shown, or what is wrong with the filter.
type Rows = Result<Vec<Row>, String>;

#[derive(Default)]
pub struct State {
    /// Why the file manager did not open.
    pub problem: Option<String>,
    filter: String,
    sort: Sort,
    /// The folders that the user has opened or closed.
    toggled: BTreeSet<String>,
    rows: Derived<(String, Sort, BTreeSet<String>), Rows>,
    tally: Derived<(), String>,
    /// The path that was last scrolled into view.
    followed: Option<String>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, journal: &mut Journal) {
        let report = scene.report;
        let top = Frame::new().inner_margin(Margin { left: 12, right: 12, top: 6, bottom: 0 });
        top.show(ui, |ui| self.heading(ui, scene));
        if !journal.is_empty() {
            Panel::bottom("changes")
                .resizable(false)
                .frame(Frame::new().inner_margin(Margin { top: 4, ..Margin::same(12) }))
                .show(ui, |ui| journal.show(ui));
        }
        if let Some(node) = scene.selected.filter(|_| journal.is_empty() || ui.available_height() > 360.0) {
            Panel::bottom("file details")
                .resizable(false)
                .frame(Frame::new().inner_margin(12))
                .show(ui, |ui| self.details(ui, scene, node));
        }
        let selected_path = scene.selected_path();
        let is_new = std::mem::replace(&mut self.followed, selected_path.clone()) != selected_path;
        let parent = |node: NodeId| report.data.tree.nodes[node].parent;
        let holder = scene.selected.and_then(|node| if scene.member.is_some() { Some(node) } else { parent(node) });
        for above in std::iter::successors(holder.filter(|_| is_new), |&node| parent(node)) {
            self.set_open(scene, above, true);
        }

        let filter = self.filter.trim();
        let sort = self.sort;
        let toggled = &self.toggled;
        let rows = self.rows.get(report, (filter.into(), sort, toggled.clone()), || match filter {
            "" => Ok(order::as_tree(report, sort, toggled)),
            _ => order::filtered(report, sort, filter).map(|nodes| nodes.into_iter().map(Row::Entry).collect()),
        });
        if !filter.is_empty() {
            top.show(ui, |ui| matches_line(ui, scene, filter, rows));
        }
        let rows = rows.as_deref().unwrap_or_default();
        let selected = scene.member.map(Row::Member).or(scene.selected.map(Row::Entry));
        let place = || rows.iter().position(|&row| Some(row) == selected);
        let to_reveal = is_new.then(place).flatten();
        let key = pressed_arrow(ui);
        let stepped = key.filter(|key| matches!(key, Key::ArrowDown | Key::ArrowUp)).and_then(|key| {
            rows.get(place().map_or(0, |row| if key == Key::ArrowUp { row.saturating_sub(1) } else { row + 1 }))
        });
        let mut clicked = None;
        let now = ui.input(|input| input.time);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            if let Some(row) = to_reveal {
                let top = ui.cursor().left_top() + vec2(0.0, (row as f32 - shown.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
            }
            for &own in &rows[shown] {
                let node = match own {
                    Row::Entry(node) => node,
                    Row::Member(item) => {
                        ui.push_id(item, |ui| sheets::row(ui, scene, item));
                        continue;
                    }
                };
                let is_open = filter.is_empty().then(|| order::is_open(report, node, toggled)).flatten();
                let path = &report.data.tree.nodes[node].entry.path;
                let glow = journal.glow(path, now);
                if glow > 0.0 {
                    ui.request_repaint_after_secs(0.03);
                }
                if ui.push_id(path, |ui| row(ui, scene, node, is_open, !filter.is_empty(), glow)).inner {
                    clicked = Some((node, is_open));
                }
            }
        });
        match clicked.map(|(node, _)| Row::Entry(node)).or(stepped.copied()) {
            Some(Row::Entry(node)) => scene.ask(Action::Select(report.data.tree.nodes[node].entry.path.clone())),
            Some(Row::Member(item)) => scene.select_item(item),
            None => {}
        }
        match (clicked, scene.selected, key) {
            (Some((node, Some(is_open))), ..) => self.set_open(scene, node, !is_open),
            (_, Some(node), Some(key @ (Key::ArrowLeft | Key::ArrowRight))) => {
                self.set_open(scene, node, key == Key::ArrowRight)
            }
            _ => {}
        }
    }

    fn set_open(&mut self, scene: &Scene, node: NodeId, to: bool) {
        let path = &scene.report.data.tree.nodes[node].entry.path;
        if order::is_open(scene.report, node, &self.toggled) == Some(!to) && !self.toggled.remove(path) {
            self.toggled.insert(path.clone());
        }
    }

    fn heading(&mut self, ui: &mut Ui, scene: &Scene) {
        let tally = self.tally.get(scene.report, (), || scene.report.tally());
        ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
        let title = |ui: &mut Ui| drop(blocks::label(ui, say!(window_files), Font::Strong, Tone::Normal));
        blocks::ends(ui, title, |ui| {
            let room = vec2(ui.available_width() - 44.0, 16.0);
            ui.allocate_ui(room, |ui| blocks::label(ui, tally, Font::Small, Tone::Faint));
        });
        let filter = |ui: &mut Ui| {
            let field = Field {
                name: say!(file_list_filter),
                hint: say!(file_list_filter_hint),
                width: ui.available_width(),
                font: Font::Body,
            };
            field.show(ui, &mut self.filter);
        };
        self.sort =
            blocks::ends(ui, filter, |ui| controls::menu(ui, say!(file_list_sort), &Sort::choices(), Some(self.sort)))
                .unwrap_or(self.sort);
    }

    fn details(&mut self, ui: &mut Ui, scene: &mut Scene, node: NodeId) {
        match scene.member {
            Some(item) => sheets::details(ui, scene.report, item),
            None => file_details::show(ui, scene.report, node),
        }
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            let has_lines = scene.selected_item().is_some_and(|item| scene.report.data.text_as_read(item).is_some());
            if has_lines && controls::button(ui, say!(file_list_how_read), Look::Plain).clicked() {
                scene.ask(Action::Show(ViewName::Lines));
            }
            if scene.selected_item().is_some() && controls::button(ui, say!(file_list_overrule), Look::Plain).clicked()
            {
                scene.ask(Action::OpenGuesses);
            }
            let entry = &scene.report.data.tree.nodes[node].entry;
            if !entry.is_remote()
                && controls::button(ui, say!(file_list_reveal), Look::Plain)
                    .on_hover_text(say!(file_list_reveal_hint))
                    .clicked()
            {
                scene.ask(Action::Reveal(entry.location().path));
            }
        });
        self.problem.take_if(|_| self.followed != scene.selected_path());
        self.problem.iter().for_each(|problem| blocks::remark(ui, Tone::Warning, problem));
    }
}

/// How many entries match. A glob can become the call's path.
fn matches_line(ui: &mut Ui, scene: &mut Scene, filter: &str, rows: &Rows) {
    let count = match rows {
        Ok(rows) => rows.len(),
        Err(problem) => return blocks::remark(ui, Tone::Warning, problem),
    };
    let words = if count == 0 { say!(file_list_no_match).into() } else { say!(file_list_matches, count) };
    let root = scene.report.data.tree.root.as_ref().filter(|_| count > 0 && crate::spark::is_pattern(filter));
    let read = |ui: &mut Ui| root.filter(|_| controls::button(ui, say!(file_list_read_matches), Look::Plain).clicked());
    if let Some(root) = blocks::ends(ui, |ui| drop(blocks::label(ui, &words, Font::Body, Tone::Faint)), read) {
        scene.ask(Edit::Paths(vec![paths::join(&glob::escape(root), filter)]));
    }
}

/// The arrow keys belong to the list, unless some widget has the keyboard.
fn pressed_arrow(ui: &Ui) -> Option<Key> {
    let arrows = [Key::ArrowDown, Key::ArrowUp, Key::ArrowLeft, Key::ArrowRight];
    let key = arrows.into_iter().find(|&key| ui.input(|input| input.key_pressed(key)));
    let key = key.filter(|_| ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none()))?;
    ui.memory_mut(|memory| memory.move_focus(eframe::egui::FocusDirection::None));
    Some(key)
}

/// Answers whether it was clicked.
fn row(ui: &mut Ui, scene: &mut Scene, index: NodeId, is_open: Option<bool>, is_flat: bool, glow: f32) -> bool {
    let report = scene.report;
    let node = &report.data.tree.nodes[index];
    let entry = &report.entries[index];
    let more = entry.tags.iter().skip(1).filter(|tag| tag.level > Level::Info).count();
    let tag_label = entry.tags.first().map(Tag::label).unwrap_or_default();
    let tag_label = if more > 0 { say!(file_list_more_markers, marker = tag_label, more) } else { tag_label };
    let name =
        if is_flat || node.parent.is_none() { report.data.tree.short(&node.entry.path) } else { node.entry.name() };
    let (label, note) = match node.entry.is_folder() {
        true if node.end == index.next() && name.starts_with('.') => (format!("{name}/"), String::new()),
        true => (format!("{name}/"), say!(count_files, count = entry.files)),
        false => (name.into(), words::bytes(entry.bytes)),
    };
    let icon = match (entry.worst, entry.status) {
        (Level::Error | Level::Warning, _) => (Icon::of(tone_of(entry.worst)), tone_of(entry.worst)),
        _ if entry.item.is_some_and(|item| report.data.items[item].role == Role::Excluded) => {
            (Icon::Barred, Tone::Faint)
        }
        _ if entry.item.is_some_and(|item| report.data.items[item].role == Role::Workbook) => (Icon::Ring, Tone::Info),
        (_, Status::Read)
            if report.is_complete
                && !report.has_heads_only
                && report.data.spark.error().is_none()
                && report.data.spark.prediction.not_checked.is_empty() =>
        {
            (Icon::Check, Tone::Good)
        }
        (_, Status::Read) => (Icon::Ring, Tone::Faint),
        _ => (Icon::Barred, Tone::Faint),
    };
    let row = ListRow {
        label: &label,
        is_name: true,
        depth: if is_flat { 0 } else { node.depth.into() },
        icon: Some(icon),
        is_open,
        chip: entry.tags.first().map(|tag| (tag_label.as_str(), tone_of(tag.level))),
        note: Some((&note, 52.0)),
        is_faint: entry.status != Status::Read && entry.worst != Level::Error,
        is_selected: scene.selected == Some(index) && scene.member.is_none(),
        glow,
        skips_tab: true,
    };
    let response = row.show(ui);
    controls::context_menu(&response, response.secondary_clicked(), |ui| menu(ui, scene, index));
    response.on_hover_ui(|ui| file_details::show(ui, report, index)).clicked()
}

fn menu(ui: &mut Ui, scene: &mut Scene, node: NodeId) {
    let data = &scene.report.data;
    let entry = &scene.report.data.tree.nodes[node].entry;
    let item = data.item_of(node).map(|item| &data.items[item]);
    let path = || entry.path.clone();
    let is_excluded = item.is_some_and(|item| item.overrule.include == Some(false));
    let include = Edit::Overrule { paths: vec![path()], key: "include", value: (!is_excluded).then(|| "false".into()) };
    for (label, applies, action) in [
        (say!(file_list_show_rows), true, Action::Show(ViewName::Table)),
        (
            say!(file_list_show_lines),
            item.is_some_and(|item| item.text().is_some()),
            Action::ShowLine { path: path(), line: 1 },
        ),
        (say!(file_list_overrule), item.is_some(), Action::OpenGuesses),
        (if is_excluded { say!(file_list_include) } else { say!(file_list_leave_out) }, item.is_some(), include.into()),
        (say!(file_list_copy_path), true, Action::Copy(entry.location().path.display().to_string())),
        (say!(remedy_button_reveal), !entry.is_remote(), Action::Reveal(entry.location().path)),
    ] {
        if applies && controls::menu_item(ui, label) {
            scene.actions.extend([Action::Select(path()), action]);
        }
    }
}
