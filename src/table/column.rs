//! What columns hold, from one pass in bounded memory.

use std::collections::BTreeMap;

use super::batch::Batch;
use super::filter::label_of;
use super::numbers::{Numbers, Sum};
use super::stream::Table;
use super::values::{Distinct, Values};
use crate::meant::{WORDS, words_of};
use crate::model::{Family, Fault, Field};
use crate::scan::conditions::Test;
use crate::work::Job;

pub(super) const BARS: usize = 8;
const MOST_CHOICES: usize = 200;
/// How many different values are counted in one column, and in all together.
const MOST_VALUES: usize = 20_000;
const MOST_VALUES_IN_ALL: usize = 200_000;

#[derive(Debug)]
pub struct ColumnSummary {
    pub rows: u64,
    pub nulls: u64,
    pub empties: u64,
    /// Empty text is a value too, as in SQL.
    pub distinct: Distinct,
    pub range: Option<(String, String)>,
    /// For a column that is mostly numbers.
    pub sum: Option<Sum>,
    /// A histogram of numbers or dates, or else the most frequent values.
    pub bars: Vec<Bar>,
    pub is_histogram: bool,
    /// The most frequent values, to choose from.
    pub choices: Vec<Bar>,
}

#[derive(Debug)]
pub struct Bar {
    pub label: String,
    pub count: u64,
    /// Exactly its rows pass this.
    pub test: Test,
}

#[derive(Clone)]
struct Tally {
    column: usize,
    rows: u64,
    nulls: u64,
    empties: u64,
    values: Values,
    numbers: Numbers,
    texts: Option<(String, String)>,
    /// For dates: by year and month, as in `2024-01`.
    months: Option<BTreeMap<String, u64>>,
}

/// An id and a year are numbers whose sum means nothing.
pub fn is_amount(column: &Field) -> bool {
    let words = words_of(&column.name);
    let is_key = words.last().is_some_and(|last| WORDS.names_a_key(last)) || column.name.ends_with(['号', '號']);
    let is_period = WORDS.names_dates(&column.name) || words.iter().all(|word| WORDS.periods.contains(word));
    column.kind.is_number() && !(column.kind.is_integer() && (is_key || is_period))
}

impl Table<'_> {
    /// Of all its rows, also those that a sort does not list.
    pub fn summarise(self, columns: &[usize], job: &Job) -> Result<Vec<ColumnSummary>, Fault> {
        let room = (MOST_VALUES_IN_ALL / columns.len().max(1)).clamp(BARS + 1, MOST_VALUES);
        let blank = |&column: &usize| Tally {
            column,
            rows: 0,
            nulls: 0,
            empties: 0,
            values: Values::with_room(room),
            numbers: Numbers::default(),
            texts: None,
            months: matches!(Family::of(&self.columns()[column].kind), Family::Date | Family::Timestamp)
                .then(BTreeMap::new),
        };
        let blanks: Vec<Tally> = columns.iter().map(blank).collect();
        let mut all = blanks.clone();
        let add = |tallies: &mut Vec<Tally>, batch: &Batch| {
            for tally in tallies {
                batch.rows.iter().for_each(|row| tally.add(row.named(tally.column).as_deref()));
            }
        };
        let take = |tallies: Vec<Tally>| all.iter_mut().zip(tallies).for_each(|(own, more)| own.absorb(more));
        self.needing(columns.iter().copied()).scan(job, |_| blanks.clone(), add, take)?;
        Ok(all.into_iter().map(Tally::finish).collect())
    }

    /// By column: the sum, for a column of amounts.
    pub fn sums(self, job: &Job) -> Result<Vec<Option<String>>, Fault> {
        let columns = self.columns();
        let numbers: Vec<usize> = (0..columns.len()).filter(|&column| is_amount(&columns[column])).collect();
        let mut all = vec![Sum::default(); columns.len()];
        let add = |sums: &mut Vec<Sum>, batch: &Batch| {
            for &column in &numbers {
                batch.rows.iter().filter_map(|row| row.cells.get(column)).for_each(|cell| sums[column].add(cell));
            }
        };
        let take = |sums: Vec<Sum>| all.iter_mut().zip(sums).for_each(|(own, more)| own.absorb(more));
        if !numbers.is_empty() {
            self.needing(numbers.iter().copied()).scan(job, |_| vec![Sum::default(); columns.len()], add, take)?;
        }
        Ok(all.iter().map(Sum::text).collect())
    }
}

