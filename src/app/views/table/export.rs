//! Saves the rows or the groups that are shown as a file for a spreadsheet.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Layout, Ui};

use super::groups::Totals;
use super::{Listed, Mode, Pane};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};
use crate::app::views::path_field::Target;
use crate::app::views::{self, Scene};
use crate::engine::BackgroundTask;
use crate::fix::{self, Account, Refusal, WriteRow};
use crate::model::{Fault, Field, words};
use crate::table::Table;
use crate::work::Job;

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    target: Target,
    work: Option<BackgroundTask<Result<(u64, PathBuf), Refusal>>>,
    outcome: Option<Result<(u64, PathBuf), Refusal>>,
}

impl super::State {
    pub fn start_export(&mut self) {
        self.mode = if self.mode == Mode::Lines { Mode::default() } else { self.mode };
        self.pane = if self.pane == Pane::Columns { Pane::Rows } else { self.pane };
        self.export.is_open = true;
        self.export.target.take_focus();
    }

    pub(super) fn export_bar(&mut self, ui: &mut Ui, scene: &Scene, listed: &Listed) {
        let export = &mut self.export;
        if let Some(outcome) = BackgroundTask::finish(&mut export.work) {
            export.outcome = Some(outcome);
            export.target.renew(scene.wake);
        }
        if !export.is_open || self.mode == Mode::Lines || self.pane == Pane::Columns {
            return export.outcome = None;
        }
        if let Some(done) = export.work.as_ref().map(BackgroundTask::done) {
            export.work.take_if(|_| views::progress(ui, Some(done as f32 / scene.report.bytes.max(1) as f32)));
            return;
        }
        let totals = self
            .groups
            .totals
            .answer
            .as_ref()
            .and_then(|totals| totals.as_ref().ok())
            .filter(|_| self.pane == Pane::Groups);
        let can_save = listed.is_all && (self.pane == Pane::Rows || totals.is_some());
        let label = if export.target.names_workbook() { "Save as a workbook" } else { "Save as CSV" };
        let line = |ui: &mut Ui| {
            let is_clicked =
                ui.add_enabled_ui(can_save, |ui| controls::button(ui, label, Look::Primary)).inner.clicked();
            export.target.show(ui, scene, "Where to export", "_rows.csv", is_clicked)
        };
        if let Some(target) = ui
            .horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), line).inner)
            .inner
            .filter(|_| can_save)
        {
            let report = scene.report.clone();
            let totals = totals.cloned();
            let listing = listed.listing.clone();
            let rows = listed.rows;
            let columns = self.arrangement.shown(listed.fields);
            export.work = Some(BackgroundTask::start(scene.wake.clone(), move |job| {
                let table = Table::new(&report, listing);
                let fields: Vec<Field> = match &totals {
                    Some(totals) => totals.fields(),
                    None => columns.iter().map(|&at| table.columns()[at].clone()).collect(),
                };
                let account = Account { doubts: report.meant_gaps(), ..Account::default() };
                let written = fix::export(&report, &target, &fields, &account, |write| match &totals {
                    Some(totals) => write_groups(totals, write, job),
                    None => fix::rows_of(&table, rows, &columns, write, job),
                });
                written.map(|rows| (rows, target))
            }));
        }
        match &export.outcome {
            Some(Ok((rows, path))) => blocks::remark(
                ui,
                Tone::Good,
                &format!("Saved {} to {}", words::count(*rows, "row"), Path::display(path)),
            ),
            Some(Err(refusal)) => blocks::remark(ui, Tone::Bad, &words::capitalised(&refusal.to_string())),
            None => {}
        }
    }
}

fn write_groups(totals: &Totals, write: WriteRow, job: &Job) -> Result<(), Fault> {
    for line in 0..totals.count() as usize {
        job.advance(0)?;
        let cells: Vec<String> = (0..totals.titles.len()).map(|column| totals.plain_cell(line, column)).collect();
        if write(&mut cells.iter().map(String::as_str)).is_break() {
            break;
        }
    }
    Ok(())
}
