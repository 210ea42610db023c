//! The pass that sums up each column of one file, so that one drop can be held against others.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::{Quote, TableRows, comparable};
use crate::meant::{Conventions, Profile, is_null_word, looks_like_value};
use crate::model::{DataType, Family, Fault, Hashed, Stretch};
use crate::text::{has_digit, trimmed};
use crate::work::{self, Job};

#[derive(Clone, Debug, Default)]
pub struct ColumnFigures {
    pub filled: u64,
    pub first_empty_line: Option<u64>,
    /// In the order in which they first came.
    pub families: Vec<(Family, Sighting)>,
    /// The values that are not among those allowed.
    pub strangers: Option<Sighting>,
    pub sum: f64,
    pub sizes: Sizes,
    /// Of its numbers; for a code such as `INV-0012`, of the number that its digits spell.
    pub span: Option<Span<f64>>,
    pub days: Option<Span<String>>,
    /// Whether some number is less than the one above it.
    pub falls: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub count: u64,
    pub first: Quote,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span<T> {
    pub least: T,
    pub most: T,
}

/// The logarithms of the numbers that are not zero, without their signs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizes {
    pub count: u64,
    sum: f64,
    squares: f64,
}

impl Sizes {
    /// The geometric mean.
    pub fn typical(&self) -> Option<f64> {
        (self.count > 0).then(|| (self.sum / self.count as f64).exp())
    }

    /// By how much chance alone may move the logarithm of that.
    pub fn standard_error(&self) -> f64 {
        let count = self.count as f64;
        let variance = (self.squares - self.sum * self.sum / count).max(0.0) / (count - 1.0).max(1.0);
        (variance / count).sqrt()
    }

    fn absorb(&mut self, other: Self) {
        *self =
            Self { count: self.count + other.count, sum: self.sum + other.sum, squares: self.squares + other.squares };
    }
}

impl<T: PartialOrd + Clone> Span<T> {
    fn stretch(span: &mut Option<Self>, value: &T) {
        match span {
            None => *span = Some(Self { least: value.clone(), most: value.clone() }),
            Some(span) if *value < span.least => span.least.clone_from(value),
            Some(span) if *value > span.most => span.most.clone_from(value),
            Some(_) => {}
        }
    }

    fn absorb(span: &mut Option<Self>, other: &Option<Self>) {
        other.iter().flat_map(|other| [&other.least, &other.most]).for_each(|value| Self::stretch(span, value));
    }
}

impl ColumnFigures {
    pub fn count_of(&self, family: Family) -> u64 {
        self.families.iter().find(|(own, _)| *own == family).map_or(0, |(_, seen)| seen.count)
    }

    /// The narrowest that holds all its values.
    pub fn family(&self) -> Option<Family> {
        let holds_all = |family: &Family| self.families.iter().all(|(own, _)| family.holds(*own));
        Family::ALL.into_iter().find(holds_all).filter(|_| self.filled > 0)
    }

    pub fn absorb(&mut self, later: &Self) {
        self.filled += later.filled;
        self.first_empty_line = self.first_empty_line.or(later.first_empty_line);
        for (family, seen) in &later.families {
            match self.families.iter_mut().find(|(own, _)| own == family) {
                Some((_, own)) => own.count += seen.count,
                None => self.families.push((*family, seen.clone())),
            }
        }
        match (&mut self.strangers, &later.strangers) {
            (Some(own), Some(more)) => own.count += more.count,
            (own @ None, more) => own.clone_from(more),
            (Some(_), None) => {}
        }
        self.sum += later.sum;
        self.sizes.absorb(later.sizes);
        Span::absorb(&mut self.span, &later.span);
        Span::absorb(&mut self.days, &later.days);
        self.falls |= later.falls;
    }
}

/// What the pass knows of one column, and what it has found.
struct Watcher<'a> {
    kind: &'a DataType,
    /// Where the file stores the column's type.
    stored: Option<Family>,
    allowed: HashSet<&'a str>,
    figures: ColumnFigures,
}

