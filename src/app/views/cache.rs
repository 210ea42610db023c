//! What a view works out from a report, and keeps from one frame to the next.

use std::sync::{Arc, Weak};

use eframe::egui::Ui;

use super::Scene;
use crate::catalogue::Language;
use crate::engine::BackgroundTask;
use crate::report::Report;
use crate::work::Job;

/// Knows a report again, and does not keep it alive.
#[derive(Clone, Default)]
pub struct SeenReport(Weak<Report>);

impl SeenReport {
    pub fn of(report: &Arc<Report>) -> Self {
        Self(Arc::downgrade(report))
    }

    pub fn is(&self, report: &Arc<Report>) -> bool {
        self.0.as_ptr() == Arc::as_ptr(report)
    }
}

struct Kept<K, T> {
    report: SeenReport,
    key: K,
    value: T,
}

/// Something worked out from a report and a key, and kept until either changes.
pub struct Derived<K, T>(Option<Kept<K, T>>);

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Derived<K, T> {
    pub fn get(&mut self, report: &Arc<Report>, key: K, derive: impl FnOnce() -> T) -> &T {
        self.0.take_if(|kept| !kept.report.is(report) || kept.key != key);
        &self.0.get_or_insert_with(|| Kept { report: SeenReport::of(report), key, value: derive() }).value
    }
}

/// The same for what has to read the disk.
pub struct Fetched<K, T> {
    asked: Option<Kept<K, BackgroundTask<T>>>,
    pub is_awaited: bool,
    /// It stays up until its successor arrives, if that is for the same key and language.
    pub answer: Option<T>,
    language: Language,
    /// The key whose work the user has stopped.
    cancelled: Option<K>,
}

impl<K, T> Default for Fetched<K, T> {
    fn default() -> Self {
        Self { asked: None, is_awaited: false, answer: None, language: Language::current(), cancelled: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Fetched<K, T> {
    pub fn get<W>(&mut self, scene: &Scene, key: K, prepare: impl FnOnce() -> W) -> Option<&T>
    where
        W: FnOnce(&Report, &Job) -> T + Send + 'static,
    {
        if self.language != Language::current() {
            *self = Self { cancelled: self.cancelled.take(), ..Self::default() };
        }
        if let Some(answer) = self.asked.as_ref().and_then(|asked| asked.value.take()) {
            self.answer = Some(answer);
            self.is_awaited = false;
        }
        if self.asked.take_if(|asked| asked.key != key).is_some() {
            self.answer = None;
        }
        // A folder that keeps changing must not keep the work from ever ending.
        self.asked.take_if(|asked| !asked.report.is(scene.report) && !self.is_awaited);
        self.cancelled.take_if(|cancelled| *cancelled != key);
        if self.asked.is_none() && self.cancelled.is_none() {
            let report = scene.report.clone();
            let work = prepare();
            let task = BackgroundTask::start(scene.wake.clone(), move |job| work(&report, job));
            self.asked = Some(Kept { report: SeenReport::of(scene.report), key, value: task });
            self.is_awaited = true;
        }
        self.answer.as_ref()
    }

    /// For work that reads all rows: how far it is, and a way to stop it or to start it again.
    pub fn progress(&mut self, ui: &mut Ui, scene: &Scene) {
        let done = self.asked.as_ref().map(|asked| asked.value.done());
        if super::progress(ui, done.map(|done| done as f32 / scene.report.bytes.max(1) as f32)) {
            self.cancelled = self.asked.take().map(|asked| asked.key);
        }
    }
}
