//! From the table as meant to the table that the user wants: the steps in their order, beside the rows that come out.

mod columns;
pub mod file;
mod stated;
mod steps;

use eframe::egui::{Align, Layout, ScrollArea, Ui, vec2};

use super::preview::Preview;
use super::{Fetched, Scene};
use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::dataset::Suggestion;
use crate::dataset::steps::overlaps;
use crate::model::{Fault, Field, Recipe, words};
use crate::report::{Reading, Report, Request};
use crate::table::Table;
use crate::work::Job;

const STEPS_WIDTH: f32 = 320.0;
const MOST_SUMS: usize = 6;

#[derive(Default)]
pub struct State {
    file: file::State,
    stated: stated::State,
    columns: columns::State,
    sums: Fetched<Vec<String>, Result<Vec<Option<String>>, Fault>>,
    rows: Preview,
    shows_columns: bool,
}

/// What the user last asked for. What the command line took or learnt counts too.
pub fn recipe_of<'a>(request: &'a Request, report: &'a Report) -> &'a Recipe {
    if request.derives_recipe() { &report.data.recipe } else { &request.recipe }
}

impl Scene<'_> {
    pub(super) fn recipe(&self) -> &Recipe {
        recipe_of(self.request, self.report)
    }

    pub(super) fn edit_recipe(&mut self, edit: impl FnOnce(&mut Recipe)) {
        let mut recipe = self.recipe().clone();
        edit(&mut recipe);
        self.ask(Edit::Recipe(recipe.into()));
    }

    pub(super) fn take<'s>(&mut self, suggestions: impl IntoIterator<Item = &'s Suggestion>, is_on: bool) {
        self.edit_recipe(|recipe| {
            suggestions.into_iter().flat_map(|suggestion| &suggestion.steps).for_each(|step| recipe.set(step, is_on))
        });
    }
}

pub fn take_all_button(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    let has_open = report.data.suggestions.iter().any(|suggestion| !suggestion.is_in(scene.recipe()));
    if has_open && controls::button(ui, say!(shape_view_take_all), Look::Primary).clicked() {
        scene.take(&report.data.suggestions, true);
    }
}

/// While a suggestion is not taken, the table as meant is still wrong, and so is every figure of it.
pub fn open_suggestions(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    let open: Vec<&String> = report.data.open_suggestions().map(|own| &own.title).collect();
    if open.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(crate::app::ui::theme::CONTROL_HEIGHT);
        take_all_button(ui, scene);
        if controls::button(ui, say!(shape_view_see_suggestions), Look::Plain).clicked() {
            scene.ask(Action::Show(crate::cli::ViewName::Shape));
        }
        blocks::paragraph(ui, &words::some_clauses(open.into_iter(), 3), Font::Body, Tone::Warning);
    });
}

/// A button for each suggestion that passes `test` and is not taken yet, for the place where its cause is shown.
pub fn offer(ui: &mut Ui, scene: &mut Scene, test: impl Fn(&Suggestion) -> bool) {
    let report = scene.report;
    for suggestion in report.data.proposals().filter(|suggestion| test(suggestion)).take(4) {
        if !suggestion.is_in(scene.recipe())
            && controls::button(ui, &suggestion.title, Look::Plain)
                .on_hover_text(words::capitalised(&suggestion.effect))
                .clicked()
        {
            scene.take([suggestion], true);
            scene.ask(Action::Show(crate::cli::ViewName::Shape));
        }
    }
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        if let Some(why) = report.why_no_meant_table() {
            return blocks::empty_state(ui, say!(shape_view_no_table), &words::capitalised(&why), |_| {});
        }
        let height = blocks::height_left(ui);
        let down = Layout::top_down(Align::Min);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(STEPS_WIDTH, height), down, |ui| {
                ScrollArea::vertical().id_salt("steps").auto_shrink(false).max_height(height).show(ui, |ui| {
                    ui.set_max_width(STEPS_WIDTH - 14.0);
                    steps::show(ui, scene, &mut self.stated);
                });
            });
            ui.allocate_ui_with_layout(vec2(ui.available_width(), height), down, |ui| self.table(ui, scene));
        });
    }

    fn table(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        let fields = report.columns(Reading::Meant);
        let title = report.data.table().rows().map_or(say!(shape_view_reading).into(), |rows| {
            say!(shape_view_title, rows, columns = fields.len(), sources = report.sources())
        });
        blocks::paragraph(ui, &title, Font::Title, Tone::Normal);
        ui.horizontal_wrapped(|ui| {
            let panes = [(false, say!(table_toolbar_rows)), (true, say!(table_toolbar_columns))];
            self.shows_columns = controls::segmented(ui, &panes, self.shows_columns).unwrap_or(self.shows_columns);
            for (label, action) in
                [(say!(table_toolbar_pivot), Action::Pivot), (say!(shape_view_save_table), Action::SaveTable)]
            {
                if controls::button(ui, label, Look::Plain).clicked() {
                    scene.ask(action);
                }
            }
            controls::toggle(ui, say!(shape_view_recipe), &mut self.file.is_open);
        });
        self.file.show(ui, scene);
        super::questions::above_rows(ui, scene);
        troubles(ui, scene);
        self.columns.form(ui, scene);

        let names: Vec<String> = fields.iter().map(|column| column.name.clone()).collect();
        let sum_up = || |report: &Report, job: &Job| Table::of(report, Reading::Meant).sums(job);
        let sums = report.is_complete.then(|| self.sums.get(scene, names, sum_up)).flatten();
        let sums = sums.and_then(|sums| sums.as_deref().ok());
        if self.shows_columns {
            return self.columns.list(ui, scene, sums);
        }
        let of_column = |(field, sum): (&Field, &Option<String>)| Some(format!("{} {}", field.name, sum.as_ref()?));
        let sums: Vec<String> = fields.iter().zip(sums.unwrap_or_default()).filter_map(of_column).collect();
        let foot = match sums.is_empty() {
            true => say!(shape_view_hint).into(),
            false => say!(shape_view_sums, sums = sums[..sums.len().min(MOST_SUMS)].join(" · ")),
        };
        let height = blocks::height_left(ui) - 42.0;
        if let Some(column) = self.rows.show(ui, scene, say!(shape_view_rows), Reading::Meant, height) {
            self.columns.select(Some(fields[column].name.clone()));
        }
        blocks::paragraph(ui, &foot, Font::Body, Tone::Normal);
    }
}

/// What makes the rows or the sums below wrong.
pub fn troubles(ui: &mut Ui, scene: &Scene) {
    let data = &scene.report.data;
    let misfits: Vec<String> = data.misfits().into_iter().map(|misfit| misfit.sentence).take(3).collect();
    if !misfits.is_empty() {
        blocks::closable_alert(ui, Tone::Bad, say!(shape_view_misfits), &misfits);
    }
    let overlap = data.fit.overlaps.iter().find(|own| !own.other.is_earlier && !own.is_by_nature);
    if let Some(own) = overlap.filter(|_| !data.recipe.takes(overlaps::STEP.name)) {
        let (file, other) = (data.name_of(own.item), data.name_of(own.other.item));
        let text = say!(shape_view_overlap, file, rows = own.rows, other);
        blocks::closable_alert(ui, Tone::Warning, &text, &[]);
    }
}
