//! What a pivot works out for each of its cells.

use std::cmp::Ordering;

use foldhash::HashSet;

use crate::model::words;
use crate::scan::comparable;
use crate::scan::conditions::{hash_of, value_of};
use crate::table::Sum;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Rows,
    Sum,
    Mean,
    Smallest,
    Largest,
    Distinct,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measure {
    pub summary: Summary,
    /// Empty for the count of rows.
    pub column: String,
}

impl Summary {
    pub const ALL: [Self; 6] = [Self::Sum, Self::Mean, Self::Smallest, Self::Largest, Self::Distinct, Self::Rows];

    pub fn needs_numbers(self) -> bool {
        matches!(self, Self::Sum | Self::Mean)
    }
}

impl Measure {
    pub const ROWS: Self = Self { summary: Summary::Rows, column: String::new() };

    pub fn title(&self) -> String {
        let column = &self.column;
        match self.summary {
            Summary::Rows => say!(pivot_measure_rows).into(),
            Summary::Sum => say!(pivot_measure_sum, column),
            Summary::Mean => say!(pivot_measure_mean, column),
            Summary::Smallest => say!(pivot_measure_smallest, column),
            Summary::Largest => say!(pivot_measure_largest, column),
            Summary::Distinct => say!(pivot_measure_distinct, column),
        }
    }
}

/// All but the count of rows pass over nulls.
#[derive(Clone)]
pub(super) enum Tally {
    Rows(u64),
    Sum(Sum),
    /// The value that is furthest in this direction.
    End {
        direction: Ordering,
        is_number: bool,
        value: Option<(f64, String)>,
    },
    Distinct(Box<HashSet<u64>>),
}

impl Tally {
    /// All sums of a column have its decimal `places`.
    pub fn new(summary: Summary, is_number: bool, places: u8) -> Self {
        match summary {
            Summary::Rows => Self::Rows(0),
            Summary::Sum | Summary::Mean => Self::Sum(Sum::with_places(places)),
            Summary::Smallest => Self::End { direction: Ordering::Less, is_number, value: None },
            Summary::Largest => Self::End { direction: Ordering::Greater, is_number, value: None },
            Summary::Distinct => Self::Distinct(Box::default()),
        }
    }

    /// Answers about how many more bytes it holds now.
    #[inline]
    pub fn add(&mut self, cell: Option<&str>) -> usize {
        match (self, cell) {
            (Self::Rows(rows), _) => *rows += 1,
            (_, None) => {}
            (Self::Sum(sum), Some(cell)) => sum.add(cell),
            (Self::Distinct(seen), Some(cell)) => return 16 * usize::from(seen.insert(hash_of(cell))),
            (Self::End { direction, is_number, value }, Some(cell)) => {
                let Some(number) = (if *is_number { value_of(cell) } else { Some(0.0) }) else { return 0 };
                if value.as_ref().is_none_or(|(known, text)| order((number, cell), (*known, text)) == *direction) {
                    let before = value.replace((number, cell.into())).map_or(0, |(_, text)| text.len());
                    return cell.len().saturating_sub(before);
                }
            }
        }
        0
    }

    pub fn absorb(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Rows(rows), Self::Rows(more)) => *rows += more,
            (Self::Sum(sum), Self::Sum(more)) => sum.absorb(*more),
            (Self::Distinct(seen), Self::Distinct(more)) => seen.extend(more.iter()),
            (_, Self::End { value: Some((_, text)), .. }) => _ = self.add(Some(text)),
            _ => {}
        }
    }

    pub fn figure(&self, summary: Summary) -> Figure<'_> {
        match self {
            Self::Rows(rows) => Figure::Count(*rows),
            Self::Distinct(seen) => Figure::Count(seen.len() as u64),
            Self::Sum(sum) if sum.count == 0 => Figure::Nothing,
            Self::Sum(sum) if summary == Summary::Sum => Figure::Sum(*sum),
            Self::Sum(sum) => sum.mean().map_or(Figure::Nothing, Figure::Mean),
            Self::End { value, .. } => value.as_ref().map_or(Figure::Nothing, |(_, text)| Figure::Value(text)),
        }
    }
}

/// Long whole numbers can be one double, and still differ.
pub(super) fn order(a: (f64, &str), b: (f64, &str)) -> Ordering {
    let by_digits = || if a.0 < 0.0 { b.1.cmp(a.1) } else { a.1.cmp(b.1) };
    a.0.total_cmp(&b.0).then_with(by_digits)
}

#[derive(Clone, Copy, Debug)]
pub enum Figure<'a> {
    /// No row has a value for it.
    Nothing,
    Count(u64),
    Sum(Sum),
    Mean(f64),
    Value(&'a str),
}

impl Figure<'_> {
    pub fn shown(&self) -> String {
        match self {
            Self::Nothing => String::new(),
            Self::Count(count) => words::number(*count),
            Self::Sum(sum) => sum.text().unwrap_or_default(),
            Self::Mean(mean) if mean.abs() < 100.0 => words::rounded(*mean, 5),
            Self::Mean(mean) => words::amount(*mean),
            Self::Value(text) => (*text).into(),
        }
    }

    /// With no words and no marks between the thousands, for a file.
    pub fn plain(&self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Sum(sum) => sum.plain_text().unwrap_or_default(),
            Self::Mean(mean) => mean.to_string(),
            Self::Nothing | Self::Value(_) => self.shown(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Nothing => None,
            Self::Count(count) => Some(*count as f64),
            Self::Sum(sum) => Some(sum.value()),
            Self::Mean(mean) => Some(*mean),
            Self::Value(text) => value_of(text),
        }
    }

    /// `2.50` is 2.5.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sum(own), Self::Sum(other)) => own.equals(other),
            _ => comparable(&self.shown()) == comparable(&other.shown()),
        }
    }
}
