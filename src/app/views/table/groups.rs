//! The rows in groups, each with its count, sum and mean; Spark's figures stand beside those meant.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::Ui;

use super::{Listed, TableAction, why_no_rows};
use crate::app::ui::{CellView, Column, Font, Grid, GridState, Tone, blocks, controls};
use crate::app::views::{Fetched, Scene};
use crate::model::{DataType, Fault, Field, words};
use crate::report::{Reading, Report};
use crate::table::{Filter, Found, Group, Grouping, Listing, RowQuery, Scope, Table, twins_of};
use crate::work::Job;

#[derive(Default)]
pub struct State {
    pub totals: Fetched<(Reading, RowQuery, Grouping), Result<Arc<Totals>, Fault>>,
    grid: GridState,
}

pub struct Totals {
    pub titles: Vec<Column>,
    /// The groups of the reading that is shown, and of the other if it may differ.
    sides: Vec<Vec<Group>>,
    /// For each line, its group on each side. The largest comes first.
    lines: Vec<[Option<u32>; 2]>,
    other_rows: u64,
}

/// The column that people most likely want to sum: an amount rather than a count.
pub fn usual_sum(report: &Report, reading: Reading, by: &str) -> Option<String> {
    let meant = report.columns(Reading::Meant);
    let likelihood = |name: &&str| match meant.iter().find(|column| column.name == *name).map(|column| &column.kind) {
        Some(DataType::Decimal { scale: 1..=4, .. }) => 2,
        Some(kind) if !kind.is_integer() => 1,
        _ => 0,
    };
    summable(report, reading).filter(|name| *name != by).max_by_key(likelihood).map(Into::into)
}

fn summable(report: &Report, reading: Reading) -> impl Iterator<Item = &str> {
    let columns = report.columns(reading).iter().enumerate().take(MOST_CHOICES);
    columns.filter(move |(at, _)| report.holds_numbers(reading, *at)).map(|(_, column)| column.name.as_str())
}

/// A menu holds no more columns. Any other is chosen in its own menu.
const MOST_CHOICES: usize = 300;

impl super::State {
    pub(super) fn groups_pane(&mut self, ui: &mut Ui, scene: &Scene, reading: Reading, listed: &Listed) {
        ui.horizontal_wrapped(|ui| self.group_menus(ui, scene.report, reading));
        let Some(grouping) = &self.grouping else {
            return blocks::empty_state(
                ui,
                "Choose a column to group by",
                "Each of its values gets a line with its rows, sum and mean.",
                |_| {},
            );
        };
        if !listed.is_all {
            return self.progress(ui, scene, listed);
        }
        let query = RowQuery { order: None, ..self.shown.key.1.clone() };
        let work = || {
            let listing = listed.listing.clone();
            let query = query.clone();
            let grouping = grouping.clone();
            move |report: &Report, job: &Job| Totals::of(report, listing, reading, &query, &grouping, job).map(Arc::new)
        };
        let State { totals, grid } = &mut self.groups;
        let totals = match totals.get(scene, (reading, query.clone(), grouping.clone()), work) {
            Some(Ok(totals)) => totals,
            Some(Err(fault)) => return blocks::remark(ui, Tone::Warning, &fault.to_string()),
            None => return totals.progress(ui, scene),
        };
        let max_height = ui.clip_rect().bottom() - ui.cursor().top() - 60.0;
        let lit_row = grid.cursor.map(|(row, _)| row);
        let list = Grid { lit_row, ..Grid::new("Groups", &totals.titles, totals.count(), max_height) };
        let output = list.show(ui, grid, |line, column| totals.cell(line as usize, column));
        let mut is_opened = output.opened;
        output.menu(|ui| is_opened |= controls::menu_item(ui, "Show its rows"));
        if let Some(group) = grid.cursor.filter(|_| is_opened).and_then(|(line, _)| totals.group(line as usize, 0)) {
            self.actions.push(TableAction::Filter(Filter { column: grouping.by.clone(), test: group.test() }));
        }
        let count = match totals.other_rows {
            0 => words::count(totals.count(), "group"),
            rows => format!(
                "The first {}; {} are in later ones",
                words::count(totals.count(), "group"),
                words::count(rows, "row")
            ),
        };
        blocks::label(ui, &format!("{count}. Double-click one for its rows."), Font::Small, Tone::Faint);
    }

    fn group_menus(&mut self, ui: &mut Ui, report: &Report, reading: Reading) {
        let names = report
            .columns(reading)
            .iter()
            .take(MOST_CHOICES)
            .map(|column| (column.name.as_str(), column.name.as_str()));
        let by = self.grouping.as_ref().map(|grouping| grouping.by.as_str());
        let label = format!("Group by: {}", by.unwrap_or("choose"));
        self.actions.extend(
            controls::menu(ui, &label, &names.collect::<Vec<_>>(), by).map(|name| TableAction::Group(name.into())),
        );
        let Some(grouping) = &mut self.grouping else { return };
        let label = format!("Sum of: {}", grouping.summed.as_deref().unwrap_or("nothing"));
        let choices: Vec<_> =
            [(None, "nothing")].into_iter().chain(summable(report, reading).map(|name| (Some(name), name))).collect();
        if let Some(chosen) = controls::menu(ui, &label, &choices, Some(grouping.summed.as_deref())) {
            grouping.summed = chosen.map(Into::into);
        }
    }
}

