//! The rows, as Spark reads them or as meant, each with its file and line; or the lines of one file. Also the same
//! rows summed up by column, and in a pivot.

mod arrangement;
mod cells;
mod clipboard;
mod export;
mod facts;
mod filters;
mod inspector;
mod menus;
mod pivot;
mod profile;
mod rows;
mod search;
mod toolbar;

use arrangement::Arrangement;
use eframe::egui::{Align, Layout, ScrollArea, Ui, vec2};
use inspector::Inspector;
use search::Search;

use super::pages::Pages;
use super::{Derived, Fetched, Scene};
use crate::app::actions::ColumnUse;
use crate::app::ui::{Column, Font, GridState, Tone, blocks};
use crate::catalogue::Language;
use crate::engine::BackgroundTask;
use crate::model::{DataType, Fault, Field, words};
use crate::report::{Reading, Report};
use crate::table::{Filter, Listing, Order, RowQuery, Scope, count_lines, position_of};

const INSPECTOR_WIDTH: f32 = 250.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Rows(Reading),
    Lines,
}

impl Mode {
    /// For what needs rows. A reading that is already shown stays.
    fn leave_lines(&mut self) {
        if *self == Self::Lines {
            *self = Self::default();
        }
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self::Rows(Reading::Spark)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pane {
    #[default]
    Rows,
    Columns,
    Pivot,
}

/// What a menu, a summary or a button asks of the table. Columns are given by name.
enum TableAction {
    Filter(Filter),
    /// Makes the filters steps of the recipe.
    KeepFilters,
    Sort(Order),
    Group(String),
    Pin(String),
    Hide(String),
    /// Goes to the column among the rows, and opens the inspector.
    Inspect(String),
}

#[derive(Default)]
pub struct State {
    mode: Mode,
    pane: Pane,
    query: RowQuery,
    /// Until the user picks a reading, a folder that Spark cannot read shows the table as meant.
    has_chosen_mode: bool,
    arrangement: Arrangement,
    starts_finding: bool,
    pub inspects: bool,
    /// By its number in the whole table.
    wanted_row: Option<u64>,
    /// By its position in the table.
    wanted_column: Option<usize>,
    /// The selected path that the table has already gone to.
    followed: Option<String>,
    shown: Shown,
    actions: Vec<TableAction>,
    focuses_rows: bool,
    export: export::State,
    profile: profile::State,
    pivot: pivot::State,
    copying: Option<BackgroundTask<Result<String, String>>>,
    /// What came of the last copy, until the cursor moves.
    copied: Option<(Tone, String)>,
}

/// The listing, as far as it is known.
struct Listed<'a> {
    listing: Listing,
    fields: &'a [Field],
    rows: u64,
    is_all: bool,
}

/// All that goes when another listing is chosen.
#[derive(Default)]
struct Shown {
    /// With the path of the file, for lines.
    key: (Mode, RowQuery, String),
    grid: GridState,
    pages: Pages,
    /// The titles, and which of the table's columns follow the first.
    columns: Derived<(Arrangement, Language), (Vec<Column>, Vec<usize>)>,
    search: Option<Search>,
    /// Whether the first match is still to be scrolled to.
    seeks_match: bool,
    lines: Fetched<(), Result<u64, Fault>>,
    inspector: Inspector,
}

impl State {
    /// `column` counts from 1, after the row's source.
    pub fn show_cell(&mut self, path: &str, reading: Reading, row: u64, column: usize) {
        (self.mode, self.has_chosen_mode) = (Mode::Rows(reading), true);
        self.pane = Pane::Rows;
        self.query = RowQuery::default();
        self.followed = Some(path.into());
        self.wanted_row = Some(row);
        self.wanted_column = column.checked_sub(1);
    }

    pub fn show_line(&mut self, path: &str, line: u64) {
        self.mode = Mode::Lines;
        self.followed = Some(path.into());
        self.wanted_row = Some(line - 1);
        self.wanted_column = Some(0);
    }

    pub fn show_partition(&mut self, partition: usize) {
        (self.mode, self.has_chosen_mode) = (Mode::default(), true);
        self.pane = Pane::Rows;
        self.query = RowQuery { scope: Scope::Partition(partition), ..RowQuery::default() };
    }

