//! One measure of a pivot as bars or lines: a place for each of its lines, and a colour for each of its columns.

use eframe::egui::{Role, Ui, WidgetInfo};
use egui_plot::{Bar, BarChart, GridMark, Legend, Line, Plot, PlotUi, Points};

use super::sheet::{Sheet, heading_in_words};
use crate::app::ui::{Font, Tone, blocks, palette};
use crate::model::words;

/// More than these cannot be told apart.
const MOST_BARS: usize = 60;
const MOST_POINTS: usize = 2_000;
const MOST_SERIES: usize = 12;
/// Of a label under the chart.
const LABEL_WIDTH: f32 = 84.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Chart {
    #[default]
    None,
    Bars,
    Lines,
}

struct Series {
    name: String,
    values: Vec<Value>,
}

struct Value {
    place: usize,
    height: f64,
    /// As the grid shows it.
    shown: String,
}

impl Chart {
    pub fn choices() -> [(Self, &'static str); 3] {
        [
            (Self::None, say!(pivot_chart_none)),
            (Self::Bars, say!(pivot_chart_bars)),
            (Self::Lines, say!(pivot_chart_lines)),
        ]
    }

    pub fn show(self, ui: &mut Ui, sheet: &Sheet, measure: usize, height: f32) {
        if self == Self::None {
            return;
        }
        let (places, series, is_all) = self.contents(sheet, measure);
        let title = say!(pivot_chart_title, measure = sheet.crossed.pivot.measures[measure].title());
        let mut height = height;
        if !is_all {
            let shown = say!(pivot_chart_cut, places = places.len(), colours = series.len());
            height -= blocks::label(ui, &shown, Font::Small, Tone::Warning).rect.height() + 8.0;
        }
        let every = (places.len() as f32 * LABEL_WIDTH / ui.available_width()).ceil().max(1.0) as usize;
        let marks = |_| {
            (0..places.len())
                .step_by(every)
                .map(|at| GridMark { value: at as f64, step_size: places.len() as f64 })
                .collect()
        };
        let colours = palette(ui).series;
        let plot = Plot::new("pivot")
            .height(height.max(120.0))
            .legend(Legend::default().follow_insertion_order(true))
            .include_y(0.0)
            .include_x(-0.5)
            .include_x(places.len() as f64 - 0.5 + if series.len() > 1 { places.len() as f64 * 0.15 } else { 0.0 })
            .x_grid_spacer(marks)
            .x_axis_formatter(|mark, _| words::shortened(&places[mark.value as usize], 18).into())
            .y_axis_formatter(|mark, _| words::amount(mark.value))
            .show_grid([false, true])
            .grid_color(palette(ui).line)
            .grid_fade(0.0)
            .grid_spacing(24.0..=300.0)
            .show_crosshair(false)
            .show_x(false)
            // The plot writes a bar's figure above it, where the frame or the legend can hide it.
            .show_y(self == Self::Lines)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false);
        let draw = |plot: &mut PlotUi| {
            let pointer = plot.pointer_coordinate();
            let mut tip = None;
            for (at, own) in series.iter().enumerate() {
                let colour = colours[at % colours.len()].gamma_multiply(if at < colours.len() { 1.0 } else { 0.55 });
                if self == Self::Lines {
                    let points: Vec<[f64; 2]> =
                        own.values.iter().map(|value| [value.place as f64, value.height]).collect();
                    plot.line(Line::new(&own.name, points.clone()).color(colour).width(2.0_f32));
                    plot.points(Points::new(&own.name, points).color(colour).radius(3.0_f32));
                } else {
                    let width = 0.8 / series.len() as f64;
                    let middle = |value: &Value| value.place as f64 - 0.4 + (at as f64 + 0.5) * width;
                    let bar = |value: &Value| Bar::new(middle(value), value.height).width(width * 0.92).fill(colour);
                    plot.bar_chart(BarChart::new(&own.name, own.values.iter().map(bar).collect()).color(colour));
                    let is_pointed_at =
                        |value: &&Value| pointer.is_some_and(|point| (point.x - middle(value)).abs() < width / 2.0);
                    if let Some(value) = own.values.iter().find(is_pointed_at) {
                        tip = Some(format!("{} · {}\n{}", places[value.place], own.name, value.shown));
                    }
                }
            }
            tip
        };
        let drawn = plot.show(ui, draw);
        drawn.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &title));
        if let Some(tip) = drawn.inner {
            drawn.response.on_hover_text_at_pointer(tip);
        }
    }

    /// The places along the foot, the series, and whether those are all. Time runs along the foot of a line chart.
    fn contents(self, sheet: &Sheet, measure: usize) -> (Vec<String>, Vec<Series>, bool) {
        let crossed = &sheet.crossed;
        let without_total = |count: usize| (count - 1).max(1);
        let lines = &sheet.lines[..without_total(sheet.lines.len())];
        let counts = [lines.len(), without_total(crossed.columns.len())];
        let name = |side: usize, at: usize| match side {
            0 => heading_in_words(&crossed.lines[lines[at]].labels),
            _ if crossed.pivot.columns.is_empty() => crossed.pivot.measures[measure].title(),
            _ => heading_in_words(&crossed.columns[at].labels),
        };
        let is_time = |side: usize| crate::meant::find_period(&name(side, 0)).is_some() && counts[side] > 1;
        let foot = usize::from(counts[0] == 1 || (self == Self::Lines && is_time(1) && !is_time(0)));
        let most_places = if self == Self::Lines { MOST_POINTS } else { MOST_BARS };
        let places: Vec<String> =
            (0..counts[foot].min(most_places)).map(|at| words::visible(&name(foot, at)).into()).collect();
        let series = |own: usize| {
            let value = |place: usize| {
                let (line, column) = if foot == 0 { (place, own) } else { (own, place) };
                let figure = crossed.figure(lines[line], column * crossed.pivot.measures.len() + measure);
                Some(Value { place, height: figure.number()?, shown: figure.shown() })
            };
            Series {
                name: words::visible(&name(1 - foot, own)).into(),
                values: (0..places.len()).filter_map(value).collect(),
            }
        };
        let series = (0..counts[1 - foot].min(MOST_SERIES)).map(series).collect();
        (places, series, counts[foot] <= most_places && counts[1 - foot] <= MOST_SERIES)
    }
}
