//! A pivot as a grid: its labels and figures as they are shown, copied and saved.

use std::ops::Range;
use std::sync::Arc;

use crate::app::ui::{CellView, Column, Font, Tone};
use crate::model::{DataType, Field, words};
use crate::table::{Axis, Crossed, Figure, Filter, Measure};

/// What a column holds. Unlike its title, this is the same in every language.
#[derive(Clone, PartialEq)]
pub enum Subject {
    /// `None` in a pivot that has no fields down the side.
    Labels(Option<Axis>),
    /// With the labels of its heading.
    Figures(Vec<Option<Box<str>>>, Measure),
}

pub struct Sheet {
    pub crossed: Arc<Crossed>,
    order: Option<(Subject, bool)>,
    /// The positions of its lines, in the order in which they are shown.
    pub lines: Vec<usize>,
    pub titles: Vec<Column>,
    pub subjects: Vec<Subject>,
    /// How many columns hold labels.
    labels: usize,
    pub summary: String,
}

pub fn label_in_words(label: Option<&str>) -> &str {
    match label {
        None => "(null)",
        Some("") => say!(pivot_sheet_empty_text),
        Some(label) => label,
    }
}

pub fn heading_in_words(labels: &[Option<Box<str>>]) -> String {
    let words: Vec<&str> = labels.iter().map(|label| label_in_words(label.as_deref())).collect();
    if words.is_empty() { say!(pivot_sheet_total).into() } else { words.join(" · ") }
}

impl Sheet {
    pub fn new(crossed: Arc<Crossed>, order: Option<(Subject, bool)>) -> Self {
        let pivot = &crossed.pivot;
        let of_labels = pivot.rows.iter().map(|axis| Column { is_pinned: true, ..Column::titled(&axis.title()) });
        let mut titles: Vec<Column> = of_labels.chain(pivot.rows.is_empty().then(Column::default)).collect();
        let labels = titles.len();
        titles.extend((0..crossed.width()).map(|column| {
            let (heading, measure) = crossed.parts_of(column);
            let title = match (pivot.columns.is_empty(), pivot.measures.len()) {
                (true, _) => measure.title(),
                (false, 1) => heading_in_words(&heading.labels),
                (false, _) => format!("{} · {}", heading_in_words(&heading.labels), measure.title()),
            };
            Column { is_number: crossed.type_of_figures(measure).is_number(), ..Column::titled(&words::spaced(&title)) }
        }));

        let down_the_side = (0..labels).map(|column| Subject::Labels(pivot.rows.get(column).cloned()));
        let across = (0..crossed.width()).map(|column| {
            let (heading, measure) = crossed.parts_of(column);
            Subject::Figures(heading.labels.to_vec(), measure.clone())
        });
        let subjects: Vec<Subject> = down_the_side.chain(across).collect();
        let total = crossed.lines.len() - 1;
        let sorted = order.as_ref().and_then(|(subject, is_descending)| {
            Some((subjects.iter().position(|own| own == subject)?, *is_descending))
        });
        let lines = match sorted {
            Some((column, is_descending)) if column >= labels => crossed.lines_by(column - labels, is_descending),
            Some((_, true)) => (0..total).rev().chain([total]).collect(),
            _ => (0..=total).collect(),
        };
        sorted.inspect(|&(column, is_descending)| titles[column].note = if is_descending { "↓" } else { "↑" }.into());
        let summary = summary_of(&crossed);
        Self { crossed, order, lines, titles, subjects, labels, summary }
    }

    pub fn is_of(&self, crossed: &Arc<Crossed>, order: &Option<(Subject, bool)>) -> bool {
        Arc::ptr_eq(&self.crossed, crossed) && self.order == *order
    }

    pub fn count(&self) -> u64 {
        self.lines.len() as u64
    }

    pub fn is_figure(&self, column: usize) -> bool {
        column >= self.labels
    }

    pub fn filters(&self, line: usize, column: usize) -> Vec<Filter> {
        self.crossed
            .filters(self.lines[line], column.checked_sub(self.labels).filter(|own| *own < self.crossed.width()))
    }