impl Totals {
    fn of(
        report: &Report,
        listing: Listing,
        reading: Reading,
        query: &RowQuery,
        grouping: &Grouping,
        job: &Job,
    ) -> Result<Self, Fault> {
        let own = grouping.run(Table::new(report, listing), job)?;
        let other_rows = own.other_rows;
        let mut sides = vec![own.all];
        let mut readings = vec![reading];
        let other = if reading == Reading::Spark { Reading::Meant } else { Reading::Spark };
        let has_twin =
            !query.only_damaged && !matches!(query.scope, Scope::Partition(_)) && why_no_rows(report, other).is_none();
        if has_twin && report.readings_may_differ() && other_rows == 0 {
            let found = Found::default();
            query.run(report, other, &found, job)?;
            sides.push(grouping.run(Table::new(report, Listing::Found(other, found)), job)?.all);
            readings.push(other);
        }
        let others = sides.get(1).map_or(&[][..], Vec::as_slice);
        let twins = twins_of(&sides[0], others);
        let matched: HashSet<u32> = twins.iter().flatten().copied().collect();
        let mut lines: Vec<[Option<u32>; 2]> = (0..).zip(twins).map(|(at, twin)| [Some(at), twin]).collect();
        lines.extend((0..others.len() as u32).filter(|at| !matched.contains(at)).map(|at| [None, Some(at)]));
        let size = |line: &[Option<u32>; 2]| {
            let group = line.iter().zip(&sides).find_map(|(at, side)| side.get((*at)? as usize));
            group.map_or(0.0, |group| if grouping.summed.is_some() { group.sum.value() } else { group.rows as f64 })
        };
        let mut sized: Vec<(f64, [Option<u32>; 2])> = lines.into_iter().map(|line| (size(&line), line)).collect();
        sized.sort_by(|a, b| b.0.total_cmp(&a.0));

        let figures = if grouping.summed.is_some() { &["Rows", "Sum", "Mean"][..] } else { &["Rows"] };
        let title = |figure: &str, reading: &Reading| match reading {
            _ if readings.len() == 1 => Column::titled(figure),
            Reading::Spark => Column::titled(&format!("{figure} in Spark")),
            Reading::Meant => Column::titled(&format!("{figure} as meant")),
        };
        let titles = figures.iter().flat_map(|figure| readings.iter().map(|reading| title(figure, reading)));
        let titles = [Column::titled(&grouping.by)].into_iter().chain(titles).collect();
        crate::app::trace::note(format_args!("groups done"));
        Ok(Self { titles, sides, lines: sized.into_iter().map(|(_, line)| line).collect(), other_rows })
    }

    /// Its columns in a file: the value, and then the figures.
    pub fn fields(&self) -> Vec<Field> {
        let kind = |at: usize| if at == 0 { DataType::String } else { DataType::Double };
        self.titles.iter().enumerate().map(|(at, column)| Field::new(&column.title, kind(at))).collect()
    }

    pub fn count(&self) -> u64 {
        self.lines.len() as u64
    }

    fn group(&self, line: usize, side: usize) -> Option<&Group> {
        self.sides.get(side)?.get(self.lines.get(line)?[side]? as usize)
    }

    fn label(&self, line: usize) -> Option<&str> {
        self.group(line, 0).or(self.group(line, 1))?.label.as_deref()
    }

    /// A cell for a file. A spreadsheet would take a figure with words or commas for text.
    pub fn plain_cell(&self, line: usize, column: usize) -> String {
        let Some(at) = column.checked_sub(1) else {
            return match self.label(line) {
                None => "(null)".into(),
                Some("") => "(empty text)".into(),
                Some(label) => label.into(),
            };
        };
        let group = self.group(line, at % self.sides.len());
        match at / self.sides.len() {
            0 => group.map_or(0, |group| group.rows).to_string(),
            1 => group.and_then(|group| group.sum.plain_text()).unwrap_or_default(),
            _ => group.and_then(|group| group.sum.mean()).map(|mean| mean.to_string()).unwrap_or_default(),
        }
    }

    pub fn cell(&self, line: usize, column: usize) -> CellView<'_> {
        let Some(at) = column.checked_sub(1) else {
            return match self.label(line) {
                None => CellView::of_value(None),
                Some("") => CellView { chip: Some(("empty text", Tone::Faint)), ..CellView::default() },
                Some(label) => CellView::new(words::spaced(label), Font::Mono, Tone::Normal),
            };
        };
        let figure = at / self.sides.len();
        let side = at % self.sides.len();
        let empty = Group::default();
        let [own, twin] = [side, self.sides.len() - 1 - side].map(|side| self.group(line, side).unwrap_or(&empty));
        let spelled = |mean: f64| if mean.abs() < 100.0 { words::rounded(mean, 5) } else { words::amount(mean) };
        let mean = |group: &Group| group.sum.mean().map(spelled).unwrap_or_default();
        let (text, differs) = match figure {
            0 => (words::number(own.rows), own.rows != twin.rows),
            1 => (own.sum.text().unwrap_or_default(), !own.sum.equals(&twin.sum)),
            _ => (mean(own), mean(own) != mean(twin)),
        };
        CellView {
            is_marked: differs,
            ..CellView::new(text, Font::Mono, if differs { Tone::Warning } else { Tone::Normal })
        }
    }
}