impl Watcher<'_> {
    #[inline]
    fn add(&mut self, cell: Option<&str>, line: u64) {
        let is_allowed = |cell: &str| self.allowed.contains(comparable(cell));
        let cell = cell.map(trimmed).filter(|cell| !cell.is_empty() && (!is_null_word(cell) || is_allowed(cell)));
        let Some(cell) = cell else {
            self.figures.first_empty_line.get_or_insert(line);
            return;
        };
        let is_stranger = !self.allowed.is_empty() && !is_allowed(cell);
        let family = self.stored.unwrap_or_else(|| family_of(cell, self.kind));
        let figures = &mut self.figures;
        let first = || Sighting { count: 0, first: Quote::of(line, cell) };
        figures.filled += 1;
        if is_stranger {
            figures.strangers.get_or_insert_with(first).count += 1;
        }
        match figures.families.iter_mut().find(|(own, _)| *own == family) {
            Some((_, seen)) => seen.count += 1,
            None => figures.families.push((family, Sighting { count: 1, ..first() })),
        }
        match Family::of(self.kind) {
            Family::WholeNumber | Family::Number => {
                let Some(number) = fast_float2::parse::<f64, _>(cell).ok().filter(|number| number.is_finite()) else {
                    return;
                };
                figures.sum += number;
                figures.falls |= figures.span.is_some_and(|span| number < span.most);
                Span::stretch(&mut figures.span, &number);
                if number != 0.0 {
                    let size = number.abs().ln();
                    figures.sizes.absorb(Sizes { count: 1, sum: size, squares: size * size });
                }
            }
            Family::Date | Family::Timestamp => {
                let day = cell.get(..10).unwrap_or(cell);
                if figures.days.as_ref().is_none_or(|days| day < days.least.as_str() || day > days.most.as_str()) {
                    Span::stretch(&mut figures.days, &day.to_owned());
                }
            }
            Family::Text if cell.len() <= 24 && cell.ends_with(|c: char| c.is_ascii_digit()) => {
                let digits = cell.bytes().filter(u8::is_ascii_digit);
                Span::stretch(&mut figures.span, &digits.fold(0.0, |sum, digit| sum * 10.0 + f64::from(digit - b'0')));
            }
            Family::Text | Family::Boolean | Family::Nested => {}
        }
    }
}

/// One odd cell makes text of a whole column, so there each cell speaks for itself.
fn family_of(cell: &str, kind: &DataType) -> Family {
    match Family::of(kind) {
        Family::Number if !cell.bytes().any(|byte| matches!(byte, b'.' | b'e')) => Family::WholeNumber,
        Family::Timestamp if cell.ends_with(" 00:00:00") => Family::Date,
        Family::Text if matches!(cell.as_bytes(), [b'{', .., b'}'] | [b'[', .., b']']) => Family::Nested,
        Family::Text
            if !has_digit(cell) && !cell.ends_with("Infinity") && !looks_like_value(cell) && !is_null_word(cell) =>
        {
            Family::Text
        }
        Family::Text => {
            let mut profile = Profile::default();
            profile.add(cell);
            let usual = Conventions { decimal_comma: Some(false), day_first: Some(true), ..Conventions::default() };
            Family::of(&profile.kind(profile.spelling(usual)))
        }
        family => family,
    }
}

pub struct GatherFigures {
    pub rows: TableRows,
    /// By column: all that it may hold, or nothing.
    pub allowed: Hashed<Vec<Vec<String>>>,
}

impl GatherFigures {
    /// By the table's columns.
    pub fn run(&self, job: &Job) -> Result<Vec<ColumnFigures>, Fault> {
        let mut all = vec![ColumnFigures::default(); self.rows.columns.len()];
        for part in work::on_all_cores(&self.rows.stretches(), |stretch| self.read(*stretch, job))? {
            all.iter_mut().zip(&part).for_each(|(own, later)| own.absorb(later));
        }
        Ok(all)
    }

    fn read(&self, stretch: Stretch, job: &Job) -> Result<Vec<ColumnFigures>, Fault> {
        let mut watchers = Vec::new();
        for (column, allowed) in self.rows.columns.iter().zip(self.allowed.iter()) {
            let allowed = allowed.iter().map(|value| comparable(value)).collect();
            watchers.push(Watcher { kind: &column.kind, stored: None, allowed, figures: ColumnFigures::default() });
        }
        let kinds = self.rows.facts.kinds.iter().flat_map(|kinds| kinds.iter());
        for (column, kind) in self.rows.placement.columns.iter().zip(kinds) {
            column.inspect(|&column| watchers[column].stored = Some(Family::of(kind)));
        }
        self.rows.each_block(stretch, job, |block, _| {
            for (at, watcher) in watchers.iter_mut().enumerate() {
                block.column(at).enumerate().for_each(|(row, cell)| watcher.add(cell, block.place(row).line));
            }
            ControlFlow::Continue(())
        })?;
        Ok(watchers.into_iter().map(|watcher| watcher.figures).collect())
    }
}
