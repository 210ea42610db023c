//! One file or sheet as a grid of its own cells, with each line tinted by its role. A wrong guess is mended here.

mod mending;
mod ruler;

use std::sync::Arc;

use eframe::egui::Ui;

use self::mending::Wish;
use super::{Fetched, Scene};
use crate::app::actions::Action;
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{CellView, Column, Font, Grid, GridState, Tone, blocks};
use crate::model::{AsideKind, Fault, ItemId, words};
use crate::report::Report;
use crate::table::{LineRole, OwnLine, OwnLines};
use crate::work::Job;

/// The number of the line and its role stand before its cells.
const LEADING: usize = 2;
/// A menu holds no more. Any other is chosen in the file list.
const MOST_CHOICES: usize = 200;

#[derive(Default)]
pub struct State {
    /// The path of the file that the grid and the wish belong to.
    path: String,
    lines: Fetched<String, Result<Arc<OwnLines>, Fault>>,
    grid: GridState,
    /// It waits for the user to say which files it holds for.
    wish: Option<Wish>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let data = &scene.report.data;
        let first = || data.table().files.iter().map(|file| file.item).find(|&item| data.text_as_read(item).is_some());
        let Some(item) = scene.selected_item().or_else(first) else {
            let hint = say!(lines_view_no_text_hint);
            return blocks::empty_state(ui, say!(table_view_no_lines), hint, |_| {});
        };
        let path = data.items[item].input.path();
        if self.path != path {
            *self = Self { path: path.clone(), ..Self::default() };
        }
        self.heading(ui, scene, item);
        super::shape::open_suggestions(ui, scene);
        if data.text_as_read(item).is_none() {
            self.wish.take_if(|wish| wish.ask(ui, scene, item));
            let hint = say!(lines_view_not_read_hint);
            return blocks::empty_state(ui, say!(table_view_no_lines), hint, |_| {});
        }
        let read = || {
            let path = path.clone();
            move |report: &Report, job: &Job| {
                let item = report.data.items.position(|item| item.input.path() == path);
                item.map_or(Ok(OwnLines::default()), |item| OwnLines::of(&report.data, item, job)).map(Arc::new)
            }
        };
        match self.lines.get(scene, path.clone(), read).cloned() {
            Some(Ok(lines)) => self.lines(ui, scene, item, &lines),
            Some(Err(fault)) => blocks::remark(ui, Tone::Warning, &fault.capitalised()),
            None => drop(blocks::label(ui, say!(lines_view_reading), Font::Body, Tone::Faint)),
        }
    }

    fn heading(&mut self, ui: &mut Ui, scene: &mut Scene, item: ItemId) {
        let data = &scene.report.data;
        let is_listed =
            |&own: &ItemId| own == item || data.items[own].input.is_sheet() || data.text_as_read(own).is_some();
        let names: Vec<(ItemId, String)> =
            data.items.keys().filter(is_listed).take(MOST_CHOICES).map(|own| (own, data.name_of(own))).collect();
        let choices: Vec<(ItemId, &str)> = names.iter().map(|(own, name)| (*own, name.as_str())).collect();
        ui.horizontal_wrapped(|ui| {
            if let Some(other) = controls::menu_of_paths(ui, &data.name_of(item), &choices, Some(item)) {
                scene.select_item(other);
            }
            let is_taken = data.meant.file_of(item).is_some();
            let is_sheet = data.items[item].input.is_sheet();
            let label = if is_taken { say!(lines_view_leave_out, is_sheet) } else { say!(lines_view_take, is_sheet) };
            if controls::button(ui, &label, Look::Plain).clicked() {
                self.wish = Some(Wish::to_include(scene, item, !is_taken));
            }
            if controls::button(ui, say!(lines_view_other_guesses), Look::Plain).clicked() {
                scene.select_item(item);
                scene.ask(Action::OpenGuesses);
            }
            mending::forget_button(ui, scene, item);
        });
    }

    fn lines(&mut self, ui: &mut Ui, scene: &mut Scene, item: ItemId, lines: &OwnLines) {
        let chosen = self.grid.cursor.and_then(|(row, _)| lines.all.get(row as usize));
        if self.wish.is_none() {
            self.wish = mending::role_buttons(ui, scene, item, lines, chosen);
        } else {
            self.wish.take_if(|wish| wish.ask(ui, scene, item));
        }
        if let Some(wish) = ruler::show(ui, scene, item, lines, self.wish.as_ref()) {
            self.wish = Some(wish);
        }

        let sheet = scene.report.data.items[item].input.sheet();
        let title =
            |at: usize| Column::titled(&sheet.map_or_else(|| (at + 1).to_string(), |sheet| sheet.letters_of(at)));
        let leading = [
            Column::of_numbers(say!(lines_view_line)),
            Column { is_pinned: true, ..Column::titled(say!(lines_view_taken_for)) },
        ];
        let columns: Vec<Column> = leading.into_iter().chain((0..lines.width).map(title)).collect();
        let grid = Grid {
            lit_row: self.grid.cursor.map(|(row, _)| row),
            outlines: &lines.tables,
            frames_cursor: true,
            ..Grid::new(say!(lines_view_name), &columns, lines.all.len() as u64, blocks::height_left(ui))
        };
        let output = grid.show(ui, &mut self.grid, |row, column| cell(&lines.all[row as usize], column));
        if output.clicked.is_some() || output.moved {
            self.wish = None;
        }
    }
}

