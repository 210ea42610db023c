//! The matrix of header groups by columns.

use std::collections::BTreeSet;

use eframe::egui::Ui;

use super::{Derived, Scene, landing, pending};
use crate::app::ui::theme::ROW_HEIGHT;
use crate::app::ui::{CellView, Column, Font, Grid, GridState, Icon, Tone, blocks, controls, paint};
use crate::dataset::{HeaderGroup, Landing};
use crate::model::{DataType, ItemId, words};
use crate::report::Report;

/// With more columns, those that differ come first.
const COLUMNS_ON_SCREEN: usize = 7;

#[derive(Default)]
pub struct State {
    /// One for each band of the matrix.
    grids: Vec<GridState>,
    /// The headers of the groups that are opened into their files.
    opened: BTreeSet<Vec<String>>,
    only_differences: bool,
    shows_types: bool,
    matrix: Derived<(usize, bool, bool), Matrix>,
}

struct Matrix {
    titles: Vec<Column>,
    /// Which columns of the table follow the first two.
    columns: Vec<usize>,
    rows: Vec<Row>,
    /// By group and column, while types are shown.
    types: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Group(usize),
    /// A group, and one of its items.
    File(usize, ItemId),
    Types,
}

impl State {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let report = scene.report;
        let opened = &self.opened;
        let headers = &report.data.headers;
        if headers.groups.is_empty() {
            let title = if report.is_complete { report.headers_title() } else { say!(headers_view_reading).into() };
            return blocks::empty_state(ui, &title, say!(headers_view_empty), |_| {});
        }
        let help = match headers.by_position {
            true => {
                say!(headers_view_by_position)
            }
            false => {
                say!(headers_view_by_name)
            }
        };
        blocks::title(ui, &report.headers_title(), help, Font::Body);

        ui.horizontal_wrapped(|ui| {
            let choices = [(false, say!(headers_view_positions)), (true, say!(headers_view_types))];
            self.shows_types = controls::segmented(ui, &choices, self.shows_types).unwrap_or(self.shows_types);
            controls::toggle(ui, say!(headers_view_only_differences), &mut self.only_differences);
            super::shape::offer(ui, scene, |suggestion| suggestion.kind == "merge");
        });
        let only_differences = self.only_differences;
        let shows_types = self.shows_types;
        let key = (opened.len(), only_differences, shows_types);
        let matrix = self.matrix.get(report, key, || Matrix::of(report, opened, only_differences, shows_types));
        let columns = &matrix.titles;
        let rows = &matrix.rows;
        let item = scene.selected_item();
        let group = item.and_then(|item| headers.group_of(item));
        let own_row =
            rows.iter().position(|row| group.zip(item).is_some_and(|(group, item)| *row == Row::File(group, item)));
        let lit_row =
            own_row.or_else(|| rows.iter().position(|row| Some(*row) == group.map(Row::Group))).map(|row| row as u64);
        let max_height = (ui.clip_rect().height() - 366.0).max(blocks::height_left(ui) * 0.7);
        let bands = matrix.bands(ui, max_height);
        self.grids.resize_with(bands.len(), GridState::default);
        let (mut clicked, mut pointed) = (None, None);
        for (band, state) in bands.iter().zip(&mut self.grids) {
            let titles: Vec<Column> = band.iter().map(|&column| columns[column].clone()).collect();
            let grid = Grid { lit_row, ..Grid::new(say!(tab_headers), &titles, rows.len() as u64, max_height) };
            let output = grid.show(ui, state, |row, at| cell(report, matrix, rows[row as usize], band[at], opened));
            clicked = clicked.or(output.clicked);
            pointed = pointed.or(clicked).or(state.cursor.filter(|_| output.moved).map(|(row, _)| row));
        }
        if matrix.columns.is_empty() {
            blocks::paragraph(ui, say!(headers_view_all_agree), Font::Body, Tone::Faint);
        }

