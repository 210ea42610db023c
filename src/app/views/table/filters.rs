//! The filters and the order as chips, and the fields that make a filter.

use eframe::egui::{Key, Popup, PopupCloseBehavior, ScrollArea, Ui};

use super::{State, TableAction};
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{Font, Icon, ListRow, Tone, blocks};
use crate::model::words;
use crate::table::{ColumnSummary, Filter, Scale, Test, Value};

impl State {
    pub(super) fn chips(&mut self, ui: &mut Ui, has_meant_rows: bool) {
        if self.query.filters.is_empty() && self.query.order.is_none() && self.arrangement.hidden.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            self.query.filters.retain(|filter| !controls::chip(ui, &filter.in_words()));
            let filters = &self.query.filters;
            if has_meant_rows && filters.iter().any(|filter| filter.as_step().is_some()) {
                let label = say!(filter_form_keep, filters = filters.len());
                let hint = say!(filter_form_keep_hint);
                if controls::button(ui, &label, Look::Plain).on_hover_text(hint).clicked() {
                    self.actions.push(TableAction::KeepFilters);
                }
            }
            self.query.order.take_if(|order| {
                controls::chip(ui, &say!(filter_form_order, column = order.column, is_descending = order.is_descending))
            });
            let hidden = &mut self.arrangement.hidden;
            if !hidden.is_empty() && controls::chip(ui, &say!(filter_form_hidden_columns, count = hidden.len())) {
                hidden.clear();
            }
        });
    }
}

/// What is typed for a new filter.
#[derive(Default)]
pub struct Draft {
    contained: String,
    from: String,
    to: String,
    /// Why the last range was refused.
    problem: Option<String>,
    ticked: Vec<Option<Value>>,
}

impl Draft {
    /// A menu in which some of a column's values are ticked. Answers the test that the user makes of them.
    pub fn list_of_values(&mut self, ui: &mut Ui, summary: &ColumnSummary) -> Option<Test> {
        let values = summary.choices.iter().filter_map(|bar| match &bar.test {
            Test::OneOf(values) => Some((values.first()?.clone(), bar.label.as_str(), bar.count)),
            _ => None,
        });
        let others =
            [(Some(Value::of("")), say!(pivot_sheet_empty_text), summary.empties), (None, "(null)", summary.nulls)];
        let values: Vec<_> = values.chain(others).filter(|(.., rows)| *rows > 0).collect();
        let contents = |ui: &mut Ui| {
            ui.set_width(280.0);
            ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                values.iter().for_each(|(value, label, rows)| self.tick(ui, value, label, *rows));
            });
            let buttons = |ui: &mut Ui| {
                [say!(filter_form_only_these), say!(filter_form_all_but_these)]
                    .map(|label| controls::button(ui, label, Look::Plain).clicked())
            };
            let [is_only, is_but] = ui.add_enabled_ui(!self.ticked.is_empty(), |ui| ui.horizontal(buttons).inner).inner;
            (is_only || is_but).then(|| {
                ui.close();
                let ticked = std::mem::take(&mut self.ticked);
                if is_only { Test::OneOf(ticked) } else { Test::NoneOf(ticked) }
            })
        };
        let button =
            (!summary.choices.is_empty()).then(|| controls::button(ui, say!(filter_form_choose_values), Look::Menu))?;
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0).show(contents)?.inner
    }

    fn tick(&mut self, ui: &mut Ui, value: &Option<Value>, label: &str, rows: u64) {
        let is_ticked = self.ticked.contains(value);
        let row = ListRow {
            label: &words::spaced(label),
            is_name: true,
            icon: Some(if is_ticked { (Icon::Check, Tone::Info) } else { (Icon::Ring, Tone::Faint) }),
            note: Some((&words::number(rows), 40.0)),
            is_selected: is_ticked,
            ..ListRow::default()
        };
        if row.show(ui).clicked() {
            self.ticked.retain(|own| own != value);
            self.ticked.extend((!is_ticked).then(|| value.clone()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, column: &str, scale: impl FnOnce() -> Scale, actions: &mut Vec<TableAction>) {
        let is_entered = |ui: &mut Ui, name: &str, width: f32, text: &mut String| {
            let field = Field { name, hint: name, width, font: Font::Body }.show(ui, text);
            field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        };
        let mut add = |test| actions.push(TableAction::Filter(Filter { column: column.into(), test }));
        if is_entered(ui, say!(filter_form_contains), ui.available_width(), &mut self.contained)
            && !self.contained.is_empty()
        {
            add(Test::Contains(std::mem::take(&mut self.contained)));
        }
        let half = (ui.available_width() - 8.0) / 2.0;
        let ends = ui.horizontal(|ui| {
            is_entered(ui, say!(filter_form_at_least), half, &mut self.from)
                | is_entered(ui, say!(filter_form_at_most), half, &mut self.to)
        });
        if ends.inner && !(self.from.trim().is_empty() && self.to.trim().is_empty()) {
            let scale = scale();
            match Test::between(self.from.trim(), self.to.trim(), scale) {
                Ok(test) => {
                    add(test);
                    *self = Self { contained: std::mem::take(&mut self.contained), ..Self::default() };
                }
                Err(end) if scale == Scale::Numbers => self.problem = Some(say!(filter_form_no_number, end)),
                Err(end) => self.problem = Some(say!(filter_form_no_date, end)),
            }
        }
        self.problem.iter().for_each(|problem| blocks::remark(ui, Tone::Bad, problem));
    }
}
