//! What one column holds, from one pass in bounded memory.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use foldhash::HashMap;

use super::stream::Table;
use crate::model::{Fault, words};
use crate::work::Job;

/// Values beyond these are not told apart.
const MAX_DISTINCT: usize = 20_000;
const VALUE_CHARACTERS: usize = 60;
const BARS: usize = 8;

#[derive(Debug, Default, PartialEq)]
pub struct ColumnSummary {
    pub rows: u64,
    pub nulls: u64,
    pub empties: u64,
    /// `None` if there are too many to count.
    pub distinct: Option<u64>,
    pub range: Option<(String, String)>,
    /// For a column that is mostly numbers: how many are, and their sum.
    pub sum: Option<(u64, String)>,
    /// A histogram of numbers, or else the most frequent values.
    pub bars: Vec<(String, u64)>,
    pub is_histogram: bool,
}

impl Table<'_> {
    pub fn summarise(&self, rows: u64, column: usize, job: &Job) -> Result<ColumnSummary, Fault> {
        let (mut summary, mut numbers) = (ColumnSummary::default(), Numbers::default());
        let (mut counts, mut is_counted) = (HashMap::<String, u64>::default(), true);
        self.each_row(0..rows, job, |row| {
            summary.rows += 1;
            match row.shown(column).as_deref() {
                None => summary.nulls += 1,
                Some("") => summary.empties += 1,
                Some(whole) => {
                    numbers.add(whole);
                    let text = words::shortened(whole, VALUE_CHARACTERS);
                    is_counted &= text.len() == whole.len();
                    let has_room = counts.len() < MAX_DISTINCT;
                    match counts.get_mut(&*text) {
                        Some(count) => *count += 1,
                        None if has_room => drop(counts.insert(text.to_string(), 1)),
                        None => is_counted = false,
                    }
                    let (least, most) = summary.range.get_or_insert_with(|| (text.to_string(), text.to_string()));
                    for (is_beyond, end) in [(*text < **least, least), (*text > **most, most)] {
                        is_beyond.then(|| (*text).clone_into(end));
                    }
                }
            }
            ControlFlow::Continue(())
        })?;
        summary.distinct = is_counted.then_some(counts.len() as u64);
        if numbers.count * 10 > (summary.rows - summary.nulls - summary.empties) * 8 {
            summary.range = Some((numbers.least.1.clone(), numbers.most.1.clone()));
            summary.sum = Some((numbers.count, numbers.sum()));
            summary.is_histogram = counts.len() > BARS;
        }
        if summary.is_histogram {
            summary.bars = numbers.histogram();
        } else if counts.len() < MAX_DISTINCT {
            summary.bars = counts.into_iter().collect();
            summary.bars.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
            summary.bars.truncate(BARS);
        }
        Ok(summary)
    }
}

impl Table<'_> {
    /// By column: the sum, for a column of numbers.
    pub fn sums(&self, rows: u64, job: &Job) -> Result<Vec<Option<String>>, Fault> {
        let mut all: Vec<Option<Numbers>> =
            self.columns().iter().map(|column| column.kind.is_number().then(Numbers::default)).collect();
        self.each_row(0..if all.iter().any(Option::is_some) { rows } else { 0 }, job, |row| {
            for (numbers, cell) in all.iter_mut().zip(row.cells.iter()) {
                numbers.iter_mut().zip(cell).for_each(|(numbers, cell)| numbers.add(cell));
            }
            ControlFlow::Continue(())
        })?;
        Ok(all.iter().map(|numbers| numbers.as_ref().filter(|numbers| numbers.count > 0).map(Numbers::sum)).collect())
    }
}

#[derive(Default)]
struct Numbers {
    count: u64,
    /// Each with its spelling.
    least: (f64, String),
    most: (f64, String),
    rough_sum: f64,
    /// The sum's digits, and how many of them stand after the point.
    exact_sum: Option<(i128, u32)>,
    /// Counts by value over ten to the power of `exponent`.
    bins: BTreeMap<i64, u64>,
    exponent: i32,
}

impl Numbers {
    fn add(&mut self, text: &str) {
        let Some(value) =
            text.trim().parse::<f64>().ok().filter(|value| value.is_finite() && text.len() < VALUE_CHARACTERS)
        else {
            return;
        };
        if self.count == 0 {
            (self.least.0, self.most.0, self.exact_sum, self.exponent) =
                (f64::INFINITY, f64::NEG_INFINITY, Some((0, 0)), -9);
        }
        for (is_beyond, end) in [(value < self.least.0, &mut self.least), (value > self.most.0, &mut self.most)] {
            is_beyond.then(|| *end = (value, text.into()));
        }
        (self.count, self.rough_sum) = (self.count + 1, self.rough_sum + value);
        self.exact_sum = self.exact_sum.and_then(|sum| add_exactly(sum, text.trim()));
        let spread = (self.most.0 / 200.0 - self.least.0 / 200.0).max(value.abs() / 1e15);
        while spread > 10f64.powi(self.exponent) {
            self.exponent += 1;
            self.bins = merged(&self.bins, 10);
        }
        *self.bins.entry((value / 10f64.powi(self.exponent) + 1e-9).floor() as i64).or_default() += 1;
    }

    fn sum(&self) -> String {
        let exactly = |(digits, scale): (i128, u32)| {
            let unit = 10u128.checked_pow(scale)?;
            let (whole, fraction) = (u64::try_from(digits.unsigned_abs() / unit).ok()?, digits.unsigned_abs() % unit);
            let fraction =
                if scale > 0 { format!(".{fraction:0width$}", width = scale as usize) } else { String::new() };
            Some(format!("{}{}{fraction}", if digits < 0 { "-" } else { "" }, words::number(whole)))
        };
        self.exact_sum.and_then(exactly).unwrap_or_else(|| format!("about {:.6e}", self.rough_sum))
    }

    /// Each bar under the least value that it can hold.
    fn histogram(&self) -> Vec<(String, u64)> {
        let ends = |bins: &BTreeMap<i64, u64>| {
            bins.keys().next().copied().unwrap_or(0)..=bins.keys().last().copied().unwrap_or(0)
        };
        let fits = |step: &i64| ends(&merged(&self.bins, *step)).count() <= BARS + 2;
        let step = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
        let (bins, places) = (merged(&self.bins, step), (-self.exponent - i32::from(step >= 10)).max(0) as usize);
        let label = |bin: i64| format!("from {:.places$}", (bin * step) as f64 * 10f64.powi(self.exponent));
        ends(&bins).map(|bin| (label(bin), bins.get(&bin).copied().unwrap_or(0))).collect()
    }
}

fn merged(bins: &BTreeMap<i64, u64>, step: i64) -> BTreeMap<i64, u64> {
    let mut wider = BTreeMap::new();
    bins.iter().for_each(|(bin, count)| *wider.entry(bin.div_euclid(step)).or_default() += count);
    wider
}

/// `None` for a number with an exponent, and for a sum that no longer fits.
fn add_exactly((sum, scale): (i128, u32), text: &str) -> Option<(i128, u32)> {
    let places = text.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    let mut digits = text.trim_start_matches(['-', '+']).chars().filter(|&c| c != '.');
    let size = digits.try_fold(0i128, |size, digit| size.checked_mul(10)?.checked_add(digit.to_digit(10)?.into()))?;
    let widened = |digits: i128, own: u32| digits.checked_mul(10i128.checked_pow(scale.max(places) - own)?);
    let term = widened(if text.starts_with('-') { -size } else { size }, places)?;
    Some((widened(sum, scale)?.checked_add(term)?, scale.max(places)))
}
