//! The list of all columns, each with what it holds in the rows that are shown.

use eframe::egui::Ui;

use super::{Listed, TableAction, facts, menus};
use crate::app::ui::controls::{self, Field, Look};
use crate::app::ui::{CellView, Column, Font, Grid, GridState, Tone, blocks};
use crate::app::views::{Derived, Fetched, Scene};
use crate::model::{Fault, words};
use crate::report::{Reading, Report};
use crate::table::{ColumnSummary, Filter, RowQuery, Table, Test};
use crate::work::Job;

const NULLS: usize = 2;

type Key = (Option<Reading>, RowQuery);

#[derive(Default)]
pub struct State {
    sought: String,
    matches: Derived<(Option<Reading>, String), Vec<usize>>,
    summaries: Fetched<Key, Result<Vec<ColumnSummary>, Fault>>,
    grid: GridState,
}

impl super::State {
    pub(super) fn columns_pane(&mut self, ui: &mut Ui, scene: &Scene, listed: &Listed) {
        let State { sought, matches, summaries, grid } = &mut self.profile;
        let fields = listed.fields;
        let reading = listed.listing.reading();
        let matches = matches.get(scene.report, (reading, sought.clone()), || {
            let sought = sought.to_lowercase();
            (0..fields.len()).filter(|&at| fields[at].name.to_lowercase().contains(&sought)).collect()
        });
        let name_at = |row: u64| matches.get(row as usize).map(|&at| &fields[at].name);
        let chosen = grid.cursor.and_then(|(row, _)| name_at(row)).or(name_at(0).filter(|_| matches.len() == 1));
        ui.horizontal_wrapped(|ui| {
            Field { name: say!(column_list_find), hint: say!(column_list_find), width: 180.0, font: Font::Body }
                .show(ui, sought);
            let Some(name) = chosen else {
                return drop(blocks::label(ui, say!(column_list_hint), Font::Body, Tone::Faint));
            };
            let pin =
                if self.arrangement.pinned.contains(name) { say!(column_list_unpin) } else { say!(column_list_pin) };
            let hide =
                if self.arrangement.hidden.contains(name) { say!(column_list_show) } else { say!(column_list_hide) };
            let offers = [
                (say!(column_list_go_to), TableAction::Inspect(name.clone())),
                (pin, TableAction::Pin(name.clone())),
                (hide, TableAction::Hide(name.clone())),
            ];
            self.actions.extend(
                offers
                    .into_iter()
                    .filter(|(label, _)| controls::button(ui, label, Look::Plain).clicked())
                    .map(|(_, action)| action),
            );
        });

        let summarise = || {
            let (listing, columns): (_, Vec<usize>) = (listed.listing.clone(), (0..fields.len()).collect());
            move |report: &Report, job: &Job| Table::new(report, listing).summarise(&columns, job)
        };
        let key = (reading, RowQuery { order: None, ..self.shown.key.1.clone() });
        let answer = listed.is_all.then(|| summaries.get(scene, key, summarise)).flatten();
        let known = answer
            .and_then(|answer| answer.as_deref().ok())
            .filter(|all| all.len() == fields.len())
            .unwrap_or_default();
        let titles = [
            Column::titled(say!(column_list_column)),
            Column::titled(say!(column_list_type)),
            Column::of_numbers(say!(column_list_null)),
            Column::of_numbers(say!(column_list_distinct)),
            Column::titled(say!(column_list_histogram)),
            Column::titled(say!(column_list_smallest)),
            Column::titled(say!(column_list_largest)),
        ];
        let max_height = ui.clip_rect().bottom() - ui.cursor().top() - 60.0;
        let lit_row = grid.cursor.map(|(row, _)| row);
        let list = Grid { lit_row, ..Grid::new(say!(column_list_name), &titles, matches.len() as u64, max_height) };
        let output = list.show(ui, grid, |row, column| {
            let at = matches[row as usize];
            let field = &fields[at];
            let is_hidden = self.arrangement.hidden.contains(&fields[at].name);
            let pinned =
                self.arrangement.pinned.contains(&field.name).then_some((say!(column_list_pinned), Tone::Info));
            match (column, known.get(at)) {
                (0, _) => CellView {
                    chip: pinned.or(is_hidden.then_some((say!(column_list_hidden), Tone::Faint))),
                    ..CellView::new(&field.name, Font::Mono, Tone::Normal)
                },
                (1, _) => CellView::new(field.kind.with_plain_word(), Font::Body, Tone::Faint),
                (_, Some(summary)) => cell(summary, column),
                (_, None) => CellView::new("…", Font::Body, Tone::Faint),
            }
        });
        if let Some((name, (row, column))) = grid.cursor.and_then(|cursor| Some((name_at(cursor.0)?, cursor))) {
            let has_nulls = known.get(matches[row as usize]).is_some_and(|summary| summary.nulls > 0);
            if output.clicked.is_some() && column == NULLS && has_nulls {
                self.actions.push(TableAction::Filter(Filter { column: name.clone(), test: Test::is(None) }));
            } else if output.opened {
                self.actions.push(TableAction::Inspect(name.clone()));
            }
        }
        if let Some(name) = grid.pointed.0.and_then(name_at) {
            output.menu(|ui| menus::of_column(ui, name, &self.arrangement, &mut self.actions));
        }
        match answer {
            Some(Err(fault)) => blocks::remark(ui, Tone::Warning, &fault.capitalised()),
            None if listed.is_all => summaries.progress(ui, scene),
            _ => self.progress(ui, scene, listed),
        }
    }
}

fn cell(summary: &ColumnSummary, column: usize) -> CellView<'_> {
    let end = |pick: fn(&(String, String)) -> &str| {
        CellView::new(summary.range.as_ref().map_or("", pick), Font::Mono, Tone::Normal)
    };
    match column {
        NULLS => CellView::new(
            words::number(summary.nulls),
            Font::Body,
            if summary.nulls > 0 { Tone::Info } else { Tone::Faint },
        ),
        3 => CellView::new(facts::distinct(summary), Font::Body, Tone::Normal),
        4 => {
            let tallest = summary.bars.iter().map(|bar| bar.count).max().unwrap_or(1);
            CellView {
                bars: summary.bars.iter().map(|bar| bar.count as f32 / tallest as f32).collect(),
                ..CellView::default()
            }
        }
        5 => end(|range| &range.0),
        _ => end(|range| &range.1),
    }
}
