//! The live picture of how `parallelize` deals items out.

use eframe::egui::{Align, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::ui::{Font, Tone, blocks, controls, paint, palette};
use crate::model::words;
use crate::spark;

pub struct Slices {
    items: usize,
    count: usize,
}

impl Default for Slices {
    fn default() -> Self {
        Self { items: 10, count: 4 }
    }
}

impl Slices {
    pub fn show(&mut self, ui: &mut Ui) {
        blocks::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (name, value, most) in
                [(say!(course_slices_items), &mut self.items, 24.0), (say!(course_slices_count), &mut self.count, 8.0)]
            {
                let label = |ui: &mut Ui| {
                    drop(blocks::label(ui, &say!(labelled, label = name, text = value), Font::Body, Tone::Normal))
                };
                *value = blocks::ends(ui, label, |ui| controls::slider(ui, name, *value as f32, 1.0..=most))
                    .map_or(*value, |step| step as usize);
            }
            let items = self.items;
            let count = self.count;
            picture(ui, say!(course_slices_python_list), spark::slices_of_list(items, count).collect());
            picture(ui, say!(course_slices_scala_or_range), spark::slices(items, count).collect());
        });
    }
}

/// One box for each slice, with a dot for each of its items.
fn picture(ui: &mut Ui, title: &str, slices: Vec<std::ops::Range<usize>>) {
    let sizes: Vec<String> = slices.iter().map(|slice| slice.len().to_string()).collect();
    blocks::label(ui, title, Font::Small, Tone::Faint);
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, say!(labelled, label = title, text = words::list(&sizes)))
    });
    let painter = ui.painter();
    let colours = palette(ui);
    let pitch = area.width() / slices.len() as f32;
    let per_row = ((pitch - 8.0) / 8.0).max(1.0) as usize;
    for (index, slice) in slices.iter().enumerate() {
        let own = Rect::from_min_size(area.min + vec2(index as f32 * pitch, 0.0), vec2(pitch - 4.0, area.height()));
        painter.rect_filled(own, 4, colours.series[index % colours.series.len()]);
        paint::text(
            painter,
            own.with_max_y(own.top() + 18.0),
            Align::Center,
            &sizes[index],
            Font::Small,
            colours.on_accent,
        );
        for dot in 0..slice.len() {
            let offset = vec2(6.0 + 8.0 * (dot % per_row) as f32, 22.0 + 8.0 * (dot / per_row) as f32);
            painter.with_clip_rect(own.intersect(painter.clip_rect())).circle_filled(
                own.min + offset,
                2.5,
                colours.on_accent,
            );
        }
    }
}
