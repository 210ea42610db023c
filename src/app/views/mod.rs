//! The views. Each draws from a report and a small state of its own, and never touches the disk.

pub mod encodings;
mod file_details;
pub mod files;
pub mod fix;
pub mod guesses;
pub mod headers;
mod landing;
pub mod notices;
pub mod options;
pub mod overview;
mod pages;
pub mod plan;
mod specimens;
pub mod status_bar;
pub mod table;
pub mod top_bar;
pub mod welcome;

use std::sync::{Arc, Weak};

use super::actions::Action;
use crate::engine::Wake;
use crate::report::{Level, Report, Request};
use crate::ui::Tone;

/// What every view is given.
pub struct Scene<'a> {
    pub report: &'a Arc<Report>,
    /// What the user last asked for; the report may lag behind it.
    pub request: &'a Request,
    /// The selected node of the report's tree.
    pub selected: Option<usize>,
    pub wake: &'a Wake,
    pub actions: &'a mut Vec<Action>,
}

impl Scene<'_> {
    fn ask(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    fn select_item(&mut self, item: usize) {
        self.ask(Action::Select(self.report.items[item].input.entry.path.clone()));
    }

    /// The selected file's place in the inventory; for an archive, that of its first member.
    fn selected_item(&self) -> Option<usize> {
        let item = self.report.entries[self.selected?].item?;
        Some(item + usize::from(self.report.items.get(item + 1).is_some_and(|next| Some(next.node) == self.selected)))
    }
}

/// Something worked out from a report and a key, and kept until either changes.
struct Derived<K, T>(Option<(Weak<Report>, K, T)>);

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Derived<K, T> {
    fn get(&mut self, report: &Arc<Report>, key: K, derive: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, known_key, _)| known.as_ptr() != Arc::as_ptr(report) || *known_key != key);
        &self.0.get_or_insert_with(|| (Arc::downgrade(report), key, derive())).2
    }
}

fn tone_of(level: Level) -> Tone {
    match level {
        Level::Plain => Tone::Faint,
        Level::Info => Tone::Info,
        Level::Warning => Tone::Warning,
        Level::Error => Tone::Bad,
    }
}

/// A count that may not be known yet.
fn pending(count: Option<u64>) -> String {
    count.map_or("…".into(), crate::model::words::number)
}
