//! The rows of one file under a recipe.

use std::borrow::Cow;
use std::ops::ControlFlow;

use regex::RegexSet;

use super::conditions::Sieve;
use super::meant_rows::each_block;
use super::reshaping::Reshaping;
use super::tidying::Tidier;
use super::{ColumnTally, MeantRows};
use crate::meant::{Conversion, Steps};
use crate::model::{Block, CellSpan, Cells, Damage, DataType, Fault, Place, Stretch, words};
use crate::text::trimmed;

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

pub struct ShapedRows<'a> {
    pub(super) rows: MeantRows<'a>,
    steps: &'a Steps,
    stretch: Stretch,
    dropped: Option<RegexSet>,
    pub(super) reshaping: Option<Reshaping>,
    /// That of the next row, while those that come twice are counted too.
    number: u64,
    /// By position: what the steps changed.
    pub(super) tallies: Vec<ColumnTally>,
    tidiers: Vec<Tidier>,
    pub(super) misfits: Vec<Misfit>,
    pub(super) matched: Vec<u64>,
    sieve: Option<Sieve<'a>>,
    /// The rows that are handed out one by one.
    ready: Ready,
    /// Those that wait to be reshaped.
    written: Ready,
}

/// A block, and how far it is taken.
struct Ready {
    block: Block,
    taken: usize,
    has_more: Result<bool, Fault>,
}

impl Default for Ready {
    fn default() -> Self {
        Self { block: Block::default(), taken: 0, has_more: Ok(true) }
    }
}

impl Ready {
    fn needs_more(&self) -> bool {
        self.taken == self.block.len() && matches!(self.has_more, Ok(true))
    }

    fn take(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        if self.taken == self.block.len() {
            return self.has_more.clone().map(|_| None);
        }
        self.block.copy_row(self.taken, cells);
        self.taken += 1;
        Ok(Some(self.block.place(self.taken - 1)))
    }
}

impl<'a> ShapedRows<'a> {
    pub fn new(rows: MeantRows<'a>, steps: &'a Steps) -> Result<Self, Fault> {
        let patterns = &steps.dropped_patterns;
        let dropped = (!patterns.is_empty()).then(|| RegexSet::new(patterns)).transpose();
        let dropped = dropped.map_err(|error| Fault::corrupt(Damage::Undecodable { detail: error.to_string() }))?;
        Ok(Self {
            rows,
            steps,
            stretch: Stretch::default(),
            dropped,
            reshaping: steps.reshaped.as_ref().map(|reshaped| Reshaping::new(&reshaped.steps)),
            number: 0,
            tallies: vec![ColumnTally::default(); steps.conversions.len()],
            tidiers: vec![Tidier::default(); steps.conversions.len()],
            misfits: Vec::new(),
            matched: vec![0; patterns.len()],
            sieve: steps.filtering.as_ref().map(Sieve::new).transpose()?,
            ready: Ready::default(),
            written: Ready::default(),
        })
    }

    /// For rows that were opened at the start of this stretch.
    #[must_use]
    pub fn within(self, stretch: Stretch) -> Self {
        Self { stretch, ..self }
    }

    pub fn next(&mut self, cells: &mut Cells) -> Result<Option<Place>, Fault> {
        if self.steps.conversions.is_empty() {
            let place = self.rows.next(cells)?.filter(|place| !self.stretch.ends_at(*place));
            if let Some(null) = self.rows.null() {
                cells.make_null(|cell| null.is(cell));
            }
            return Ok(place);
        }
        while self.ready.needs_more() {
            let mut block = std::mem::take(&mut self.ready.block);
            self.ready = Ready { has_more: self.fill(&mut block), taken: 0, block };
        }
        self.ready.take(cells)
    }

    pub fn each_block(&mut self, visit: impl FnMut(&mut Block) -> ControlFlow<()>) -> Result<ControlFlow<()>, Fault> {
        each_block(|block| self.fill(block), visit)
    }

    /// As [`MeantRows::fill`].
    fn fill(&mut self, block: &mut Block) -> Result<bool, Fault> {
        let Steps { conversions, repeated_rows, .. } = self.steps;
        if conversions.is_empty() {
            return self.fill_written(block);
        }
        let has_more = if self.reshaping.is_some() { self.fill_reshaped(block) } else { self.fill_written(block) };
        let first = self.number;
        self.number += block.len() as u64;
        if !repeated_rows.is_empty() {
            block.retain(|_, row| repeated_rows.binary_search(&(first + row as u64)).is_err());
        }
        self.convert(block);
        if let Some(sieve) = &mut self.sieve {
            let mut cells = Cells::default();
            block.retain(|block, row| {
                block.copy_row(row, &mut cells);
                sieve.keeps(&cells)
            });
        }
        if self.steps.need_rows_above() {
            block.forget_offsets();
        }
        has_more
    }

