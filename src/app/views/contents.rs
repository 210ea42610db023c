//! What a lesson's files hold, with no hint of what Spark makes of them.

use std::ops::ControlFlow;

use eframe::egui::Ui;

use super::cluster::SubmittedJob;
use super::{Fetched, Scene};
use crate::app::ui::{Font, Tone, blocks};
use crate::model::{ItemId, words};
use crate::report::Report;
use crate::table::{Listing, Row, Table};
use crate::work::Job;

const MOST_FILES: usize = 5;
const MOST_LINES: u64 = 7;

#[derive(Default)]
pub struct State {
    /// Each file's title and first lines.
    files: Fetched<(), Vec<(String, String)>>,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, job: Option<&SubmittedJob>) {
        blocks::title(ui, say!(contents_title), say!(contents_hint), Font::Body);
        let submitted = job.map(|job| {
            format!(
                "{}\n\n# {}\nspark.read.csv(\"{}\")",
                job.line,
                say!(contents_in_job_file),
                job.paths.iter().flatten().next().map_or("", |path| path)
            )
        });
        blocks::code(ui, &submitted.unwrap_or_else(|| scene.report.data.call.with_settings()), 200.0);
        if scene.report.data.tree.nodes.is_empty() {
            return;
        }
        for (title, lines) in self.files.get(scene, (), || first_lines).into_iter().flatten() {
            blocks::section(ui, title);
            if !lines.is_empty() {
                blocks::code(ui, lines, 200.0);
            }
        }
        if let Some(more) = scene.report.data.items.len().checked_sub(MOST_FILES).filter(|&more| more > 0) {
            blocks::label(ui, &say!(window_and_more, more), Font::Body, Tone::Faint);
        }
    }
}

fn first_lines(report: &Report, job: &Job) -> Vec<(String, String)> {
    let file = |(index, item): (ItemId, &crate::dataset::Item)| {
        let mut lines = Vec::new();
        let encoding = item.text().map(|text| text.guess.encoding.name());
        if encoding.is_some() {
            let visit = |row: &Row| {
                let line = row.cells.get(0).unwrap_or_default();
                lines.push(if row.number < MOST_LINES {
                    words::shortened(line, 90).into_owned()
                } else {
                    "…".into()
                });
                ControlFlow::Continue(())
            };
            // A file that cannot be read shows its name alone.
            Table::new(report, Listing::Lines(index)).each_row(0..MOST_LINES + 1, job, visit).ok();
        }
        let facts = [
            Some(item.input.path()),
            Some(words::bytes(item.input.subject(u64::MAX).cost)),
            encoding.filter(|name| *name != "UTF-8").map(Into::into),
        ];
        (facts.into_iter().flatten().collect::<Vec<_>>().join(" · "), lines.join("\n"))
    };
    report.data.items.iter_enumerated().take(MOST_FILES).map(file).collect()
}
