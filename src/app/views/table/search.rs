//! A search through all rows, which starts again when the folder changes.

use std::sync::{Arc, Weak};

use crate::app::views::Scene;
use crate::engine::BackgroundTask;
use crate::model::Fault;
use crate::report::{Reading, Report};
use crate::table::{Found, Sift};

pub struct Search {
    pub sift: Sift,
    pub found: Found,
    /// Why it ended early.
    pub fault: Option<Fault>,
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
        Self { sift, found, fault: None, from: Arc::downgrade(scene.report), work, found_before: 0 }
    }

    pub fn follow(&mut self, scene: &Scene, reading: Reading) {
        if let Some(outcome) = self.work.as_ref().and_then(BackgroundTask::take) {
            (self.fault, self.work, self.found_before) = (outcome.err(), None, 0);
        }
        if self.from.as_ptr() != Arc::as_ptr(scene.report) {
            *self = Self { found_before: self.rows(), ..Self::start(scene, reading, self.sift.clone()) };
        }
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some()
    }

    pub fn rows(&self) -> u64 {
        self.found.count().max(self.found_before)
    }
}