    /// In the reading that is shown, or else in the one that has it.
    pub fn use_column(&mut self, report: &Report, name: String, how: ColumnUse) {
        let has_it = |reading: &Reading| {
            position_of(report.columns(*reading), &name).is_some() && why_no_rows(report, *reading).is_none()
        };
        let shown = if let Mode::Rows(reading) = self.mode { Some(reading) } else { None };
        self.mode =
            shown.into_iter().chain([Reading::Spark, Reading::Meant]).find(has_it).map_or(self.mode, Mode::Rows);
        self.actions.push(match how {
            ColumnUse::Show => TableAction::Inspect(name),
            ColumnUse::Sort { is_descending } => TableAction::Sort(Order { column: name, is_descending }),
            ColumnUse::Group => TableAction::Group(name),
            ColumnUse::Nulls => TableAction::Filter(Filter { column: name, test: crate::table::Test::is(None) }),
        });
    }

    pub fn start_pivot(&mut self) {
        (self.mode, self.pane) = (Mode::default(), Pane::Pivot);
    }

    pub fn start_finding(&mut self) {
        self.mode.leave_lines();
        self.pane = Pane::Rows;
        self.starts_finding = true;
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        std::mem::take(&mut self.actions).into_iter().for_each(|action| self.grant(action, scene));
        let has_meant_rows = why_no_rows(scene.report, Reading::Meant).is_none();
        let prefers_meant = scene.report.data.has_only_sheets() || scene.recipe().has_steps();
        let is_pivot = self.pane == Pane::Pivot && self.mode != Mode::Lines;
        if has_meant_rows && (is_pivot || (prefers_meant && !self.has_chosen_mode && self.mode == Mode::default())) {
            self.mode = Mode::Rows(Reading::Meant);
        }
        if self.mode == Mode::Rows(Reading::Meant) {
            super::shape::open_suggestions(ui, scene);
            super::shape::troubles(ui, scene);
        }
        self.toolbar(ui, scene);
        let listing = match self.listing(scene) {
            Ok(listing) => listing,
            Err((title, hint)) => return blocks::empty_state(ui, title, &hint, |_| {}),
        };
        let text = [Field::new(say!(table_view_text_column), DataType::String)];
        let fields = if let Mode::Rows(reading) = self.mode { scene.report.columns(reading) } else { &text };
        self.shown.pages.take_arrival(fields);
        let (rows, is_all) = self.count(scene, &listing);
        let listed = Listed { listing, fields, rows, is_all };
        self.export_bar(ui, scene, &listed);
        match (self.mode, self.pane) {
            (Mode::Rows(_), Pane::Columns) => self.columns_pane(ui, scene, &listed),
            (Mode::Rows(reading), Pane::Pivot) => self.pivot_pane(ui, scene, reading, &listed),
            _ if self.inspects => self.rows_and_inspector(ui, scene, &listed),
            _ => {
                self.shown.inspector = Inspector::default();
                self.rows(ui, scene, &listed);
            }
        }
        if !self.actions.is_empty() {
            ui.request_repaint();
        }
    }

    fn grant(&mut self, action: TableAction, scene: &mut Scene) {
        let report = scene.report;
        let Mode::Rows(reading) = self.mode else { return };
        match action {
            TableAction::Filter(filter) => {
                if !self.query.filters.iter_mut().any(|known| known.absorb(&filter)) {
                    self.query.filters.push(filter);
                }
                self.pane = Pane::Rows;
            }
            TableAction::KeepFilters => {
                scene
                    .edit_recipe(|recipe| recipe.filters.extend(self.query.filters.iter().filter_map(Filter::as_step)));
                self.query.filters.retain(|filter| filter.as_step().is_none());
                self.mode = Mode::Rows(Reading::Meant);
            }
            TableAction::Sort(order) => (self.query.order, self.pane) = (Some(order), Pane::Rows),
            TableAction::Group(by) => {
                self.pivot.group_by(report, by);
                self.pane = Pane::Pivot;
            }
            TableAction::Pin(name) => {
                self.wanted_column = position_of(report.columns(reading), &name);
                self.arrangement.toggle_pin(name);
            }
            TableAction::Hide(name) => self.arrangement.toggle_hidden(name),
            TableAction::Inspect(name) => {
                self.arrangement.hidden.remove(&name);
                self.focuses_rows = true;
                self.wanted_column = position_of(report.columns(reading), &name);
                self.pane = Pane::Rows;
                self.inspects = true;
            }
        }
    }

