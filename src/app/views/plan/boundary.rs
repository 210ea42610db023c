//! The bytes on both sides of a boundary, tinted by the task that gets them.

use eframe::egui::{Align, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::app::ui::{Font, Tone, paint, palette};
use crate::wording::Boundary;

const PITCH: f32 = 19.0;
const LINE: f32 = 19.0;

/// `partition` is the one that starts at the boundary.
pub fn show(ui: &mut Ui, boundary: &Boundary, bytes: &[u8], partition: usize) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0 * LINE), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, say!(boundary_picture_name, bytes = String::from_utf8_lossy(bytes)))
    });
    let painter = ui.painter();
    let colours = palette(ui);
    let room = (area.width() / PITCH) as u64;
    // The end of the line under way is kept in sight, if it can be.
    let handover = boundary.owner.map_or(boundary.at, |(_, end)| end);
    let centred = ((boundary.at + handover) / 2).saturating_sub(room / 2);
    // If both do not fit, the end of the line wins: it shows which task gets what.
    let fits = handover - boundary.at + 16 <= room || handover + 16 > boundary.at + Boundary::REACH;
    let first = if fits { centred.min(boundary.at.saturating_sub(6)) } else { handover.saturating_sub(room * 2 / 3) };
    let first = first.max(boundary.first_shown());
    let x = |offset: u64| area.left() + (offset.clamp(first, first + room) - first) as f32 * PITCH;
    let line = |index: f32, from: f32, to: f32| {
        Rect::from_min_max(pos2(from, area.top() + index * LINE), pos2(to, area.top() + (index + 1.0) * LINE))
    };
    let end = x(boundary.first_shown() + bytes.len() as u64);
    if let Some((owner, _)) = boundary.owner {
        for (from, to, tone, label) in
            [(x(first), x(handover), Tone::Info, owner), (x(handover), end, Tone::Good, partition)]
        {
            painter.rect_filled(line(1.0, from, to).union(line(2.0, from, to)), 3, colours.tint(tone));
            paint::text(
                painter,
                line(3.0, from + 3.0, to),
                Align::Min,
                &say!(boundary_picture_read_by, partition = label),
                Font::Small,
                colours.ink(tone),
            );
        }
    }
    for (offset, &byte) in
        (boundary.first_shown()..).zip(bytes).filter(|(offset, _)| (first..first + room).contains(offset))
    {
        let letter = match byte {
            b'\n' => "LF".into(),
            b'\r' => "CR".into(),
            b' '..=b'~' => char::from(byte).to_string(),
            _ => "·".into(),
        };
        let from = x(offset);
        let to = x(offset + 1);
        paint::text(painter, line(1.0, from, to), Align::Center, &letter, Font::Mono, colours.text);
        paint::text(painter, line(2.0, from, to), Align::Center, &format!("{byte:02x}"), Font::Small, colours.faint);
    }
    let at = x(boundary.at);
    let label = if first > boundary.at {
        say!(boundary_picture_to_the_left, at = boundary.at, distance = first - boundary.at)
    } else {
        painter.vline(at, area.top()..=area.top() + 3.0 * LINE, Stroke::new(2.0, colours.text));
        say!(boundary_picture_at, at = boundary.at)
    };
    paint::text(painter, line(0.0, at + 6.0, area.right()), Align::Min, &label, Font::Small, colours.text);
}
