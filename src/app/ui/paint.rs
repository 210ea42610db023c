//! Text and chips painted straight onto the screen, for widgets that lay themselves out.

use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextFormat, TextWrapping};
use eframe::egui::{Align, Color32, Galley, Painter, Pos2, Rect, Response, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::theme::{Palette, RADIUS};
use super::{Font, Tone, palette};
use crate::model::words;

/// No line on any screen shows more.
const MOST_CHARACTERS: usize = 400;
const CHIP_PADDING: f32 = 6.0;

/// Spells out what is invisible, and what no font can draw: an empty box would look like damaged data.
pub fn legible(context: &eframe::egui::Context, text: &str, font: Font) -> String {
    let text = words::visible(text);
    let font = font.id();
    if text.is_ascii() {
        return text.into();
    }
    let text = in_reading_order(&text);
    context.fonts_mut(|fonts| {
        // The fonts keep icons of their own among the private characters.
        let mut is_drawn = |c: char| !matches!(c, '\u{e000}'..='\u{f8ff}') && fonts.has_glyph(&font, c);
        let shown = |c: char| if c.is_ascii() || is_drawn(c) { c.into() } else { format!("\\u{:04x}", c as u32) };
        text.chars().map(shown).collect::<Vec<String>>().concat()
    })
}

/// One line of any text: invisible characters are spelled out, and what does not fit ends in an ellipsis.
pub fn line(painter: &Painter, text: &str, font: Font, colour: Color32, width: f32) -> Arc<Galley> {
    let text = legible(painter.ctx(), &words::shortened(text, MOST_CHARACTERS), font);
    let job = LayoutJob::single_section(text, TextFormat::simple(font.id(), colour));
    painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(width.max(0.0)), ..job })
}

pub fn width_of(painter: &Painter, text: &str, font: Font) -> f32 {
    line(painter, text, font, Color32::PLACEHOLDER, f32::INFINITY).size().x.ceil()
}

/// Paints one line in the middle height of `area`, and answers the room that it took.
pub fn text(painter: &Painter, area: Rect, align: Align, text: &str, font: Font, colour: Color32) -> Rect {
    place(painter, area, align, line(painter, text, font, colour, area.width()))
}

pub fn place(painter: &Painter, area: Rect, align: Align, galley: Arc<Galley>) -> Rect {
    let left = area.left() + (area.width() - galley.size().x) * align.to_factor();
    let taken = Rect::from_min_size(pos2(left, area.center().y - galley.size().y / 2.0), galley.size());
    if area.width() >= 8.0 {
        painter.galley(taken.min, galley, Color32::PLACEHOLDER);
    }
    taken
}

pub fn chip_width(painter: &Painter, label: &str) -> f32 {
    width_of(painter, label, Font::Small) + 2.0 * CHIP_PADDING
}

/// A small tinted label at one end of `area`.
pub fn chip(painter: &Painter, colours: &Palette, area: Rect, align: Align, label: &str, tone: Tone) -> Rect {
    let size = vec2(chip_width(painter, label).min(area.width()), 18.0);
    let left = area.left() + (area.width() - size.x) * align.to_factor();
    let chip = Rect::from_min_size(pos2(left, area.center().y - size.y / 2.0), size);
    painter.rect_filled(chip, 4, colours.tint(tone));
    text(painter, chip.shrink2(vec2(CHIP_PADDING - 1.0, 0.0)), Align::Center, label, Font::Small, colours.ink(tone));
    chip
}

/// Shows where the keyboard is.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, RADIUS, Stroke::new(1.5, palette(ui).accent), StrokeKind::Inside);
    }
}

pub fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke) {
    let back = (from - to).normalized() * 6.0;
    painter.line_segment([from, to], stroke);
    painter.add(Shape::line(vec![to + back + back.rot90() * 0.7, to, to + back - back.rot90() * 0.7], stroke));
}

/// egui joins the letters of an Arabic or Hebrew word from the right, but sets the words from the left.
fn in_reading_order(text: &str) -> String {
    let is_from_right = |word: &&str| {
        word.starts_with(|c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'))
    };
    let mut words: Vec<&str> = text.split(' ').collect();
    words.chunk_by_mut(|a, b| is_from_right(a) && is_from_right(b)).for_each(<[&str]>::reverse);
    words.join(" ")
}

/// A path that is too long for `width` loses its start, as paths differ at their ends.
pub fn tail_of(painter: &Painter, path: &str, font: Font, width: f32) -> String {
    // The name of a folder ends in a slash.
    let folders = path.trim_end_matches('/');
    let shorter = folders.match_indices('/').map(|(at, _)| format!("…{}", &path[at..]));
    let mut forms = std::iter::once(path.to_owned()).chain(shorter);
    let name = || without_middle(painter, &path[folders.rfind('/').map_or(0, |at| at + 1)..], font, width);
    forms.find(|form| width_of(painter, form, font) <= width).unwrap_or_else(name)
}

/// A name that is too long for `width` keeps both its ends, as names in a series differ in a date or a number.
fn without_middle(painter: &Painter, name: &str, font: Font, width: f32) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() > MOST_CHARACTERS || width_of(painter, name, font) <= width {
        return name.into();
    }
    let form = |kept: usize| -> String {
        let start = &letters[..kept / 3];
        let end = &letters[letters.len() - (kept - kept / 3)..];
        start.iter().chain(&['…']).chain(end).collect()
    };
    let counts: Vec<usize> = (1..letters.len()).collect();
    form(counts.partition_point(|&kept| width_of(painter, &form(kept), font) <= width))
}
