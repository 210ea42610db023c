//! A row's cells as the table shows them, and the selected one in words.

use eframe::egui::Ui;

use crate::app::ui::{CellView, Font, Icon, Tone, blocks, paint};
use crate::model::words;
use crate::report::{Reading, Report};
use crate::rules::{self, Rule};
use crate::table::Page;

fn source(report: &Report, page: &Page, row: usize) -> String {
    format!("{}:{}", report.data.tree.short(&page.sources[row].input.path()), page.sources[row].line)
}

/// The rule that is to blame for a cell of Spark's.
fn damage(page: &Page, row: usize, column: usize) -> Option<&'static Rule> {
    page.sources[row]
        .marks
        .flaws
        .iter()
        .find(|flaw| flaw.column == Some(column))
        .and_then(|flaw| rules::of_cause(flaw.cause))
}

/// A column of `None` is the row's source.
pub fn cell<'a>(report: &Report, page: &'a Page, row: usize, column: Option<usize>, is_match: bool) -> CellView<'a> {
    let Some(column) = column else {
        let tone = if page.sources[row].marks.flaws.is_empty() { Tone::Faint } else { Tone::Bad };
        return CellView { keeps_end: true, ..CellView::new(source(report, page, row), Font::Mono, tone) };
    };
    let is_marked = damage(page, row, column).is_some();
    let tone = if is_marked { Tone::Bad } else { Tone::Normal };
    CellView {
        is_marked: is_marked || is_match,
        icon: is_marked.then_some(Icon::Diamond),
        tone: if is_match { Tone::Info } else { tone },
        ..CellView::of_value(page.cell(row, column))
    }
}

/// The selected cell in words.
pub fn foot(ui: &mut Ui, report: &Report, reading: Reading, page: &Page, row: usize, column: Option<usize>) {
    let from = &page.sources[row];
    let quoted = |value: Option<&str>| value.map_or("null".into(), words::quoted);
    let path = from.input.path();
    let file = paint::tail_of(ui.painter(), report.data.tree.short(&path), Font::Body, ui.available_width() / 3.0);
    let line = from.line;
    let rule = column.map_or_else(
        || from.marks.flaws.first().and_then(|flaw| rules::of_cause(flaw.cause)),
        |column| damage(page, row, column),
    );
    let mut text = column.map_or_else(
        || say!(selected_row, file, line),
        |at| {
            let (column, value) = (&report.columns(reading)[at].name, quoted(page.cell(row, at)));
            let judge =
                report.data.meant_index_of(&from.input.entry).and_then(|file| report.differences.judge_of(file));
            match from.marks.written.as_ref().zip(judge).filter(|_| rule.is_some()) {
                Some((written, judge)) => {
                    let meant = quoted(judge.pairs.get(at).and_then(|pair| written.get(pair.meant?)));
                    say!(selected_cell_damaged, file, line, column, value, meant)
                }
                None => say!(selected_cell, file, line, column, value),
            }
        },
    );
    blocks::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            if let Some(rule) = rule {
                blocks::icon(ui, Icon::Diamond, Tone::Bad);
                text += &format!(" · {}", rule.title);
            }
            blocks::label(ui, &text, Font::Body, Tone::Normal);
        });
    });
}
