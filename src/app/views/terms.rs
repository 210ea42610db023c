//! Explains Spark's words where they are used.

use eframe::egui::{Response, Ui};

use crate::app::ui::{Font, Tone, blocks};
use crate::learn::{self, Term};

pub fn list(ui: &mut Ui, terms: &[&Term]) {
    for term in terms {
        blocks::paragraph(ui, &say!(labelled, label = term.word, text = term.meaning), Font::Small, Tone::Faint);
    }
}

/// Shows the meanings of the terms in `text` while the pointer rests on it.
pub fn on_hover(response: &Response, text: &str) {
    let terms: Vec<&Term> = if response.hovered() { learn::terms_in(text).collect() } else { Vec::new() };
    if !terms.is_empty() {
        response.clone().on_hover_ui(|ui| list(ui, &terms));
    }
}
