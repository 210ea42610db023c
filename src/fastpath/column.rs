//! What the cells of one column have shown so far in a section.

use super::sampler::Novelty;
use super::shapes::{CellShape, ShapeSet};
use crate::meant::Profile;
use crate::model::ValueKinds;
use crate::spark::{CsvTerms, Passage};

#[derive(Clone, Default)]
pub struct Column {
    /// Shapes that can teach nothing more.
    known: ShapeSet,
    pub facts: Facts,
    /// Whether it is text in both readings, so that no cell needs a look.
    pub is_text: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    pub profile: Profile,
    pub passage: Passage,
    pub kinds: ValueKinds,
}

impl Column {
    /// Takes in a cell of a delimited file, as it is meant and as Spark decodes it. Without `terms`, only the
    /// first counts.
    pub fn add_delimited(
        &mut self,
        meant: &str,
        in_spark: &str,
        shape: Option<CellShape>,
        terms: Option<&CsvTerms>,
    ) -> Novelty {
        let before = self.facts.clone();
        let Facts { profile, passage, kinds } = &mut self.facts;
        profile.add(meant);
        let is_null = terms.is_some_and(|terms| terms.null() == in_spark);
        if let Some(terms) = terms.filter(|_| !is_null && !in_spark.is_empty()) {
            terms.infer(passage, in_spark);
        }
        let is_text_in_spark = terms.is_none() || passage.is_text();
        match shape {
            _ if is_text_in_spark => *kinds = ValueKinds::TEXT,
            _ if is_null => {}
            Some(shape) => *kinds = kinds.and(shape.kinds()),
            None => return Novelty::Odd,
        }
        self.is_text = is_text_in_spark && profile.is_text();
        // Spark takes a number of up to six digits for a year, and the calendar ends among those with six.
        let is_iso = terms.is_some_and(|terms| terms.iso_zone.is_some());
        let is_steady = |shape: &CellShape| {
            is_text_in_spark || passage.rules_out_dates() || (is_iso && shape.whole_digits() != Some(6))
        };
        let steady = shape.filter(is_steady).filter(|_| !is_null);
        self.learn(steady, &before)
    }

    /// Takes in a JSON value that holds `text` and is of this kind.
    pub fn add_json(&mut self, text: &str, shape: Option<CellShape>, kinds: ValueKinds) -> Novelty {
        let before = self.facts.clone();
        self.facts.profile.add(text);
        self.facts.kinds = self.facts.kinds.and(kinds);
        self.is_text = self.facts.profile.is_text();
        self.learn(shape, &before)
    }

    #[inline(always)]
    pub fn knows(&self, shape: CellShape) -> bool {
        self.known.contains(shape)
    }

    fn learn(&mut self, shape: Option<CellShape>, before: &Facts) -> Novelty {
        // Whether a double holds a longer number hangs on its value.
        let is_steady = |shape: &CellShape| shape.whole_digits() < Some(16) || !self.facts.profile.may_be_real();
        shape.filter(is_steady).inspect(|&shape| self.known.insert(shape));
        if self.facts == *before { Novelty::None } else { Novelty::New }
    }
}
