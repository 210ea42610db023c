//! The rows, as Spark reads them or as meant, each with its file and line; or the lines of one file.

mod cells;
mod clipboard;
mod inspector;
mod search;
mod toolbar;

use eframe::egui::{Align, Event, Layout, ScrollArea, Ui, vec2};

use super::pages::Pages;
use super::{Derived, Fetched, Scene};
use crate::app::actions::Action;
use crate::engine::BackgroundTask;
use crate::model::{DataType, Fault, Field, words};
use crate::report::{Reading, Report};
use crate::table::{Listing, Scope, Sift, count_lines};
use crate::ui::{CellView, Column, Font, Grid, GridState, Tone, blocks, controls};
use inspector::Inspector;
use search::Search;

/// Kept under the grid for the count of rows and the line about the selected cell.
const FOOT_HEIGHT: f32 = 98.0;
const INSPECTOR_WIDTH: f32 = 250.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Rows(Reading),
    Lines,
}

impl Default for Mode {
    fn default() -> Self {
        Self::Rows(Reading::Spark)
    }
}

#[derive(Default)]
pub struct State {
    mode: Mode,
    sift: Sift,
    starts_finding: bool,
    pub inspects: bool,
    /// By its number in the whole table, and perhaps its column.
    wanted_row: Option<u64>,
    wanted_column: Option<usize>,
    /// The selected path that the table has already gone to.
    followed: Option<String>,
    shown: Shown,
    copying: Option<BackgroundTask<Result<String, String>>>,
    /// What came of the last copy, until the cursor moves.
    copied: Option<(Tone, String)>,
}

/// All that goes when another listing is chosen.
#[derive(Default)]
struct Shown {
    /// With the path of the file, for lines.
    key: (Mode, Sift, String),
    grid: GridState,
    pages: Pages,
    columns: Derived<(), Vec<Column>>,
    search: Option<Search>,
    lines: Fetched<(), Result<u64, Fault>>,
    inspector: Inspector,
}

impl State {
    pub fn show_cell(&mut self, path: &str, reading: Reading, row: u64, column: usize) {
        (self.mode, self.sift, self.followed) = (Mode::Rows(reading), Sift::default(), Some(path.into()));
        (self.wanted_row, self.wanted_column) = (Some(row), Some(column));
    }

    pub fn show_line(&mut self, path: &str, line: u64) {
        (self.mode, self.followed, self.wanted_row, self.wanted_column) =
            (Mode::Lines, Some(path.into()), Some(line - 1), Some(1));
    }

    pub fn show_partition(&mut self, partition: usize) {
        (self.mode, self.sift) = (Mode::default(), Sift { scope: Scope::Partition(partition), ..Sift::default() });
    }

