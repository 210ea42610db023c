//! The rows, as Spark reads them or as meant, each with its file and line.

use eframe::egui::{Align, Event, Layout, Ui};

use super::pages::Pages;
use super::{Derived, Scene};
use crate::app::actions::Action;
use crate::model::words;
use crate::report::{Page, Reading, Report};
use crate::rules::{self, Rule};
use crate::ui::controls::{self, Field};
use crate::ui::{CellView, Column, Font, Grid, GridState, Icon, Tone, blocks};

/// Kept under the grid for the line about the selected cell.
const FOOT_HEIGHT: f32 = 66.0;

#[derive(Default)]
pub struct State {
    reading: Reading,
    /// One of each for each reading.
    grids: [GridState; 2],
    pages: [Pages; 2],
    columns: Derived<Reading, Vec<Column>>,
    /// The selected path that the table has already gone to.
    followed: Option<String>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        self.toolbar(ui, scene.report);
        let (report, reading) = (scene.report, self.reading);
        let (grid, pages) = (&mut self.grids[reading as usize], &mut self.pages[reading as usize]);
        if let Some((title, hint)) = why_no_rows(report, reading) {
            return blocks::empty_state(ui, title, &hint, |_| {});
        }
        pages.take_arrival(report, reading);
        let selected = scene.selected.map(|node| &report.tree.nodes[node].entry.path);
        if selected != self.followed.as_ref() {
            selected.and_then(|path| report.first_row_of(reading, path)).inspect(|&row| grid.jump_to(row));
            self.followed = selected.cloned();
        }

        let columns = self.columns.get(report, reading, || {
            let is_settled = reading == Reading::Spark || report.meant.is_complete;
            let column =
                |field: &crate::model::Field| if is_settled { Column::of(field) } else { Column::titled(&field.name) };
            [Column::titled("source")].into_iter().chain(report.columns(reading).iter().map(column)).collect()
        });
        let (counted, is_all) = report.known_rows(reading);
        let rows = if is_all { counted } else { counted.max(pages.end()) };
        let max_height = ui.clip_rect().bottom() - ui.cursor().top() - FOOT_HEIGHT;
        let table = Grid {
            name: "Rows",
            columns,
            title_font: Font::Mono,
            rows,
            max_height,
            lit_row: grid.cursor.map(|(row, _)| row),
            frames_cursor: true,
        };
        let output = table.show(ui, grid, |row, column| {
            pages.row(row).map_or_else(CellView::default, |(page, row)| cell(report, page, row, column))
        });

        let at_cursor = grid.cursor.and_then(|(row, column)| Some((pages.row(row)?, column)));
        if let Some(fault) = pages.fault_at(output.visible.end.saturating_sub(1)) {
            blocks::alert(ui, Tone::Warning, fault, &[]);
        } else if let Some(bytes) = pages.awaited().filter(|&bytes| bytes > 4 << 20) {
            blocks::label(
                ui,
                &format!("Reading up to these rows: {} so far", words::bytes(bytes)),
                Font::Body,
                Tone::Faint,
            );
        } else if let Some(((page, row), column)) = at_cursor.filter(|&(_, column)| column < columns.len()) {
            foot(ui, report, reading, page, row, column);
            if output.has_focus && ui.input(|input| input.events.contains(&Event::Copy)) {
                ui.copy_text(
                    column
                        .checked_sub(1)
                        .map_or_else(|| source(report, page, row), |column| as_text(page.cell(row, column))),
                );
            }
            if output.clicked.is_some() || output.moved {
                let path = page.sources[row].input.entry.path.clone();
                self.followed = Some(path.clone());
                scene.ask(Action::Select(path));
            }
        }
        pages.cover(output.visible, report, reading, scene.wake);
        if pages.awaited().is_some() {
            ui.request_repaint_after_secs(0.2);
        }
    }

    pub fn show_cell(&mut self, path: &str, reading: Reading, row: u64, column: usize) {
        (self.reading, self.followed) = (reading, Some(path.into()));
        self.grids[reading as usize].jump_to(row);
        self.grids[reading as usize].cursor = Some((row, column));
    }

    fn toolbar(&mut self, ui: &mut Ui, report: &Report) {
        ui.horizontal(|ui| {
            let readings = [(Reading::Spark, "As Spark reads it"), (Reading::Meant, "As meant")];
            if let Some(reading) = controls::segmented(ui, &readings, self.reading) {
                (self.reading, self.followed) = (reading, None);
            }
            if why_no_rows(report, self.reading).is_some() {
                return;
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (rows, is_all) = report.known_rows(self.reading);
                let count = if is_all { words::count(rows, "row") } else { "Counting rows…".into() };
                blocks::label(ui, &count, Font::Body, Tone::Faint);
                let typed = Field { name: "Go to row", hint: "Go to row", width: 100.0, font: Font::Body }.edit(ui, "");
                if let Some(row) = typed.and_then(|text| text.replace([',', ' ', '_'], "").parse::<u64>().ok()) {
                    self.grids[self.reading as usize].jump_to(row.min(rows).saturating_sub(1));
                }
            });
        });
        ui.add_space(4.0);
    }
}

