//! What has changed since the folder was opened, or with the last switch of the Spark version.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::app::ui::{Font, Icon, Tone, blocks, controls};
use crate::engine::{BackgroundTask, Wake, discard};
use crate::model::Version;
use crate::report::{Level, Report};
use crate::wording::Changes;

const MOST_LINES: usize = 6;
const GLOW_SECONDS: f64 = 1.6;

#[derive(Default)]
pub struct Journal {
    /// The complete report that the next is compared with.
    known: Option<Arc<Report>>,
    comparison: Option<(Occasion, BackgroundTask<Changes>)>,
    /// Of the lines.
    occasion: Occasion,
    /// The newest first.
    lines: Vec<(Level, String)>,
    /// The paths that changed last, and when.
    touched: (HashSet<String>, f64),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Occasion {
    #[default]
    Disk,
    Versions {
        before: Version,
        after: Version,
    },
}

impl Occasion {
    fn title(self) -> String {
        match self {
            Self::Disk => say!(journal_on_disk).into(),
            Self::Versions { before, after } => {
                say!(journal_between_versions, before = before.name(), after = after.name())
            }
        }
    }
}

impl Journal {
    pub fn follow(&mut self, report: &Arc<Report>, now: f64, wake: &Wake) {
        if let Some(changes) = self.comparison.as_ref().and_then(|(_, task)| task.take())
            && let Some((occasion, _)) = self.comparison.take()
            && !changes.lines.is_empty()
        {
            let older = std::mem::replace(&mut self.lines, changes.lines);
            if occasion == Occasion::Disk && self.occasion == Occasion::Disk {
                let older: Vec<_> = older.into_iter().filter(|line| !self.lines.contains(line)).collect();
                self.lines.extend(older);
            }
            self.lines.truncate(MOST_LINES);
            self.occasion = occasion;
            self.touched = (changes.touched.into_iter().collect(), now);
        }
        if !report.is_complete
            || self.comparison.is_some()
            || self.known.as_ref().is_some_and(|known| Arc::ptr_eq(known, report))
        {
            return;
        }
        let (Some(old), new) = (self.known.replace(report.clone()), report.clone()) else { return };
        let before = old.data.call.version;
        let after = new.data.call.version;
        let mut switched = old.request.clone();
        switched.call.version = after;
        if switched != new.request {
            self.lines.clear();
            return discard(old);
        }
        let occasion = if before == after { Occasion::Disk } else { Occasion::Versions { before, after } };
        let compare = if before == after { Changes::between } else { Changes::between_versions };
        self.comparison = Some((occasion, BackgroundTask::start(wake.clone(), move |_| compare(&old, &new))));
    }

    /// How brightly the row of a file is lit.
    pub fn glow(&self, path: &str, now: f64) -> f32 {
        let left = 1.0 - (now - self.touched.1) / GLOW_SECONDS;
        if left > 0.0 && self.touched.0.contains(path) { left as f32 } else { 0.0 }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = |ui: &mut Ui| drop(blocks::label(ui, &self.occasion.title(), Font::Strong, Tone::Normal));
        if blocks::ends(ui, title, |ui| controls::icon_button(ui, Icon::Cross, say!(journal_clear)).clicked()) {
            self.lines.clear();
        }
        for (level, line) in &self.lines {
            let tone = match level {
                Level::Plain => Tone::Faint,
                Level::Info => Tone::Good,
                Level::Warning => Tone::Warning,
                Level::Error => Tone::Bad,
            };
            blocks::remark(ui, tone, line);
        }
    }
}
