//! The rows of one file under a recipe, and the pass that sums them up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use regex::RegexSet;

use super::conditions::Sieve;
use super::reshaping::Reshaping;
use super::{MeantFacts, MeantRows};
use crate::meant::amounts::amounts;
use crate::meant::{FieldTree, Layout, Profile, Reshaped, Slot, Step, Steps, is_null_word};
use crate::model::{Cells, Damage, DataType, Fault, Hashed, Mark, Place, Stretch, words};
use crate::source::Input;
use crate::text::trimmed;
use crate::work::{self, Job};

/// Enough to tell whether two columns hold the same things.
const MOST_SAMPLES: usize = 100;

/// A cell that is not as the recipe says. It stays as it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    pub line: u64,
    pub position: usize,
    pub cell: String,
    pub kind: MisfitKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MisfitKind {
    Type(DataType),
    Pattern,
    Missing,
    /// Two columns that are merged have different values in one row.
    Clash,
    /// A step that reshapes rows cannot take the cell.
    Step(&'static str),
}

/// What one column of one file holds under a recipe.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnTally {
    pub filled: u64,
    /// In millionths, with a decimal point and with a decimal comma.
    pub sums: [i128; 2],
    /// How many cells each step changed, and the first of them.
    pub tidied: BTreeMap<&'static str, (u64, String)>,
    /// The steps that changed a cell with a decimal point.
    pub with_fractions: BTreeSet<&'static str>,
    pub currencies: BTreeSet<String>,
    pub samples: BTreeSet<String>,
}

impl ColumnTally {
    fn note(&mut self, step: &Step, cell: &str) {
        self.tidied.entry(step.name).or_insert_with(|| (0, words::shortened(cell, 30).into())).0 += 1;
        self.with_fractions.extend(cell.contains('.').then_some(step.name));
        self.currencies.extend((step.unit_of)(cell).map(Into::into));
    }

    fn absorb(&mut self, later: Self) {
        self.filled += later.filled;
        self.sums.iter_mut().zip(later.sums).for_each(|(sum, more)| *sum += more);
        for (way, (count, example)) in later.tidied {
            self.tidied.entry(way).or_insert((0, example)).0 += count;
        }
        self.with_fractions.extend(later.with_fractions);
        self.currencies.extend(later.currencies);
        for sample in later.samples {
            if self.samples.len() < MOST_SAMPLES {
                self.samples.insert(sample);
            }
        }
    }

    /// `sampled` finds a known sample sooner than its ordered set does.
    fn add(&mut self, cell: &str, sampled: &mut foldhash::HashSet<Box<str>>) {
        let bare = trimmed(cell);
        if bare.is_empty() || is_null_word(bare) {
            return;
        }
        self.filled += 1;
        self.sums.iter_mut().zip(amounts(cell)).for_each(|(sum, amount)| *sum += amount.unwrap_or(0));
        if self.samples.len() < MOST_SAMPLES && !sampled.contains(cell) {
            sampled.extend((sampled.len() < MOST_SAMPLES).then(|| cell.into()));
            self.samples.insert(words::shortened(cell, 60).into());
        }
    }
}

pub struct ShapedRows<'a> {
    rows: MeantRows<'a>,
    steps: &'a Steps,
    stretch: Stretch,
    dropped: Option<RegexSet>,
    written: Cells,
    reshaping: Option<Reshaping>,
    /// The last row after the steps that reshape it.
    reshaped: Cells,
    /// That of the next row, while those that come twice are counted too.
    number: u64,
    tallies: Vec<ColumnTally>,
    misfits: Vec<Misfit>,
    matched: Vec<u64>,
    sieve: Option<Sieve<'a>>,
}

