//! The filters and the order as chips, and the fields that make a filter.

use eframe::egui::{Key, Ui};

use super::{State, TableAction};
use crate::app::ui::controls::{self, Field};
use crate::app::ui::{Font, Tone, blocks};
use crate::model::words::{self, exact_amount};
use crate::table::{Filter, Scale, Test};

impl State {
    pub(super) fn chips(&mut self, ui: &mut Ui) {
        if self.query.filters.is_empty() && self.query.order.is_none() && self.arrangement.hidden.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            self.query.filters.retain(|filter| !controls::chip(ui, &in_words(filter)));
            self.query.order.take_if(|order| {
                controls::chip(
                    ui,
                    &format!("{}: {} first", order.column, if order.is_descending { "largest" } else { "smallest" }),
                )
            });
            let hidden = &mut self.arrangement.hidden;
            if !hidden.is_empty() && controls::chip(ui, &words::count(hidden.len(), "hidden column")) {
                hidden.clear();
            }
        });
    }
}

fn in_words(Filter { column, test }: &Filter) -> String {
    let range = |from: Option<String>, to: Option<String>| match (from, to) {
        (Some(from), Some(to)) if from == to => format!("{column} starts with {from}"),
        (Some(from), Some(to)) => format!("{column} from {from} to {to}"),
        (Some(from), None) => format!("{column} at least {from}"),
        (None, Some(to)) => format!("{column} at most {to}"),
        (None, None) => format!("{column} has a value"),
    };
    let number = |value: f64| value.is_finite().then(|| exact_amount(value));
    let text = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    match test {
        Test::Null => format!("{column} is null"),
        Test::NotNull => format!("{column} is not null"),
        Test::Is { label, .. } => format!("{column} is “{}”", words::spaced(label)),
        Test::Contains(text) => format!("{column} contains “{text}”"),
        Test::Numbers { from, to, .. } if from == to => format!("{column} is {}", exact_amount(*from)),
        Test::Numbers { from, to, includes_end: false } => {
            format!("{column} from {} to under {}", exact_amount(*from), exact_amount(*to))
        }
        Test::Numbers { from, to, .. } => range(number(*from), number(*to)),
        Test::Texts { from, to } => range(text(from), text(to)),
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
}

impl Draft {
    pub fn show(&mut self, ui: &mut Ui, column: &str, scale: impl FnOnce() -> Scale, actions: &mut Vec<TableAction>) {
        let is_entered = |ui: &mut Ui, name: &str, width: f32, text: &mut String| {
            let field = Field { name, hint: name, width, font: Font::Body }.show(ui, text);
            field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        };
        let mut add = |test| actions.push(TableAction::Filter(Filter { column: column.into(), test }));
        if is_entered(ui, "Contains", ui.available_width(), &mut self.contained) && !self.contained.is_empty() {
            add(Test::Contains(std::mem::take(&mut self.contained)));
        }
        let half = (ui.available_width() - 8.0) / 2.0;
        let ends = ui.horizontal(|ui| {
            is_entered(ui, "At least", half, &mut self.from) | is_entered(ui, "At most", half, &mut self.to)
        });
        if ends.inner && !(self.from.trim().is_empty() && self.to.trim().is_empty()) {
            let scale = scale();
            let form = if scale == Scale::Numbers { "a number such as 1234.5" } else { "a date such as 2025-03-31" };
            match Test::between(self.from.trim(), self.to.trim(), scale) {
                Ok(test) => {
                    add(test);
                    *self = Self { contained: std::mem::take(&mut self.contained), ..Self::default() };
                }
                Err(end) => self.problem = Some(format!("“{end}” is not clear. Type {form}.")),
            }
        }
        self.problem.iter().for_each(|problem| blocks::remark(ui, Tone::Bad, problem));
    }
}
