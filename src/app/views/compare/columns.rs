//! Each column as it was, or as the recipe expects it, beside what it is now.

use eframe::egui::Ui;

use crate::app::ui::{CellView, Column, Font, Grid, GridState, Tone, blocks};
use crate::app::views::{Derived, Scene};
use crate::catalogue::Language;
use crate::dataset::Dataset;
use crate::model::{ExpectedColumn, name_key, words};
use crate::rules::range;

#[derive(Default)]
pub struct State {
    lines: Derived<Language, Vec<Line>>,
    grid: GridState,
}

/// The type, the share of nulls and the range.
type Side = [String; 3];

struct Line {
    name: String,
    before: Option<Side>,
    now: Option<Side>,
    has_changed: bool,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) {
        let data = &scene.report.data;
        let lines = self.lines.get(scene.report, Language::current(), || lines(data));
        let before = match data.fit.earlier {
            Some(_) => {
                [say!(side_by_side_type_before), say!(side_by_side_nulls_before), say!(side_by_side_range_before)]
            }
            None => {
                [say!(side_by_side_type_expected), say!(side_by_side_nulls_expected), say!(side_by_side_range_expected)]
            }
        };
        let now = [say!(side_by_side_type_now), say!(side_by_side_nulls_now), say!(side_by_side_range_now)];
        let titles = before.into_iter().zip(now).flat_map(|(before, now)| [before, now]);
        let columns: Vec<Column> = [say!(column_list_column)].into_iter().chain(titles).map(Column::titled).collect();
        blocks::section(ui, say!(column_list_name));
        let grid = Grid::new(say!(side_by_side_name), &columns, lines.len() as u64, 420.0);
        grid.show(ui, &mut self.grid, |row, column| {
            let line = &lines[row as usize];
            let Some(at) = column.checked_sub(1) else {
                let tone = if line.has_changed { Tone::Bad } else { Tone::Normal };
                return CellView { is_marked: line.has_changed, ..CellView::new(line.name.as_str(), Font::Mono, tone) };
            };
            match (if at % 2 == 0 { &line.before } else { &line.now }, at) {
                (Some(side), _) => CellView::new(
                    side[at / 2].as_str(),
                    Font::Body,
                    if at % 2 == 0 { Tone::Faint } else { Tone::Normal },
                ),
                (None, 0 | 1) => CellView::new(say!(side_by_side_no_column), Font::Body, Tone::Bad),
                (None, _) => CellView::default(),
            }
        });
    }
}

fn lines(data: &Dataset) -> Vec<Line> {
    let mut now = data.table().positions();
    let before: Vec<(String, Side)> = match &data.fit.earlier {
        Some(earlier) => {
            let columns = earlier.table().alignment.columns.iter().enumerate();
            columns.map(|(at, column)| (column.name.clone(), found(earlier, at))).collect()
        }
        None => data.recipe.expect.columns.iter().map(|column| (column.name.clone(), expected(column))).collect(),
    };
    let changed: std::collections::HashSet<String> =
        data.fit.breaches.iter().flat_map(|breach| breach.change.columns()).map(|name| name_key(name)).collect();
    let line = |name: String, before, at: Option<usize>| Line {
        has_changed: changed.contains(&name_key(&name)),
        name,
        before,
        now: at.map(|at| found(data, at)),
    };
    let mut lines: Vec<Line> =
        before.into_iter().map(|(name, side)| line(name.clone(), Some(side), now.remove(&name_key(&name)))).collect();
    let mut new: Vec<usize> = now.into_values().collect();
    new.sort_unstable();
    lines.extend(new.into_iter().map(|at| line(data.table().alignment.columns[at].name.clone(), None, Some(at))));
    lines
}

fn found(data: &Dataset, column: usize) -> Side {
    let total = data.fit.total(column);
    let kind = &data.table().alignment.columns[column].kind;
    let rows: u64 = data.fit.figures.iter().map(|file| file.rows).sum();
    let nulls = match rows - total.filled {
        0 => say!(side_by_side_no_nulls).into(),
        nulls => format!("{}%", words::amount((nulls as f64 * 100.0 / rows as f64).max(0.01))),
    };
    let numbers = total
        .span
        .filter(|_| kind.is_number())
        .map(|span| say!(side_by_side_range, least = words::amount(span.least), most = words::amount(span.most)));
    let days = total.days.map(|days| say!(side_by_side_range, least = days.least, most = days.most));
    [kind.to_string(), nulls, numbers.or(days).unwrap_or_default()]
}

fn expected(column: &ExpectedColumn) -> Side {
    let nulls = match column.min_filled_percent {
        0 => say!(side_by_side_any).into(),
        100 => say!(side_by_side_no_nulls).into(),
        percent => say!(side_by_side_at_most, percent = 100 - percent),
    };
    let values = match &column.values[..] {
        [] if column.typical == Default::default() => String::new(),
        [] => say!(side_by_side_typically, range = range(column.typical, |size| words::amount(size.0))),
        values => words::some_of(values.iter(), 5),
    };
    [column.kind.map_or(say!(side_by_side_any), |kind| kind.many()).into(), nulls, values]
}
