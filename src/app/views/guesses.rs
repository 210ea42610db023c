//! The dialog in which each guess about a file can be overruled, above the rows that result.

use eframe::egui::{Align, Layout, Popup, ScrollArea, Ui, vec2};

use super::Scene;
use super::pages::Pages;
use crate::app::actions::Edit;
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::theme::CONTROL_HEIGHT;
use crate::app::ui::{CellView, Column, Font, Grid, GridState, ListRow, Tone, blocks};
use crate::catalogue::Phrase;
use crate::dataset::Item;
use crate::meant::encoding::choices;
use crate::meant::{Form, Layout as FileLayout};
use crate::model::{ItemId, Override, Overrides, Overrule, words};
use crate::report::{Reading, Report};
use crate::table::Listing;

const PREVIEW_ROWS: u64 = 6;

enum Control {
    Encodings,
    Typed,
    /// Each value with its label.
    Either([(&'static str, Phrase); 2]),
}

/// Key, label and control.
const GUESSES: [(&str, Phrase, Control); 10] = [
    (
        "include",
        phrase!(guesses_include),
        Control::Either([("true", phrase!(guesses_include_yes)), ("false", phrase!(guesses_include_no))]),
    ),
    ("encoding", phrase!(guesses_encoding), Control::Encodings),
    ("delimiter", phrase!(guesses_delimiter), Control::Typed),
    ("widths", phrase!(guesses_widths), Control::Typed),
    ("quote", phrase!(guesses_quote), Control::Typed),
    (
        "escape",
        phrase!(guesses_escape),
        Control::Either([
            ("doubled", phrase!(guesses_escape_doubled)),
            ("backslash", phrase!(guesses_escape_backslash)),
        ]),
    ),
    ("skip", phrase!(guesses_skip), Control::Typed),
    (
        "header",
        phrase!(guesses_header),
        Control::Either([("true", phrase!(guesses_header_yes)), ("false", phrase!(guesses_header_no))]),
    ),
    (
        "dates",
        phrase!(guesses_dates),
        Control::Either([("dmy", phrase!(guesses_dates_day_first)), ("mdy", phrase!(guesses_dates_month_first))]),
    ),
    (
        "decimal",
        phrase!(guesses_comma),
        Control::Either([("point", phrase!(guesses_comma_thousands)), ("comma", phrase!(guesses_comma_fraction))]),
    ),
];

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    /// Whether a change goes to all files with the same header.
    for_group: bool,
    /// Why the last value was not taken.
    problem: Option<String>,
    pages: Pages,
    grid: GridState,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let Some(item) = scene.selected_item().filter(|_| self.is_open) else { return *self = Self::default() };
        let report = scene.report;
        let group =
            report.data.headers.group_of(item).map_or(&[][..], |group| &report.data.headers.groups[group].items);
        let is_dismissed = blocks::dialog(ui, "guesses", |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if group.len() > 1 {
                        let all = say!(guesses_for_group, files = report.data.count_of_items(group.iter().copied()));
                        let scopes = [(false, say!(guesses_for_file)), (true, all.as_str())];
                        self.for_group = controls::segmented(ui, &scopes, self.for_group).unwrap_or(self.for_group);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        blocks::label(
                            ui,
                            &say!(guesses_title, file = report.data.name_of(item)),
                            Font::Title,
                            Tone::Normal,
                        )
                    });
                });
            });
            blocks::paragraph(ui, say!(guesses_hint), Font::Body, Tone::Faint);
            let height = ui.content_rect().height() - 220.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                if let Some((key, value)) = guesses(ui, scene, item) {
                    self.problem = value.as_ref().and_then(|value| Overrule::default().set(key, value).err());
                    let edit = if self.for_group && group.len() > 1 {
                        for_all(scene, group, key, value)
                    } else {
                        for_one(scene, item, key, value)
                    };
                    scene.actions.extend(self.problem.is_none().then(|| edit.into()));
                }
                self.problem.iter().for_each(|problem| blocks::alert(ui, Tone::Bad, &words::capitalised(problem), &[]));
                self.preview(ui, scene, item);
            });
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.is_open = !controls::button(ui, say!(guesses_done), Look::Primary).clicked();
                })
            });
        });
        self.is_open &= !is_dismissed;
    }

    fn preview(&mut self, ui: &mut Ui, scene: &Scene, item: ItemId) {
        let report = scene.report;
        blocks::section(ui, say!(guesses_first_rows));
        let file = report.data.table().file_of(item);
        let starts = &report.data.table().row_starts;
        let Some((file, &first)) = file.and_then(|file| Some((file, starts.get(usize::from(file))?))) else {
            let why = if file.is_some() { say!(guesses_waiting) } else { say!(guesses_not_in_table) };
            return drop(blocks::paragraph(ui, why, Font::Body, Tone::Faint));
        };
        let rows = starts.get(usize::from(file.next())).map_or(PREVIEW_ROWS, |end| PREVIEW_ROWS.min(end - first));
        let own: Vec<usize> =
            report.data.table().alignment.placements[file].columns.iter().flatten().copied().collect();
        let columns: Vec<Column> = own.iter().map(|&at| super::column_of(report, Reading::Meant, at)).collect();
        self.pages.take_arrival(report.columns(Reading::Meant));
        let grid = Grid::new(say!(window_first_rows), &columns, rows, 240.0);
        grid.show(ui, &mut self.grid, |row, column| match self.pages.row(first + row) {
            Some((page, row)) => CellView::of_value(page.cell(row, own[column])),
            None => CellView::default(),
        });
        self.pages.cover(first..first + rows, &Listing::All(Reading::Meant), scene);
    }
}

