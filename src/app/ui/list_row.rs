use eframe::egui::{Align, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::theme::ROW_HEIGHT;
use super::{Font, Icon, Tone, paint, palette};
use crate::model::words;

const MARGIN: f32 = 12.0;
const LEAST_OF_NAME: f32 = 110.0;
const INDENT: f32 = 14.0;

/// The one row for every list. It is lit and clickable across the whole width.
#[derive(Default)]
pub struct ListRow<'a> {
    pub label: &'a str,
    /// A name or a path keeps its end where there is no room for all of it. Any other label keeps its start.
    pub is_name: bool,
    pub depth: usize,
    pub icon: Option<(Icon, Tone)>,
    /// For a row that holds others: whether they are shown.
    pub is_open: Option<bool>,
    pub chip: Option<(&'a str, Tone)>,
    /// At the right end, with the width that is kept for it so that chips line up.
    pub note: Option<(&'a str, f32)>,
    pub is_faint: bool,
    pub is_selected: bool,
    /// From 1 just after a change, down to 0.
    pub glow: f32,
    /// For a long list in which the arrow keys move.
    pub skips_tab: bool,
}

impl ListRow<'_> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let (row, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), ROW_HEIGHT),
            if self.skips_tab { Sense::CLICK } else { Sense::click() },
        );
        let name = || words::clauses([Some(self.label), self.chip.map(|(chip, _)| chip)].into_iter().flatten());
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, self.is_selected, name()));
        if let Some((note, _)) = self.note {
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(note));
        }
        let painter = ui.painter();
        let colours = palette(ui);
        if self.is_selected || response.hovered() {
            painter.rect_filled(row, 0, if self.is_selected { colours.selection } else { colours.hover });
        }
        if self.glow > 0.0 {
            painter.rect_filled(row, 0, colours.accent.gamma_multiply(0.3 * self.glow));
        }
        paint::focus_ring(ui, &response);

        let mut room: Rect = row.shrink2(vec2(MARGIN, 0.0));
        room.min.x += (self.depth as f32 * INDENT).min(room.width() / 3.0);
        let arrow = self.is_open.map(|is_open| (if is_open { Icon::Open } else { Icon::Closed }, Tone::Faint));
        for (icon, tone, step) in [(self.icon, 7.0), (arrow, 1.0)]
            .into_iter()
            .filter_map(|(icon, gap)| icon.map(|(icon, tone)| (icon, tone, gap)))
        {
            icon.paint(painter, pos2(room.left() + Icon::SIZE / 2.0, row.center().y), colours.ink(tone));
            room.min.x += Icon::SIZE + step;
        }
        if let Some((note, width)) = self.note {
            let width = width.max(paint::width_of(painter, note, Font::Small).min(80.0));
            let taken = paint::text(
                painter,
                room.with_min_x(room.right() - width),
                Align::Max,
                note,
                Font::Small,
                colours.faint,
            );
            room.max.x = (room.right() - width).min(taken.left()) - 4.0;
        }
        if let Some((chip, tone)) = self.chip {
            // The name says more than the chip, which is whole or not there.
            let least_of_name = paint::width_of(painter, self.label, Font::Body).min(LEAST_OF_NAME);
            if room.width() > least_of_name + paint::chip_width(painter, chip) + 4.0 {
                room.max.x = paint::chip(painter, colours, room, Align::Max, chip, tone).left() - 4.0;
            }
        }
        let label = if self.is_name {
            paint::tail_of(painter, self.label, Font::Body, room.width())
        } else {
            self.label.into()
        };
        paint::text(
            painter,
            room,
            Align::Min,
            &label,
            Font::Body,
            if self.is_faint { colours.faint } else { colours.text },
        );
        response
    }
}