impl Tally {
    fn add(&mut self, cell: Option<&str>) {
        self.rows += 1;
        let text = match cell {
            None => return self.nulls += 1,
            Some("") => return self.empties += 1,
            Some(text) => text,
        };
        self.values.add(text);
        self.stretch(text);
        let Some(months) = &mut self.months else { return self.numbers.add(text) };
        let month = text.get(..7).unwrap_or(text);
        match months.get_mut(month) {
            Some(count) => *count += 1,
            None => drop(months.insert(month.into(), 1)),
        }
    }

    fn stretch(&mut self, text: &str) {
        let (least, most) = self.texts.get_or_insert_with(|| (text.into(), text.into()));
        for (is_beyond, end) in [(*text < **least, least), (*text > **most, most)] {
            is_beyond.then(|| text.clone_into(end));
        }
    }

    fn absorb(&mut self, other: Self) {
        self.rows += other.rows;
        self.nulls += other.nulls;
        self.empties += other.empties;
        self.values.absorb(other.values);
        self.numbers.absorb(other.numbers);
        other.texts.iter().flat_map(|(least, most)| [least, most]).for_each(|text| self.stretch(text));
        if let Some((own, more)) = self.months.as_mut().zip(other.months) {
            more.into_iter().for_each(|(month, count)| *own.entry(month).or_default() += count);
        }
    }

    fn finish(self) -> ColumnSummary {
        let Self { rows, nulls, empties, numbers, .. } = &self;
        let is_numbers = numbers.sum.count * 10 > (rows - nulls - empties) * 8;
        let distinct = self.values.distinct();
        let histogram = match &self.months {
            _ if matches!(distinct, Distinct::Exactly(count) if count <= BARS as u64) => None,
            Some(months) if months.len() > 1 => Some(by_period(months)),
            _ => is_numbers.then(|| numbers.histogram()),
        };
        let texts = self.texts.as_ref().map(|(least, most)| (label_of(least), label_of(most)));
        ColumnSummary {
            rows: *rows,
            nulls: *nulls,
            empties: *empties,
            distinct: match distinct {
                Distinct::Exactly(count) => Distinct::Exactly(count + u64::from(*empties > 0)),
                Distinct::About(count) => Distinct::About(count.min(*rows)),
            },
            range: if is_numbers { Some((numbers.least.1.clone(), numbers.most.1.clone())) } else { texts },
            sum: is_numbers.then_some(numbers.sum),
            is_histogram: histogram.is_some(),
            bars: histogram.unwrap_or_else(|| self.values.top(BARS)),
            choices: self.values.top(MOST_CHOICES),
        }
    }
}

/// A bar for each month, year, decade or century that has a date: the finest of these that gives few bars.
fn by_period(months: &BTreeMap<String, u64>) -> Vec<Bar> {
    let with_length = |length: usize| {
        let mut periods: BTreeMap<&str, u64> = BTreeMap::new();
        months
            .iter()
            .for_each(|(month, count)| *periods.entry(month.get(..length).unwrap_or(month)).or_default() += count);
        periods
    };
    let periods =
        [7, 4, 3].into_iter().map(with_length).find(|periods| periods.len() <= 14).unwrap_or_else(|| with_length(2));
    let bar = |(start, count): (&str, u64)| Bar {
        label: match start.len() {
            4.. => start.into(),
            3 => say!(histogram_bar_years, year = format!("{start}0")),
            _ => say!(histogram_bar_century, year = format!("{start:0<4}")),
        },
        count,
        test: Test::Texts { from: start.into(), to: start.into() },
    };
    periods.into_iter().map(bar).collect()
}
