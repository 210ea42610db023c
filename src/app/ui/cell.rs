//! One cell of a grid.

use std::borrow::Cow;

use eframe::egui::{Align, Color32, Painter, Rect, pos2, vec2};

use super::theme::Palette;
use super::{Font, Icon, Tone, paint};
use crate::model::words;

pub(super) const PADDING: f32 = 10.0;

const BAR_WIDTH: f32 = 7.0;

#[derive(Default)]
pub struct CellView<'a> {
    pub text: Cow<'a, str>,
    pub font: Font,
    pub tone: Tone,
    /// Whether the whole cell takes the tone's tint.
    pub is_marked: bool,
    pub icon: Option<Icon>,
    pub chip: Option<(&'a str, Tone)>,
    pub indent: f32,
    /// Whether it is a path, which loses its start where it is too long.
    pub keeps_end: bool,
    /// Whether it runs over the empty cells to its right, and so does not widen its column.
    pub spills: bool,
    /// The heights of a small chart, from 0 to 1, in place of text.
    pub bars: Vec<f32>,
}

impl<'a> CellView<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, font: Font, tone: Tone) -> Self {
        Self { text: text.into(), font, tone, ..Self::default() }
    }

    /// A cell of data, with null set apart from any text.
    pub fn of_value(value: Option<&'a str>) -> Self {
        let null = || Self { chip: Some(("null", Tone::Faint)), indent: -6.0, ..Self::default() };
        value.map_or_else(null, |text| Self::new(text, Font::Mono, Tone::Normal))
    }

    /// What a screen reader says.
    pub(super) fn name(&self) -> String {
        let parts = [Some(&*self.text).filter(|text| !text.is_empty()), self.chip.map(|(label, _)| label)];
        words::clauses(parts.into_iter().flatten())
    }

    pub(super) fn width(&self, painter: &Painter) -> f32 {
        let icon = self.icon.map_or(0.0, |_| Icon::SIZE + 3.0);
        let chip = self.chip.map_or(0.0, |(label, _)| paint::chip_width(painter, label) + 6.0);
        self.bars.len() as f32 * BAR_WIDTH
            + self.indent.max(0.0)
            + icon
            + paint::width_of(painter, &self.text, self.font)
            + chip
    }

    /// Of its decimal point and all after that.
    pub(super) fn width_of_fraction(&self, painter: &Painter) -> f32 {
        let fraction = self.text.rfind('.').map(|point| &self.text[point..]);
        fraction.map_or(0.0, |fraction| {
            paint::line(painter, fraction, self.font, Color32::PLACEHOLDER, f32::INFINITY).size().x
        })
    }

    /// A number ends so far from the right edge that its point stands under the others.
    pub(super) fn paint_number(&self, painter: &Painter, colours: &Palette, cell: Rect, gap: f32) {
        if self.is_marked {
            painter.rect_filled(cell, 0, colours.tint(self.tone));
        }
        let mut room = cell.shrink2(vec2(PADDING - 1.0, 0.0));
        let spare = (room.width() - self.width(painter)).max(0.0);
        room.max.x -= gap.min(spare);
        let left = paint::text(painter, room, Align::Max, &self.text, self.font, colours.ink(self.tone)).left();
        if let Some((label, tone)) = self.chip {
            let right = if self.text.is_empty() { cell.right() - PADDING + 4.0 } else { left - 6.0 };
            paint::chip(painter, colours, cell.with_max_x(right), Align::Max, label, tone);
        }
        if let Some(icon) = self.icon {
            icon.paint(painter, pos2(cell.left() + PADDING + 4.0, cell.center().y), colours.ink(self.tone));
        }
    }

    pub(super) fn paint(&self, painter: &Painter, colours: &Palette, cell: Rect) {
        if self.is_marked {
            painter.rect_filled(cell, 0, colours.tint(self.tone));
        }
        let mut room = cell.shrink2(vec2(PADDING - 1.0, 0.0));
        room.min.x += if self.icon.is_some() { self.indent.max(0.0) } else { self.indent };
        if let Some(icon) = self.icon {
            icon.paint(painter, pos2(room.left() + Icon::SIZE / 2.0 - 1.0, cell.center().y), colours.ink(self.tone));
            room.min.x += Icon::SIZE + 3.0;
        }
        for (index, height) in self.bars.iter().enumerate().filter(|(_, height)| **height > 0.0) {
            let left = room.left() + index as f32 * BAR_WIDTH;
            let bottom = cell.bottom() - 5.0;
            let top = bottom - (height * (cell.height() - 10.0)).max(1.0);
            painter.rect_filled(
                Rect::from_x_y_ranges(left..=left + BAR_WIDTH - 1.5, top..=bottom),
                1,
                colours.series[0],
            );
        }
        let chip_room = self.chip.map_or(0.0, |(label, _)| paint::chip_width(painter, label) + 6.0);
        let text = if self.keeps_end {
            paint::tail_of(painter, &self.text, self.font, room.width() - chip_room).into()
        } else {
            Cow::from(&*self.text)
        };
        let taken = paint::text(
            painter,
            room.with_max_x(room.right() - chip_room),
            Align::Min,
            &text,
            self.font,
            colours.ink(self.tone),
        );
        if let Some((label, tone)) = self.chip {
            paint::chip(painter, colours, room.with_min_x(taken.right() + 6.0), Align::Min, label, tone);
        }
    }
}
