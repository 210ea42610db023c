//! The fields and measures of a pivot as chips, and the menus that add one.

use eframe::egui::Ui;

use crate::app::ui::controls::{self, Look};
use crate::app::ui::theme::CONTROL_HEIGHT;
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::Scene;
use crate::dataset::steps::{name_column, title_column};
use crate::model::{DataType, Family, Field};
use crate::report::{Reading, Report};
use crate::table::{Axis, Measure, Period, Pivot, Summary, is_amount, position_of};

/// A menu holds no more columns. Any other is chosen in its own menu.
const MOST_CHOICES: usize = 200;

fn is_date(column: &Field) -> bool {
    matches!(Family::of(&column.kind), Family::Date | Family::Timestamp)
}

/// It sums the column that people most likely want: an amount with cents rather than a count.
pub fn first_pivot(report: &Report) -> Pivot {
    let amounts = report.columns(Reading::Meant).iter().filter(|column| is_amount(column));
    let amount = amounts.min_by_key(|column| match column.kind {
        DataType::Decimal { precision, scale: 1..=4 } => (0, std::cmp::Reverse(precision)),
        _ => (1 + u8::from(column.kind.is_integer()), std::cmp::Reverse(0)),
    });
    let sum = amount.map(|column| Measure { summary: Summary::Sum, column: column.name.clone() });
    Pivot { measures: vec![sum.unwrap_or(Measure::ROWS)], ..Pivot::default() }
}

pub fn usual_axis(report: &Report, column: String) -> Axis {
    let columns = report.columns(Reading::Meant);
    let has_dates = position_of(columns, &column).is_some_and(|at| is_date(&columns[at]));
    Axis { column, period: has_dates.then_some(Period::Month) }
}

pub fn show(ui: &mut Ui, scene: &mut Scene, reading: Reading, pivot: &mut Pivot) {
    let report = scene.report;
    let columns = &report.columns(reading)[..report.columns(reading).len().min(MOST_CHOICES)];
    // A column that a step has renamed or removed must not stay as one that is all null.
    let is_there = |name: &str| !report.is_complete || position_of(report.columns(reading), name).is_some();
    let axes_of = |column: &Field| {
        let periods = Period::ALL.map(Some).into_iter().filter(|_| is_date(column));
        let as_it_is = (column.kind != DataType::Date).then_some(None);
        periods.chain(as_it_is).map(|period| Axis { column: column.name.clone(), period }).collect::<Vec<_>>()
    };
    let free: Vec<Axis> = columns
        .iter()
        .flat_map(axes_of)
        .filter(|axis| !pivot.rows.contains(axis) && !pivot.columns.contains(axis))
        .collect();
    let measures_of = |summary: Summary| {
        let fits = move |(at, _): &(usize, &Field)| !summary.needs_numbers() || report.holds_numbers(reading, *at);
        let of_columns = columns.iter().enumerate().filter(fits).filter(move |_| summary != Summary::Rows);
        let of_columns = of_columns.map(move |(_, column)| Measure { summary, column: column.name.clone() });
        (summary == Summary::Rows).then_some(Measure::ROWS).into_iter().chain(of_columns)
    };
    let measures: Vec<Measure> =
        Summary::ALL.into_iter().flat_map(measures_of).filter(|own| !pivot.measures.contains(own)).collect();

    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(CONTROL_HEIGHT);
        for (label, axes) in
            [(say!(pivot_fields_rows), &mut pivot.rows), (say!(pivot_fields_columns), &mut pivot.columns)]
        {
            axes.retain(|axis| is_there(&axis.column));
            list(ui, label, axes, &free, Axis::title);
            ui.add_space(10.0);
        }
        pivot.measures.retain(|own| own.summary == Summary::Rows || is_there(&own.column));
        list(ui, say!(pivot_fields_figures), &mut pivot.measures, &measures, Measure::title);
        if !(pivot.rows.is_empty() && pivot.columns.is_empty())
            && controls::button(ui, say!(pivot_fields_swap), Look::Plain).clicked()
        {
            std::mem::swap(&mut pivot.rows, &mut pivot.columns);
        }
    });
    if pivot.measures.is_empty() {
        pivot.measures.push(Measure::ROWS);
    }
    if pivot.rows.is_empty() && pivot.columns.is_empty() {
        blocks::paragraph(ui, say!(pivot_fields_hint), Font::Body, Tone::Faint);
    }
    // The branch or the month may stand only in the name of a file.
    let adds_columns = |kind: &str| [name_column::STEP.name, title_column::STEP.name].contains(&kind);
    let offers: Vec<_> = report.data.offers.iter().filter(|own| adds_columns(own.kind)).collect();
    if let Some(offer) =
        offers.first().filter(|_| offers.iter().all(|own| !own.is_in(scene.recipe())) && pivot.columns.is_empty())
    {
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(CONTROL_HEIGHT);
            if controls::button(ui, &offer.title, Look::Plain).clicked() {
                scene.take([*offer], true);
            }
            blocks::paragraph(ui, &offer.evidence, Font::Body, Tone::Faint);
        });
    }
}

fn list<T: Clone>(ui: &mut Ui, label: &str, chosen: &mut Vec<T>, choices: &[T], title: fn(&T) -> String) {
    let titles: Vec<String> = choices.iter().map(title).collect();
    let numbered: Vec<(usize, &str)> = titles.iter().map(String::as_str).enumerate().collect();
    let added = controls::menu(ui, label, &numbered, None);
    chosen.retain(|own| !controls::chip(ui, &title(own)));
    chosen.extend(added.map(|at| choices[at].clone()));
}
