//! Facts as sentences, the same for the terminal, the window and the page. No layer below branches on one.

pub mod activity;
mod boundary;
mod changes;
mod delta;
mod destination;
mod evidence;
mod filters;
mod guesses;
mod junit;
mod letter;
mod meant_notes;
mod own_reading;
mod page;
mod plan;
mod problems;
mod questions;
mod reasons;
mod remote;
mod steps;
mod summary;
mod tags;
mod types;
mod verdict;

pub use boundary::Boundary;
pub use changes::Changes;
pub use evidence::{EXCERPT_TITLES, Excerpt};
pub use summary::clean_with;

/// With the filter `visible`, which shows the control characters in a user's text.
pub fn templates() -> minijinja::Environment<'static> {
    let mut templates = minijinja::Environment::new();
    templates.add_filter("visible", |text: &str| crate::model::words::visible(text).into_owned());
    templates
}