        match pointed.map(|row| rows[row as usize]) {
            Some(Row::File(_, item)) => scene.select_item(item),
            Some(Row::Group(group)) => {
                let HeaderGroup { items, names, .. } = &headers.groups[group];
                scene.select_item(items[0]);
                if clicked.is_some() && items.len() > 1 && !self.opened.remove(names) {
                    self.opened.insert(names.clone());
                }
            }
            _ => {}
        }
        let odd = || headers.groups.iter().position(|group| group.landings.iter().any(Landing::is_harmful));
        let shown = &headers.groups[group.or_else(odd).unwrap_or(headers.groups.len() - 1)];
        let name = item
            .filter(|_| group.is_some())
            .map_or_else(|| report.data.name_of_items(&shown.items), |item| report.data.name_of(item));
        blocks::section(ui, &say!(headers_view_landings, name));
        blocks::card(ui, |ui| landing::show(ui, report, shown));
    }
}

impl Matrix {
    /// Its columns in bands that fit the width, each behind the names of the files. One band if those are too high.
    fn bands(&self, ui: &Ui, height: f32) -> Vec<Vec<usize>> {
        const NAMES_WIDTH: f32 = 300.0;
        const LEAST_WIDTH: f32 = 130.0;
        // The widths are guesses, and so few columns nearly always fit.
        if self.titles.len() < COLUMNS_ON_SCREEN {
            return vec![(0..self.titles.len()).collect()];
        }
        let most_bands = (height / ((self.rows.len() + 1) as f32 * ROW_HEIGHT + 8.0)) as usize;
        let mut bands = vec![vec![0]];
        let mut left = ui.available_width() - NAMES_WIDTH;
        for (at, column) in self.titles.iter().enumerate().skip(1) {
            let width = (paint::width_of(ui.painter(), &column.title, Font::Strong) + 20.0).max(if at > 1 {
                LEAST_WIDTH
            } else {
                70.0
            });
            if width > left && at > 2 {
                bands.push(vec![0]);
                left = ui.available_width() - NAMES_WIDTH;
            }
            if bands.len() > most_bands {
                return vec![(0..self.titles.len()).collect()];
            }
            left -= width;
            bands.last_mut().into_iter().for_each(|band| band.push(at));
        }
        bands
    }

    fn of(report: &Report, opened: &BTreeSet<Vec<String>>, only_differences: bool, shows_types: bool) -> Self {
        let headers = &report.data.headers;
        let types: Vec<_> = headers.groups.iter().filter(|_| shows_types).map(|group| report.types_in(group)).collect();
        let differs = |&column: &usize| match shows_types {
            true => types.iter().any(|own| own[column] != types[0][column]),
            false => headers.groups.iter().any(|group| !matches!(group.landings[column], Landing::InPlace(_))),
        };
        let mut columns: Vec<usize> =
            (0..headers.columns.len()).filter(|column| !only_differences || differs(column)).collect();
        if columns.len() > COLUMNS_ON_SCREEN {
            columns.sort_by_cached_key(|column| !differs(column));
        }
        let names = [say!(window_files).into(), say!(headers_view_rows).into()]
            .into_iter()
            .chain(columns.iter().map(|&column| words::spaced(&headers.columns[column].name)));
        let mut rows = Vec::new();
        for (index, group) in report.data.headers.groups.iter().enumerate() {
            rows.push(Row::Group(index));
            if group.items.len() > 1 && opened.contains(&group.names) {
                rows.extend(group.items.iter().map(|&item| Row::File(index, item)));
            }
        }
        rows.push(Row::Types);
        let title = |(at, name): (usize, String)| Column { is_number: at == 1, ..Column::titled(&name) };
        Self { titles: names.enumerate().map(title).collect(), columns, rows, types }
    }
}

