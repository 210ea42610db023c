//! The picture of where one file's columns land: its names above, Spark's below, and arrows between.

use eframe::egui::{Align, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use unicode_width::UnicodeWidthStr;

use crate::app::ui::{Font, Tone, paint, palette};
use crate::dataset::{HeaderGroup, Landing};
use crate::model::name_key;
use crate::report::Report;

const LABELS: f32 = 96.0;
const BOX_HEIGHT: f32 = 28.0;
const HEIGHT: f32 = 150.0;
const GAP: f32 = 18.0;

pub fn show(ui: &mut Ui, report: &Report, group: &HeaderGroup) {
    let prediction = &report.data.spark.prediction;
    let in_spark = &prediction.columns[..prediction.data_columns];
    let slots = group.names.len().max(in_spark.len());
    let names = group.names.iter().chain(in_spark.iter().map(|column| &column.name));
    let longest =
        names.max_by_key(|name| name.width()).map_or(0.0, |name| paint::width_of(ui.painter(), name, Font::Mono));
    let needed = (longest + GAP + 12.0).clamp(80.0, 240.0);
    let pitch = ((ui.available_width() - LABELS + GAP) / slots as f32).clamp(needed, needed.max(150.0));
    // For each position in the file: how it fares, and which of Spark's columns it reaches.
    let mut fates = vec![(Tone::Faint, None); group.names.len()];
    for (column, landing) in group.landings.iter().enumerate() {
        let Some(at) = landing.position() else { continue };
        let target = match landing {
            Landing::Dropped(_) => None,
            Landing::Uncut(_) => Some(0),
            _ => Some(if report.data.headers.by_position { at } else { column }),
        };
        let is_misnamed = target
            .and_then(|target| in_spark.get(target))
            .is_some_and(|column| name_key(&column.name) != name_key(&group.names[at]));
        let tone = match landing {
            _ if landing.is_harmful() => Tone::Bad,
            Landing::Retyped(..) => Tone::Warning,
            _ if is_misnamed && group.has_header => Tone::Warning,
            _ => Tone::Faint,
        };
        fates[at] = (tone, target.filter(|&target| target < in_spark.len()));
    }
    let mut arrivals = vec![None; in_spark.len()];
    fates
        .iter()
        .filter_map(|&(tone, target)| Some((target?, tone)))
        .for_each(|(target, tone)| arrivals[target] = Some(tone));

    let mut scroll = ScrollArea::horizontal().id_salt("landing");
    let (memory, names) = (ui.scope_id().with("landing shown"), ui.scope_id().with(&group.names));
    if ui.data(|data| data.get_temp(memory)) != Some(names) {
        ui.data_mut(|data| data.insert_temp(memory, names));
        let first_odd = fates.iter().position(|(tone, _)| *tone != Tone::Faint).unwrap_or(0);
        scroll =
            scroll.horizontal_scroll_offset((LABELS + (first_odd + 2) as f32 * pitch - ui.available_width()).max(0.0));
    }
    scroll.show(ui, |ui| {
        let (area, response) =
            ui.allocate_exact_size(vec2(LABELS + slots as f32 * pitch - GAP, HEIGHT + 12.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, say!(landing_picture_name)));
        let painter = ui.painter();
        let colours = palette(ui);
        let [above, below] = [area.top() + 6.0, area.top() + 6.0 + HEIGHT - BOX_HEIGHT];
        let slot = |index: usize, top| {
            Rect::from_min_size(pos2(area.left() + LABELS + index as f32 * pitch, top), vec2(pitch - GAP, BOX_HEIGHT))
        };
        let name_box = |area: Rect, name: &str, tone| {
            let (fill, line) = if tone == Tone::Faint {
                (colours.panel, colours.line)
            } else {
                (colours.tint(tone), colours.ink(tone))
            };
            painter.rect(area, 5, fill, Stroke::new(1.0, line), StrokeKind::Inside);
            paint::text(
                painter,
                area.shrink(5.0),
                Align::Center,
                &crate::model::words::spaced(name),
                Font::Mono,
                colours.text,
            );
        };
        for (label, top) in [(say!(landing_picture_in_file), above), (say!(landing_picture_in_spark), below)] {
            paint::text(
                painter,
                Rect::from_min_size(pos2(area.left(), top), vec2(LABELS, BOX_HEIGHT)),
                Align::Min,
                label,
                Font::Small,
                colours.faint,
            );
        }
        let is_visible = |index: &usize| ui.clip_rect().x_range().intersects(slot(*index, above).x_range());
        for index in (0..slots).filter(is_visible) {
            let from = slot(index, above);
            let to = slot(index, below);
            let remark = |area: Rect, text, tone| {
                paint::text(painter, area, Align::Center, text, Font::Small, colours.ink(tone))
            };
            if let Some(column) = in_spark.get(index) {
                name_box(to, &column.name, arrivals[index].unwrap_or(Tone::Warning));
                if arrivals[index].is_none() {
                    remark(to.translate(vec2(0.0, -BOX_HEIGHT + 4.0)), say!(landing_picture_stays_null), Tone::Warning);
                }
            }
            let Some(&(tone, target)) = fates.get(index) else { continue };
            name_box(from, &group.names[index], tone);
            if let Some(target) = target {
                let start = from.center_bottom() + vec2(0.0, 2.0);
                let end = slot(target, below).center_top() - vec2(0.0, 3.0);
                let stroke = if tone == Tone::Faint {
                    Stroke::new(1.0, colours.faint.gamma_multiply(0.55))
                } else {
                    Stroke::new(1.6, colours.ink(tone))
                };
                paint::arrow(painter, start, end, stroke);
            } else if !in_spark.is_empty() {
                remark(from.translate(vec2(0.0, BOX_HEIGHT - 4.0)), say!(landing_picture_dropped), tone);
            }
        }
        if in_spark.is_empty() {
            paint::text(
                painter,
                slot(0, below).with_max_x(area.right()),
                Align::Min,
                say!(landing_picture_no_columns),
                Font::Body,
                colours.faint,
            );
        }
    });
}
