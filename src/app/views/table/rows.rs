//! The grid of rows, and the lines below it.

use eframe::egui::{Event, Ui};

use super::{Listed, Mode, Shown, State, cells, clipboard, menus};
use crate::app::actions::Action;
use crate::app::ui::{CellView, Column, Font, Grid, Tone, blocks, controls};
use crate::app::views::{self, Scene};
use crate::catalogue::Language;
use crate::engine::BackgroundTask;
use crate::model::words;
use crate::report::Reading;
use crate::table::{Listing, RowQuery, Scope};

/// Kept under the grid for the count of rows and the line about the selected cell.
const FOOT_HEIGHT: f32 = 98.0;

impl State {
    /// Answers the table's column in which the cursor stands.
    pub(super) fn rows(&mut self, ui: &mut Ui, scene: &mut Scene, listed: &Listed) -> Option<usize> {
        self.go_to_wanted_row(scene, listed);
        self.shown.grid.wants_focus |= std::mem::take(&mut self.focuses_rows);
        let report = scene.report;
        let mode = self.mode;
        let fields = listed.fields;
        let Shown { grid, pages, columns, key: (_, query, _), seeks_match, .. } = &mut self.shown;
        let (columns, shown) = columns.get(report, (self.arrangement.clone(), Language::current()), || {
            let has_types = mode != Mode::Rows(Reading::Meant) || report.data.table().is_complete;
            let shown = if mode == Mode::Lines { vec![0] } else { self.arrangement.shown(fields) };
            let column = |&at: &usize| Column {
                is_wide: mode == Mode::Lines,
                is_pinned: self.arrangement.pinned.contains(&fields[at].name),
                ..match mode {
                    Mode::Rows(reading) if has_types => title(views::column_of(report, reading, at), query),
                    _ => title(Column::titled(&fields[at].name), query),
                }
            };
            ([Column::titled(say!(source_column_title))].into_iter().chain(shown.iter().map(column)).collect(), shown)
        });
        let field_at = |column: usize| shown.get(column.checked_sub(1)?).copied();
        let sought = query.text.to_lowercase();
        let is_match =
            |cell: Option<&str>| !sought.is_empty() && cell.is_some_and(|cell| cell.to_lowercase().contains(&sought));
        if let Some((page, row)) = pages.row(0).filter(|_| *seeks_match) {
            self.wanted_column = shown.iter().copied().find(|&at| is_match(page.cell(row, at)));
            *seeks_match = false;
        }
        if let Some(at) = self.wanted_column.take().and_then(|wanted| shown.iter().position(|&at| at == wanted)) {
            grid.reveal(at + 1);
        }

        let foot = if grid.cursor.is_some() { FOOT_HEIGHT } else { FOOT_HEIGHT / 2.0 + 4.0 };
        let max_height = ui.clip_rect().bottom() - ui.cursor().top() - foot;
        let lit_row = grid.cursor.map(|(row, _)| row);
        let table = Grid {
            lit_row,
            frames_cursor: true,
            ..Grid::new(say!(table_toolbar_rows), columns, listed.rows, max_height)
        };
        let output = table.show(ui, grid, |row, column| match pages.row(row) {
            Some((page, row)) => {
                let column = field_at(column);
                cells::cell(report, page, row, column, column.is_some_and(|at| is_match(page.cell(row, at))))
            }
            None => CellView::default(),
        });
        self.inspects |= output.opened;
        pages.cover(output.visible.clone(), &listed.listing, scene);

        let mut is_copied = output.has_focus && ui.input(|input| input.events.contains(&Event::Copy));
        output.menu(|ui| {
            let at_row = grid.pointed.0.and_then(|row| pages.row(row));
            let field = field_at(grid.pointed.1);
            is_copied |= at_row.is_some() && controls::menu_item(ui, say!(table_rows_copy));
            if let Some((page, row)) = at_row.filter(|_| mode != Mode::Lines) {
                field.inspect(|&at| {
                    menus::of_cell(ui, &fields[at].name, page.cell(row, at), page.is_cut(row, at), &mut self.actions)
                });
                menus::of_source(ui, scene, &page.sources[row], &mut self.query.scope);
            }
            if let Some(at) = field.filter(|_| mode != Mode::Lines) {
                menus::of_column(ui, &fields[at].name, &self.arrangement, &mut self.actions);
            }
        });
        let at_cursor = grid.cursor.and_then(|(row, _)| pages.row(row));
        if let Some((page, row)) = at_cursor.filter(|_| output.clicked.is_some() || output.moved) {
            let path = page.sources[row].input.path();
            self.followed = Some(path.clone());
            self.copied = None;
            scene.ask(Action::Select(path));
        }
        if let Some((rows, block)) = grid.block().filter(|_| is_copied) {
            let is_whole = (&rows, &block) == (&(0..listed.rows), &(0..columns.len()));
            let titles: Vec<String> = columns.iter().filter(|_| is_whole).map(|column| column.title.clone()).collect();
            let (report, listing, wanted): (_, _, Vec<_>) =
                (report.clone(), listed.listing.clone(), block.map(field_at).collect());
            self.copying = Some(BackgroundTask::start(scene.wake.clone(), move |job| {
                clipboard::block(&report, &listing, rows, &wanted, &titles, job)
            }));
        }
        let column = grid.cursor.and_then(|(_, column)| field_at(column));
        self.foot(ui, scene, listed, column, output.visible.end);
        column
    }