    fn label(&self, line: usize, column: usize) -> &str {
        match self.crossed.lines[self.lines[line]].labels.get(column) {
            Some(label) => label_in_words(label.as_deref()),
            None if column == 0 => say!(pivot_sheet_total),
            None => "",
        }
    }

    pub fn cell(&self, line: usize, column: usize) -> CellView<'_> {
        let is_last = line + 1 == self.lines.len();
        let Some(column) = column.checked_sub(self.labels) else {
            let font = if is_last { Font::Strong } else { Font::Body };
            return CellView {
                is_marked: is_last,
                ..CellView::new(words::spaced(self.label(line, column)), font, Tone::Normal)
            };
        };
        let own = self.crossed.figure(self.lines[line], column);
        match self.crossed.twin(self.lines[line], column).filter(|twin| !twin.equals(&own)) {
            Some(twin) => {
                let [own, twin] = [own, twin].map(|figure| {
                    Some(figure.shown()).filter(|text| !text.is_empty()).unwrap_or(say!(pivot_sheet_no_figure).into())
                });
                CellView {
                    is_marked: true,
                    ..CellView::new(say!(pivot_sheet_beside_spark, twin, own), Font::Mono, Tone::Warning)
                }
            }
            None => CellView { is_marked: is_last, ..CellView::new(own.shown(), Font::Mono, Tone::Normal) },
        }
    }

    /// Its columns in a file. Spark's figures come after all others.
    pub fn fields(&self) -> Vec<Field> {
        let crossed = &self.crossed;
        let kind = |column: usize| match column.checked_sub(self.labels) {
            Some(column) => crossed.type_of_figures(crossed.parts_of(column).1),
            None => crossed.pivot.rows.get(column).map_or(DataType::String, |axis| crossed.type_of_labels(axis)),
        };
        let own: Vec<Field> =
            self.titles.iter().enumerate().map(|(at, column)| Field::new(&column.title, kind(at))).collect();
        let twins = own[self.labels..].iter().filter(|_| crossed.twin(0, 0).is_some());
        let twins: Vec<Field> =
            twins.map(|field| Field::new(say!(pivot_sheet_in_spark, name = field.name), field.kind.clone())).collect();
        [own, twins].concat()
    }

    /// By [`Self::fields`].
    pub fn plain_line(&self, line: usize) -> Vec<String> {
        let labels = (0..self.labels).map(|column| self.label(line, column).into());
        let own = (0..self.crossed.width()).map(|column| self.crossed.figure(self.lines[line], column));
        let twins = (0..self.crossed.width()).filter_map(|column| self.crossed.twin(self.lines[line], column));
        labels.chain(own.chain(twins).map(|figure| figure.plain())).collect()
    }

    /// For a spreadsheet's clipboard.
    pub fn copied(&self, lines: Range<u64>, columns: Range<usize>) -> String {
        let line = |line: u64| {
            let cells = self.plain_line(line as usize).into_iter().take(columns.end).skip(columns.start);
            cells.map(|cell| words::inert(&words::visible(&cell)).into_owned()).collect::<Vec<_>>().join("\t") + "\n"
        };
        (lines.start..lines.end.min(self.count())).map(line).collect()
    }
}

fn summary_of(crossed: &Crossed) -> String {
    let pivot = &crossed.pivot;
    let measures = words::list(pivot.measures.iter().map(Measure::title));
    let mut parts = Vec::new();
    if pivot.rows.is_empty() {
        parts.push(measures);
    } else {
        parts.push(say!(pivot_sheet_groups, measures, groups = crossed.lines.len() - 1));
        // The last line may be out of sight.
        let totals = (crossed.width() - pivot.measures.len()..crossed.width())
            .map(|at| crossed.figure(crossed.lines.len() - 1, at).shown());
        parts.push(say!(pivot_sheet_over_all, totals = words::all_of(totals)));
    }
    let cells = (0..crossed.lines.len()).flat_map(|line| (0..crossed.width()).map(move |column| (line, column)));
    let differs = |(line, column)| {
        crossed.twin(line, column).is_some_and(|twin: Figure| !twin.equals(&crossed.figure(line, column)))
    };
    if crossed.twin(0, 0).is_some() && !cells.into_iter().any(differs) {
        parts.push(say!(pivot_sheet_same_in_spark).into());
    }
    words::statements(parts)
}
