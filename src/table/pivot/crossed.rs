//! A pivot that is worked out: its lines and columns in their order, and the figure where two cross.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::tallies::{Labels, TOTAL, Tallies};
use super::tally::{Figure, Measure, Summary, order};
use super::{Axis, Pivot};
use crate::meant::is_period_name;
use crate::model::{DataType, Fault, Field, Limit};
use crate::scan::comparable;
use crate::scan::conditions::value_of;
use crate::table::{Filter, position_of};

const MOST_COLUMNS: usize = 2_000;

pub struct Crossed {
    pub pivot: Pivot,
    /// Each ends with the total.
    pub lines: Vec<Heading>,
    pub columns: Vec<Heading>,
    /// The types of the table's columns.
    fields: Vec<Field>,
    own: Tallies,
    twin: Option<Tallies>,
}

pub struct Heading {
    /// Empty for the total.
    pub labels: Labels,
    /// Of the labels in the reading that is shown, and in the other.
    hashes: [Option<u64>; 2],
    first_row: u64,
}

/// How the labels of one field are put in order.
#[derive(Clone, Copy)]
enum Sequence {
    Numbers,
    Texts,
    /// Names of months, which the files have in a better order than the alphabet.
    AsMet,
}

impl Crossed {
    pub(super) fn new(
        pivot: Pivot,
        fields: &[Field],
        mut own: Tallies,
        mut twin: Option<Tallies>,
    ) -> Result<Self, Fault> {
        let mut headings = |side: usize| {
            let others = twin.as_mut().map(|twin| std::mem::take(&mut twin.labels[side])).unwrap_or_default();
            let mut all = paired(std::mem::take(&mut own.labels[side]), others);
            all.retain(|heading| !heading.labels.is_empty());
            sort(&mut all);
            all.push(Heading { labels: Labels::default(), hashes: [Some(TOTAL); 2], first_row: 0 });
            all
        };
        let (lines, columns) = (headings(0), headings(1));
        if columns.len() * pivot.measures.len() > MOST_COLUMNS {
            return Err(Fault::not_checked(Limit::PivotSize));
        }
        Ok(Self { pivot, lines, columns, fields: fields.into(), own, twin })
    }

    /// The columns of figures. Each heading across has one for each measure.
    pub fn width(&self) -> usize {
        self.columns.len() * self.pivot.measures.len()
    }

    pub fn parts_of(&self, column: usize) -> (&Heading, &Measure) {
        let measures = &self.pivot.measures;
        (&self.columns[column / measures.len()], &measures[column % measures.len()])
    }

    pub fn figure(&self, line: usize, column: usize) -> Figure<'_> {
        self.figure_in(&self.own, 0, line, column)
    }

    /// In the other reading, if that was asked for.
    pub fn twin(&self, line: usize, column: usize) -> Option<Figure<'_>> {
        self.twin.as_ref().map(|twin| self.figure_in(twin, 1, line, column))
    }

    fn figure_in<'a>(&self, tallies: &'a Tallies, side: usize, line: usize, column: usize) -> Figure<'a> {
        let (across, measure) = self.parts_of(column);
        let Some((down, across)) = self.lines[line].hashes[side].zip(across.hashes[side]) else {
            return Figure::Nothing;
        };
        tallies.figure([down, across], column % self.pivot.measures.len(), measure.summary)
    }

    /// Exactly the rows behind a figure pass these. With no column, those behind its whole line.
    pub fn filters(&self, line: usize, column: Option<usize>) -> Vec<Filter> {
        let down = self.pivot.rows.iter().zip(&self.lines[line].labels);
        let across = column.into_iter().flat_map(|at| self.pivot.columns.iter().zip(&self.parts_of(at).0.labels));
        down.chain(across).map(|(axis, label)| axis.filter(label.as_deref())).collect()
    }

    /// The lines by their figures in one column. Those with none come last, and then the total.
    pub fn lines_by(&self, column: usize, is_descending: bool) -> Vec<usize> {
        let total = self.lines.len() - 1;
        let key = |line: usize| match self.figure(line, column) {
            Figure::Nothing => (None, line),
            figure @ Figure::Value(text) => (Some((figure.number().unwrap_or(0.0), text)), line),
            figure => (Some((figure.number().unwrap_or(0.0), "")), line),
        };
        let mut keyed: Vec<_> = (0..total).map(key).collect();
        keyed.sort_by(|(a, _), (b, _)| match (a, b) {
            (Some(a), Some(b)) if is_descending => order(*b, *a),
            (Some(a), Some(b)) => order(*a, *b),
            _ => a.is_none().cmp(&b.is_none()),
        });
        keyed.into_iter().map(|(_, line)| line).chain([total]).collect()
    }

    pub fn type_of_labels(&self, axis: &Axis) -> DataType {
        self.type_of(&axis.column).filter(|_| axis.period.is_none()).unwrap_or(DataType::String)
    }

    pub fn type_of_figures(&self, measure: &Measure) -> DataType {
        match (measure.summary, self.type_of(&measure.column)) {
            (Summary::Rows | Summary::Distinct, _) => DataType::Long,
            (Summary::Sum, Some(kind)) if kind.is_integer() || matches!(kind, DataType::Decimal { .. }) => kind,
            (Summary::Sum | Summary::Mean, _) => DataType::Double,
            (Summary::Smallest | Summary::Largest, kind) => kind.unwrap_or(DataType::String),
        }
    }

    fn type_of(&self, name: &str) -> Option<DataType> {
        Some(self.fields[position_of(&self.fields, name)?].kind.clone())
    }
}

