//! The first rows of a reading, in a grid that only shows them.

use eframe::egui::Ui;

use super::pages::Pages;
use super::{Derived, Scene};
use crate::app::ui::{CellView, Column, Grid, GridState};
use crate::report::Reading;
use crate::table::Listing;

#[derive(Default)]
pub struct Preview {
    columns: Derived<Reading, Vec<Column>>,
    pages: Pages,
    grid: GridState,
}

impl Preview {
    /// Answers the column whose title was clicked.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, name: &str, reading: Reading, height: f32) -> Option<usize> {
        let report = scene.report;
        let fields = scene.report.columns(reading);
        let columns = self
            .columns
            .get(report, reading, || (0..fields.len()).map(|at| super::column_of(report, reading, at)).collect());
        self.pages.take_arrival(fields);
        let rows = report.known_rows(reading);
        let grid = Grid::new(name, columns, rows, height);
        let output = grid.show(ui, &mut self.grid, |row, column| match self.pages.row(row) {
            Some((page, row)) => CellView::of_value(page.cell(row, column)),
            None => CellView::default(),
        });
        self.pages.cover(output.visible, &Listing::All(reading), scene);
        output.clicked_title
    }
}
