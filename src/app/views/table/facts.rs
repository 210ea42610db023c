//! A column's summary as lines. A click on a count asks for its rows.

use eframe::egui::{Align, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::ui::{Font, Tone, blocks, paint, palette};
use crate::model::words;
use crate::table::{ColumnSummary, Distinct, Sum, Test};

pub fn distinct(summary: &ColumnSummary) -> String {
    match summary.distinct {
        Distinct::Exactly(count) => words::number(count),
        Distinct::About(count) => say!(column_facts_about, count),
    }
}

/// Answers the test that was clicked.
pub fn show(ui: &mut Ui, summary: &ColumnSummary, sum_as_meant: Option<&Sum>) -> Option<Test> {
    let mut clicked = None;
    let mut count = |ui: &mut Ui, name: &str, count: u64, share: f32, test: Test| {
        if line(ui, name, &words::number(count), Tone::Normal, share, count > 0) {
            clicked = Some(test);
        }
    };
    let fact = |ui: &mut Ui, name: &str, value: &str, tone| _ = line(ui, name, value, tone, 0.0, false);
    fact(ui, say!(column_facts_rows), &words::number(summary.rows), Tone::Normal);
    count(ui, say!(column_list_null), summary.nulls, 0.0, Test::is(None));
    if summary.empties > 0 {
        count(ui, say!(column_facts_empty), summary.empties, 0.0, Test::is(Some("")));
    }
    fact(ui, say!(column_list_distinct), &distinct(summary), Tone::Normal);
    if let Some((least, most)) = &summary.range {
        fact(ui, say!(column_list_smallest), least, Tone::Normal);
        fact(ui, say!(column_list_largest), most, Tone::Normal);
    }
    if let Some(sum) = &summary.sum {
        let others = summary.rows - summary.nulls - summary.empties - sum.count;
        if others > 0 {
            fact(ui, say!(column_facts_not_numbers), &words::number(others), Tone::Warning);
        }
        let differing = sum_as_meant.filter(|meant| !meant.equals(sum));
        fact(
            ui,
            say!(column_facts_sum),
            &sum.text().unwrap_or_default(),
            differing.map_or(Tone::Normal, |_| Tone::Bad),
        );
        differing
            .inspect(|meant| fact(ui, say!(column_facts_sum_as_meant), &meant.text().unwrap_or_default(), Tone::Good));
    }
    if let Some(tallest) = summary.bars.iter().map(|bar| bar.count).max() {
        blocks::section(
            ui,
            if summary.is_histogram { say!(column_list_histogram) } else { say!(column_facts_top_values) },
        );
        for bar in &summary.bars {
            count(ui, &bar.label, bar.count, bar.count as f32 / tallest as f32, bar.test.clone());
        }
    }
    clicked
}

/// A name and a value, over a bar that fills `share` of the line. Answers whether it was clicked.
fn line(ui: &mut Ui, name: &str, value: &str, tone: Tone, share: f32, is_link: bool) -> bool {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 18.0), if is_link { Sense::click() } else { Sense::hover() });
    response.widget_info(|| {
        WidgetInfo::labeled(
            if is_link { Role::Button } else { Role::Label },
            true,
            say!(labelled, label = name, text = value),
        )
    });
    let painter = ui.painter();
    let colours = palette(ui);
    let room = area.shrink2(vec2(3.0, 0.0));
    if is_link && response.hovered() {
        painter.rect_filled(area, 3, colours.hover);
    }
    painter.rect_filled(Rect::from_min_size(area.min, vec2(area.width() * share, area.height())), 3, colours.selection);
    let ink = colours.ink(if is_link { Tone::Info } else { tone });
    let taken = paint::text(painter, room.with_min_x(room.left() + 90.0), Align::Max, value, Font::Body, ink);
    let room = room.with_max_x(taken.left() - 8.0);
    paint::text(
        painter,
        room,
        Align::Min,
        &paint::tail_of(painter, name, Font::Body, room.width()),
        Font::Body,
        colours.faint,
    );
    paint::focus_ring(ui, &response);
    is_link
        && response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(say!(column_facts_show_only, name))
            .clicked()
}
