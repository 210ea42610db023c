//! The selected cell in full, and what its column holds.

use std::ops::ControlFlow;

use eframe::egui::{Align, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::views::{Fetched, Scene};
use crate::meant::name_key;
use crate::model::{Fault, Field, words};
use crate::report::{Reading, Report};
use crate::table::{ColumnSummary, Listing, Table};
use crate::ui::{Font, Tone, blocks, controls, paint, palette};
use crate::work::Job;

/// A column's summary, and for one of Spark's its sum as meant.
type Summary = Result<(ColumnSummary, Option<String>), Fault>;

#[derive(Default)]
pub struct Inspector {
    cell: Fetched<(u64, usize), Option<String>>,
    summary: Fetched<usize, Summary>,
}

impl Inspector {
    /// `rows` is the length of the listing, once that is known.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        listing: &Listing,
        rows: Option<u64>,
        field: &Field,
        (row, column): (u64, usize),
    ) {
        ui.spacing_mut().item_spacing.y = 5.0;
        blocks::paragraph(ui, &words::spaced(&field.name), Font::Strong, Tone::Normal);
        blocks::paragraph(ui, &field.kind.to_string(), Font::Mono, Tone::Faint);
        let whole_cell = || {
            let (listing, is_nested) = (listing.clone(), field.kind.is_nested());
            move |report: &Report, job: &Job| {
                let mut value = None;
                let read = Table::new(report, listing).each_row(row..row + 1, job, |row| {
                    value = row
                        .named(column)
                        .as_deref()
                        .map(|text| if is_nested || is_json(text) { indented(text) } else { text.into() });
                    ControlFlow::Break(())
                });
                read.map_or_else(|fault| Some(fault.to_string()), |()| value)
            }
        };
        match self.cell.get(scene, (row, column), whole_cell).map(Option::as_deref) {
            None => blocks::code(ui, "…", 0.0),
            Some(None) => drop(blocks::paragraph(ui, "This cell is null.", Font::Body, Tone::Faint)),
            Some(Some("")) => {
                drop(blocks::paragraph(ui, "This cell is empty text, not null.", Font::Body, Tone::Faint))
            }
            Some(Some(text)) => blocks::code(ui, text, 200.0),
        }

        blocks::section(
            ui,
            if matches!(listing, Listing::Found(..)) { "In the rows shown" } else { "In the whole column" },
        );
        let Some(rows) = rows else {
            return drop(blocks::paragraph(ui, "The rows are still being counted.", Font::Body, Tone::Faint));
        };
        let summarise = || {
            let (listing, key) = (listing.clone(), name_key(&field.name));
            move |report: &Report, job: &Job| {
                let own = Table::new(report, listing.clone()).summarise(rows, column, job)?;
                let could_differ = matches!(listing, Listing::All(Reading::Spark))
                    && own.sum.is_some()
                    && !report.differences.causes.is_empty();
                let twin = report
                    .columns(Reading::Meant)
                    .iter()
                    .position(|other| could_differ && name_key(&other.name) == key);
                let meant = twin.map(|twin| {
                    Table::of(report, Reading::Meant).summarise(report.known_rows(Reading::Meant), twin, job)
                });
                Ok((own, meant.transpose()?.and_then(|meant| Some(meant.sum?.1))))
            }
        };
        match self.summary.get(scene, column, summarise) {
            Some(Ok((summary, sum_as_meant))) => facts(ui, summary, sum_as_meant.as_deref()),
            Some(Err(fault)) => blocks::remark(ui, Tone::Warning, &fault.to_string()),
            None => {
                ui.horizontal(|ui| {
                    controls::progress_bar(ui, self.summary.done() as f32 / scene.report.bytes.max(1) as f32);
                    blocks::label(ui, "Reading it", Font::Small, Tone::Faint);
                });
                ui.request_repaint_after_secs(0.2);
            }
        }
    }
}

fn facts(ui: &mut Ui, summary: &ColumnSummary, sum_as_meant: Option<&str>) {
    let mut fact = |name: &str, value: &str, tone| line(ui, name, value, tone, 0.0);
    fact("Rows", &words::number(summary.rows), Tone::Normal);
    fact("Null", &words::number(summary.nulls), Tone::Normal);
    if summary.empties > 0 {
        fact("Empty text", &words::number(summary.empties), Tone::Normal);
    }
    fact("Distinct", &summary.distinct.map_or("too many to count".into(), words::number), Tone::Normal);
    if let Some((least, most)) = &summary.range {
        fact("Least", least, Tone::Normal);
        fact("Greatest", most, Tone::Normal);
    }
    if let Some((numbers, sum)) = &summary.sum {
        let others = summary.rows - summary.nulls - summary.empties - numbers;
        if others > 0 {
            fact("Not numbers", &words::number(others), Tone::Warning);
        }
        let bare = |sum: &'_ str| {
            if sum.contains('.') { sum.trim_end_matches('0').trim_end_matches('.') } else { sum }.to_owned()
        };
        let differing = sum_as_meant.filter(|meant| bare(meant) != bare(sum));
        fact("Sum", sum, differing.map_or(Tone::Normal, |_| Tone::Bad));
        differing.inspect(|meant| fact("Sum as meant", meant, Tone::Good));
    }
    let Some(tallest) = summary.bars.iter().map(|(_, count)| *count).max() else { return };
    blocks::section(ui, if summary.is_histogram { "Histogram" } else { "Top values" });
    for (label, count) in &summary.bars {
        line(ui, label, &words::number(*count), Tone::Normal, *count as f32 / tallest as f32);
    }
}

/// A name and a value, over a bar that fills `share` of the line.
fn line(ui: &mut Ui, name: &str, value: &str, tone: Tone, share: f32) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {value}")));
    let (painter, colours, room) = (ui.painter(), palette(ui), area.shrink2(vec2(3.0, 0.0)));
    painter.rect_filled(Rect::from_min_size(area.min, vec2(area.width() * share, area.height())), 3, colours.selection);
    let taken =
        paint::text(painter, room.with_min_x(room.left() + 80.0), Align::Max, value, Font::Body, colours.ink(tone));
    paint::text(painter, room.with_max_x(taken.left() - 8.0), Align::Min, name, Font::Body, colours.faint);
}

fn is_json(text: &str) -> bool {
    text.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// One member on each line. It changes only space.
fn indented(text: &str) -> String {
    let (mut out, mut depth, mut in_text, mut is_escaped) = (String::new(), 0usize, false, false);
    let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth.min(20)));
    for c in words::shortened(text, 50_000).chars() {
        match c {
            _ if in_text || c == '"' => {
                in_text ^= c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                out.push(c);
            }
            '{' | '[' | ',' => {
                depth += usize::from(c != ',');
                out += &format!("{c}{}", new_line(depth));
            }
            '}' | ']' => {
                depth = depth.saturating_sub(1);
                out += &format!("{}{c}", new_line(depth));
            }
            ' ' if out.ends_with([' ', '\n']) => {}
            _ => out.push(c),
        }
    }
    out
}
