//! The columns with their types, sums and steps, and the form that changes one of them.

use eframe::egui::Ui;

use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{CellView, Column, Font, Grid, GridState, Tone, blocks};
use crate::app::views::Scene;
use crate::catalogue::Phrase;
use crate::meant::steps::trim;
use crate::meant::{date_format, has_decimal_comma};
use crate::model::{ColumnSteps, RecipeStep, name_key};
use crate::report::Reading;

const TYPES: [(&str, Phrase); 8] = [
    ("string", phrase!(column_form_text)),
    ("int", phrase!(column_form_int)),
    ("bigint", phrase!(column_form_bigint)),
    ("decimal(18,2)", phrase!(column_form_decimal)),
    ("double", phrase!(column_form_double)),
    ("boolean", phrase!(column_form_boolean)),
    ("date", phrase!(column_form_date)),
    ("timestamp", phrase!(column_form_timestamp)),
];

#[derive(Default)]
pub struct State {
    grid: GridState,
    /// By its name in the recipe.
    selected: Option<String>,
    /// Why the last thing typed was not taken.
    problem: Option<String>,
}

impl State {
    pub fn select(&mut self, name: Option<String>) {
        (self.selected, self.problem) = (name, None);
    }

    /// `sums` are by column, once they are known.
    pub fn list(&mut self, ui: &mut Ui, scene: &Scene, sums: Option<&[Option<String>]>) {
        let (recipe, fields, names) = (scene.recipe(), scene.report.columns(Reading::Meant), names_of(scene));
        let titles = [
            Column::titled(say!(column_list_column)),
            Column::titled(say!(column_list_type)),
            Column::of_numbers(say!(column_facts_sum)),
            Column::titled(say!(column_form_steps)),
        ];
        let lit_row = names
            .iter()
            .position(|name| self.selected.as_ref().is_some_and(|selected| name_key(selected) == name_key(name)));
        let grid = Grid {
            lit_row: lit_row.map(|row| row as u64),
            ..Grid::new(say!(column_list_name), &titles, names.len() as u64, blocks::height_left(ui))
        };
        let output = grid.show(ui, &mut self.grid, |row, column| {
            let (row, name) = (row as usize, &names[row as usize]);
            let sum = || sums.map_or(Some("…".into()), |sums| sums.get(row)?.clone());
            match (column, fields.get(row)) {
                (0, field) => {
                    CellView::new(name.clone(), Font::Body, if field.is_some() { Tone::Normal } else { Tone::Faint })
                }
                (1, Some(field)) => CellView::new(field.kind.with_plain_word(), Font::Body, Tone::Faint),
                (2, Some(field)) if field.kind.is_number() => {
                    CellView::new(sum().unwrap_or_default(), Font::Strong, Tone::Normal)
                }
                (3, _) => CellView::new(
                    recipe.column(name).map(ColumnSteps::in_words).unwrap_or_default(),
                    Font::Body,
                    Tone::Info,
                ),
                _ => CellView::default(),
            }
        });
        if let Some(row) = output.clicked.or(self.grid.cursor.filter(|_| output.moved).map(|(row, _)| row)) {
            self.select(names.get(row as usize).cloned());
        }
    }

    /// Nothing until a column is selected.
    pub fn form(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let Some(selected) = self.selected.as_deref().map(name_key) else { return };
        let names = names_of(scene);
        if let Some(name) = names.iter().find(|name| name_key(name) == selected) {
            blocks::card(ui, |ui| self.fields(ui, scene, name, &names.iter().collect::<Vec<_>>()));
        }
    }

