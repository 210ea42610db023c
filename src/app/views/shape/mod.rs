//! From the table as meant to the table that the user wants: suggestions to tick, the steps of each column, and the
//! rows and sums as they come out.

mod columns;
pub mod file;
mod stated;

use eframe::egui::{Align, Layout, Ui};

use super::preview::Preview;
use super::{Fetched, Scene};
use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::dataset::Suggestion;
use crate::model::{Fault, Recipe, words};
use crate::report::{Reading, Report, Request};
use crate::table::Table;
use crate::work::Job;

#[derive(Default)]
pub struct State {
    file: file::State,
    stated: stated::State,
    columns: columns::State,
    sums: Fetched<Vec<String>, Result<Vec<Option<String>>, Fault>>,
    rows: Preview,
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

    fn take<'s>(&mut self, suggestions: impl IntoIterator<Item = &'s Suggestion>, is_on: bool) {
        self.edit_recipe(|recipe| {
            suggestions.into_iter().flat_map(|suggestion| &suggestion.steps).for_each(|step| recipe.set(step, is_on))
        });
    }
}

pub fn take_all_button(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    let has_open = report.data.suggestions.iter().any(|suggestion| !suggestion.is_in(scene.recipe()));
    if has_open && controls::button(ui, "Take all suggestions", Look::Primary).clicked() {
        scene.take(&report.data.suggestions, true);
    }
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
            return blocks::empty_state(ui, "There is no table to shape", &words::capitalised(&why), |_| {});
        }
        let table = report.data.table();
        let title = match table.rows() {
            Some(rows) => format!(
                "{} of {} from {}",
                words::count(rows, "row"),
                words::count(table.alignment.columns.len(), "column"),
                words::count(table.files.len(), "file")
            ),
            None => "Reading the rows…".into(),
        };
        blocks::title(
            ui,
            &title,
            "Your files stay as they are. The steps change only the table below, the script and the clean copy.",
            Font::Body,
        );
        super::questions::above_rows(ui, scene);
        self.toolbar(ui, scene);
        self.file.show(ui, scene);
        let misfits: Vec<String> = report.data.misfits().into_iter().map(|misfit| misfit.sentence).take(3).collect();
        if !misfits.is_empty() {
            blocks::alert(ui, Tone::Bad, "Some values are not as the steps say, so no fix can be made", &misfits);
        }
        suggestions(ui, scene);
        self.stated.show(ui, scene);

        let names: Vec<String> = table.alignment.columns.iter().map(|column| column.name.clone()).collect();
        let sum_up = || |report: &Report, job: &Job| Table::of(report, Reading::Meant).sums(job);
        let sums = report.is_complete.then(|| self.sums.get(scene, names, sum_up)).flatten();
        self.columns.show(ui, scene, sums.and_then(|sums| sums.as_deref().ok()));
        blocks::section(ui, "Rows");
        self.rows.show(ui, scene, "Shaped rows", Reading::Meant);
    }

    fn toolbar(&mut self, ui: &mut Ui, scene: &mut Scene) {
        ui.horizontal_wrapped(|ui| {
            take_all_button(ui, scene);

            controls::toggle(ui, "Save or open a recipe", &mut self.file.is_open);
        });
    }
}

fn suggestions(ui: &mut Ui, scene: &mut Scene) {
    let report = scene.report;
    blocks::section(ui, "Suggestions");
    if report.data.suggestions.is_empty() {
        let text = if report.is_complete { "There is nothing to suggest." } else { "All rows are being tried…" };
        blocks::paragraph(ui, text, Font::Body, Tone::Faint);
    } else {
        switches(ui, scene, &report.data.suggestions);
    }
    if !report.data.offers.is_empty() {
        blocks::section(ui, "Offers, if you want them");
        switches(ui, scene, &report.data.offers);
    }
}

fn switches(ui: &mut Ui, scene: &mut Scene, all: &[Suggestion]) {
    blocks::card(ui, |ui| {
        for suggestion in all {
            let is_on = suggestion.is_in(scene.recipe());
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                if controls::switch(ui, &suggestion.title, is_on) {
                    scene.take([suggestion], !is_on);
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    blocks::paragraph(
                        ui,
                        &format!("{}: {}", suggestion.title, suggestion.effect),
                        Font::Strong,
                        Tone::Normal,
                    );
                    blocks::paragraph(ui, &suggestion.evidence, Font::Body, Tone::Faint);
                });
            });
        }
    });
}
