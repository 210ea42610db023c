//! Follows a reader through an input, abridged or not, and turns its lines and counts into those of the whole file.

use std::sync::Arc;

use super::{Abridged, Input, LineCount};
use crate::model::{Fault, Place, Unmodelled};

#[derive(Default)]
pub struct Walk {
    abridged: Option<Arc<Abridged>>,
    /// Whether the reader takes each line for a row, even inside quotes.
    is_by_lines: bool,
    /// Spark gives all elements of a list the place of their document.
    is_in_spark: bool,
    section: usize,
    run: usize,
    /// What the file has before the section.
    passed: Passed,
    /// What is kept before the run.
    kept: Passed,
    kept_bytes: u64,
    last_line: u64,
    rows_met: u64,
    has_strayed: bool,
    /// The rows left out before the last row.
    pub left_out: u64,
    /// How many rows the last row stands for, itself included.
    pub weight: u64,
}

#[derive(Clone, Copy, Default)]
struct Passed {
    lines: u64,
    rows: u64,
}

impl Passed {
    fn and(self, more: LineCount, is_by_lines: bool) -> Self {
        let rows = if is_by_lines { more.filled } else { more.rows };
        Self { lines: self.lines + u64::from(more.all), rows: self.rows + u64::from(rows) }
    }
}

impl Walk {
    pub fn as_meant(input: &Input) -> Self {
        let are_rows = |own: &&Arc<Abridged>| own.list.as_ref().is_none_or(|list| list.are_rows_as_meant);
        Self { abridged: input.abridged().filter(are_rows).cloned(), weight: 1, ..Self::default() }
    }

    pub fn in_spark(input: &Input, is_by_lines: bool) -> Self {
        let are_rows = |own: &&Arc<Abridged>| own.list.as_ref().is_none_or(|list| list.path.is_empty());
        let abridged = input.abridged().filter(are_rows).cloned();
        Self { abridged, is_by_lines, is_in_spark: true, weight: 1, ..Self::default() }
    }

    /// Where the reader's next row stands in the file.
    #[inline]
    pub fn meet(&mut self, place: Place) -> Place {
        let Some(is_list) = self.abridged.as_ref().map(|own| own.list.is_some()) else { return place };
        let found = self.locate(place);
        self.has_strayed |= is_list && found.is_none();
        found.filter(|_| !(is_list && self.is_in_spark)).unwrap_or(place)
    }

    fn locate(&mut self, place: Place) -> Option<Place> {
        let Abridged { sections, list, .. } = &**self.abridged.as_ref()?;
        let (section, run) = loop {
            let section = sections.get(self.section)?;
            let Some(run) = section.runs.get(self.run) else {
                self.section += 1;
                self.run = 0;
                self.passed = self.passed.and(section.lines, self.is_by_lines);
                continue;
            };
            // Lines do not tell the elements of a list apart, but their order does.
            let is_next_element = run.lines.rows > 0 && self.kept.rows == self.rows_met;
            let holds_line = place.line <= self.kept.lines + u64::from(run.lines.all);
            if list.as_ref().map_or(holds_line, |_| is_next_element) {
                break (section, run);
            }
            self.run += 1;
            self.kept = self.kept.and(run.lines, self.is_by_lines);
            self.kept_bytes += u64::from(run.length);
        };
        let is_row = run.lines.rows > 0;
        let is_first_line = place.line == self.kept.lines + 1;
        let is_new_line = is_row && std::mem::replace(&mut self.last_line, place.line) != place.line;
        self.rows_met += u64::from(is_new_line || list.is_some());
        self.has_strayed |= is_row && !is_first_line && !self.is_by_lines && list.is_none();
        let above = self.passed.and(run.before, self.is_by_lines);
        self.left_out = above.rows - self.kept.rows;
        self.weight = 1 + u64::from(run.likes);
        let into_run = place.offset.map(|offset| offset.saturating_sub(self.kept_bytes));
        let into_run = into_run.or((is_row && is_first_line).then_some(0));
        let offset = into_run.map(|into_run| section.offset + u64::from(run.offset) + into_run);
        Some(Place { offset, line: place.line + above.lines - self.kept.lines })
    }

    /// Fails unless the reader met each row that others were left out for.
    pub fn finish(&self) -> Result<(), Fault> {
        if self.all_kept().rows == self.rows_met && !self.has_strayed { Ok(()) } else { Err(Self::unsound()) }
    }

    /// No user sees this, as the file is then read in full.
    pub fn unsound() -> Fault {
        Fault::not_checked(Unmodelled::UnsoundAbridgement)
    }

    pub fn all_rows_left_out(&self) -> u64 {
        self.all().rows - self.all_kept().rows
    }

    pub fn all_lines_left_out(&self) -> u64 {
        self.all().lines - self.all_kept().lines
    }

    pub fn all_kept_lines(&self) -> u64 {
        self.all_kept().lines
    }

    fn all(&self) -> Passed {
        let sections = self.abridged.iter().flat_map(|abridged| &abridged.sections);
        sections.fold(Passed::default(), |sum, section| sum.and(section.lines, self.is_by_lines))
    }

    fn all_kept(&self) -> Passed {
        let sections = self.abridged.iter().flat_map(|abridged| &abridged.sections);
        sections
            .flat_map(|section| &section.runs)
            .fold(Passed::default(), |sum, run| sum.and(run.lines, self.is_by_lines))
    }

    /// The number in the file of any line that the reader saw. Not for a list.
    pub fn line_of(input: &Input, line: u64) -> u64 {
        Self::as_meant(input).meet(Place { offset: None, line }).line
    }
}
