//! Each encoding in the folder, and for one file what Spark gets beside what was detected.

use std::collections::BTreeSet;

use eframe::egui::Ui;

use super::encoding_preview::EncodingPreview;
use super::{Derived, Scene, overview, pending};
use crate::app::ui::{CellView, Column, Font, Grid, GridState, Icon, Tone, blocks};
use crate::catalogue::Phrase;
use crate::compare::Cause;
use crate::dataset::{EncodingGroup, FileEncoding};
use crate::meant::encoding::{Basis, Guess};
use crate::model::{ItemId, words};
use crate::report::Report;

const TITLES: [Phrase; 5] = [
    phrase!(encodings_view_encoding),
    phrase!(encodings_view_files),
    phrase!(encodings_view_known_from),
    phrase!(spark_reads_it_as),
    phrase!(encodings_view_garbled),
];

#[derive(Default)]
pub struct State {
    grid: GridState,
    /// The groups that are opened into their files.
    opened: BTreeSet<(&'static str, bool)>,
    /// A group, and for the rows under it a file.
    rows: Derived<usize, Vec<(usize, Option<usize>)>>,
    /// The file to show while none is selected.
    most_telling: Derived<(), Option<ItemId>>,
    preview: EncodingPreview,
}

fn key(group: &EncodingGroup) -> (&'static str, bool) {
    (group.guess.encoding.name(), group.guess.basis == Basis::Overruled)
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        let opened = &self.opened;
        let encodings = &report.data.encodings;
        if encodings.groups.is_empty() {
            let title = if report.is_complete { report.encodings_title() } else { say!(encodings_view_reading).into() };
            return blocks::empty_state(ui, &title, say!(encodings_view_empty), |_| {});
        }
        blocks::title(ui, &report.encodings_title(), say!(encodings_view_hint), Font::Body);
        let rows = self.rows.get(report, opened.len(), || {
            let files =
                |group: &'_ EncodingGroup| if opened.contains(&key(group)) { group.files.clone() } else { Vec::new() };
            let groups = encodings.groups.iter().enumerate();
            groups
                .flat_map(|(index, group)| {
                    [None].into_iter().chain(files(group).into_iter().map(Some)).map(move |file| (index, file))
                })
                .collect()
        });
        let telling = |file: &&FileEncoding| (file.garbled > Some(0), file.guess().basis != Basis::Ascii);
        let fallback = *self
            .most_telling
            .get(report, (), || encodings.files.iter().rev().max_by_key(telling).map(|file| file.item));
        let Some(shown) =
            scene.selected_item().and_then(|item| encodings.of_item(item)).or_else(|| encodings.of_item(fallback?))
        else {
            return;
        };

        let is_shown = |&(group, file): &(usize, Option<usize>)| match file {
            Some(file) => encodings.files[file].item == shown.item,
            None => {
                key(&encodings.groups[group])
                    == (shown.guess().encoding.name(), shown.guess().basis == Basis::Overruled)
            }
        };
        let columns = TITLES.map(|title| Column::titled(title.text()));
        let lit_row = rows.iter().rposition(is_shown).map(|row| row as u64);
        let grid = Grid { lit_row, ..Grid::new(say!(tab_encodings), &columns, rows.len() as u64, 234.0) };
        let output = grid.show(ui, &mut self.grid, |row, column| cell(report, rows[row as usize], column, opened));
        if let Some((group, file)) = output
            .clicked
            .or(self.grid.cursor.filter(|_| output.moved).map(|(row, _)| row))
            .map(|row| rows[row as usize])
        {
            let group = &encodings.groups[group];
            scene.select_item(encodings.files[file.unwrap_or(group.files[0])].item);
            if output.clicked.is_some() && file.is_none() && !self.opened.remove(&key(group)) {
                self.opened.insert(key(group));
            }
        }
        self.preview.show(ui, scene, shown);
        if shown.garbled > Some(0) {
            remedy(ui, scene);
        }
    }
}

fn cell<'a>(
    report: &Report,
    (group, file): (usize, Option<usize>),
    column: usize,
    opened: &BTreeSet<(&str, bool)>,
) -> CellView<'a> {
    let group = &report.data.encodings.groups[group];
    let own = file.map(|file| &report.data.encodings.files[file]);
    let (guess, garbled): (Guess, _) = own.map_or((group.guess, group.garbled), |file| (file.guess(), file.garbled));
    let plain = |text: String| CellView::new(text, Font::Body, Tone::Normal);
    match (column, own) {
        (0, Some(file)) => CellView { indent: 17.0, ..plain(report.data.name_of(file.item)) },
        (0, None) => CellView {
            icon: Some(if opened.contains(&key(group)) { Icon::Open } else { Icon::Closed }),
            ..plain(guess.encoding.name().into())
        },
        (1, None) => plain(words::number(group.files.len() as u64)),
        (2, _)
            if garbled.is_none()
                && !matches!(guess.basis, Basis::Guessed(_) | Basis::Doubted(_) | Basis::Overruled) =>
        {
            CellView::new(say!(encodings_view_so_far), Font::Body, Tone::Faint)
        }
        (2, _) => {
            CellView { tone: if guess.is_unsure() { Tone::Warning } else { Tone::Normal }, ..plain(guess.known_from()) }
        }
        (3, _) => plain(own.unwrap_or(&report.data.encodings.files[group.files[0]]).decodings().spark.name().into()),
        (4, _) if garbled > Some(0) => {
            CellView { is_marked: true, ..CellView::new(pending(garbled), Font::Body, Tone::Bad) }
        }
        (4, _) => CellView::new(pending(garbled), Font::Body, Tone::Faint),
        _ => CellView::default(),
    }
}

/// The rule's own advice, and its options in one click.
fn remedy(ui: &mut Ui, scene: &mut Scene) {
    let Some(finding) = scene.report.findings.iter().find(|finding| finding.cause() == Some(Cause::Encoding)) else {
        return;
    };
    blocks::section(ui, say!(heading_fix));
    overview::fix_text(ui, finding);
    if !finding.options.is_empty() {
        overview::apply_button(ui, scene, say!(window_change_call), &finding.options);
    } else {
        ui.horizontal_wrapped(|ui| super::remedies::buttons(ui, scene, finding));
    }
}