    fn rows_and_inspector(&mut self, ui: &mut Ui, scene: &mut Scene, listed: &Listed) {
        let height = ui.clip_rect().bottom() - ui.cursor().top() - 24.0;
        ui.horizontal_top(|ui| {
            let size = vec2(ui.available_width() - INSPECTOR_WIDTH - 16.0, 0.0);
            let down = Layout::top_down(Align::Min);
            let column = ui.allocate_ui_with_layout(size, down, |ui| self.rows(ui, scene, listed)).inner;
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(INSPECTOR_WIDTH, height), down, |ui| {
                let Some(column) = column else {
                    let hint = say!(table_view_inspector_hint);
                    return drop(blocks::paragraph(ui, hint, Font::Body, Tone::Faint));
                };
                let row = self.shown.grid.cursor.map(|(row, _)| row).filter(|row| *row < listed.rows);
                let mut inspector =
                    |ui: &mut Ui| self.shown.inspector.show(ui, scene, listed, row, column, &mut self.actions);
                ScrollArea::vertical().id_salt("inspector").auto_shrink([false, true]).max_height(height).show(
                    ui,
                    |ui| {
                        ui.set_max_width(INSPECTOR_WIDTH - 12.0);
                        inspector(ui)
                    },
                );
            });
        });
    }

    /// What is to be listed, or why nothing can be.
    fn listing(&mut self, scene: &Scene) -> Result<Listing, (&'static str, String)> {
        let report = scene.report;
        let selected = scene.selected_path();
        if let (Scope::Entry(path), Some(selected)) =
            (&mut self.query.scope, selected.filter(|path| Some(path) != self.followed.as_ref()))
        {
            *path = selected;
        }
        let Mode::Rows(reading) = self.mode else {
            let item = scene.selected_item().or_else(|| report.data.items.position(|item| item.text().is_some()));
            let no_text = || (say!(table_view_no_lines), say!(table_view_no_lines_hint).into());
            let item = item.filter(|&item| report.data.items[item].text().is_some()).ok_or_else(no_text)?;
            self.turn_to((self.mode, RowQuery::default(), report.data.items[item].input.path()));
            return Ok(Listing::Lines(item));
        };
        why_no_rows(report, reading).map_or(Ok(()), Err)?;
        let mut query = self.query.clone();
        query.order.take_if(|order| position_of(report.columns(reading), &order.column).is_none());
        if reading == Reading::Meant {
            query.only_damaged = false;
            query.scope = if let Scope::Partition(_) = query.scope { Scope::All } else { query.scope };
        }
        self.turn_to((self.mode, query.clone(), String::new()));
        if query == RowQuery::default() {
            return Ok(Listing::All(reading));
        }
        let search = self.shown.search.get_or_insert_with(|| Search::start(scene, reading, query));
        search.follow(scene, reading);
        Ok(Listing::Found(reading, search.found.clone()))
    }

    fn turn_to(&mut self, key: (Mode, RowQuery, String)) {
        if self.shown.key == key {
            return;
        }
        let has_same_columns = key.0 == self.shown.key.0 && key.0 != Mode::Lines;
        // When a search is cleared, the table stays at the row that it found.
        let at_cursor = self.shown.grid.cursor.and_then(|(row, _)| self.shown.pages.row(row));
        if let Some((page, row)) =
            at_cursor.filter(|_| has_same_columns && key.1 == RowQuery::default() && self.shown.key.1.order.is_none())
        {
            self.wanted_row = self.wanted_row.or(Some(page.sources[row].row));
        }
        let grid = if has_same_columns { self.shown.grid.for_other_rows() } else { GridState::default() };
        let seeks_match = !key.1.text.is_empty() && key.1.text != self.shown.key.1.text;
        self.shown = Shown { key, grid, seeks_match, ..Shown::default() };
        self.copied = None;
    }

    /// The rows that are known so far, and whether those are all.
    fn count(&mut self, scene: &Scene, listing: &Listing) -> (u64, bool) {
        let (counted, is_all) = match (listing, &self.shown.search) {
            (_, Some(search)) => return (search.rows(), search.is_done() && scene.report.is_complete),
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
}

pub fn why_no_rows(report: &Report, reading: Reading) -> Option<(&'static str, String)> {
    let prediction = &report.data.spark.prediction;
    match reading {
        Reading::Meant => report
            .why_no_meant_table()
            .map(|why| (say!(table_view_no_meant_table), words::sentence(words::capitalised(&why)))),
        Reading::Spark if prediction.error.is_some() => {
            Some((say!(table_view_spark_fails), say!(table_view_spark_fails_hint).into()))
        }
        Reading::Spark if prediction.pending => {
            Some((say!(table_view_finding_columns), say!(table_view_finding_columns_hint).into()))
        }
        Reading::Spark if prediction.reader.is_none() => {
            Some((say!(table_view_not_known), say!(table_view_not_known_hint).into()))
        }
        Reading::Spark => None,
    }
}
