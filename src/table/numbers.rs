//! The sum, the ends and the histogram of some numbers, from their text.

use std::collections::BTreeMap;

use super::column::{BARS, Bar};
use crate::model::words;
use crate::scan::conditions::{Test, value_of};
use crate::text::trimmed;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum {
    pub count: u64,
    /// The digits of the exact part, and how many of them stand after the point.
    digits: i128,
    scale: u32,
    /// Of the numbers that the exact part cannot take.
    rest: Option<f64>,
}

impl Sum {
    pub fn with_places(places: u8) -> Self {
        Self { scale: places.into(), ..Self::default() }
    }

    /// Passes over text that is no number.
    pub fn add(&mut self, text: &str) {
        let own = match exact(trimmed(text)) {
            Some((digits, scale)) => Self { count: 1, digits, scale, rest: None },
            None => {
                value_of(text).map(|value| Self { count: 1, rest: Some(value), ..Self::default() }).unwrap_or_default()
            }
        };
        self.absorb(own);
    }

    pub fn absorb(&mut self, other: Self) {
        let scale = self.scale.max(other.scale);
        let widened = |sum: &Self| {
            if sum.scale == scale {
                Some(sum.digits)
            } else {
                sum.digits.checked_mul(10i128.checked_pow(scale - sum.scale)?)
            }
        };
        let rest = match widened(self).zip(widened(&other)).and_then(|(own, other)| own.checked_add(other)) {
            Some(digits) => {
                self.digits = digits;
                self.scale = scale;
                other.rest
            }
            None => Some(other.value()),
        };
        self.rest = rest.map(|rest| rest + self.rest.unwrap_or(0.0)).or(self.rest);
        self.count += other.count;
    }

    pub fn value(&self) -> f64 {
        self.digits as f64 / 10f64.powi(self.scale as i32) + self.rest.unwrap_or(0.0)
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.value() / self.count as f64)
    }

    /// With all its digits, or else called an estimate. `None` if it has no number.
    pub fn text(&self) -> Option<String> {
        (self.count > 0)
            .then(|| self.shown_exactly(words::number).unwrap_or_else(|| say!(sum_estimate, amount = self.estimate())))
    }

    /// With no words and no marks between the thousands, so that a spreadsheet takes it for a number.
    pub fn plain_text(&self) -> Option<String> {
        (self.count > 0)
            .then(|| self.shown_exactly(|whole| whole.to_string()).unwrap_or_else(|| self.value().to_string()))
    }

    fn shown_exactly(&self, spell_whole: fn(u64) -> String) -> Option<String> {
        // Only a sum of doubles has so long a fraction.
        self.exactly(spell_whole).filter(|_| self.scale <= 12)
    }

    fn exactly(&self, spell_whole: fn(u64) -> String) -> Option<String> {
        let unit = 10u128.checked_pow(self.scale).filter(|_| self.rest.is_none())?;
        let size = self.digits.unsigned_abs();
        let sign = if self.digits < 0 { "-" } else { "" };
        let width = self.scale as usize;
        let fraction = if width > 0 { format!(".{:0width$}", size % unit) } else { String::new() };
        Some(format!("{sign}{}{fraction}", spell_whole(u64::try_from(size / unit).ok()?)))
    }

    fn estimate(&self) -> String {
        words::rounded(self.value(), 9)
    }

    /// `2.50` is 2.5.
    pub fn equals(&self, other: &Self) -> bool {
        let bare = |text: String| {
            if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
        };
        let are_alike = match self.exactly(words::number).zip(other.exactly(words::number)) {
            Some((own, others)) => bare(own) == bare(others),
            None => self.estimate() == other.estimate(),
        };
        are_alike && (self.count == 0) == (other.count == 0)
    }
}

