//! The pass over a file's rows under a recipe.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::column_reader::ColumnReader;
use super::{ColumnTally, MeantFacts, MeantRows, Misfit, ShapedRows};
use crate::meant::{Conversion, FieldTree, Layout, Profile, Reshaped, Slot, Step, Steps, Tallied};
use crate::model::{DataType, Fault, Hashed, Mark, Stretch};
use crate::source::Input;
use crate::work::{self, Job};

pub struct GatherShaped {
    pub input: Input,
    pub layout: Hashed<Layout>,
    pub steps: Hashed<Steps>,
    /// Those without the recipe.
    pub facts: Arc<MeantFacts>,
}

/// What the pass leaves.
pub struct ShapedFacts {
    steps: Hashed<Steps>,
    /// As the cells alone gave them.
    profiles: Vec<Profile>,
    pub facts: Arc<MeantFacts>,
}

impl ShapedFacts {
    /// Whether it saw the cells that `steps` give: any steps that it had beside those changed nothing. Both must keep
    /// and reshape the same rows.
    pub fn serves(&self, steps: &Steps) -> bool {
        let serves_column = |(position, wanted): (usize, &Conversion)| {
            let (own, tally) = (&self.steps.conversions[position], &self.facts.tallies[position]);
            let is_needed = |step: &&Step| wanted.tidy.contains(step) || tally.tidied.contains_key(step.name);
            *wanted == Conversion { tidy: own.tidy.iter().copied().filter(is_needed).collect(), ..own.clone() }
                && (steps.pass_over(position) || !self.steps.pass_over(position))
                && (self.steps.sample(position) || !steps.sample(position))
                && (self.steps.tallied == Tallied::All || steps.tallied != Tallied::All)
                && (self.steps.sum_up(position) || !steps.sum_up(position))
        };
        steps.conversions.len() == self.steps.conversions.len()
            && steps.conversions.iter().enumerate().all(serves_column)
    }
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
    pub fn in_full(&self, job: &Job) -> Result<ShapedFacts, Fault> {
        self.read(Stretch::default(), &[], job).map(|shaped| self.facts_of(shaped))
    }