fn for_one(scene: &Scene, item: ItemId, key: &'static str, value: Option<String>) -> Edit {
    match value {
        Some(_) => Edit::Overrule { paths: vec![scene.report.data.items[item].input.path()], key, value },
        None => Edit::Rules { old: given_for(scene, &[item], key), new: Vec::new() },
    }
}

/// As a rule, which the files that are still to come get too.
fn for_all(scene: &Scene, items: &[ItemId], key: &str, value: Option<String>) -> Edit {
    let new = value.map(|value| scene.report.data.rules_for(items, key, &value)).unwrap_or_default();
    Edit::Rules { old: given_for(scene, items, key), new }
}

/// In the order in which they were given.
pub(super) fn given_for(scene: &Scene, items: &[ItemId], key: &str) -> Vec<Override> {
    let overrides = Overrides::new(&scene.request.overrides);
    let items = items.iter().map(|&item| &scene.report.data.items[item]);
    let given = items.flat_map(|item| overrides.matching(&item.input.path(), &item.overruled_as));
    given.filter(|one| one.key == key).cloned().collect()
}

/// One line for each guess that bears on the file. Answers the one that was changed, and its new value.
fn guesses(ui: &mut Ui, scene: &Scene, item: ItemId) -> Option<(&'static str, Option<String>)> {
    let report = scene.report;
    let mut changed = None;
    let layout = report.data.table().files.iter().find(|file| file.item == item).map(|file| &*file.layout);
    for (key, label, control) in
        GUESSES.iter().filter(|(key, ..)| bears_on(key, layout, report.data.items[item].input.is_sheet()))
    {
        let label = label.text();
        let given = given_for(scene, &[item], key);
        let given = given.last().map(|one| one.value.as_str());
        let found = found(report, &report.data.items[item], layout, key);
        let line = |ui: &mut Ui| {
            let value = match control {
                Control::Encodings => encoding_menu(ui, given),
                Control::Typed => {
                    Field { name: label, hint: say!(guesses_leave_to_guess), width: 110.0, font: Font::Body }
                        .edit(ui, given.unwrap_or_default())
                        .map(|text| Some(text).filter(|text| !text.is_empty()))
                }
                Control::Either([(yes, yes_label), (no, no_label)]) => {
                    let choices = [
                        (None, say!(guesses_leave_to_guess)),
                        (Some(*yes), yes_label.text()),
                        (Some(*no), no_label.text()),
                    ];
                    controls::segmented(ui, &choices, given).map(|value| value.map(Into::into))
                }
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                blocks::label(ui, label, Font::Body, if given.is_some() { Tone::Info } else { Tone::Normal });
                blocks::label(ui, &found.filter(|_| given.is_none()).unwrap_or_default(), Font::Body, Tone::Faint);
            });
            value
        };
        let size = vec2(ui.available_width(), CONTROL_HEIGHT);
        let value = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), line).inner;
        changed = changed.or(value.map(|value| (*key, value)));
    }
    changed
}

fn bears_on(key: &str, layout: Option<&FileLayout>, is_sheet: bool) -> bool {
    match layout.map(|layout| &layout.form) {
        _ if is_sheet => ["include", "skip", "header", "dates", "decimal"].contains(&key),
        Some(Form::Delimited) => true,
        Some(Form::Json(_) | Form::Xml(_)) => ["include", "encoding", "dates", "decimal"].contains(&key),
        Some(Form::Stored(_)) => key == "include",
        None => ["include", "encoding"].contains(&key),
    }
}

/// What was guessed, in words.
fn found(report: &Report, item: &Item, layout: Option<&FileLayout>, key: &str) -> Option<String> {
    let either = |first: bool, yes: &str, no: &str| if first { yes } else { no }.to_owned();
    let text = match key {
        "include" => either(
            layout.is_some(),
            say!(guesses_found_included),
            &say!(guesses_found_other_format, format = report.data.call.api.name()),
        ),
        "encoding" => item.text()?.guess.encoding.name().into(),
        "delimiter" => words::quoted(&layout?.dialect.delimiter),
        "widths" => {
            let starts = &layout?.dialect.fixed.as_ref()?.starts;
            let widths =
                starts.iter().zip([&0].into_iter().chain(starts)).map(|(end, start)| (end - start).to_string());
            widths.collect::<Vec<_>>().join(",")
        }
        "quote" => layout?.dialect.quote.map_or(say!(guesses_found_no_quote).into(), |quote| char::from(quote).into()),
        "escape" => {
            either(layout?.dialect.backslash_escapes, say!(guesses_found_backslash), say!(guesses_found_doubled))
        }
        "skip" => words::number(layout?.first_line - 1),
        "header" => either(layout?.header.is_some(), say!(guesses_found_names), say!(guesses_found_data)),
        _ => return None,
    };
    Some(say!(guesses_found, text))
}

fn encoding_menu(ui: &mut Ui, given: Option<&str>) -> Option<Option<String>> {
    let mut chosen = None;
    Popup::menu(&controls::button(ui, given.unwrap_or(say!(guesses_leave_to_guess)), Look::Menu)).gap(4.0).show(|ui| {
        ui.set_width(170.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for name in std::iter::once(None).chain(choices().map(|encoding| Some(encoding.name()))) {
                let row = ListRow {
                    label: name.unwrap_or(say!(guesses_leave_to_guess)),
                    is_selected: name == given,
                    ..ListRow::default()
                };
                chosen = chosen.take().or(row.show(ui).clicked().then(|| name.map(Into::into)));
            }
        });
    });
    chosen
}
