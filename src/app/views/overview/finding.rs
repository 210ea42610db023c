//! The chosen finding: what happened, its evidence, and the buttons that mend it.

use eframe::egui::Ui;

use super::{State, apply_button, fix_text};
use crate::app::actions::{Action, Edit};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{CellView, Column, Font, Grid, Tone, blocks};
use crate::app::views::{self, Scene};
use crate::model::words;
use crate::report::{Reading, Report};
use crate::rules;
use crate::rules::Finding;
use crate::spark::options::{self, Known};
use crate::wording::{EXCERPT_TITLES, Excerpt};

impl State {
    pub(super) fn detail(&mut self, ui: &mut Ui, scene: &mut Scene, finding: &Finding) {
        let report = scene.report;
        blocks::paragraph(ui, &finding.title, Font::Strong, Tone::Normal);
        ui.add_space(-5.0);
        blocks::label(ui, finding.rule.name, Font::Small, Tone::Faint);
        blocks::paragraph(ui, &finding.what_happened(&report.data), Font::Body, Tone::Normal);
        ui.horizontal_wrapped(|ui| {
            if !finding.general.is_empty() {
                controls::toggle(ui, say!(overview_why), &mut self.shows_why);
            }
            views::lesson_button(ui, scene, finding.rule.name);
        });
        if self.shows_why {
            blocks::paragraph(ui, finding.general, Font::Body, Tone::Normal);
        }
        for ((excerpt, (title, absent)), state) in
            report.excerpts(finding).iter().flatten().zip(EXCERPT_TITLES).zip(&mut self.grids)
        {
            let (title, absent) = (title.text(), absent.text());
            blocks::section(ui, title);
            let columns: Vec<Column> = [say!(overview_line)]
                .into_iter()
                .chain(excerpt.names.iter().map(String::as_str))
                .map(Column::titled)
                .collect();
            let grid = Grid { title_font: Font::Mono, ..Grid::new(title, &columns, excerpt.rows.len() as u64, 200.0) };
            let clicked = grid.show(ui, state, |row, column| cell(excerpt, row as usize, column, absent)).clicked;
            scene.actions.extend(clicked.and_then(|row| jump(report, excerpt, row as usize)));
        }
        blocks::section(ui, say!(heading_fix));
        fix_text(ui, finding);
        let is_named = |known: &&Known| finding.options.iter().any(|(name, _)| *name == known.name);
        for Known { name, help, .. } in options::catalogue(&report.data.call).filter(is_named) {
            blocks::paragraph(ui, &say!(labelled, label = name, text = help), Font::Small, Tone::Faint);
        }
        ui.horizontal_wrapped(|ui| {
            views::shape::offer(ui, scene, |suggestion| suggestion.rule == Some(finding.rule.name));
            if finding.rule.name == rules::OVERLAPPING_ROWS.name {
                views::compare::leave_out_buttons(ui, scene, report.data.fit.overlaps.first());
            }

            for pattern in finding.choices.iter().take(6) {
                if controls::button(
                    ui,
                    &say!(window_open_path, path = words::shortened(report.data.tree.short(pattern), 30)),
                    Look::Plain,
                )
                .clicked()
                {
                    scene.ask(Edit::Paths(vec![pattern.clone()]));
                }
            }
            if !finding.options.is_empty() {
                apply_button(ui, scene, say!(window_change_call), &finding.options);
            }
            views::remedies::buttons(ui, scene, finding);
            if let Some(action) = report.excerpts(finding).and_then(|[excerpt, _]| jump(report, &excerpt, 0)) {
                if controls::button(ui, say!(overview_show_in_table), Look::Plain).clicked() {
                    scene.ask(action.clone());
                }
                if damages_numbers(report, finding)
                    && controls::button(ui, say!(overview_compare_totals), Look::Plain).clicked()
                {
                    scene.actions.extend([action, Action::Inspect]);
                }
            }
        });
    }
}

/// Whether the first damaged cell of the evidence is meant as a number.
fn damages_numbers(report: &Report, finding: &Finding) -> bool {
    let first = finding.examples.first().and_then(|(_, example)| example.wrong_columns.first());
    first.and_then(|&column| report.columns(Reading::Spark).get(column)).is_some_and(|wrong| {
        report.columns(Reading::Meant).iter().any(|meant| meant.name == wrong.name && meant.kind.is_number())
    })
}

fn jump(report: &Report, excerpt: &Excerpt, row: usize) -> Option<Action> {
    let row = excerpt.rows.get(row)?;
    let (reading, number) = report.row_of(row.item, row.evidence)?;
    let column = row.evidence.wrong_columns.first().map_or(0, |column| column + 1);
    Some(Action::ShowRow { path: report.data.items[row.item].input.entry.path.clone(), reading, row: number, column })
}

fn cell<'a>(excerpt: &Excerpt<'a>, row: usize, column: usize, absent: &'a str) -> CellView<'a> {
    let row = &excerpt.rows[row];
    match (column.checked_sub(1), &row.cells) {
        (None, _) => CellView::new(words::number(row.evidence.line), Font::Mono, Tone::Faint),
        (Some(0), None) => CellView::new(absent, Font::Body, Tone::Faint),
        (Some(_), None) => CellView::default(),
        (Some(column), Some(cells)) => match cells[column] {
            (text, true) => {
                CellView { is_marked: true, ..CellView::new(text.unwrap_or("null"), Font::Mono, Tone::Bad) }
            }
            (text, false) => {
                CellView::new(text.unwrap_or("null"), Font::Mono, text.map_or(Tone::Faint, |_| Tone::Normal))
            }
        },
    }
}