fn cell<'a>(
    report: &'a Report,
    matrix: &'a Matrix,
    row: Row,
    column: usize,
    opened: &BTreeSet<Vec<String>>,
) -> CellView<'a> {
    let headers = &report.data.headers;
    let plain = |text: String| CellView::new(text, Font::Body, Tone::Normal);
    let giver = (if headers.by_position { say!(marker_gives_header) } else { say!(marker_gives_columns) }, Tone::Info);
    match (row, column) {
        (Row::Group(group), 0) => {
            let group = &headers.groups[group];
            let chip = if group.has_header {
                group.gives_header.then_some(giver)
            } else {
                Some((say!(marker_no_header), Tone::Warning))
            };
            let arrow =
                (group.items.len() > 1).then(|| if opened.contains(&group.names) { Icon::Open } else { Icon::Closed });
            CellView {
                chip,
                icon: arrow,
                font: arrow.map_or(Font::Body, |_| Font::Strong),
                keeps_end: true,
                ..plain(report.data.name_of_items(&group.items))
            }
        }
        (Row::File(_, item), 0) => {
            let gives = report
                .data
                .spark
                .prediction
                .schema_file
                .as_ref()
                .is_some_and(|file| file.path == report.data.items[item].input.entry.path);
            CellView { chip: gives.then_some(giver), indent: 17.0, keeps_end: true, ..plain(report.data.name_of(item)) }
        }
        (Row::Group(group), 1) => plain(pending(headers.groups[group].rows)),
        (Row::File(_, item), 1) => {
            // The entry of a workbook or an archive has the rows of all that it holds.
            let meant = &report.data.meant;
            let own = meant.file_of(item).and_then(|file| Some(meant.files[file].facts.as_ref()?.rows));
            plain(pending(own.or(report.entries[report.data.items[item].node].spark_rows)))
        }
        (Row::Group(group), _) if !matrix.types.is_empty() => {
            let [own, usual] = [group, 0].map(|group| matrix.types[group][matrix.columns[column - 2]].as_str());
            match own == usual {
                true => CellView::new(own, Font::Body, Tone::Normal),
                false => CellView {
                    icon: Some(Icon::Triangle),
                    is_marked: true,
                    ..CellView::new(own, Font::Body, Tone::Warning)
                },
            }
        }
        (Row::Group(group), _) => {
            let column = matrix.columns[column - 2];
            let chip =
                headers.is_likely_rename(group, column).then_some((say!(headers_view_likely_rename), Tone::Info));
            CellView { chip, ..landing_cell(&headers.groups[group].landings[column], headers.by_position) }
        }
        (Row::File(..), _) | (Row::Types, 1) => CellView::default(),
        (Row::Types, 0) => CellView::new(
            if headers.by_position { say!(headers_view_type_as_meant) } else { say!(headers_view_type) },
            Font::Body,
            Tone::Faint,
        ),
        (Row::Types, _) => CellView::new(type_name(report, matrix.columns[column - 2]), Font::Body, Tone::Faint),
    }
}

fn landing_cell(landing: &Landing, by_position: bool) -> CellView<'static> {
    let (icon, tone) = match landing {
        Landing::InPlace(_) => (Icon::Check, Tone::Faint),
        Landing::Near(..) => (Icon::Check, Tone::Info),
        Landing::Moved(..) => (Icon::Swap, Tone::Bad),
        Landing::Dropped(_) | Landing::Uncut(_) => (Icon::Cross, Tone::Bad),
        Landing::Retyped(..) => (Icon::Triangle, Tone::Warning),
        Landing::Missing => (Icon::Barred, if by_position { Tone::Warning } else { Tone::Faint }),
    };
    let text = if let Landing::Near(at, name) = landing {
        Landing::Near(*at, words::spaced(name)).describe()
    } else {
        landing.describe()
    };
    CellView { icon: Some(icon), is_marked: tone != Tone::Faint, ..CellView::new(text, Font::Body, tone) }
}

fn type_name(report: &Report, column: usize) -> String {
    let reason = report.data.meant.alignment.text_reasons.get(column).copied().flatten();
    match (&report.data.headers.columns[column].kind, reason) {
        _ if report.data.headers.by_position && !report.data.meant.is_complete => "…".into(),
        (DataType::String, Some(reason)) => {
            say!(with_remark, text = DataType::String.plain_word(), remark = reason.in_short())
        }
        (DataType::String, None) if report.data.headers.by_position => DataType::String.plain_word().into(),
        (kind, _) => kind.with_plain_word(),
    }
}
