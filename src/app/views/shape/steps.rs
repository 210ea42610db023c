//! The steps that are taken, in the order in which they are done, and below them those that are not.

use eframe::egui::{Align, Layout, Ui};

use super::{stated, take_all_button};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Icon, Tone, blocks};
use crate::app::views::Scene;
use crate::dataset::Suggestion;
use crate::model::{ColumnSteps, RecipeStep, words};

/// When a step is done.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Lines,
    /// Each has a line of its own among the stated steps.
    Rows,
    Columns,
}

fn stage_of(suggestion: &Suggestion) -> Stage {
    let is_last =
        |name: &str| crate::dataset::steps::ALL.iter().any(|step| step.name == name && step.repeats.is_some());
    match suggestion.steps.first() {
        Some(RecipeStep::Stated { .. }) => Stage::Rows,
        Some(RecipeStep::Table(name)) if !is_last(name) => Stage::Lines,
        Some(RecipeStep::Drop(_)) => Stage::Lines,
        _ => Stage::Columns,
    }
}

pub fn show(ui: &mut Ui, scene: &mut Scene, stated: &mut stated::State) {
    let (report, recipe) = (scene.report, scene.recipe().clone());
    let open = |all: &'_ [Suggestion]| all.iter().filter(|own| !own.is_in(&recipe)).cloned().collect::<Vec<_>>();
    let suggested = open(&report.data.suggestions);
    if !suggested.is_empty() {
        blocks::ends(
            ui,
            |ui| drop(blocks::label(ui, say!(shape_steps_suggestions), Font::Strong, Tone::Normal)),
            |ui| take_all_button(ui, scene),
        );
        suggested.iter().for_each(|own| switch(ui, scene, own, None));
        ui.add_space(8.0);
    }

    blocks::label(ui, say!(shape_steps_title), Font::Strong, Tone::Normal);
    let mut number = 0;
    let mut next = || {
        number += 1;
        number
    };
    let taken = |stage: Stage| {
        report.data.proposals().filter(move |own| stage_of(own) == stage).filter(|own| own.is_in(&recipe))
    };
    taken(Stage::Lines).for_each(|own| switch(ui, scene, own, Some(next())));
    for (at, step) in recipe.steps.iter().enumerate() {
        stated.line(ui, scene, at, step, next());
    }
    taken(Stage::Columns).for_each(|own| switch(ui, scene, own, Some(next())));
    let mut by_hand = recipe.clone();
    taken(Stage::Columns).flat_map(|own| &own.steps).for_each(|step| by_hand.set(step, false));
    for steps in &by_hand.columns {
        if removable(ui, next(), &say!(shape_steps_column, column = steps.name), &steps.in_words()) {
            let cleared = ColumnSteps { name: steps.name.clone(), ..ColumnSteps::default() };
            scene.edit_recipe(|recipe| recipe.edit_column(&steps.name, |own| *own = cleared));
        }
    }
    for (at, filter) in recipe.filters.iter().enumerate() {
        if removable(ui, next(), say!(shape_steps_filter), &filter.in_words()) {
            scene.edit_recipe(|recipe| drop(recipe.filters.remove(at)));
        }
    }
    if next() == 1 {
        let none = if report.is_complete { say!(shape_steps_empty) } else { say!(shape_steps_trying) };
        blocks::paragraph(ui, none, Font::Body, Tone::Faint);
    }
    stated.add(ui, scene);

    let offers = open(&report.data.offers);
    if !offers.is_empty() {
        blocks::section(ui, say!(shape_steps_offers));
        offers.iter().for_each(|own| switch(ui, scene, own, None));
    }
    ui.add_space(8.0);
    if recipe.table.source_column.is_none() && controls::button(ui, say!(shape_steps_add_source), Look::Plain).clicked()
    {
        scene.edit_recipe(|recipe| recipe.table.source_column = Some("source_file".into()));
    } else if recipe.table.source_column.is_some()
        && controls::button(ui, say!(shape_steps_remove_source), Look::Plain).clicked()
    {
        scene.edit_recipe(|recipe| recipe.table.source_column = None);
    }
}

/// One that is taken has a `number`.
fn switch(ui: &mut Ui, scene: &mut Scene, suggestion: &Suggestion, number: Option<usize>) {
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
        if controls::switch(ui, &suggestion.title, number.is_some()) {
            scene.take([suggestion], number.is_none());
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let title = number.map_or(suggestion.title.clone(), |number| format!("{number}. {}", suggestion.title));
            blocks::paragraph(ui, &title, Font::Strong, Tone::Normal).on_hover_text(&suggestion.evidence);
            blocks::paragraph(ui, &words::capitalised(&suggestion.effect), Font::Body, Tone::Normal);
            if number.is_none() {
                blocks::paragraph(ui, &suggestion.evidence, Font::Small, Tone::Faint);
            }
        });
    });
}

/// A step that the user has stated. Answers whether it is to go.
pub fn removable(ui: &mut Ui, number: usize, title: &str, details: &str) -> bool {
    let line = |ui: &mut Ui| {
        ui.add_space(5.0);
        let is_removed = controls::icon_button(ui, Icon::Cross, &say!(shape_steps_remove, number)).clicked();
        ui.add_space(5.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            blocks::paragraph(ui, &format!("{number}. {title}"), Font::Strong, Tone::Normal);
            blocks::paragraph(ui, details, Font::Body, Tone::Normal);
        });
        is_removed
    };
    ui.with_layout(Layout::left_to_right(Align::Min), line).inner
}