fn why_no_rows(report: &Report, reading: Reading) -> Option<(&'static str, String)> {
    let prediction = &report.spark.prediction;
    match reading {
        Reading::Meant => {
            report.why_no_meant_table().map(|why| ("No table as meant", format!("{}.", words::capitalised(&why))))
        }
        Reading::Spark if prediction.error.is_some() => Some((
            "Spark returns no rows",
            "It fails, as said above. The table as meant shows what the files hold.".into(),
        )),
        Reading::Spark if prediction.pending => {
            Some(("Working out the columns…", "Spark reads the files once for that, and so does dryread.".into()))
        }
        Reading::Spark if prediction.reader.is_none() => {
            Some(("Not known", "The call holds something that dryread does not model.".into()))
        }
        Reading::Spark => None,
    }
}

fn source(report: &Report, page: &Page, row: usize) -> String {
    format!("{}:{}", report.tree.short(&page.sources[row].input.path()), page.sources[row].line)
}

/// A cell for the clipboard. A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
fn as_text(cell: Option<&str>) -> String {
    let text = cell.unwrap_or_default();
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let text = if is_formula { format!("'{text}") } else { text.into() };
    if text.contains(['\t', '\n', '\r']) || text.starts_with('"') {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The rule that is to blame for a cell of Spark's.
fn damage(page: &Page, row: usize, column: usize) -> Option<&'static Rule> {
    page.sources[row]
        .flaws
        .iter()
        .find(|(wrong, _)| *wrong == Some(column))
        .and_then(|(_, cause)| rules::of_cause(*cause))
}

fn cell<'a>(report: &Report, page: &'a Page, row: usize, column: usize) -> CellView<'a> {
    let Some(column) = column.checked_sub(1) else {
        let tone = if page.sources[row].flaws.is_empty() { Tone::Faint } else { Tone::Bad };
        return CellView::new(source(report, page, row), Font::Mono, tone);
    };
    let is_marked = damage(page, row, column).is_some();
    CellView {
        is_marked,
        tone: if is_marked { Tone::Bad } else { Tone::Normal },
        ..CellView::of_value(page.cell(row, column))
    }
}

/// The selected cell in words.
fn foot(ui: &mut Ui, report: &Report, reading: Reading, page: &Page, row: usize, column: usize) {
    let (from, column) = (&page.sources[row], column.checked_sub(1));
    let quoted = |value: Option<&str>| value.map_or("null".into(), |value| format!("“{value}”"));
    let mut text = format!("{} line {}", report.tree.short(&from.input.path()), words::number(from.line));
    let rule = column.map_or_else(
        || from.flaws.first().and_then(|(_, cause)| rules::of_cause(*cause)),
        |column| damage(page, row, column),
    );
    if let Some(column) = column {
        text += &format!(", {}: {}", report.columns(reading)[column].name, quoted(page.cell(row, column)));
        let judge = report.meant_index_of(&from.input.entry).and_then(|file| report.differences.judges.get(&file));
        if let Some((written, judge)) = from.written.as_ref().zip(judge).filter(|_| rule.is_some()) {
            let meant = judge.pairs.get(column).and_then(|pair| written.get(pair.meant?));
            text += &format!(" in Spark, {} in your file", quoted(meant));
        }
    }
    blocks::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            if let Some(rule) = rule {
                blocks::icon(ui, Icon::Diamond, Tone::Bad);
                text += &format!(" · {}", rule.title);
            }
            blocks::label(ui, &text, Font::Body, Tone::Normal);
        });
    });
}
