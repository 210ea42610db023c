//! The first screen, and the ways to open a folder.

use std::path::Path;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align, CentralPanel, Frame, Id, Key, LayerId, Layout, Order, ScrollArea, Stroke, StrokeKind, TextEdit, Ui,
};

use super::completion::Completion;
use crate::app::actions::{Action, Open};
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{Font, ListRow, Tone, blocks, paint, palette};
use crate::catalogue::Language;
use crate::engine::Wake;
use crate::learn::sample;
use crate::source::paths;

const WIDTH: f32 = 600.0;

#[derive(Default)]
pub struct Welcome {
    /// Why the last attempt to open something came to nothing.
    pub problem: Option<String>,
    typed: String,
    completion: Completion,
    was_shown: bool,
}

impl Welcome {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        recent: &[String],
        language: Option<Language>,
        base: &Path,
        wake: &Wake,
        actions: &mut Vec<Action>,
    ) {
        let room = ui.available_size();
        CentralPanel::default().frame(Frame::new().fill(palette(ui).page)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_space(((room.y - 480.0) * 0.42).max(24.0));
                ui.horizontal(|ui| {
                    let width = WIDTH.min(room.x - 40.0);
                    ui.add_space((room.x - width) / 2.0);
                    ui.vertical(|ui| {
                        ui.set_width(width);
                        title(ui, language, actions);
                        self.contents(ui, recent, base, wake, actions);
                    });
                });
            });
        });
    }

    /// It has the keyboard from the start. The right arrow takes the first completion.
    fn path(&mut self, ui: &mut Ui, base: &Path, wake: &Wake, actions: &mut Vec<Action>) {
        let field = Field {
            name: say!(welcome_path_field),
            hint: say!(welcome_path_hint),
            width: ui.available_width(),
            font: Font::Body,
        }
        .show(ui, &mut self.typed);
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            open(&std::mem::take(&mut self.typed), actions);
        }
        let paths = self.completion.of(&self.typed, base, wake);
        let mut state = TextEdit::load_state(ui, field.id).unwrap_or_default();
        let is_at_end = state.cursor.char_range() == Some(CCursorRange::one(CCursor::new(self.typed.chars().count())));
        let mut chosen = paths
            .first()
            .filter(|_| field.has_focus() && is_at_end && ui.input(|input| input.key_pressed(Key::ArrowRight)));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, path) in paths.iter().enumerate() {
                let note = (index == 0).then_some((say!(welcome_completion_key), 70.0));
                chosen = chosen.or(ListRow { label: path, is_name: true, note, ..ListRow::default() }
                    .show(ui)
                    .clicked()
                    .then_some(path));
            }
        });
        if let Some(path) = chosen {
            self.typed.clone_from(path);
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(path.chars().count()))));
            state.store(ui, field.id);
        }
        if chosen.is_some() || !std::mem::replace(&mut self.was_shown, true) {
            field.request_focus();
        }
    }

    fn contents(&mut self, ui: &mut Ui, recent: &[String], base: &Path, wake: &Wake, actions: &mut Vec<Action>) {
        let pitch = say!(welcome_pitch);
        blocks::paragraph(ui, pitch, Font::Body, Tone::Faint);
        ui.add_space(14.0);
        ui.horizontal(|ui| {
            if controls::button(ui, say!(window_open_folder), Look::Primary).clicked() {
                actions.push(Action::Open(Open::Dialog));
            }
            if takes_drops() {
                blocks::label(ui, say!(welcome_drop_here), Font::Body, Tone::Faint);
            }
        });
        ui.add_space(4.0);
        self.path(ui, base, wake, actions);
        if let Some(problem) = &self.problem {
            blocks::closable_alert(ui, Tone::Warning, problem, &[]);
        }
        blocks::section(ui, say!(welcome_new_here));
        ui.horizontal_wrapped(|ui| {
            for (name, sample) in sample::ALL {
                if controls::button(ui, &say!(welcome_try_sample, sample), Look::Plain).clicked() {
                    actions.push(Action::Open(Open::Sample(name)));
                }
            }
            if controls::button(ui, say!(window_learn), Look::Plain).clicked() {
                actions.push(Action::ToggleLessons);
            }
        });
        if !recent.is_empty() {
            blocks::section(ui, say!(welcome_recent));
            recent_rows(ui, recent, actions);
        }
        ui.add_space(18.0);
        blocks::label(ui, say!(welcome_privacy), Font::Small, Tone::Faint);
    }
}

fn title(ui: &mut Ui, language: Option<Language>, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        blocks::label(ui, "dryread", Font::Display, Tone::Normal);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| super::language::picker(ui, language, actions));
    });
}

/// The window library gets no dropped files under Wayland.
fn takes_drops() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_none_or(|display| display.is_empty())
}

/// Opens what is typed, on Enter.
pub fn path_field(ui: &mut Ui, width: f32, actions: &mut Vec<Action>) {
    let field = Field { name: say!(welcome_path_field), hint: say!(welcome_path_hint), width, font: Font::Body };
    field
        .edit(ui, "")
        .filter(|_| ui.input(|input| input.key_pressed(Key::Enter)))
        .inspect(|typed| open(typed, actions));
}

fn open(typed: &str, actions: &mut Vec<Action>) {
    // Windows puts quotes around a copied path, and people expect a tilde to work as in their shell.
    if let Some(path) = Some(typed.trim().trim_matches('"')).filter(|path| !path.is_empty()) {
        let at_home =
            path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/')).zip(dirs::home_dir());
        let path = at_home.map_or(path.into(), |(rest, home)| format!("{}{rest}", home.display()));
        actions.push(Action::Open(Open::Paths(vec![path])));
    }
}

pub fn recent_rows(ui: &mut Ui, recent: &[String], actions: &mut Vec<Action>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in recent {
            let note = Some((paths::parent(path), ui.available_width() * 0.55));
            if (ListRow { label: paths::name(path), is_name: true, note, ..ListRow::default() })
                .show(ui)
                .on_hover_text(path)
                .clicked()
            {
                actions.push(Action::Open(Open::Paths(vec![path.clone()])));
            }
        }
    });
}

/// Covers the window while something is dragged over it.
pub fn drop_hint(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let painter = ui.layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
    let colours = palette(ui);
    let all = ui.content_rect();
    painter.rect_filled(all, 0, colours.page.gamma_multiply(0.92));
    painter.rect_stroke(all.shrink(16.0), 12, Stroke::new(2.0, colours.accent), StrokeKind::Inside);
    paint::text(&painter, all, Align::Center, say!(welcome_drop_to_open), Font::Title, colours.text);
}
