//! The first rows of a reading, in a grid that only shows them.

use eframe::egui::Ui;

use super::pages::Pages;
use super::{Derived, Scene};
use crate::app::ui::{CellView, Column, Font, Grid, GridState};
use crate::report::Reading;
use crate::table::Listing;

#[derive(Default)]
pub struct Preview {
    columns: Derived<Reading, Vec<Column>>,
    pages: Pages,
    grid: GridState,
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, name: &str, reading: Reading) {
        let report = scene.report;
        let fields = scene.report.columns(reading);
        let columns = self.columns.get(report, reading, || fields.iter().map(Column::of).collect());
        self.pages.take_arrival(fields);
        let rows = report.known_rows(reading);
        let grid = Grid { title_font: Font::Mono, ..Grid::new(name, columns, rows, 320.0) };
        let output = grid.show(ui, &mut self.grid, |row, column| match self.pages.row(row) {
            Some((page, row)) => CellView::of_value(page.cell(row, column)),
            None => CellView::default(),
        });
        self.pages.cover(output.visible, &Listing::All(reading), scene);
    }
}
