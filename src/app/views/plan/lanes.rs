//! Rows of bars on one scale of bytes. Only the rows on screen are built, and slivers are drawn as one.

use eframe::egui::{
    Align, Color32, EventFilter, Key, Painter, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo, pos2, vec2,
};

use crate::app::ui::{Font, Icon, Tone, blocks, controls, paint, palette};
use crate::model::words;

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

/// The part of the scale that is shown, as shares of the whole.
#[derive(Clone, Copy)]
pub struct Zoom {
    from: f64,
    span: f64,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { from: 0.0, span: 1.0 }
    }
}

impl Zoom {
    /// What lies at the share `around` of the picture stays there.
    fn magnify(&mut self, factor: f64, around: f64) {
        let span = (self.span / factor).clamp(1e-6, 1.0);
        *self = Self { from: self.from + (self.span - span) * around, span };
        self.pan(0.0);
    }

    fn pan(&mut self, by: f64) {
        self.from = (self.from + by * self.span).clamp(0.0, 1.0 - self.span);
    }
}

pub struct Lanes<'z> {
    /// Its scrolling is kept under this, as the title changes with the language.
    pub id: &'static str,
    pub title: &'z str,
    pub count: usize,
    /// The bytes of the longest lane.
    pub longest: u64,
    pub zoom: &'z mut Zoom,
}

fn track(row: Rect) -> Rect {
    let left = row.left() + (row.width() * 0.2).clamp(90.0, 220.0);
    Rect::from_x_y_ranges(left..=row.right() - NOTE_WIDTH, row.top() + 2.0..=row.top() + 2.0 + BAR_HEIGHT)
}

impl Lanes<'_> {
    /// Answers the piece whose bar was clicked.
    pub fn show<'a>(
        mut self,
        ui: &mut Ui,
        lane: impl Fn(usize) -> Lane<'a>,
        describe: impl Fn(usize) -> String,
    ) -> Option<usize> {
        let mut clicked = None;
        let height = (self.count as f32).min(MOST_LANES) * PITCH;
        ui.push_id(self.id, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.heading(ui);
            let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
            area.show_rows(ui, PITCH, self.count, |ui, shown| {
                for lane in shown.map(&lane) {
                    let (row, response) =
                        ui.allocate_exact_size(vec2(ui.available_width(), PITCH), Sense::click_and_drag());
                    response.widget_info(|| {
                        WidgetInfo::labeled(Role::Row, true, say!(labelled, label = lane.label, text = lane.note))
                    });
                    self.steer(ui, &response, track(row));
                    let hovered = self.paint(ui, &lane, row, response.hover_pos().map(|pointer| pointer.x));
                    paint::focus_ring(ui, &response);
                    clicked =
                        clicked.or(hovered.or(lane.bars.first().map(|bar| bar.piece)).filter(|_| response.clicked()));
                    if let Some(piece) = hovered {
                        response.on_hover_ui_at_pointer(|ui| {
                            drop(blocks::paragraph(ui, &describe(piece), Font::Body, Tone::Normal))
                        });
                    }
                }
            });
        });
        clicked
    }

    fn heading(&mut self, ui: &mut Ui) {
        ui.add_space(8.0);
        let title = |ui: &mut Ui| drop(blocks::label(ui, self.title, Font::Strong, Tone::Normal));
        blocks::ends(ui, title, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (icon, name, factor) in
                [(Icon::Plus, say!(lanes_zoom_in), 2.0), (Icon::Minus, say!(lanes_zoom_out), 0.5)]
            {
                if controls::icon_button(ui, icon, name).clicked() {
                    self.zoom.magnify(factor, if self.zoom.from == 0.0 { 0.0 } else { 0.5 });
                }
            }
            if self.zoom.span < 1.0 {
                let [from, to] = [0.0, self.zoom.span]
                    .map(|along| words::bytes(((self.zoom.from + along) * self.longest as f64) as u64));
                blocks::label(ui, &say!(lanes_range, from, to), Font::Small, Tone::Faint);
            }
        });
    }

    fn steer(&mut self, ui: &Ui, response: &Response, track: Rect) {
        let mut moved = response.drag_delta().x;
        if let Some(pointer) = response.hover_pos() {
            let around = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
            self.zoom.magnify(ui.input(|input| input.zoom_delta()).into(), around.into());
            moved += ui.input(|input| input.smooth_scroll_delta.x);
        }
        if response.has_focus() {
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(response.id, EventFilter { horizontal_arrows: true, ..Default::default() })
            });
            moved += 80.0
                * ui.input(|input| {
                    input.num_presses(Key::ArrowLeft) as f32 - input.num_presses(Key::ArrowRight) as f32
                });
        }
        self.zoom.pan((-moved / track.width()).into());
    }

    /// Answers the piece under the pointer.
    fn paint(&self, ui: &Ui, lane: &Lane, row: Rect, pointer: Option<f32>) -> Option<usize> {
        let painter = ui.painter();
        let colours = palette(ui);
        let track = track(row);
        let label = paint::tail_of(painter, &lane.label, Font::Mono, track.left() - 10.0 - row.left());
        paint::text(painter, row.with_max_x(track.left() - 10.0), Align::Min, &label, Font::Mono, colours.faint);
        paint::text(painter, row.with_max_x(row.right() - 10.0), Align::Max, &lane.note, Font::Small, colours.faint);
        let along = |bytes: u64| (bytes as f64 / self.longest.max(1) as f64 - self.zoom.from) / self.zoom.span;
        let x = |bytes: u64| track.left() + along(bytes).clamp(0.0, 1.0) as f32 * track.width();
        let mut bytes = 0;
        let mut left = track.left();
        let mut hovered = None;
        for (index, bar) in lane.bars.iter().enumerate() {
            if along(bytes) > 1.0 {
                break;
            }
            bytes += bar.bytes;
            let is_last = index + 1 == lane.bars.len() || along(bytes) > 1.0;
            if along(bytes) < 0.0 || (x(bytes) - left < LEAST_BAR && !is_last) {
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
                paint::text(
                    painter,
                    area.shrink2(vec2(6.0, 0.0)),
                    Align::Min,
                    &paint::tail_of(painter, &(lane.caption)(bar), Font::Small, area.width() - 12.0),
                    Font::Small,
                    ink,
                );
            }
            hovered = hovered.or(pointer.filter(|pointer| (left..right).contains(pointer)).map(|_| bar.piece));
            left = right;
        }
        hovered
    }
}

fn hatch(painter: &Painter, area: Rect, colour: Color32) {
    let inside = painter.with_clip_rect(area.intersect(painter.clip_rect()));
    let stroke = Stroke::new(1.5, colour);
    for step in 0..((area.width() + area.height()) / 7.0) as usize + 1 {
        let x = area.left() + step as f32 * 7.0;
        inside.line_segment([pos2(x, area.top()), pos2(x - area.height(), area.bottom())], stroke);
    }
    painter.rect_stroke(area, 3, Stroke::new(1.0, colour), StrokeKind::Inside);
}
