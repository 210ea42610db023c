//! What the cells of one column have shown so far.

use foldhash::HashSet;

use super::patterns::CellPattern;
use super::sampler::Novelty;
use super::shapes::{CellShape, ShapeSet};
use crate::meant::Profile;
use crate::model::ValueKinds;
use crate::spark::{CsvTerms, Passage};

/// Bounds the memory of a column, however odd its cells are.
const MOST_PATTERNS: usize = 512;

/// A column as meant. That reading goes through a file from its start, so what one section taught holds for the next.
#[derive(Clone, Default)]
pub struct MeantColumn {
    pub profile: Profile,
    /// Those already seen. Another cell with one of them changes nothing.
    shapes: ShapeSet,
    patterns: HashSet<CellPattern>,
}

impl MeantColumn {
    /// Whether it has seen a cell with the same effect.
    #[inline(always)]
    pub fn knows(&self, cell: &[u8], non_digits: u64, shape: Option<CellShape>) -> bool {
        match shape {
            _ if self.profile.is_text() || cell.is_empty() => true,
            Some(shape) => self.shapes.contains(shape),
            None => self.knows_pattern(cell, non_digits),
        }
    }

    #[inline(never)]
    fn knows_pattern(&self, cell: &[u8], non_digits: u64) -> bool {
        CellPattern::of(cell, non_digits).is_some_and(|pattern| self.patterns.contains(&pattern))
    }

    /// `text` decodes the cell, which is seldom needed.
    #[inline(always)]
    pub fn add<T: AsRef<str>>(
        &mut self,
        cell: &[u8],
        non_digits: u64,
        shape: Option<CellShape>,
        text: impl FnOnce() -> T,
    ) -> Novelty {
        if self.knows(cell, non_digits, shape) {
            return Novelty::None;
        }
        if shape.is_none() && self.patterns.len() < MOST_PATTERNS {
            self.patterns.extend(CellPattern::of(cell, non_digits));
        }
        self.learn(text().as_ref(), shape)
    }

    #[inline(never)]
    pub fn learn(&mut self, text: &str, shape: Option<CellShape>) -> Novelty {
        let before = self.profile;
        self.profile.add(text);
        shape.filter(|shape| self.is_steady(*shape)).inspect(|shape| self.shapes.insert(*shape));
        Novelty::new_if(self.profile != before)
    }

    /// Whether a double holds a longer whole number hangs on its value.
    pub fn is_steady(&self, shape: CellShape) -> bool {
        shape.whole_digits() < Some(16) || !self.profile.may_be_real()
    }
}

/// A column of a delimited file in Spark. A split can start at any section, so each section starts anew.
#[derive(Clone, Default)]
pub struct SparkColumn {
    pub passage: Passage,
    pub kinds: ValueKinds,
    /// Whether inference makes text of it, so that no cell needs a look.
    pub is_text: bool,
    /// Another cell with one of these shapes changes nothing in either reading.
    pub shapes: ShapeSet,
}

impl SparkColumn {
    /// For a file that Spark cuts otherwise.
    pub fn of_no_concern() -> Self {
        Self { is_text: true, ..Self::default() }
    }

    /// Shows a token to inference.
    pub fn infer(&mut self, token: &str, terms: &CsvTerms) -> Novelty {
        let before = self.passage.clone();
        if !token.is_empty() && token != terms.null() {
            terms.infer(&mut self.passage, token);
        }
        self.is_text = self.passage.is_text();
        if self.is_text {
            self.kinds = self.kinds.and(ValueKinds::TEXT);
        }
        Novelty::new_if(self.passage != before)
    }

    /// Takes in a cell that both readings cut alike. `meant` has seen it.
    pub fn add(&mut self, token: &str, shape: Option<CellShape>, meant: &MeantColumn, terms: &CsvTerms) -> Novelty {
        let novelty = self.infer(token, terms);
        match shape {
            _ if token == terms.null() => {}
            Some(shape) => {
                self.kinds = self.kinds.and(shape.kinds());
                let are_alike_as_dates = terms.iso_zone.is_some() && !shape.is_near_last_year();
                if (are_alike_as_dates || self.passage.rules_out_dates()) && meant.is_steady(shape) {
                    self.shapes.insert(shape);
                }
            }
            None if self.is_text => {}
            None => return Novelty::Odd,
        }
        novelty
    }
}
