//! The rows and a sum of each file as bars, in which an odd month stands out.

use eframe::egui::{Align, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::ui::{Font, Tone, blocks, controls, paint, palette};
use crate::app::views::{Derived, Scene};
use crate::dataset::{Dataset, FileFigures};
use crate::model::{ItemId, name_key, words};

/// Of each folder, the last so many files get a bar.
const MOST_BARS: usize = 36;
const HEIGHT: f32 = 92.0;
/// A value this many times above or below the median is odd.
const ODD_FACTOR: f64 = 3.0;

#[derive(Default)]
pub struct State {
    summed: Option<String>,
    bars: Derived<Option<String>, [Vec<Bar>; 2]>,
}

struct Bar {
    name: String,
    value: f64,
    /// For a file of this drop.
    item: Option<ItemId>,
    is_odd: bool,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let data = &scene.report.data;
        let is_summable = |name: &String| !data.recipe.expect.key.contains(name);
        let mut numbers: Vec<_> = data
            .table()
            .alignment
            .columns
            .iter()
            .filter(|column| column.kind.is_number() && is_summable(&column.name))
            .collect();
        // An amount says more than a count.
        numbers.sort_by_key(|column| column.kind.is_integer());
        let names: Vec<&str> = numbers.iter().take(40).map(|column| column.name.as_str()).collect();
        let changed = data.fit.breaches.iter().flat_map(|breach| breach.change.columns());
        let wanted = self.summed.iter().chain(changed).find_map(|name| names.iter().find(|own| **own == name));
        let summed = wanted.or(names.first()).copied();
        let [rows, sums] = self.bars.get(scene.report, summed.map(Into::into), || {
            let sums = summed.map(|name| {
                bars(data, |data, file| Some(file.columns[*data.table().positions().get(&name_key(name))?].sum))
            });
            [bars(data, |_, file| Some(file.rows as f64)), sums.unwrap_or_default()]
        });
        blocks::section(ui, say!(file_bars_title));
        ui.columns(2, |halves| {
            blocks::card(&mut halves[0], |ui| {
                blocks::ends(
                    ui,
                    |ui| drop(blocks::label(ui, say!(column_facts_rows), Font::Strong, Tone::Normal)),
                    |_| {},
                );
                chart(ui, scene, rows, |file, value| say!(file_bars_rows, file, value));
            });
            let Some(name) = summed else { return };
            blocks::card(&mut halves[1], |ui| {
                let choices: Vec<(&str, &str)> = names.iter().map(|name| (*name, *name)).collect();
                let title = |ui: &mut Ui| drop(blocks::label(ui, say!(file_bars_sum_of), Font::Strong, Tone::Normal));
                if let Some(chosen) = blocks::ends(ui, title, |ui| controls::menu(ui, name, &choices, summed)) {
                    self.summed = Some(chosen.into());
                }
                chart(ui, scene, sums, |file, value| say!(file_bars_sum, file, value));
            });
        });
        let legend = say!(file_bars_legend);
        blocks::paragraph(ui, legend, Font::Small, Tone::Faint);
    }
}

fn bars(data: &Dataset, value_of: impl Fn(&Dataset, &FileFigures) -> Option<f64>) -> Vec<Bar> {
    let mut all = Vec::new();
    for (own, is_earlier) in
        data.fit.earlier.as_deref().map(|earlier| (earlier, true)).into_iter().chain([(data, false)])
    {
        let files = &own.fit.figures[own.fit.figures.len().saturating_sub(MOST_BARS)..];
        all.extend(files.iter().filter_map(|file| {
            let item = (!is_earlier).then_some(file.item);
            Some(Bar { name: own.name_of(file.item), value: value_of(own, file)?, item, is_odd: false })
        }));
    }
    let has_earlier = all.iter().any(|bar| bar.item.is_none());
    let mut usual: Vec<f64> =
        all.iter().filter(|bar| bar.item.is_none() || !has_earlier).map(|bar| bar.value.abs()).collect();
    usual.sort_by(f64::total_cmp);
    let median = usual.get(usual.len() / 2).copied().unwrap_or_default();
    for bar in &mut all {
        bar.is_odd = !(median / ODD_FACTOR..=median * ODD_FACTOR).contains(&bar.value.abs());
    }
    all
}

/// `describe` names a bar by its file and its value.
fn chart(ui: &mut Ui, scene: &mut Scene, bars: &[Bar], describe: fn(&str, &str) -> String) {
    let (area, whole) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let plot = area.with_max_y(area.bottom() - 20.0);
    let colours = palette(ui);
    let (low, high) =
        bars.iter().fold((0.0, f64::MIN_POSITIVE), |(low, high), bar| (bar.value.min(low), bar.value.max(high)));
    let y_of = |value: f64| plot.bottom() - ((value - low) / (high - low)) as f32 * plot.height();
    let step = (plot.width() / bars.len() as f32).min(44.0);
    let mut told = bars.iter().rfind(|bar| bar.is_odd).or(bars.last());
    for (index, bar) in bars.iter().enumerate() {
        let left = plot.left() + step * index as f32;
        let slot = Rect::from_x_y_ranges(left..=left + step * 0.8, plot.y_range());
        let response = ui.interact(slot, whole.id.with(index), Sense::CLICK);
        let label = || {
            let figure = describe(&bar.name, &words::amount(bar.value));
            if bar.is_odd { words::clauses([figure.as_str(), say!(file_bars_odd)]) } else { figure }
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, label()));
        if response.hovered() || bar.is_odd {
            ui.painter().rect_filled(slot, 2, if bar.is_odd { colours.tint(Tone::Bad) } else { colours.hover });
        }
        let fill = match bar.item {
            _ if bar.is_odd => colours.ink(Tone::Bad),
            Some(_) => colours.accent,
            None => colours.faint.gamma_multiply(0.5),
        };
        let top = y_of(bar.value.max(0.0));
        let bottom = y_of(bar.value.min(0.0));
        ui.painter().rect_filled(Rect::from_x_y_ranges(slot.x_range(), top.min(bottom - 2.0)..=bottom), 2, fill);
        told = if response.hovered() { Some(bar) } else { told };
        bar.item.filter(|_| response.clicked()).inspect(|&item| scene.select_item(item));
    }
    ui.painter().hline(plot.x_range(), y_of(0.0), colours.border());
    if let Some(bar) = told {
        let line = area.with_min_y(plot.bottom() + 4.0);
        let ink = if bar.is_odd { colours.ink(Tone::Bad) } else { colours.faint };
        let figure = paint::text(ui.painter(), line, Align::Max, &words::amount(bar.value), Font::Small, ink);
        paint::text(ui.painter(), line.with_max_x(figure.left() - 8.0), Align::Min, &bar.name, Font::Small, ink);
    }
}
