//! What the cells of one column have shown so far.

use foldhash::HashSet;

use super::patterns::CellPattern;
use super::sampler::Novelty;
use super::shapes::{CellShape, ShapeSet};
use super::short_cell::ShortCell;
use crate::meant::Profile;
use crate::model::ValueKinds;
use crate::spark::values::Zone;
use crate::spark::{CsvTerms, Passage};
use crate::text::non_digits;

/// Bounds the memory of a column, however odd its cells are.
const MOST_PATTERNS: usize = 512;
/// Enough for the days of twenty years.
const MOST_STRANGERS: usize = 8_192;
/// Up to so many cells with no shape in a section are left to the readers. With more, the column is in doubt.
const MOST_ODD_CELLS: usize = 32;

/// A column as meant. That reading goes through a file from its start, so what one section taught holds for the next.
#[derive(Clone, Default)]
pub struct MeantColumn {
    pub profile: Profile,
    /// Those already seen. Another cell with one of them changes nothing.
    shapes: ShapeSet,
    patterns: HashSet<CellPattern>,
}

impl MeantColumn {
    pub fn starting_from(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// One that has nothing to learn.
    pub fn of_text() -> Self {
        let mut profile = Profile::default();
        profile.add("word");
        Self::starting_from(profile)
    }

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

    /// Takes in some cells, and answers the one that made text of earlier values, if any did.
    #[inline]
    pub fn add_all<'a>(&mut self, cells: impl Iterator<Item = Option<&'a str>>) -> Option<usize> {
        if self.profile.is_text() {
            return None;
        }
        let skipped = Some(Zone::UTC.skipped_days());
        for (row, cell) in cells.enumerate() {
            let Some(cell) = cell else { continue };
            let bytes = cell.as_bytes();
            let marks = non_digits(bytes);
            if CellShape::of_common(bytes, marks, skipped).is_some_and(|shape| self.shapes.contains(shape)) {
                continue;
            }
            let had_values = self.profile.has_values;
            self.add(bytes, marks, CellShape::of(bytes, marks, skipped), || cell);
            if self.profile.is_text() {
                return had_values.then_some(row);
            }
        }
        None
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
    odd_cells: usize,
}

/// Cells with no shape that the column as meant has seen, and that leave Spark's as it is. A column that soon comes
/// to the same passage in each section keeps them for the next.
#[derive(Clone, Default)]
pub struct Strangers {
    passage: Passage,
    cells: HashSet<ShortCell>,
}

impl Strangers {
    #[inline]
    pub fn hold(&self, cell: ShortCell, column: &SparkColumn) -> bool {
        column.is_in_doubt() && self.passage == column.passage && self.cells.contains(&cell)
    }

    /// For a cell that has just left the column as it was.
    pub fn add(&mut self, cell: ShortCell, column: &SparkColumn) {
        if self.passage != column.passage {
            *self = Self { passage: column.passage.clone(), cells: HashSet::default() };
        }
        if self.cells.len() < MOST_STRANGERS {
            self.cells.insert(cell);
        }
    }
}

impl SparkColumn {
    /// For a file that Spark cuts otherwise.
    pub fn of_no_concern() -> Self {
        Self { is_text: true, ..Self::default() }
    }

    /// For one whose cells are judged one by one.
    pub fn in_doubt() -> Self {
        Self { kinds: ValueKinds::TEXT, ..Self::of_no_concern() }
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

    /// Whether its kinds say nothing of what its cells come to.
    pub fn is_in_doubt(&self) -> bool {
        self.kinds.includes(ValueKinds::TEXT)
    }

    /// Takes in a cell that both readings cut alike. `meant` has seen it.
    pub fn add(&mut self, token: &str, shape: Option<CellShape>, meant: &MeantColumn, terms: &CsvTerms) -> Novelty {
        let novelty = self.infer(token, terms);
        match shape {
            _ if token == terms.null() => {}
            Some(shape) => {
                self.kinds = self.kinds.and(shape.kinds());
                let are_alike_as_dates = terms.patterns_need_marks && !shape.is_near_last_year();
                if (are_alike_as_dates || self.passage.rules_out_dates()) && meant.is_steady(shape) {
                    self.shapes.insert(shape);
                }
            }
            None if self.is_text => {}
            None if self.odd_cells < MOST_ODD_CELLS => {
                self.odd_cells += 1;
                return Novelty::Odd;
            }
            None => self.kinds = self.kinds.and(ValueKinds::TEXT),
        }
        novelty
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any_cell(random: &mut fastrand::Rng, form: &str) -> String {
        let digit = |random: &mut fastrand::Rng| char::from(*random.choice(b"001122359").unwrap());
        let part = |c: char| match c {
            '9' => digit(random).into(),
            '*' => (0..random.usize(1..6)).map(|_| digit(random)).collect(),
            other => String::from(other),
        };
        form.chars().map(part).collect()
    }

    #[test]
    fn known_shapes_and_patterns_change_no_profile() {
        #[rustfmt::skip]
        let forms = [
            "*", "1***", "-*", "1*.*", "9.*", "9.****", "1*,*", "1.999,*", "1,999.*", "9.*e*", "9.*E+19", "2099-09-19", "19.09.2099",
            "09/09/2099", "2099-09-19 19:19:19", "2099-09-19T19:19:19.*Z", "+*", "(1*)", " 1*", "true", "NaN", "",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            let [usual, rare] = [(); 2].map(|()| random.choice(forms).unwrap());
            let (mut column, mut profile) = (MeantColumn::default(), Profile::default());
            for _ in 0..60 {
                let form = if random.usize(..12) == 0 { rare } else { usual };
                let cell = any_cell(&mut random, form);
                column.add_all([Some(&*cell)].into_iter());
                profile.add(&cell);
                assert_eq!(column.profile, profile, "{cell} among {usual} and {rare}");
            }
        }
    }
}
