//! Rows of bars on one scale of bytes. Only the rows on screen are built, and slivers are drawn as one.

use eframe::egui::{
    Align, Color32, Painter, Rect, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use crate::ui::{Font, Tone, blocks, paint, palette};

const PITCH: f32 = 27.0;
const BAR_HEIGHT: f32 = 22.0;
/// With more lanes the picture scrolls; the half lane shows that it does.
const MOST_LANES: f32 = 7.5;
const NOTE_WIDTH: f32 = 118.0;
const LEAST_BAR: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Solid,
    /// A split that emits nothing.
    Hatched,
    /// Bytes read beyond a split.
    Outlined,
}

pub struct Bar {
    pub piece: usize,
    pub bytes: u64,
    pub colour: usize,
    pub style: Style,
    pub is_selected: bool,
}

pub struct Lane<'a> {
    pub label: String,
    pub note: String,
    pub bars: Vec<Bar>,
    /// Asked only for bars that are wide enough to show it.
    pub caption: Box<dyn Fn(&Bar) -> String + 'a>,
}

pub struct Lanes {
    pub name: &'static str,
    pub count: usize,
    /// The bytes of the longest lane.
    pub longest: u64,
}

impl Lanes {
    /// Answers the piece whose bar was clicked.
    pub fn show<'a>(
        self,
        ui: &mut Ui,
        lane: impl Fn(usize) -> Lane<'a>,
        describe: impl Fn(usize) -> String,
    ) -> Option<usize> {
        let mut clicked = None;
        let height = (self.count as f32).min(MOST_LANES) * PITCH;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical()
                .id_salt(self.name)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true]);
            area.show_rows(ui, PITCH, self.count, |ui, shown| {
                for lane in shown.map(&lane) {
                    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), PITCH), Sense::CLICK);
                    response
                        .widget_info(|| WidgetInfo::labeled(Role::Row, true, format!("{}: {}", lane.label, lane.note)));
                    if let Some(piece) = self.paint(ui, &lane, row, response.hover_pos().map(|pointer| pointer.x)) {
                        let response = response.on_hover_ui_at_pointer(|ui| {
                            drop(blocks::paragraph(ui, &describe(piece), Font::Body, Tone::Normal))
                        });
                        clicked = clicked.or(response.clicked().then_some(piece));
                    }
                }
            });
        });
        clicked
    }

    /// Answers the piece under the pointer.
    fn paint(&self, ui: &Ui, lane: &Lane, row: Rect, pointer: Option<f32>) -> Option<usize> {
        let (painter, colours) = (ui.painter(), palette(ui));
        let label_width = (row.width() * 0.2).clamp(90.0, 170.0);
        paint::text(
            painter,
            row.with_max_x(row.left() + label_width - 10.0),
            Align::Min,
            &lane.label,
            Font::Mono,
            colours.faint,
        );
        paint::text(painter, row.with_max_x(row.right() - 10.0), Align::Max, &lane.note, Font::Small, colours.faint);
        let track = Rect::from_x_y_ranges(
            row.left() + label_width..=row.right() - NOTE_WIDTH,
            row.top() + 2.0..=row.top() + 2.0 + BAR_HEIGHT,
        );
        let x = |bytes: u64| track.left() + (bytes as f64 / self.longest.max(1) as f64) as f32 * track.width();
        let (mut bytes, mut left, mut hovered) = (0, track.left(), None);
        for (index, bar) in lane.bars.iter().enumerate() {
            bytes += bar.bytes;
            if x(bytes) - left < LEAST_BAR && index + 1 < lane.bars.len() && !bar.is_selected {
                continue;
            }
            let right = x(bytes).max(left + LEAST_BAR);
            let area = Rect::from_x_y_ranges(left..=right - 1.0, track.y_range());
            let colour = colours.series[bar.colour % colours.series.len()];
            match bar.style {
                Style::Solid => drop(painter.rect_filled(area, 3, colour)),
                Style::Hatched => hatch(painter, area, colour),
                Style::Outlined => {
                    let corners =
                        [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom(), area.left_top()];
                    painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, colour), 3.0, 3.0));
                }
            }
            if bar.is_selected && bar.style != Style::Outlined {
                painter.rect_stroke(area, 3, Stroke::new(1.5, colours.text), StrokeKind::Inside);
            }
            if area.width() > 30.0 && bar.style != Style::Hatched {
                let ink = if bar.style == Style::Solid { colours.on_accent } else { colours.faint };
                paint::text(painter, area.shrink2(vec2(6.0, 0.0)), Align::Min, &(lane.caption)(bar), Font::Small, ink);
            }
            hovered = hovered.or(pointer.filter(|pointer| (left..right).contains(pointer)).map(|_| bar.piece));
            left = right;
        }
        hovered
    }
}

fn hatch(painter: &Painter, area: Rect, colour: Color32) {
    let (inside, stroke) = (painter.with_clip_rect(area.intersect(painter.clip_rect())), Stroke::new(1.5, colour));
    for step in 0..((area.width() + area.height()) / 7.0) as usize + 1 {
        let x = area.left() + step as f32 * 7.0;
        inside.line_segment([pos2(x, area.top()), pos2(x - area.height(), area.bottom())], stroke);
    }
    painter.rect_stroke(area, 3, Stroke::new(1.0, colour), StrokeKind::Inside);
}
