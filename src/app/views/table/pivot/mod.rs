//! The rows summed up by some fields down the side and others across the top, with a chart that follows.

mod chart;
mod fields;
mod sheet;

use std::sync::Arc;

use eframe::egui::Ui;
pub use sheet::Sheet;

use self::chart::Chart;
use self::sheet::Subject;
use super::{Listed, TableAction, why_no_rows};
use crate::app::ui::{Font, Grid, GridState, Tone, blocks, controls};
use crate::app::views::{Fetched, Scene};
use crate::model::{Fault, words};
use crate::report::{Reading, Report};
use crate::table::{Crossed, Found, Listing, Measure, Pivot, RowQuery, Table};
use crate::work::Job;

#[derive(Clone, PartialEq)]
struct Question {
    reading: Reading,
    query: RowQuery,
    pivot: Pivot,
    is_beside_spark: bool,
}

#[derive(Default)]
pub struct State {
    /// `None` until the pane is first shown.
    pivot: Option<Pivot>,
    is_beside_spark: bool,
    chart: Chart,
    /// Among the measures.
    charted: Option<usize>,
    answer: Fetched<Question, Result<Arc<Crossed>, Fault>>,
    /// The last answer as it is shown. `None` while there is none to the present question.
    pub sheet: Option<Arc<Sheet>>,
    /// The column by which the lines are sorted, and whether the largest comes first.
    order: Option<(Subject, bool)>,
    grid: GridState,
}

impl State {
    pub fn group_by(&mut self, report: &Report, column: String) {
        let pivot = self.pivot.get_or_insert_with(|| fields::first_pivot(report));
        pivot.columns.retain(|axis| axis.column != column);
        pivot.rows = vec![fields::usual_axis(report, column)];
    }
}

impl super::State {
    pub(super) fn pivot_pane(&mut self, ui: &mut Ui, scene: &mut Scene, reading: Reading, listed: &Listed) {
        let report = scene.report;
        let state = &mut self.pivot;
        if state.pivot.is_none() && !report.is_complete {
            return drop(blocks::label(ui, say!(folder_still_being_read), Font::Body, Tone::Faint));
        }
        let pivot = state.pivot.get_or_insert_with(|| fields::first_pivot(report));
        fields::show(ui, scene, reading, pivot);
        let has_twin = reading == Reading::Meant
            && why_no_rows(report, Reading::Spark).is_none()
            && !report.data.has_only_sheets();
        let question = Question {
            reading,
            query: RowQuery { order: None, ..self.shown.key.1.clone() },
            pivot: pivot.clone(),
            is_beside_spark: state.is_beside_spark && has_twin,
        };
        ui.horizontal_wrapped(|ui| {
            state.chart = controls::segmented(ui, &Chart::choices(), state.chart).unwrap_or(state.chart);
            if state.chart != Chart::None {
                state.charted = choose_measure(ui, &question.pivot, state.charted);
            }
            if has_twin {
                state.is_beside_spark ^= controls::switch(ui, say!(pivot_pane_compare), state.is_beside_spark);
                blocks::label(ui, say!(pivot_pane_mark_differences), Font::Body, Tone::Normal);
            }
        });
        let earlier = state.sheet.take();
        if !listed.is_all {
            return self.progress(ui, scene, listed);
        }
        let work = || {
            let (listing, question) = (listed.listing.clone(), question.clone());
            move |report: &Report, job: &Job| question.answer(report, listing, job).map(Arc::new)
        };
        let crossed = match state.answer.get(scene, question.clone(), work) {
            Some(Ok(crossed)) => crossed,
            Some(Err(fault)) => {
                return blocks::remark(ui, Tone::Warning, &fault.capitalised());
            }
            None => return state.answer.progress(ui, scene),
        };
        let sheet = earlier.filter(|sheet| sheet.is_of(crossed, &state.order));
        let sheet = sheet.unwrap_or_else(|| Sheet::new(crossed.clone(), state.order.clone()).into());
        state.sheet = Some(sheet.clone());
        self.figures(ui, &sheet);
    }

    fn figures(&mut self, ui: &mut Ui, sheet: &Sheet) {
        const FOOT_HEIGHT: f32 = 26.0;
        let state = &mut self.pivot;
        let height = blocks::height_left(ui) - FOOT_HEIGHT;
        let has_chart = state.chart != Chart::None;
        let grid = Grid {
            frames_cursor: true,
            ..Grid::new(
                say!(pivot_pane_name),
                &sheet.titles,
                sheet.count(),
                if has_chart { height * 0.5 } else { height },
            )
        };
        let output = grid.show(ui, &mut state.grid, |line, column| sheet.cell(line as usize, column));
        let mut is_opened = output.opened && output.clicked_title.is_none();
        output.menu(|ui| is_opened |= controls::menu_item(ui, say!(pivot_pane_show_rows)));
        if let Some(column) = output.clicked_title {
            let subject = sheet.subjects[column].clone();
            let is_descending = state.order != Some((subject.clone(), sheet.is_figure(column)));
            state.order = Some((subject, is_descending == sheet.is_figure(column)));
        } else if let Some((line, column)) = state.grid.cursor.filter(|(line, _)| is_opened && *line < sheet.count()) {
            self.actions.extend(sheet.filters(line as usize, column).into_iter().map(TableAction::Filter));
            self.pane = super::Pane::Rows;
        }
        if output.has_focus && ui.input(|input| input.events.contains(&eframe::egui::Event::Copy)) {
            state.grid.block().into_iter().for_each(|(lines, columns)| ui.copy_text(sheet.copied(lines, columns)));
        }
        let hint = say!(pivot_pane_hint);
        blocks::label(ui, &words::run_on([sheet.summary.as_str(), hint]), Font::Small, Tone::Faint);
        state.chart.show(ui, sheet, charted(&sheet.crossed.pivot, state.charted), blocks::height_left(ui));
    }
}

/// People would sooner see a sum than a count of rows.
fn charted(pivot: &Pivot, chosen: Option<usize>) -> usize {
    let usual = || pivot.measures.iter().position(|measure| *measure != Measure::ROWS);
    chosen.filter(|at| *at < pivot.measures.len()).or_else(usual).unwrap_or(0)
}

fn choose_measure(ui: &mut Ui, pivot: &Pivot, chosen: Option<usize>) -> Option<usize> {
    let titles: Vec<String> = pivot.measures.iter().map(Measure::title).collect();
    let choices: Vec<(usize, &str)> = titles.iter().map(String::as_str).enumerate().collect();
    let now = charted(pivot, chosen);
    controls::menu(ui, &say!(pivot_pane_charted, measure = titles[now]), &choices, Some(now)).or(chosen)
}

impl Question {
    fn answer(&self, report: &Report, listing: Listing, job: &Job) -> Result<Crossed, Fault> {
        let found = Found::default();
        if self.is_beside_spark {
            self.query.run(report, Reading::Spark, &found, job)?;
        }
        let twin = self.is_beside_spark.then(|| Table::new(report, Listing::Found(Reading::Spark, found)));
        let crossed = self.pivot.run(Table::new(report, listing), twin, job);
        crate::app::trace::note(format_args!("pivot done"));
        crossed
    }
}
