//! A search through all rows, which starts again when the folder changes.

use std::sync::{Arc, Weak};

use eframe::egui::Ui;

use crate::app::views::Scene;
use crate::engine::BackgroundTask;
use crate::model::{Fault, words};
use crate::report::{Reading, Report};
use crate::table::{Found, Sift};

pub struct Search {
    pub sift: Sift,
    pub found: Found,
    /// Why it ended early.
    fault: Option<Fault>,
    is_cancelled: bool,
    from: Weak<Report>,
    work: Option<BackgroundTask<Result<(), Fault>>>,
    /// What the search of the last report found. The table keeps that length meanwhile, and so its place.
    found_before: u64,
}

impl Search {
    pub fn start(scene: &Scene, reading: Reading, sift: Sift) -> Self {
        let found = Found::default();
        let (report, sought, filled) = (scene.report.clone(), sift.clone(), found.clone());
        let work =
            Some(BackgroundTask::start(scene.wake.clone(), move |job| sought.run(&report, reading, &filled, job)));
        Self {
            sift,
            found,
            fault: None,
            is_cancelled: false,
            from: Arc::downgrade(scene.report),
            work,
            found_before: 0,
        }
    }

    pub fn follow(&mut self, scene: &Scene, reading: Reading) {
        if let Some(outcome) = self.work.as_ref().and_then(BackgroundTask::take) {
            (self.fault, self.work, self.found_before) = (outcome.err(), None, 0);
            crate::app::trace::note(format_args!("search done"));
        }
        if self.from.as_ptr() != Arc::as_ptr(scene.report) {
            *self = Self { found_before: self.rows(), ..Self::start(scene, reading, self.sift.clone()) };
        }
    }

    pub fn is_done(&self) -> bool {
        self.work.is_none() && !self.is_cancelled && self.fault.is_none()
    }

    pub fn in_words(&self, is_all: bool) -> String {
        let (rows, matches) = (self.rows(), self.found.matches());
        match &self.fault {
            Some(fault) => words::capitalised(&fault.to_string()),
            None if self.is_cancelled => format!("Stopped after {}", words::count(rows, "row")),
            None if !is_all && self.sift.order.is_some() => "Sorting…".into(),
            None if !is_all => format!("{} found so far", words::count(rows, "row")),
            None if rows == 0 => "No row matches".into(),
            None if rows < matches => format!("The first {} of {}", words::number(rows), words::count(matches, "row")),
            None if self.sift.order.is_some() && self.sift.takes_all_in_scope() => {
                format!("{}, sorted", words::count(rows, "row"))
            }
            None => format!("{} found", words::count(rows, "row")),
        }
    }

    pub fn progress(&mut self, ui: &mut Ui, scene: &Scene) {
        let passes = 1 + u64::from(self.sift.order.is_some() && !self.sift.takes_all_in_scope());
        let share = self.work.as_ref().map(|work| work.done() as f32 / (passes * scene.report.bytes).max(1) as f32);
        if (share.is_some() || self.is_cancelled) && crate::app::views::progress(ui, share) {
            self.is_cancelled = self.work.take().is_some();
            if !self.is_cancelled {
                self.from = Weak::new();
            }
        }
    }

    pub fn rows(&self) -> u64 {
        self.found.count().max(self.found_before)
    }
}