    fn go_to_wanted_row(&mut self, scene: &Scene, listed: &Listed) {
        let selected = scene.selected_path();
        if std::mem::replace(&mut self.followed, selected.clone()) != selected
            && let (Mode::Rows(reading), Some(path)) = (self.mode, &selected)
        {
            let first = scene.report.first_row_of(reading, path).filter(|_| self.query.order.is_none());
            self.wanted_row = self.wanted_row.or(first);
            self.shown.grid.forget_widths();
        }
        let Some(wanted) = self.wanted_row else { return };
        let row = match &listed.listing {
            Listing::Found(_, found) if self.query.order.is_none() => found.index_of(wanted),
            _ => Some(wanted).filter(|&row| row < listed.rows),
        };
        if let Some(row) = row.or(listed.is_all.then(|| listed.rows.saturating_sub(1))) {
            self.shown.grid.jump_to(row);
            self.wanted_row = None;
        }
    }

    fn foot(&mut self, ui: &mut Ui, scene: &Scene, listed: &Listed, column: Option<usize>, visible_end: u64) {
        if let Some(text) = BackgroundTask::finish(&mut self.copying) {
            self.copied = Some(text.map_or_else(|why| (Tone::Warning, why), |text| (Tone::Good, copy(ui, text))));
        }
        self.progress(ui, scene, listed);
        let Shown { grid, pages, .. } = &self.shown;
        if let Some(fault) = pages.fault_at(visible_end.saturating_sub(1)) {
            blocks::alert(ui, Tone::Warning, &fault.capitalised(), &[]);
        } else if let (Some((page, row)), Mode::Rows(reading)) =
            (grid.cursor.and_then(|(row, _)| pages.row(row)), self.mode)
        {
            cells::foot(ui, scene.report, reading, page, row, column);
        }
    }

    /// How many rows there are, and what is being read.
    pub(super) fn progress(&mut self, ui: &mut Ui, scene: &Scene, &Listed { rows, is_all, .. }: &Listed) {
        let Shown { pages, search, .. } = &mut self.shown;
        let count = match (self.mode, &search) {
            (_, Some(search)) => search.in_words(is_all),
            _ if !is_all => say!(table_rows_counting).into(),
            (Mode::Lines, _) => say!(count_lines, count = rows),
            (Mode::Rows(_), _) => say!(count_rows, count = rows),
        };
        ui.horizontal(|ui| {
            blocks::label(ui, &count, Font::Small, Tone::Faint);
            search.iter_mut().for_each(|search| search.progress(ui, scene));
            if let Some(bytes) = pages.awaited().filter(|&bytes| bytes > 4 << 20) {
                blocks::label(
                    ui,
                    &say!(table_rows_reading_up_to, size = words::bytes(bytes)),
                    Font::Small,
                    Tone::Faint,
                );
            }
            self.copied.iter().for_each(|(tone, text)| drop(blocks::label(ui, text, Font::Small, *tone)));
        });
        if pages.awaited().is_some() {
            ui.request_repaint_after_secs(0.3);
        }
    }

    pub(super) fn scope_name(&self, scene: &Scene, scope: &Scope) -> String {
        match scope {
            Scope::Entry(path) => say!(table_rows_only_path, path = scene.report.data.tree.short(path)),
            Scope::Partition(partition) if self.mode == Mode::Rows(Reading::Spark) => {
                say!(table_rows_only_partition, partition)
            }
            _ => say!(table_rows_all_files).into(),
        }
    }
}

fn title(mut column: Column, query: &RowQuery) -> Column {
    if let Some(order) = query.order.as_ref().filter(|order| order.column == column.title) {
        column.note += if order.is_descending { " ↓" } else { " ↑" };
    }
    column
}

/// Answers what to tell the user.
fn copy(ui: &Ui, text: String) -> String {
    let message = say!(table_rows_copied, size = words::bytes(text.len() as u64));
    ui.copy_text(text);
    message
}