/// Labels that are written the same are paired first, and then those that are one number or date in two spellings.
fn paired(own: HashMap<u64, (Labels, u64)>, mut others: HashMap<u64, (Labels, u64)>) -> Vec<Heading> {
    let heading = |(hash, (labels, first_row))| Heading {
        labels,
        hashes: [Some(hash), others.remove(&hash).map(|_| hash)],
        first_row,
    };
    let mut all: Vec<Heading> = own.into_iter().map(heading).collect();
    let loose = |labels: &Labels| -> Vec<Option<String>> {
        let bare = |label: &str| if label.trim() == label { comparable(label) } else { label }.to_owned();
        labels.iter().map(|label| label.as_deref().map(bare)).collect()
    };
    let lone = all.iter().enumerate().filter(|(_, heading)| heading.hashes[1].is_none() && !others.is_empty());
    let mut lone: HashMap<_, usize> = lone.map(|(at, heading)| (loose(&heading.labels), at)).collect();
    let mut others = Vec::from_iter(others);
    others.sort_unstable_by_key(|(_, (_, first_row))| *first_row);
    for (hash, (labels, first_row)) in others {
        match lone.remove(&loose(&labels)) {
            Some(at) => all[at].hashes[1] = Some(hash),
            None => all.push(Heading { labels, hashes: [None, Some(hash)], first_row }),
        }
    }
    all
}

/// By the first field, then by the second, and so on. Null comes last.
fn sort(all: &mut [Heading]) {
    for field in (0..all.first().map_or(0, |first| first.labels.len())).rev() {
        let labels = || all.iter().filter_map(|heading| heading.labels[field].as_deref());
        let sequence = match () {
            () if labels().all(|label| value_of(label).is_some()) => Sequence::Numbers,
            () if labels().all(|label| label.starts_with(char::is_alphabetic) && is_period_name(label)) => {
                Sequence::AsMet
            }
            () => Sequence::Texts,
        };
        let mut first_rows: HashMap<Box<str>, u64> = HashMap::default();
        for heading in all.iter().filter(|_| matches!(sequence, Sequence::AsMet)) {
            let Some(label) = heading.labels[field].clone() else { continue };
            first_rows.entry(label).and_modify(|row| *row = heading.first_row.min(*row)).or_insert(heading.first_row);
        }
        let rank = |label: &str| match sequence {
            Sequence::Numbers => value_of(label).unwrap_or(0.0),
            Sequence::AsMet => first_rows[label] as f64,
            Sequence::Texts => 0.0,
        };
        all.sort_by(|a, b| match (a.labels[field].as_deref(), b.labels[field].as_deref()) {
            (Some(a), Some(b)) => rank(a).total_cmp(&rank(b)).then_with(|| in_any_case(a, b)),
            (a, b) => a.is_none().cmp(&b.is_none()),
        });
    }
}

fn in_any_case(a: &str, b: &str) -> Ordering {
    let small = |byte: u8| byte.to_ascii_lowercase();
    a.bytes().map(small).cmp(b.bytes().map(small)).then_with(|| a.cmp(b))
}
