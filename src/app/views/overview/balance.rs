//! The row balance as a sum and as a bar.

use eframe::egui::{Align, Layout, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::app::ui::{Font, Tone, blocks, paint, palette};
use crate::model::words;
use crate::report::Report;

pub fn show(ui: &mut Ui, report: &Report) {
    if !report.is_complete {
        return drop(blocks::label(ui, say!(balance_bar_waiting), Font::Body, Tone::Faint));
    }
    if report.is_spark_unknown() {
        return drop(blocks::label(ui, &report.balance_line(), Font::Body, Tone::Faint));
    }
    let balance = report.balance();
    let colours = palette(ui);
    let width_of = |ui: &Ui, rows: u64, what: &str| {
        paint::width_of(ui.painter(), &words::number(rows), Font::Title).max(paint::width_of(
            ui.painter(),
            what,
            Font::Small,
        ))
    };
    let term = |ui: &mut Ui, rows: u64, what: &str, tone| {
        let number = words::number(rows);
        let width = width_of(ui, rows, what);
        let (area, response) = ui.allocate_exact_size(vec2(width + 2.0, 42.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{number} {what}")));
        paint::text(
            ui.painter(),
            area.with_max_y(area.top() + 26.0),
            Align::Min,
            &number,
            Font::Title,
            colours.ink(tone),
        );
        paint::text(ui.painter(), area.with_min_y(area.top() + 26.0), Align::Min, what, Font::Small, colours.faint);
    };
    let shares = [
        (balance.intact(), say!(balance_bar_intact), Tone::Good),
        (balance.incomplete, say!(balance_bar_incomplete), Tone::Warning),
        (balance.damaged, say!(balance_bar_damaged), Tone::Bad),
        (balance.invented, say!(balance_bar_invented), Tone::Bad),
        (balance.lost, say!(balance_bar_lost), Tone::Faint),
    ];
    let line = vec2(ui.available_width(), 42.0);
    let gap = (ui.available_width() / 50.0).min(20.0);
    let kept: Vec<_> = shares[..3].iter().filter(|(rows, ..)| *rows > 0).collect();
    let show_kept = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = gap;
        kept.iter().rev().for_each(|&&(rows, what, tone)| term(ui, rows, what, tone));
    };
    let sum = ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = gap;
        for (sign, rows, what) in report.balance_terms() {
            if !sign.is_empty() {
                blocks::label(ui, sign, Font::Body, Tone::Faint);
            }
            term(ui, rows, &what, if ["−", "+"].contains(&sign) { Tone::Bad } else { Tone::Normal });
        }
        let needed: f32 = kept.iter().map(|(rows, what, _)| width_of(ui, *rows, what) + gap + 2.0).sum();
        (needed <= ui.available_width()).then(|| ui.with_layout(Layout::right_to_left(Align::Center), show_kept))
    });
    if sum.inner.is_none() {
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), show_kept);
    }
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    let mut left = bar.left();
    for (rows, _, tone) in shares.into_iter().filter(|(rows, ..)| *rows > 0) {
        let right = (left + (rows as f32 / (balance.in_files + balance.invented) as f32 * bar.width()).max(6.0))
            .min(bar.right());
        let part = Rect::from_x_y_ranges(left.min(right - 6.0)..=right - 2.0, bar.y_range());
        // Lost rows are an empty frame.
        match tone {
            Tone::Faint => ui.painter().rect_stroke(part, 3, (1.0, colours.ink(Tone::Bad)), StrokeKind::Inside),
            _ => ui.painter().rect_filled(part, 3, colours.ink(tone)),
        };
        left = right;
    }
    report.count_remark().iter().for_each(|remark| drop(blocks::paragraph(ui, remark, Font::Body, Tone::Faint)));
}
