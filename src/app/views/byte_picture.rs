//! The bytes of a line in hex, and under them the characters that they spell.

use eframe::egui::{Align, Rect, Sense, Ui, vec2};

use super::encoding_preview::LINE_HEIGHT;
use crate::app::ui::{Font, Tone, paint, palette};
use crate::model::Encoding;
use crate::scan::Example;

pub fn show(ui: &mut Ui, example: &Example, encoding: Encoding, is_garbled: bool) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * LINE_HEIGHT), Sense::hover());
    let painter = ui.painter();
    let colours = palette(ui);
    let upper = area.with_max_y(area.center().y);
    let pitch = paint::width_of(painter, "00 ", Font::Mono);
    let room = ((area.width() - 80.0) / pitch) as usize;
    let first_odd = example.bytes.iter().position(|byte| !byte.is_ascii()).filter(|_| !encoding.is_wide());
    let start = first_odd.unwrap_or(0).saturating_sub(room / 2);
    paint::text(
        painter,
        upper,
        Align::Min,
        &format!("{:08x}", example.offset + start as u64),
        Font::Mono,
        colours.faint,
    );
    let mut character_start = 0;
    for (index, &byte) in example.bytes[start..].iter().take(room).enumerate() {
        let slot = |index: usize| {
            Rect::from_min_size(upper.min + vec2(76.0 + index as f32 * pitch, 0.0), vec2(pitch, LINE_HEIGHT))
        };
        let mut spelled = encoding.decode(&example.bytes[start + character_start..=start + index]);
        // A character has four bytes at most.
        if spelled.contains(char::REPLACEMENT_CHARACTER) && index < character_start + 3 {
            spelled = "".into();
        }
        let is_odd = !byte.is_ascii() || (character_start < index && !encoding.is_wide());
        if is_odd && is_garbled {
            painter.rect_filled(slot(index).shrink2(vec2(0.0, 2.0)), 0, colours.tint(Tone::Bad));
        }
        let ink = colours.ink(if is_odd && is_garbled { Tone::Bad } else { Tone::Normal });
        paint::text(painter, slot(index), Align::Center, &format!("{byte:02x}"), Font::Mono, ink);
        if !spelled.is_empty() {
            let under =
                slot(character_start).union(slot(index)).translate(vec2(0.0, LINE_HEIGHT)).expand2(vec2(12.0, 0.0));
            paint::text(
                painter,
                under,
                Align::Center,
                &spelled,
                Font::Mono,
                colours.ink(if is_odd { Tone::Good } else { Tone::Faint }),
            );
            character_start = index + 1;
        }
    }
}