    /// Less the rows that the recipe drops.
    fn fill_written(&mut self, block: &mut Block) -> Result<bool, Fault> {
        let has_more = self.rows.fill(self.stretch, block);
        let asides = &self.steps.dropped_asides;
        let first_from = |row: usize| asides.partition_point(|aside| aside.line < block.place(row).line);
        let last_line = || block.place(block.len() - 1).line;
        if !block.is_empty() && asides.get(first_from(0)).is_some_and(|aside| aside.line <= last_line()) {
            block.retain(|block, row| !self.steps.drops(block.place(row).line));
        }
        if let Some(patterns) = &self.dropped {
            block.retain(|block, row| {
                let first = block.row(row).flatten().map(trimmed).find(|cell| !cell.is_empty());
                let pattern = first.and_then(|first| patterns.matches(first).iter().next());
                pattern.inspect(|&pattern| self.matched[pattern] += 1).is_none()
            });
        }
        if let Some(null) = self.rows.null() {
            block.make_null(|cell| null.is(cell));
        }
        has_more
    }

    fn fill_reshaped(&mut self, block: &mut Block) -> Result<bool, Fault> {
        let null = self.rows.null();
        let mut cells = Cells::default();
        block.clear();
        while let Some(reshaping) = self.reshaping.as_mut().filter(|_| !block.is_full()) {
            if let Some(place) = reshaping.take(&mut cells) {
                cells.make_null(|cell| null.is_some_and(|null| null.is(cell)));
                block.push_row(&cells, place);
            } else if reshaping.is_ended {
                return Ok(false);
            } else if self.written.needs_more() {
                let mut block = std::mem::take(&mut self.written.block);
                self.written = Ready { has_more: self.fill_written(&mut block), taken: 0, block };
            } else {
                let place = self.written.take(&mut cells)?;
                reshaping.give(place.map(|place| (place, std::mem::take(&mut cells))));
            }
        }
        Ok(true)
    }

    fn convert(&mut self, block: &mut Block) {
        let conversions = &self.steps.conversions;
        let known = self.misfits.len();
        block.widen(conversions.len());
        for (position, conversion) in conversions.iter().enumerate().filter(|(_, own)| !own.is_idle()) {
            match conversion.only_tidies() {
                true => self.tidiers[position].tidy(&conversion.tidy, position, block, &mut self.tallies[position]),
                false => self.convert_column(position, conversion, block),
            }
        }
        self.misfits[known..].sort_by_key(|misfit| misfit.line);
        // A delimited file has null for an empty cell already.
        if self.reshaping.is_some() || !matches!(self.rows, MeantRows::Delimited(_)) {
            for position in (0..conversions.len()).filter(|&position| conversions[position].is_idle()) {
                for row in 0..block.len() {
                    if block.get(row, position) == Some("") {
                        block.set(row, position, CellSpan::NULL);
                    }
                }
            }
        }
        block.rearrange(conversions.len(), Some);
    }

    fn convert_column(&mut self, position: usize, conversion: &Conversion, block: &mut Block) {
        for row in 0..block.len() {
            let positions = std::iter::once(&position).chain(&conversion.merges);
            let mut sources = positions.filter_map(|&at| Some((block.span(row, at), block.get(row, at)?)));
            let (span, cell) = sources.next().unzip();
            let tally = &mut self.tallies[position];
            let mut note = |step, cell: &str| tally.note(step, std::iter::once((cell, 1)));
            let converted = cell.map_or(Ok(None), |cell| conversion.apply(cell, &mut note));
            let misfit = match &converted {
                _ if sources.any(|(_, other)| Some(other) != cell) => Some(MisfitKind::Clash),
                Err(_) => Some(MisfitKind::Pattern),
                Ok(Some(text)) if !conversion.fits(text) => conversion.declared.clone().map(MisfitKind::Type),
                Ok(text) => (conversion.is_required && text.as_ref().is_none_or(|text| text.trim().is_empty()))
                    .then_some(MisfitKind::Missing),
            };
            if let Some(kind) = misfit.filter(|_| self.misfits.iter().all(|known| known.position != position)) {
                let cell = words::shortened(cell.unwrap_or_default(), 60).into();
                self.misfits.push(Misfit { line: block.place(row).line, position, cell, kind });
            }
            let span = match converted {
                Ok(Some(Cow::Owned(text))) => Some(block.push_text(&text)),
                Ok(Some(Cow::Borrowed(_))) | Err(_) => span,
                Ok(None) => None,
            };
            block.set(row, position, span.unwrap_or(CellSpan::NULL));
        }
    }
}