    pub fn in_stretches(&self, job: &Job) -> Option<ShapedFacts> {
        if self.steps.need_rows_above() {
            return None;
        }
        let stretches = self.facts.stretches(&self.layout);
        // It tells which samples the others still have to give.
        let first =
            (!self.facts.plain_stretches.is_empty()).then(|| self.read(stretches[0], &[], job)).transpose().ok()?;
        let read =
            |stretch: &Stretch| match first.as_ref().and_then(|first| self.known_without_reading(*stretch, first)) {
                Some(known) => Ok(known),
                None => self.read(*stretch, &[], job),
            };
        let others = work::on_all_cores(&stretches[usize::from(first.is_some())..], read).ok()?;
        let mut all = first.into_iter().chain(others);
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

    /// With no pass, from one that [serves](ShapedFacts::serves) its steps.
    pub fn served_by(&self, earlier: &ShapedFacts) -> MeantFacts {
        let mut facts = MeantFacts { profiles: self.settled(&earlier.profiles), ..MeantFacts::clone(&earlier.facts) };
        for (position, tally) in facts.tallies.iter_mut().enumerate() {
            if !self.wants_samples(position, &earlier.profiles[position]) {
                tally.samples.clear();
            }
            if !self.steps.sum_up(position) {
                tally.sums = [0; 2];
            }
        }
        facts
    }

    /// For a stretch that the search for totals has seen, and in which the steps change nothing.
    fn known_without_reading(&self, stretch: Stretch, first: &Shaped) -> Option<Shaped> {
        let (from, steps) = (stretch.from?, &self.steps);
        let all = &self.facts.plain_stretches;
        let plain = &all[all.binary_search_by_key(&from.line, |own| own.lines.start).ok()?];
        let first_dropped = steps.dropped_asides.partition_point(|aside| aside.line < plain.lines.start);
        let drops_rows = steps.dropped_asides.get(first_dropped).is_some_and(|aside| aside.line < plain.lines.end);
        if drops_rows || !steps.keep_all_but_asides() || plain.lines.end != stretch.until?.line {
            return None;
        }
        let column = |(at, conversion): (usize, &Conversion)| {
            let cells = plain.columns.get(at).filter(|_| conversion.only_tidies())?;
            let profile =
                if steps.pass_over(at) { Profile::default() } else { cells.profile_under(&conversion.tidy)? };
            let lacks_samples = self.wants_samples(at, &first.profiles[at]) && !first.tallies[at].has_all_samples();
            let sums = if steps.sum_up(at) { cells.sums } else { [0; 2] };
            (!lacks_samples).then_some((profile, ColumnTally { filled: cells.filled, sums, ..ColumnTally::default() }))
        };
        let (profiles, tallies) = steps.conversions.iter().enumerate().map(column).collect::<Option<_>>()?;
        let marks = &self.facts.marks[self.facts.marks.partition_point(|mark| mark.line < plain.lines.start)..];
        let marks = marks.iter().take_while(|mark| mark.line < plain.lines.end);
        let marks = marks.map(|mark| Mark { row: mark.row - from.row, ..*mark }).collect();
        Some(Shaped { rows: plain.rows, marks, profiles, tallies, ..Shaped::default() })
    }

    /// Those of a column of text tell no step on cells anything.
    fn wants_samples(&self, position: usize, profile: &Profile) -> bool {
        self.steps.sample(position) && (self.steps.tallied == Tallied::All || !profile.is_text())
    }

    /// It adds to the profiles that are `known`.
    fn read(&self, stretch: Stretch, known: &[Profile], job: &Job) -> Result<Shaped, Fault> {
        let mut rows = MeantRows::open(&self.input, &self.layout, self.facts.keys.as_deref(), stretch.from, job)?;
        if let MeantRows::Json(documents) = &mut rows {
            documents.fields = Some(Vec::new());
        }
        let mut rows = ShapedRows::new(rows, &self.steps)?.within(stretch);
        let mut shaped = Shaped::default();
        let profiles = known.iter().copied().chain(std::iter::repeat(Profile::default()));
        let reader = |(at, known)| ColumnReader::new(known, !self.steps.pass_over(at), self.steps.sum_up(at));
        let mut columns: Vec<_> = profiles.take(self.steps.conversions.len()).enumerate().map(reader).collect();
        _ = rows.each_block(|block| {
            (0..block.len()).for_each(|row| Mark::note(&mut shaped.marks, block.place(row), shaped.rows + row as u64));
            shaped.rows += block.len() as u64;
            for (at, column) in columns.iter_mut().enumerate() {
                column.add(block, at);
                if self.wants_samples(at, &column.profile()) {
                    column.sample(block, at);
                }
            }
            ControlFlow::Continue(())
        })?;
        shaped.profiles = columns.iter().map(ColumnReader::profile).collect();
        rows.tallies.iter_mut().zip(columns).for_each(|(of_steps, column)| of_steps.absorb(column.tally));
        if let MeantRows::Json(documents) = rows.rows {
            shaped.fields = documents.fields.unwrap_or_default();
        }
        if let Some(reshaping) = rows.reshaping {
            rows.misfits.extend(reshaping.misfit);
            shaped.reshaped = reshaping.counts;
        }
        Ok(Shaped { tallies: rows.tallies, misfits: rows.misfits, matched: rows.matched, ..shaped })
    }

    /// What the second look found still holds, unless the recipe says how to read the values.
    fn settled(&self, profiles: &[Profile]) -> Hashed<Vec<Profile>> {
        let mut profiles = profiles.to_vec();
        for (position, (profile, steps)) in profiles.iter_mut().zip(&self.steps.conversions).enumerate() {
            let Some(before) = self.steps.origin(position).and_then(|origin| self.facts.profiles.get(origin)) else {
                continue;
            };
            if self.steps.pass_over(position) {
                *profile = *before;
                continue;
            }
            let is_stated = steps.declared.is_some() || steps.decimal_comma.is_some();
            profile.has_twins = before.has_twins && profile.may_have_twins() && !is_stated;
            if steps.tidy.iter().all(|step| !step.gives_fractions) && !is_stated {
                profile.keep_mark_of(before);
            }
            profile.has_few_order_proofs = before.has_few_order_proofs && steps.declared.is_none();
            profile.keeps_nan = before.keeps_nan && profile.has_nan_among_numbers();
        }
        profiles.into()
    }

    fn facts_of(&self, shaped: Shaped) -> ShapedFacts {
        let Shaped { rows, marks, profiles, mut tallies, misfits, matched, reshaped, fields } = shaped;
        for (position, (tally, profile)) in tallies.iter_mut().zip(&profiles).enumerate() {
            if !self.wants_samples(position, profile) {
                tally.samples.clear();
            }
        }
        let mut facts = MeantFacts {
            rows,
            marks,
            profiles: self.settled(&profiles),
            tallies,
            misfits,
            matched,
            reshaped,
            fields,
            ..MeantFacts::clone(&self.facts)
        };
        facts.asides.retain(|aside| !self.steps.drops(aside.line));
        if let Some(Reshaped { slots, list, .. }) = &self.steps.reshaped {
            if self.input.abridged().is_some_and(|own| own.is_paged) {
                // The pages are one row in the file.
                facts.reshaped.as_flattened_mut().iter_mut().take(2 * list.len() - 1).for_each(|rows| *rows = 1);
            }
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
        ShapedFacts { steps: self.steps.clone(), profiles, facts: facts.into() }
    }
}