    fn fields(&mut self, ui: &mut Ui, scene: &mut Scene, name: &str, names: &[&String]) {
        let before =
            scene.recipe().column(name).cloned().unwrap_or(ColumnSteps { name: name.into(), ..ColumnSteps::default() });
        let mut steps = before.clone();
        let typed = |ui: &mut Ui, name, hint, value: &str| {
            Field { name, hint, width: 170.0, font: Font::Body }.edit(ui, value).map(|text| text.trim().to_owned())
        };
        ui.horizontal_wrapped(|ui| {
            match typed(ui, say!(column_form_name), say!(column_form_name_hint), &before.name)
                .filter(|new| !new.is_empty() && *new != before.name)
            {
                Some(new) if names.iter().any(|other| *other != name && name_key(other) == name_key(&new)) => {
                    self.problem = Some(say!(column_form_name_taken, new));
                }
                Some(new) => {
                    steps.also = before.names().filter(|old| name_key(old) != name_key(&new)).cloned().collect();
                    self.selected = Some(new.clone());
                    steps.name = new;
                }
                None => {}
            }
            let types: Vec<(Option<&str>, &str)> = [(None, say!(column_form_type_as_found))]
                .into_iter()
                .chain(TYPES.map(|(kind, label)| (Some(kind), label.text())))
                .collect();
            if let Some(kind) = controls::menu(
                ui,
                before.kind.as_deref().unwrap_or(say!(column_form_type_as_found)),
                &types,
                Some(before.kind.as_deref()),
            ) {
                steps.kind = kind.map(Into::into);
            }
            let others: Vec<(&str, &str)> = names
                .iter()
                .filter(|other| **other != name)
                .take(200)
                .map(|other| (other.as_str(), other.as_str()))
                .collect();
            if let Some(column) = controls::menu(ui, say!(column_form_merge), &others, None) {
                scene.edit_recipe(|recipe| {
                    recipe.set(&RecipeStep::Merge { column: column.into(), other: name.into() }, true)
                });
                self.selected = Some(column.into());
            }
            let mut trims = steps.tidy.contains(trim::STEP.name);
            if controls::toggle(ui, say!(column_form_trim), &mut trims) && !steps.tidy.remove(trim::STEP.name) {
                steps.tidy.insert(trim::STEP.name.into());
            }
            controls::toggle(ui, say!(column_form_leave_out), &mut steps.leave_out);
        });
        ui.horizontal_wrapped(|ui| {
            let optional = |text: String| Some(text).filter(|text| !text.is_empty());
            match typed(
                ui,
                say!(column_form_date_pattern),
                say!(column_form_date_pattern_hint),
                before.date_pattern.as_deref().unwrap_or_default(),
            )
            .map(optional)
            {
                Some(Some(text)) if date_format(&text).is_err() => {
                    self.problem = Some(say!(column_form_bad_date_pattern, text))
                }
                Some(pattern) => steps.date_pattern = pattern,
                None => {}
            }
            match typed(
                ui,
                say!(column_form_number_pattern),
                say!(column_form_number_pattern_hint),
                before.number_pattern.as_deref().unwrap_or_default(),
            )
            .map(optional)
            {
                Some(Some(text)) if has_decimal_comma(&text).is_none() => {
                    self.problem = Some(say!(column_form_bad_number_pattern, text))
                }
                Some(pattern) => steps.number_pattern = pattern,
                None => {}
            }
            if let Some(text) = typed(
                ui,
                say!(column_form_null_words),
                say!(column_form_null_words_hint),
                &before.null_words.join(", "),
            ) {
                steps.null_words = text.split(',').filter_map(|word| optional(word.trim().into())).collect();
            }
            if scene.recipe().column(name).is_some()
                && controls::button(ui, say!(column_form_clear), Look::Plain).clicked()
            {
                steps = ColumnSteps { name: before.name.clone(), ..ColumnSteps::default() };
            }
            if controls::button(ui, say!(column_form_done), Look::Plain).clicked() {
                self.selected = None;
            }
        });
        if steps != before {
            self.problem = None;
            scene.edit_recipe(|recipe| recipe.edit_column(name, |own| *own = steps));
        }
        self.problem.iter().for_each(|problem| blocks::remark(ui, Tone::Bad, problem));
    }
}

/// Those of the table, and then those that are left out.
fn names_of(scene: &Scene) -> Vec<String> {
    let fields = scene.report.columns(Reading::Meant);
    let is_left_out = |steps: &&ColumnSteps| steps.leave_out && fields.iter().all(|field| field.name != steps.name);
    let left_out = scene.recipe().columns.iter().filter(is_left_out).map(|steps| &steps.name);
    fields.iter().map(|field| &field.name).chain(left_out).cloned().collect()
}