/// The digits of a number with no exponent, and how many of them stand after the point.
fn exact(text: &str) -> Option<(i128, u32)> {
    let body = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = body.split_once('.').unwrap_or((body, ""));
    let is_sound = (1..=30).contains(&(whole.len() + fraction.len()));
    let digit = |size: i128, byte: u8| byte.is_ascii_digit().then(|| size * 10 + i128::from(byte - b'0'));
    let size = is_sound.then(|| whole.bytes().chain(fraction.bytes()).try_fold(0, digit))??;
    Some((if text.starts_with('-') { -size } else { size }, fraction.len() as u32))
}

#[derive(Clone)]
pub struct Numbers {
    pub sum: Sum,
    /// Each with its spelling.
    pub least: (f64, String),
    pub most: (f64, String),
    /// Counts by value over ten to the power of `exponent`.
    bins: BTreeMap<i64, u64>,
    exponent: i32,
}

impl Default for Numbers {
    fn default() -> Self {
        let [least, most] = [f64::INFINITY, f64::NEG_INFINITY].map(|end| (end, String::new()));
        Self { sum: Sum::default(), least, most, bins: BTreeMap::new(), exponent: -9 }
    }
}

impl Numbers {
    pub fn add(&mut self, text: &str) {
        let Some(value) = value_of(text) else { return };
        self.sum.add(text);
        if value < self.least.0 || value > self.most.0 {
            self.stretch(value, text);
        }
        let near = (value / 10f64.powi(self.exponent)).floor() as i64;
        // The division can round across an edge, and a bar has to agree with its filter.
        let bin = near - i64::from(value < self.edge(near)) + i64::from(value >= self.edge(near + 1));
        *self.bins.entry(bin).or_default() += 1;
    }

    pub fn absorb(&mut self, mut other: Self) {
        if other.sum.count > 0 {
            self.sum.absorb(other.sum);
            [&other.least, &other.most].into_iter().for_each(|(value, text)| self.stretch(*value, text));
            self.coarsen(other.exponent);
            other.coarsen(self.exponent);
            other.bins.into_iter().for_each(|(bin, count)| *self.bins.entry(bin).or_default() += count);
        }
    }

    fn stretch(&mut self, value: f64, text: &str) {
        for (is_beyond, end) in [(value < self.least.0, &mut self.least), (value > self.most.0, &mut self.most)] {
            is_beyond.then(|| *end = (value, super::filter::label_of(text)));
        }
        let spread = (self.most.0 / 200.0 - self.least.0 / 200.0).max(value.abs() / 1e14);
        while spread > 10f64.powi(self.exponent) {
            self.coarsen(self.exponent + 1);
        }
    }

    fn coarsen(&mut self, exponent: i32) {
        while self.exponent < exponent {
            self.exponent += 1;
            self.bins = merged(&self.bins, 10);
        }
    }

    /// The least value of a bin.
    fn edge(&self, bin: i64) -> f64 {
        let power = 10f64.powi(self.exponent.abs());
        if self.exponent < 0 { bin as f64 / power } else { bin as f64 * power }
    }

    pub fn histogram(&self) -> Vec<Bar> {
        let ends = |bins: &BTreeMap<i64, u64>| {
            bins.keys().next().copied().unwrap_or(0)..=bins.keys().last().copied().unwrap_or(0)
        };
        let fits = |step: &i64| ends(&merged(&self.bins, *step)).count() <= BARS + 2;
        let step = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
        let bins = merged(&self.bins, step);
        let bar = |bin: i64| {
            let from = self.edge(bin * step);
            let to = self.edge((bin + 1) * step);
            let test = Test::Numbers { from, to, includes_end: false };
            Bar {
                label: say!(histogram_bar_from, amount = words::exact_amount(from)),
                count: bins.get(&bin).copied().unwrap_or(0),
                test,
            }
        };
        ends(&bins).map(bar).collect()
    }
}

fn merged(bins: &BTreeMap<i64, u64>, step: i64) -> BTreeMap<i64, u64> {
    let mut wider = BTreeMap::new();
    bins.iter().for_each(|(bin, count)| *wider.entry(bin.div_euclid(step)).or_default() += count);
    wider
}