fn role_in_words(role: LineRole) -> (&'static str, Tone) {
    match role {
        LineRole::Title => (say!(lines_view_role_title), Tone::Faint),
        LineRole::Header => (say!(lines_view_role_header), Tone::Info),
        LineRole::Data => (say!(lines_view_role_data), Tone::Normal),
        LineRole::Aside { kind: AsideKind::Total, is_dropped: true } => (say!(lines_view_role_total), Tone::Good),
        LineRole::Aside { kind: AsideKind::Total | AsideKind::LikelyTotal, is_dropped: false } => {
            (say!(lines_view_role_total_kept), Tone::Warning)
        }
        LineRole::Aside { kind: AsideKind::LikelyTotal, .. } => (say!(lines_view_role_total), Tone::Good),
        LineRole::Aside { is_dropped: true, .. } => (say!(lines_view_role_note), Tone::Faint),
        LineRole::Aside { kind: AsideKind::Labels, .. } => (say!(lines_view_role_labels_kept), Tone::Warning),
        LineRole::Aside { .. } => (say!(lines_view_role_note_kept), Tone::Warning),
        LineRole::PassedOver => (say!(lines_view_role_passed_over), Tone::Faint),
        LineRole::OtherTable => (say!(lines_view_role_other_table), Tone::Faint),
        LineRole::Empty => ("", Tone::Normal),
        LineRole::More => (say!(lines_view_role_more), Tone::Normal),
    }
}

fn cell(line: &OwnLine, column: usize) -> CellView<'_> {
    let (role, tone) = role_in_words(line.role);
    let is_marked = tone != Tone::Normal;
    let mut filled = (LEADING..).zip(line.cells.iter()).filter(|(_, cell)| cell.is_some_and(|text| !text.is_empty()));
    let sole = filled.next().filter(|_| is_marked && filled.next().is_none()).map(|(column, _)| column);
    let view = match column {
        _ if sole.is_some_and(|sole| sole < column) => return CellView::default(),
        0 if line.role == LineRole::More => CellView::new("…", Font::Mono, Tone::Faint),
        0 => CellView::new(words::number(line.number), Font::Mono, if is_marked { tone } else { Tone::Faint }),
        1 => CellView::new(role, Font::Body, if is_marked { tone } else { Tone::Faint }),
        _ => CellView::new(line.cells.get(column - LEADING).unwrap_or_default(), Font::Mono, tone),
    };
    CellView { is_marked, spills: sole == Some(column), ..view }
}
