//! A search through all rows, which starts again when the folder changes.

use eframe::egui::Ui;

use crate::app::views::{Scene, SeenReport};
use crate::engine::BackgroundTask;
use crate::model::Fault;
use crate::report::Reading;
use crate::table::{Found, RowQuery};

pub struct Search {
    pub query: RowQuery,
    pub found: Found,
    /// Why it ended early.
    fault: Option<Fault>,
    is_cancelled: bool,
    from: SeenReport,
    work: Option<BackgroundTask<Result<(), Fault>>>,
    /// What the search of the last report found. The table keeps that length meanwhile, and so its place.
    found_before: u64,
}

impl Search {
    pub fn start(scene: &Scene, reading: Reading, query: RowQuery) -> Self {
        let found = Found::default();
        let report = scene.report.clone();
        let sought = query.clone();
        let filled = found.clone();
        let work =
            Some(BackgroundTask::start(scene.wake.clone(), move |job| sought.run(&report, reading, &filled, job)));
        Self {
            query,
            found,
            fault: None,
            is_cancelled: false,
            from: SeenReport::of(scene.report),
            work,
            found_before: 0,
        }
    }

    pub fn follow(&mut self, scene: &Scene, reading: Reading) {
        if let Some(outcome) = BackgroundTask::finish(&mut self.work) {
            self.fault = outcome.err();
            self.found_before = 0;
            crate::app::trace::note(format_args!("search done"));
        }
        if !self.from.is(scene.report) {
            *self = Self { found_before: self.rows(), ..Self::start(scene, reading, self.query.clone()) };
        }
    }

    pub fn is_done(&self) -> bool {
        self.work.is_none() && !self.is_cancelled && self.fault.is_none()
    }

    pub fn in_words(&self, is_all: bool) -> String {
        let rows = self.rows();
        let matches = self.found.matches();
        match &self.fault {
            Some(fault) => fault.capitalised(),
            None if self.is_cancelled => say!(row_search_stopped, rows),
            None if !is_all && self.query.order.is_some() => say!(row_search_sorting).into(),
            None if !is_all => say!(row_search_so_far, rows),
            None if rows == 0 => say!(row_search_no_match).into(),
            None if rows < matches => say!(row_search_first, rows, matches),
            None if self.query.order.is_some() && self.query.takes_all_in_scope() => {
                say!(row_search_sorted, rows)
            }
            None => say!(row_search_found, rows),
        }
    }

    pub fn progress(&mut self, ui: &mut Ui, scene: &Scene) {
        let passes = 1 + u64::from(self.query.order.is_some() && !self.query.takes_all_in_scope());
        let share = self.work.as_ref().map(|work| work.done() as f32 / (passes * scene.report.bytes).max(1) as f32);
        if (share.is_some() || self.is_cancelled) && crate::app::views::progress(ui, share) {
            self.is_cancelled = self.work.take().is_some();
            if !self.is_cancelled {
                self.from = SeenReport::default();
            }
        }
    }

    pub fn rows(&self) -> u64 {
        self.found.count().max(self.found_before)
    }
}
