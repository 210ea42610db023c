//! The first lines of a file with fixed widths, with the boundaries of its columns. A click sets or clears one.

use eframe::egui::{Align, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::mending::Wish;
use crate::app::ui::{Font, Tone, blocks, paint, palette};
use crate::app::views::Scene;
use crate::meant::Measure;
use crate::model::{ItemId, Widths};
use crate::table::OwnLines;

const LINE_HEIGHT: f32 = 17.0;
const SHOWN_LINES: usize = 6;

/// `asked` has the boundaries that are not granted yet.
pub fn show(ui: &mut Ui, scene: &Scene, item: ItemId, lines: &OwnLines, asked: Option<&Wish>) -> Option<Wish> {
    let text = scene.report.data.text_as_read(item)?;
    let is_uncut = text.width == 1 && !scene.report.data.items[item].input.is_sheet();
    if text.dialect.fixed.is_none() && !text.dialect.is_aligned && !is_uncut {
        return None;
    }
    let measure = text.dialect.fixed.as_ref().map_or(Measure::Characters, |fixed| fixed.measure);
    let asked = asked.and_then(|wish| wish.guesses.iter().find(|(key, _)| *key == "widths"));
    let mut starts: Vec<usize> = match asked {
        Some((_, widths)) => widths.as_ref().and_then(|own| own.parse().ok()).map(starts_of).unwrap_or_default(),
        None => match &text.dialect.fixed {
            Some(fixed) => fixed.starts.clone(),
            None if text.dialect.is_aligned => middles_of_gaps(&lines.raw, text.dialect.delimiter.len()),
            None => Vec::new(),
        },
    };
    blocks::label(ui, say!(ruler_hint), Font::Small, Tone::Faint);
    let lines = &lines.raw[..lines.raw.len().min(SHOWN_LINES)];
    let places = lines.iter().map(|line| line.chars().map(|c| measure.of(c)).sum::<usize>()).max()?;
    let clicked = ScrollArea::horizontal().show(ui, |ui| paint_lines(ui, lines, measure, places, &starts)).inner?;
    match starts.binary_search(&clicked) {
        Ok(at) => _ = starts.remove(at),
        Err(at) => starts.insert(at, clicked),
    }

    let ends = starts.iter().copied().chain([places.max(starts.last().map_or(0, |last| last + 1))]);
    let widths: Vec<String> =
        ends.zip([&0].into_iter().chain(&starts)).map(|(end, start)| (end - start).to_string()).collect();
    let widths = widths.join(",");
    let (words, widths) = match measure {
        Measure::Characters => (say!(ruler_widths, widths), widths),
        _ => (say!(ruler_widths_in_bytes, widths), widths + " bytes"),
    };
    Some(Wish::of(scene, item, words, vec![("widths", Some(widths))]))
}

/// Columns that are only lined up have no boundaries but the places that all lines leave blank.
fn middles_of_gaps(lines: &[String], least_gap: usize) -> Vec<usize> {
    let filled = lines.iter().flat_map(|line| line.chars().enumerate().filter(|(_, c)| *c != ' '));
    let used = Vec::from_iter(filled.map(|(place, _)| place).collect::<std::collections::BTreeSet<_>>());
    used.windows(2).filter(|pair| pair[1] - pair[0] > least_gap).map(|pair| (pair[0] + 1).midpoint(pair[1])).collect()
}

fn starts_of(Widths { mut widths, .. }: Widths) -> Vec<usize> {
    widths.pop();
    let end = |end: &mut usize, width: usize| {
        *end += width;
        Some(*end)
    };
    widths.into_iter().scan(0, end).collect()
}

/// Answers the place in front of which the user clicked.
fn paint_lines(ui: &mut Ui, lines: &[String], measure: Measure, places: usize, starts: &[usize]) -> Option<usize> {
    let colours = palette(ui);
    let step = paint::width_of(ui.painter(), "0000000000", Font::Mono) / 10.0;
    let size = vec2((places + 2) as f32 * step, lines.len() as f32 * LINE_HEIGHT + 8.0);
    let (area, whole) = ui.allocate_exact_size(size, Sense::hover());
    let left_of = |place: usize| area.left() + (place + 1) as f32 * step;
    ui.painter().rect_filled(area, 6, colours.panel);
    for (row, line) in lines.iter().enumerate() {
        let top = area.top() + 4.0 + row as f32 * LINE_HEIGHT;
        let mut place = 0;
        for c in line.chars() {
            let room = Rect::from_x_y_ranges(left_of(place)..=left_of(place + 3), top..=top + LINE_HEIGHT);
            if c != ' ' && ui.is_rect_visible(room) {
                paint::text(ui.painter(), room, Align::Min, c.encode_utf8(&mut [0; 4]), Font::Mono, colours.text);
            }
            place += measure.of(c);
        }
    }
    let is_clicked = |&place: &usize| {
        let gap = Rect::from_x_y_ranges(left_of(place) - step / 2.0..=left_of(place) + step / 2.0, area.y_range());
        let response = ui.interact(gap, whole.id.with(place), Sense::CLICK);
        let is_start = starts.contains(&place);
        response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_start, say!(ruler_cut, place)));
        if is_start || response.hovered() {
            let colour = if is_start { colours.accent } else { colours.faint };
            ui.painter().vline(left_of(place), area.y_range(), Stroke::new(1.5, colour));
        }
        response.clicked()
    };
    (1..places).filter(is_clicked).min()
}