impl<'a> ShapedRows<'a> {
    pub fn new(rows: MeantRows<'a>, steps: &'a Steps) -> Result<Self, Fault> {
        let patterns = &steps.dropped_patterns;
        let dropped = (!patterns.is_empty()).then(|| RegexSet::new(patterns)).transpose();
        let dropped = dropped.map_err(|error| Fault::corrupt(Damage::Undecodable { detail: error.to_string() }))?;
        let tallies = vec![ColumnTally::default(); steps.conversions.len()];
        Ok(Self {
            rows,
            steps,
            stretch: Stretch::default(),
            dropped,
            written: Cells::default(),
            reshaping: steps.reshaped.as_ref().map(|reshaped| Reshaping::new(&reshaped.steps)),
            reshaped: Cells::default(),
            number: 0,
            tallies,
            misfits: Vec::new(),
            matched: vec![0; patterns.len()],
            sieve: steps.filtering.as_ref().map(Sieve::new).transpose()?,
        })
    }

    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        if self.steps.conversions.is_empty() {
            let place = self.rows.next(cells)?.filter(|place| !self.stretch.ends_at(*place));
            if let Some(null) = self.rows.null() {
                cells.make_null(|cell| null.is(cell));
            }
            return Ok(place);
        }
        while let Some(mut place) = self.next_reshaped()? {
            self.number += 1;
            if self.steps.repeated_rows.binary_search(&(self.number - 1)).is_err() {
                self.convert(place.line, cells);
                if self.sieve.as_mut().is_some_and(|sieve| !sieve.keeps(cells)) {
                    continue;
                }
                place.offset = place.offset.filter(|_| !self.steps.need_rows_above());
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn next_reshaped(&mut self) -> Result<Option<Place>, Fault> {
        loop {
            match self.reshaping.as_mut().map(|reshaping| (reshaping.take(&mut self.reshaped), reshaping.is_ended)) {
                None => return self.next_written(),
                Some((None, false)) => {}
                Some((place, _)) => return Ok(place),
            }
            let place = self.next_written()?;
            let null = self.rows.null();
            let mut cells = self.written.clone();
            cells.make_null(|cell| null.is_some_and(|null| null.is(cell)));
            self.reshaping
                .iter_mut()
                .for_each(|reshaping| reshaping.give(place.map(|place| (place, std::mem::take(&mut cells)))));
        }
    }

    /// Passes over the rows that the recipe drops.
    fn next_written(&mut self) -> Result<Option<Place>, Fault> {
        while let Some(place) = self.rows.next(&mut self.written)?.filter(|place| !self.stretch.ends_at(*place)) {
            if self.steps.drops(place.line) {
                continue;
            }
            let first = || self.written.iter().flatten().map(trimmed).find(|cell| !cell.is_empty());
            match self.dropped.as_ref().and_then(|patterns| patterns.matches(first()?).iter().next()) {
                Some(pattern) => self.matched[pattern] += 1,
                None => return Ok(Some(place)),
            }
        }
        Ok(None)
    }

    /// The last row as its file has it.
    pub fn written(&self) -> &Cells {
        &self.written
    }

    fn convert(&mut self, line: u64, cells: &mut Cells) {
        cells.clear();
        let null = self.rows.null();
        let row = if self.reshaping.is_some() { &self.reshaped } else { &self.written };
        let value_at = |at: &usize| row.get(*at).filter(|cell| !null.is_some_and(|null| null.is(cell)));
        for (position, (conversion, tally)) in self.steps.conversions.iter().zip(&mut self.tallies).enumerate() {
            if conversion.is_idle() {
                cells.push(value_at(&position).filter(|cell| !cell.is_empty()));
                continue;
            }
            let mut sources = std::iter::once(&position).chain(&conversion.merges).filter_map(value_at);
            let cell = sources.next();
            let converted =
                cell.map_or(Ok(None), |cell| conversion.apply(cell, &mut |way, cell| tally.note(way, cell)));
            let misfit = match &converted {
                _ if sources.any(|other| Some(other) != cell) => Some(MisfitKind::Clash),
                Err(_) => Some(MisfitKind::Pattern),
                Ok(Some(text)) if !conversion.fits(text) => conversion.declared.clone().map(MisfitKind::Type),
                Ok(text) => (conversion.is_required && text.as_ref().is_none_or(|text| text.trim().is_empty()))
                    .then_some(MisfitKind::Missing),
            };
            if let Some(kind) = misfit.filter(|_| self.misfits.iter().all(|known| known.position != position)) {
                self.misfits.push(Misfit {
                    line,
                    position,
                    cell: words::shortened(cell.unwrap_or_default(), 60).into(),
                    kind,
                });
            }
            cells.push(converted.as_ref().map_or(cell, Option::as_deref));
        }
    }
}

/// The pass over a file's rows under a recipe.
pub struct GatherShaped {
    pub input: Input,
    pub layout: Hashed<Layout>,
    pub steps: Hashed<Steps>,
    /// Those without the recipe.
    pub facts: Arc<MeantFacts>,
}

/// What one stretch of a file gives.
#[derive(Default)]
struct Shaped {
    rows: u64,
    marks: Vec<Mark>,
    profiles: Vec<Profile>,
    tallies: Vec<ColumnTally>,
    misfits: Vec<Misfit>,
    matched: Vec<u64>,
    reshaped: Vec<[u64; 2]>,
    fields: Vec<FieldTree>,
}

impl Shaped {
    /// `profiles` are those of both.
    fn then(mut self, later: Self, profiles: Vec<Profile>) -> Self {
        self.marks.extend(later.marks.iter().map(|mark| Mark { row: self.rows + mark.row, ..*mark }));
        self.rows += later.rows;
        self.profiles = profiles;
        self.tallies.iter_mut().zip(later.tallies).for_each(|(own, later)| own.absorb(later));
        let known: Vec<usize> = self.misfits.iter().map(|misfit| misfit.position).collect();
        self.misfits.extend(later.misfits.into_iter().filter(|misfit| !known.contains(&misfit.position)));
        self.matched.iter_mut().zip(later.matched).for_each(|(own, later)| *own += later);
        for ([taken, given], [more_taken, more_given]) in self.reshaped.iter_mut().zip(later.reshaped) {
            (*taken, *given) = (*taken + more_taken, *given + more_given);
        }
        self.fields.resize_with(self.fields.len().max(later.fields.len()), FieldTree::default);
        self.fields.iter_mut().zip(&later.fields).for_each(|(own, later)| own.absorb(later));
        self
    }
}

impl GatherShaped {
    pub fn in_full(&self, job: &Job) -> Result<MeantFacts, Fault> {
        self.read(Stretch::default(), &[], job).map(|shaped| self.facts_of(shaped))
    }

    pub fn in_stretches(&self, job: &Job) -> Option<MeantFacts> {
        if self.steps.need_rows_above() {
            return None;
        }
        let stretches = self.facts.stretches(&self.layout);
        let mut all = work::on_all_cores(&stretches, |stretch| self.read(*stretch, &[], job)).ok()?.into_iter();
        let mut shaped = all.next()?;
        for (later, stretch) in all.zip(&stretches[1..]) {
            let joined = shaped.profiles.iter().zip(&later.profiles).map(|(own, later)| own.then(*later)).collect();
            // Where it matters which value made text of a column, only that stretch is read again.
            let profiles = match joined {
                Some(profiles) => profiles,
                None => self.read(*stretch, &shaped.profiles, job).ok()?.profiles,
            };
            shaped = shaped.then(later, profiles);
        }
        Some(self.facts_of(shaped))
    }

    /// It adds to the profiles that are `known`.
    fn read(&self, stretch: Stretch, known: &[Profile], job: &Job) -> Result<Shaped, Fault> {
        let mut rows = MeantRows::open(&self.input, &self.layout, self.facts.keys.as_deref(), stretch.from, job)?;
        if let MeantRows::Json(documents) = &mut rows {
            documents.fields = Some(Vec::new());
        }
        let mut rows = ShapedRows { stretch, ..ShapedRows::new(rows, &self.steps)? };
        let mut cells = Cells::default();
        let mut shaped = Shaped { profiles: known.into(), ..Shaped::default() };
        shaped.profiles.resize(self.steps.conversions.len(), Profile::default());
        let mut sampled = vec![Default::default(); shaped.profiles.len()];
        while let Some(place) = rows.next(&mut cells)? {
            Mark::note(&mut shaped.marks, place, shaped.rows);
            shaped.rows += 1;
            let columns = shaped.profiles.iter_mut().zip(&mut rows.tallies).zip(&mut sampled);
            for (((profile, tally), sampled), cell) in columns.zip(cells.iter()) {
                cell.inspect(|cell| profile.add(cell)).inspect(|cell| tally.add(cell, sampled));
            }
        }
        if let MeantRows::Json(documents) = rows.rows {
            shaped.fields = documents.fields.unwrap_or_default();
        }
        if let Some(reshaping) = rows.reshaping {
            rows.misfits.extend(reshaping.misfit);
            shaped.reshaped = reshaping.counts;
        }
        Ok(Shaped { tallies: rows.tallies, misfits: rows.misfits, matched: rows.matched, ..shaped })
    }

    fn facts_of(
        &self,
        Shaped { rows, marks, mut profiles, tallies, misfits, matched, reshaped, fields }: Shaped,
    ) -> MeantFacts {
        // What the second look found still holds, unless the recipe says how to read the values.
        for (position, (profile, steps)) in profiles.iter_mut().zip(&self.steps.conversions).enumerate() {
            let Some(before) = self.steps.origin(position).and_then(|origin| self.facts.profiles.get(origin)) else {
                continue;
            };
            let is_stated = steps.declared.is_some() || steps.decimal_comma.is_some();
            profile.has_twins = before.has_twins && profile.may_have_twins() && !is_stated;
            if steps.tidy.iter().all(|step| !step.gives_fractions) && !is_stated {
                profile.keep_mark_of(before);
            }
            profile.keeps_nan = before.keeps_nan && profile.has_nan_among_numbers();
        }
        let mut facts = MeantFacts {
            rows,
            marks,
            profiles: profiles.into(),
            tallies,
            misfits,
            matched,
            reshaped,
            fields,
            ..MeantFacts::clone(&self.facts)
        };
        facts.asides.retain(|aside| !self.steps.drops(aside.line));
        if let Some(Reshaped { slots, .. }) = &self.steps.reshaped {
            let kind = |slot: &Slot| slot.kind.clone().unwrap_or(DataType::String);
            facts.kinds = facts.kinds.map(|_| slots.iter().map(kind).collect::<Vec<_>>().into());
            facts.fields = slots.iter().map(|slot| slot.tree.clone()).collect();
            let stored = |slot: &Slot| self.facts.stored_values.get(slot.origin?).cloned();
            facts.stored_values = slots.iter().map_while(stored).collect();
            facts.duration_units.retain_mut(|unit| {
                let position = slots.iter().position(|slot| slot.origin == Some(unit.position));
                position.inspect(|position| unit.position = *position).is_some()
            });
        }
        facts
    }
}