    pub fn start_finding(&mut self) {
        (self.mode, self.starts_finding) = (if self.mode == Mode::Lines { Mode::default() } else { self.mode }, true);
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.toolbar(ui, scene);
        let listing = match self.listing(scene) {
            Ok(listing) => listing,
            Err((title, hint)) => return blocks::empty_state(ui, title, &hint, |_| {}),
        };
        let text = [Field::new("text", DataType::String)];
        let fields = if let Mode::Rows(reading) = self.mode { scene.report.columns(reading) } else { &text };
        self.shown.pages.take_arrival(fields);
        let (rows, is_all) = self.count(scene, &listing);
        self.go_where_wanted(scene, &listing, rows, is_all);
        if !self.inspects {
            self.shown.inspector = Inspector::default();
            return self.rows(ui, scene, &listing, fields, rows, is_all);
        }
        let height = ui.clip_rect().bottom() - ui.cursor().top() - 24.0;
        ui.horizontal_top(|ui| {
            let (size, down) = (vec2(ui.available_width() - INSPECTOR_WIDTH - 16.0, 0.0), Layout::top_down(Align::Min));
            ui.allocate_ui_with_layout(size, down, |ui| self.rows(ui, scene, &listing, fields, rows, is_all));
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(INSPECTOR_WIDTH, height), down, |ui| {
                let cursor = self.shown.grid.cursor.and_then(|(row, column)| Some((row, column.checked_sub(1)?)));
                let Some((cursor, field)) =
                    cursor.and_then(|cursor| Some((cursor, fields.get(cursor.1)?))).filter(|((row, _), _)| *row < rows)
                else {
                    return drop(blocks::paragraph(
                        ui,
                        "Select a cell to see all of it, and what its column holds.",
                        Font::Body,
                        Tone::Faint,
                    ));
                };
                let inspector =
                    |ui: &mut Ui| self.shown.inspector.show(ui, scene, &listing, is_all.then_some(rows), field, cursor);
                ScrollArea::vertical().id_salt("inspector").max_height(height).show(ui, inspector);
            });
        });
    }

    /// What is to be listed, or why nothing can be.
    fn listing(&mut self, scene: &Scene) -> Result<Listing, (&'static str, String)> {
        let report = scene.report;
        let selected = scene.selected.map(|node| &report.data.tree.nodes[node].entry.path);
        if let (Scope::Entry(path), Some(selected)) =
            (&mut self.sift.scope, selected.filter(|path| Some(*path) != self.followed.as_ref()))
        {
            path.clone_from(selected);
        }
        let Mode::Rows(reading) = self.mode else {
            let item = scene.selected_item().or_else(|| report.data.items.position(|item| item.text().is_some()));
            let no_text = || ("No lines to show", "Select a file of text in the list.".into());
            let item = item.filter(|&item| report.data.items[item].text().is_some()).ok_or_else(no_text)?;
            self.turn_to((self.mode, Sift::default(), report.data.items[item].input.path()));
            return Ok(Listing::Lines(item));
        };
        why_no_rows(report, reading).map_or(Ok(()), Err)?;
        let mut sift = self.sift.clone();
        if reading == Reading::Meant {
            sift.only_damaged = false;
            sift.scope = if let Scope::Partition(_) = sift.scope { Scope::All } else { sift.scope };
        }
        self.turn_to((self.mode, sift.clone(), String::new()));
        if sift == Sift::default() {
            return Ok(Listing::All(reading));
        }
        let search = self.shown.search.get_or_insert_with(|| Search::start(scene, reading, sift));
        search.follow(scene, reading);
        Ok(Listing::Found(reading, search.found.clone()))
    }

    fn turn_to(&mut self, key: (Mode, Sift, String)) {
        if self.shown.key == key {
            return;
        }
        // When a search is cleared, the table stays at the row that it found.
        let at_cursor = self.shown.grid.cursor.and_then(|(row, column)| Some((self.shown.pages.row(row)?, column)));
        if let Some(((page, row), column)) = at_cursor.filter(|_| {
            key.0 == self.shown.key.0 && key.0 != Mode::Lines && key.1 == Sift::default() && self.wanted_row.is_none()
        }) {
            (self.wanted_row, self.wanted_column) = (Some(page.sources[row].row), Some(column));
        }
        (self.shown, self.copied) = (Shown { key, ..Shown::default() }, None);
    }

    /// The rows that are known so far, and whether those are all.
    fn count(&mut self, scene: &Scene, listing: &Listing) -> (u64, bool) {
        let (counted, is_all) = match (listing, &self.shown.search) {
            (_, Some(search)) => return (search.rows(), !search.is_running() && scene.report.is_complete),
            (&Listing::Lines(item), _) => {
                let lines = self
                    .shown
                    .lines
                    .get(scene, (), || move |report: &Report, job: &_| count_lines(&report.data, item, job));
                lines.and_then(|lines| lines.as_ref().ok()).map_or((0, false), |&lines| (lines, true))
            }
            (Listing::All(reading) | Listing::Found(reading, _), _) => {
                (scene.report.known_rows(*reading), scene.report.is_counted(*reading))
            }
        };
        (if is_all { counted } else { counted.max(self.shown.pages.end()) }, is_all)
    }

    fn go_where_wanted(&mut self, scene: &Scene, listing: &Listing, rows: u64, is_all: bool) {
        let selected = scene.selected.map(|node| &scene.report.data.tree.nodes[node].entry.path);
        if std::mem::replace(&mut self.followed, selected.cloned()).as_ref() != selected
            && let (Mode::Rows(reading), Some(path)) = (self.mode, selected)
        {
            self.wanted_row = self.wanted_row.or(scene.report.first_row_of(reading, path));
        }
        let Some(wanted) = self.wanted_row else { return };
        let row = if let Listing::Found(_, found) = listing {
            found.index_of(wanted)
        } else {
            Some(wanted).filter(|&row| row < rows)
        };
        if let Some(row) = row.or(is_all.then(|| rows.saturating_sub(1))) {
            self.shown.grid.jump_to(row);
            self.shown.grid.cursor = self.wanted_column.take().map(|column| (row, column)).or(self.shown.grid.cursor);
            self.wanted_row = None;
        }
    }

    fn rows(&mut self, ui: &mut Ui, scene: &mut Scene, listing: &Listing, fields: &[Field], rows: u64, is_all: bool) {
        let (report, mode, Shown { grid, pages, columns, .. }) = (scene.report, self.mode, &mut self.shown);
        let columns = columns.get(report, (), || {
            let column = |field: &Field| match mode {
                Mode::Lines => Column { is_wide: true, ..Column::titled(&field.name) },
                Mode::Rows(Reading::Meant) if !report.data.table().is_complete => Column::titled(&field.name),
                Mode::Rows(_) => Column::of(field),
            };
            [Column::titled("source")].into_iter().chain(fields.iter().map(column)).collect()
        });
        let (max_height, lit_row) =
            (ui.clip_rect().bottom() - ui.cursor().top() - FOOT_HEIGHT, grid.cursor.map(|(row, _)| row));
        let table =
            Grid { name: "Rows", columns, title_font: Font::Mono, rows, max_height, lit_row, frames_cursor: true };
        let cell = |row, column| {
            pages.row(row).map_or_else(CellView::default, |(page, row)| cells::cell(report, page, row, column))
        };
        let output = table.show(ui, grid, cell);
        self.inspects |= output.opened;
        pages.cover(output.visible.clone(), listing, scene);

        let at_cursor = grid
            .cursor
            .and_then(|(row, column)| Some((pages.row(row)?, column)))
            .filter(|(_, column)| *column < columns.len());
        if let Some(((page, row), _)) = at_cursor.filter(|_| output.clicked.is_some() || output.moved) {
            let path = page.sources[row].input.entry.path.clone();
            (self.followed, self.copied) = (Some(path.clone()), None);
            scene.ask(Action::Select(path));
        }
        if let Some(block) =
            grid.block().filter(|_| output.has_focus && ui.input(|input| input.events.contains(&Event::Copy)))
        {
            let is_whole = block == (0..rows, 0..columns.len());
            let titles: Vec<String> = columns.iter().filter(|_| is_whole).map(|column| column.title.clone()).collect();
            let (report, listing) = (report.clone(), listing.clone());
            self.copying = Some(BackgroundTask::start(scene.wake.clone(), move |job| {
                clipboard::block(&report, &listing, block, &titles, job)
            }));
        }
        if let Some(text) = self.copying.as_ref().and_then(BackgroundTask::take) {
            self.copying = None;
            self.copied = Some(text.map_or_else(|why| (Tone::Warning, why), |text| (Tone::Good, copy(ui, text))));
        }
        self.progress(ui, rows, is_all);

        let Shown { grid, pages, search, .. } = &self.shown;
        let search_fault = search.as_ref().and_then(|search| search.fault.as_ref());
        let at_cursor = grid
            .cursor
            .and_then(|(row, column)| Some((pages.row(row)?, column)))
            .filter(|(_, column)| *column <= fields.len());
        if let Some(fault) = pages.fault_at(output.visible.end.saturating_sub(1)).or(search_fault) {
            blocks::alert(ui, Tone::Warning, &words::capitalised(&fault.to_string()), &[]);
        } else if let (Some(((page, row), column)), Mode::Rows(reading)) = (at_cursor, mode) {
            cells::foot(ui, report, reading, page, row, column);
        }
    }

    /// How many rows there are, and what is being read.
    fn progress(&self, ui: &mut Ui, rows: u64, is_all: bool) {
        let Shown { pages, search, .. } = &self.shown;
        let count = match (self.mode, search) {
            (_, Some(_)) if rows == 0 && is_all => "No row matches".into(),
            (_, Some(_)) => format!("{} found{}", words::count(rows, "row"), if is_all { "" } else { " so far" }),
            _ if !is_all => "Counting…".into(),
            (Mode::Lines, _) => words::count(rows, "line"),
            (Mode::Rows(_), _) => words::count(rows, "row"),
        };
        ui.horizontal(|ui| {
            blocks::label(ui, &count, Font::Small, Tone::Faint);
            if let Some(search) = search.as_ref().filter(|search| search.is_running()) {
                controls::progress_bar(ui, search.found.share_searched());
            }
            if let Some(bytes) = pages.awaited().filter(|&bytes| bytes > 4 << 20) {
                blocks::label(
                    ui,
                    &format!("Reading up to these rows: {} so far", words::bytes(bytes)),
                    Font::Small,
                    Tone::Faint,
                );
            }
            self.copied.iter().for_each(|(tone, text)| drop(blocks::label(ui, text, Font::Small, *tone)));
        });
        if pages.awaited().is_some() || search.as_ref().is_some_and(Search::is_running) {
            ui.request_repaint_after_secs(0.1);
        }
    }
}

/// Answers what to tell the user.
fn copy(ui: &Ui, text: String) -> String {
    let message = format!("Copied {}", words::bytes(text.len() as u64));
    ui.copy_text(text);
    message
}

fn why_no_rows(report: &Report, reading: Reading) -> Option<(&'static str, String)> {
    let prediction = &report.data.spark.prediction;
    match reading {
        Reading::Meant => {
            report.why_no_meant_table().map(|why| ("No table as meant", format!("{}.", words::capitalised(&why))))
        }
        Reading::Spark if prediction.error.is_some() => Some((
            "Spark returns no rows",
            "It fails, as said above. The table as meant shows what the files hold.".into(),
        )),
        Reading::Spark if prediction.pending => {
            Some(("Working out the columns…", "Spark reads the files once for that, and so does dryread.".into()))
        }
        Reading::Spark if prediction.reader.is_none() => {
            Some(("Not known", "The call holds something that dryread does not model.".into()))
        }
        Reading::Spark => None,
    }
}
