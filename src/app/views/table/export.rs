//! Saves the rows or the groups that are shown as a file for a spreadsheet.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Layout, Ui};

use super::pivot::Sheet;
use super::{Listed, Mode, Pane};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Tone, blocks};
use crate::app::views::path_field::Target;
use crate::app::views::{self, Scene};
use crate::engine::BackgroundTask;
use crate::fix::{self, Account, Refusal, WriteRow};
use crate::model::{Fault, Field, words};
use crate::report::{Reading, Report};
use crate::table::{Listing, RowQuery, Scope, Table};
use crate::work::Job;

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    /// The name that is offered goes by it.
    pane: Pane,
    target: Target,
    work: Option<BackgroundTask<Result<(u64, PathBuf), Refusal>>>,
    outcome: Option<Result<(u64, PathBuf), Refusal>>,
}

impl State {
    fn follow(&mut self, pane: Pane) {
        if std::mem::replace(&mut self.pane, pane) != pane {
            (self.target, self.outcome) = Default::default();
        }
    }
}

impl super::State {
    pub fn start_export(&mut self) {
        self.mode.leave_lines();
        self.pane = if self.pane == Pane::Columns { Pane::Rows } else { self.pane };
        self.export.is_open = true;
        self.export.follow(self.pane);
        self.export.target.take_focus();
    }

    pub fn start_saving_all(&mut self) {
        (self.mode, self.pane, self.query) = (Mode::Rows(Reading::Meant), Pane::Rows, RowQuery::default());
        self.arrangement.hidden.clear();
        self.start_export();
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
        let pivot = self.pivot.sheet.as_ref().filter(|_| self.pane == Pane::Pivot);
        let can_save = listed.is_all && (self.pane == Pane::Rows || pivot.is_some());
        let ending = if scene.report.data.has_only_sheets() || pivot.is_some() { "xlsx" } else { "csv" };
        let ending = format!("_{}.{ending}", if self.pane == Pane::Pivot { "pivot" } else { "rows" });
        let export = &mut self.export;
        export.follow(self.pane);
        if self.pane == Pane::Pivot && pivot.is_none() {
            return;
        }
        let label =
            if export.target.names_workbook() { say!(export_bar_save_workbook) } else { say!(export_bar_save_csv) };
        let line = |ui: &mut Ui| {
            let is_clicked =
                ui.add_enabled_ui(can_save, |ui| controls::button(ui, label, Look::Primary)).inner.clicked();
            let formats = [(true, say!(format_workbook)), (false, "CSV")];
            if let Some(is_workbook) = controls::segmented(ui, &formats, export.target.names_workbook()) {
                export.target.set_ending(if is_workbook { "xlsx" } else { "csv" }, scene.wake);
            }
            export.target.show(ui, scene, say!(export_bar_target), &ending, is_clicked)
        };
        if let Some(target) = ui
            .horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), line).inner)
            .inner
            .filter(|_| can_save)
        {
            let report = scene.report.clone();
            let pivot = pivot.cloned();
            let (listing, rows) = (listed.listing.clone(), listed.rows);
            let columns = self.arrangement.shown(listed.fields);
            let mut changes = in_words(&self.shown.key.1);
            changes.extend(pivot.iter().map(|sheet| say!(export_bar_pivot, summary = sheet.summary)));
            export.work = Some(BackgroundTask::start(scene.wake.clone(), move |job| {
                check_is_all(&report, &listing, pivot.is_some())?;
                let table = Table::new(&report, listing);
                let fields: Vec<Field> = match &pivot {
                    Some(sheet) => sheet.fields(),
                    None => columns.iter().map(|&at| table.columns()[at].clone()).collect(),
                };
                let doubts = [report.meant_gaps(), report.meant_notes()].concat();
                let account = Account { changes, doubts, ..Account::default() };
                let written = fix::export(&report, &target, &fields, &account, |write| match &pivot {
                    Some(sheet) => write_pivot(sheet, write, job),
                    None => fix::rows_of(&table, rows, &columns, write, job),
                });
                written.map(|rows| (rows, target))
            }));
        }
        match &export.outcome {
            Some(Ok((rows, path))) => {
                blocks::remark(ui, Tone::Good, &say!(export_bar_saved, rows = *rows, path = Path::display(path)))
            }
            Some(Err(refusal)) => blocks::remark(ui, Tone::Bad, &words::capitalised(&refusal.without_flags())),
            None => {}
        }
    }
}

/// A file must not look like the whole table where it is only a part.
fn check_is_all(report: &Report, listing: &Listing, is_pivot: bool) -> Result<(), Refusal> {
    if listing.reading() == Some(Reading::Meant) {
        fix::check_rows(report)?;
    }
    match listing {
        Listing::Found(_, found) if found.count() < found.matches() && !is_pivot => {
            Err(Refusal::Unfit(say!(export_bar_sort_is_cut, rows = found.count())))
        }
        _ => Ok(()),
    }
}

fn in_words(query: &RowQuery) -> Vec<String> {
    let filters = query.filters.iter().map(|filter| say!(export_bar_only_where, filter = filter.in_words()));
    let others = [
        (!query.text.is_empty()).then(|| say!(export_bar_only_containing, text = query.text)),
        query.only_damaged.then(|| say!(export_bar_only_damaged).into()),
        match &query.scope {
            Scope::All => None,
            Scope::Entry(path) => Some(say!(export_bar_only_of_file, file = crate::source::paths::name(path))),
            Scope::Partition(partition) => Some(say!(export_bar_only_of_partition, partition)),
        },
    ];
    filters.chain(others.into_iter().flatten()).collect()
}

fn write_pivot(sheet: &Sheet, write: WriteRow, job: &Job) -> Result<(), Fault> {
    for line in 0..sheet.lines.len() {
        job.advance(0)?;
        if write(&mut sheet.plain_line(line).iter().map(String::as_str)).is_break() {
            break;
        }
    }
    Ok(())
}
