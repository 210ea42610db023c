//! The selected cell in full, what its column holds, and what can be done with that column.

use std::ops::ControlFlow;

use eframe::egui::Ui;

use super::{Listed, TableAction, facts, filters};
use crate::app::ui::controls::{self, Look};
use crate::app::ui::{Font, Tone, blocks};
use crate::app::views::{Fetched, Scene};
use crate::model::{Fault, words};
use crate::report::{Reading, Report};
use crate::table::{ColumnSummary, Filter, Listing, Order, Sum, Table, position_of};
use crate::work::Job;

/// A column's summary, and for one of Spark's its sum as meant.
type Summary = Result<(ColumnSummary, Option<Sum>), Fault>;

#[derive(Default)]
pub struct Inspector {
    cell: Fetched<(u64, usize), Option<String>>,
    summary: Fetched<usize, Summary>,
    draft: filters::Draft,
}

impl Inspector {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        listed: &Listed,
        row: Option<u64>,
        column: usize,
        actions: &mut Vec<TableAction>,
    ) {
        let field = &listed.fields[column];
        let listing = &listed.listing;
        ui.spacing_mut().item_spacing.y = 5.0;
        blocks::paragraph(ui, &words::spaced(&field.name), Font::Strong, Tone::Normal);
        blocks::paragraph(ui, &field.kind.with_plain_word(), Font::Body, Tone::Faint);
        row.into_iter().for_each(|row| self.whole_cell(ui, scene, listed, row, column));
        if let Some(reading) = listing.reading() {
            ui.horizontal_wrapped(|ui| {
                let sort = |is_descending| TableAction::Sort(Order { column: field.name.clone(), is_descending });
                let offers = [
                    (say!(inspector_largest_first), sort(true)),
                    (say!(inspector_smallest_first), sort(false)),
                    (say!(inspector_group), TableAction::Group(field.name.clone())),
                ];
                actions.extend(
                    offers
                        .into_iter()
                        .filter(|(label, _)| controls::button(ui, label, Look::Plain).clicked())
                        .map(|(_, action)| action),
                );
            });
            self.draft.show(ui, &field.name, || scene.report.scale_of(reading, column), actions);
        }
        blocks::section(
            ui,
            if matches!(listing, Listing::Found(..)) {
                say!(inspector_rows_found)
            } else {
                say!(inspector_whole_column)
            },
        );
        if !listed.is_all {
            return drop(blocks::paragraph(ui, say!(inspector_not_all_known), Font::Body, Tone::Faint));
        }
        let summarise = || {
            let listing = listing.clone();
            let name = field.name.clone();
            move |report: &Report, job: &Job| summarise(report, listing, column, &name, job)
        };
        match self.summary.get(scene, column, summarise) {
            Some(Ok((summary, sum_as_meant))) => {
                let chosen = listing.reading().and_then(|_| self.draft.list_of_values(ui, summary));
                let test = facts::show(ui, summary, sum_as_meant.as_ref()).or(chosen);
                actions.extend(test.map(|test| TableAction::Filter(Filter { column: field.name.clone(), test })));
            }
            Some(Err(fault)) => blocks::remark(ui, Tone::Warning, &fault.capitalised()),
            None => self.summary.progress(ui, scene),
        }
    }

    fn whole_cell(&mut self, ui: &mut Ui, scene: &Scene, listed: &Listed, row: u64, column: usize) {
        let whole_cell = || {
            let listing = listed.listing.clone();
            let is_nested = listed.fields[column].kind.is_nested();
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
            Some(None) => drop(blocks::paragraph(ui, say!(inspector_null), Font::Body, Tone::Faint)),
            Some(Some("")) => drop(blocks::paragraph(ui, say!(inspector_empty), Font::Body, Tone::Faint)),
            Some(Some(text)) => blocks::code(ui, text, 200.0),
        }
    }
}

fn summarise(report: &Report, listing: Listing, column: usize, name: &str, job: &Job) -> Summary {
    let is_all_of_spark = matches!(listing, Listing::All(Reading::Spark));
    let own = Table::new(report, listing).summarise(&[column], job)?.remove(0);
    let could_differ = is_all_of_spark && own.sum.is_some() && report.readings_may_differ();
    let twin = position_of(report.columns(Reading::Meant), name).filter(|_| could_differ);
    let meant = twin.map(|twin| Table::of(report, Reading::Meant).summarise(&[twin], job)).transpose()?;
    Ok((own, meant.and_then(|meant| meant[0].sum)))
}

fn is_json(text: &str) -> bool {
    text.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// One member on each line. It changes only space.
fn indented(text: &str) -> String {
    let mut out = String::new();
    let mut depth = 0usize;
    let mut in_text = false;
    let mut is_escaped = false;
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
