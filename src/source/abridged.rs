//! A file less the lines that are like earlier ones. The plain readers run on what is left, and a [`Walk`] turns
//! their line numbers and counts into those of the whole file.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use super::{Input, Stream};
use crate::model::{Fault, Place, Unmodelled, ValueKinds};
use crate::work::Job;

/// Lines that are kept. Offset and line count from the section's start.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub offset: u32,
    pub length: u32,
    pub line: u32,
    pub lines: u32,
    /// How many lines were left out for being like this one.
    pub likes: u32,
    /// Whether it is one line that has to be a row. If a reader sees it otherwise, nothing could be left out.
    pub is_row: bool,
}

/// Whole lines of a file, abridged with no regard to any others.
#[derive(Debug, Default)]
pub struct Section {
    pub offset: u64,
    pub length: u32,
    pub lines: u32,
    pub last_line_offset: u32,
    pub runs: Vec<Run>,
    /// The bytes of the runs, unless they are too many to hold.
    pub text: Option<Box<[u8]>>,
    /// What the lines that were left out may hold, by position; for JSON, by key.
    pub kinds: Vec<ValueKinds>,
    pub keys: Vec<Box<str>>,
}

impl Section {
    /// The same lines with none left out.
    pub fn in_full(&self) -> Self {
        let Self { offset, length, lines, last_line_offset, .. } = *self;
        let all = Run { offset: 0, length, line: 0, lines, likes: 0, is_row: false };
        Self { offset, length, lines, last_line_offset, runs: vec![all], ..Self::default() }
    }

    pub fn kept_of(&self, bytes: &[u8]) -> Vec<u8> {
        let kept = self.runs.iter().map(|run| &bytes[run.offset as usize..][..run.length as usize]);
        kept.collect::<Vec<_>>().concat()
    }
}

#[derive(Clone, Debug)]
pub struct Abridged {
    pub sections: Vec<Arc<Section>>,
}

impl Abridged {
    /// With the sections that fail `suits` in full.
    #[must_use]
    pub fn only(&self, suits: impl Fn(&Section) -> bool) -> Arc<Self> {
        let section = |section: &Arc<Section>| if suits(section) { section.clone() } else { section.in_full().into() };
        Arc::new(Self { sections: self.sections.iter().map(section).collect() })
    }

    /// The sections all of whose lines belong to a split: those that start after `start`, or first in the file,
    /// and not after `end`.
    #[must_use]
    pub fn between(&self, start: u64, end: u64) -> Self {
        let is_inside = |section: &&Arc<Section>| {
            (section.offset > start || start == 0) && section.offset + u64::from(section.last_line_offset) <= end
        };
        Self { sections: self.sections.iter().filter(is_inside).cloned().collect() }
    }

    /// `input` with these lines in place of its own.
    pub fn stand_in(self: &Arc<Self>, input: &Input) -> Input {
        Input { abridged: Some(self.clone()), ..input.clone() }
    }

    /// The bytes of the file that it covers.
    pub fn range(&self) -> Option<Range<u64>> {
        let (first, last) = self.sections.first().zip(self.sections.last())?;
        Some(first.offset..last.offset + u64::from(last.length))
    }

    pub(super) fn open(self: &Arc<Self>, input: &Input, job: &Job) -> Stream {
        let input = Input { abridged: None, ..input.clone() };
        Box::new(Kept { abridged: self.clone(), next: 0, text: Cursor::default(), input, job: job.clone(), disk: None })
    }
}

struct Kept {
    abridged: Arc<Abridged>,
    next: usize,
    text: Cursor<Vec<u8>>,
    input: Input,
    job: Job,
    /// The file itself and where it stands, once some section has needed it.
    disk: Option<(Stream, u64)>,
}

impl Kept {
    fn read_from_disk(&mut self, section: &Section) -> io::Result<Vec<u8>> {
        let (mut stream, at) = match self.disk.take() {
            Some((stream, at)) if at == section.offset || !self.input.is_seekable() => (stream, at),
            _ => (self.input.open(section.offset, &self.job)?, section.offset),
        };
        io::copy(&mut stream.by_ref().take(section.offset - at), &mut io::sink())?;
        let mut bytes = vec![0; section.length as usize];
        stream.read_exact(&mut bytes)?;
        self.disk = Some((stream, section.offset + bytes.len() as u64));
        Ok(section.kept_of(&bytes))
    }
}

impl Read for Kept {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.position() == self.text.get_ref().len() as u64 {
            let Some(section) = self.abridged.sections.get(self.next).cloned() else { return Ok(0) };
            self.job.advance(0)?;
            let text = section.text.as_deref().map_or_else(|| self.read_from_disk(&section), |text| Ok(text.into()))?;
            (self.text, self.next) = (Cursor::new(text), self.next + 1);
        }
        self.text.read(buffer)
    }
}

/// Follows a reader through an input, abridged or not.
#[derive(Default)]
pub struct Walk {
    abridged: Option<Arc<Abridged>>,
    section: usize,
    run: usize,
    /// The lines of the file before the section, and the lines and bytes that are kept before the run.
    lines_before: u64,
    kept_lines: u64,
    kept_bytes: u64,
    is_met: bool,
    rows_met: usize,
    /// The lines left out before the last row.
    pub left_out: u64,
    /// How many rows the last row stands for, itself included.
    pub weight: u64,
}

impl Walk {
    pub fn of(input: &Input) -> Self {
        Self { abridged: input.abridged.clone(), weight: 1, ..Self::default() }
    }

    /// Where the reader's next row stands in the file.
    #[inline]
    pub fn meet(&mut self, place: Place) -> Place {
        if self.abridged.is_none() { place } else { self.locate(place).unwrap_or(place) }
    }

    fn locate(&mut self, place: Place) -> Option<Place> {
        let sections = &self.abridged.as_ref()?.sections;
        let (section, run) = loop {
            let section = sections.get(self.section)?;
            let Some(run) = section.runs.get(self.run) else {
                (self.section, self.run, self.lines_before) =
                    (self.section + 1, 0, self.lines_before + u64::from(section.lines));
                continue;
            };
            if place.line <= self.kept_lines + u64::from(run.lines) {
                break (section, run);
            }
            (self.run, self.is_met) = (self.run + 1, false);
            self.kept_lines += u64::from(run.lines);
            self.kept_bytes += u64::from(run.length);
        };
        self.rows_met += usize::from(run.is_row && !std::mem::replace(&mut self.is_met, true));
        (self.left_out, self.weight) =
            (self.lines_before + u64::from(run.line) - self.kept_lines, 1 + u64::from(run.likes));
        let into_run = place.offset.map(|offset| offset.saturating_sub(self.kept_bytes)).or(run.is_row.then_some(0));
        let offset = into_run.map(|into_run| section.offset + u64::from(run.offset) + into_run);
        Some(Place { offset, line: place.line + self.left_out })
    }

    /// Fails unless the reader took for a row each line that others were left out for.
    pub fn finish(&self) -> Result<(), Fault> {
        let sections = self.abridged.iter().flat_map(|abridged| &abridged.sections);
        let rows = sections.flat_map(|section| &section.runs).filter(|run| run.is_row).count();
        if rows == self.rows_met { Ok(()) } else { Err(Self::unsound()) }
    }

    /// No user sees this, as the file is then read in full.
    pub fn unsound() -> Fault {
        Fault::not_checked(Unmodelled::UnsoundAbridgement)
    }

    /// All lines that were left out, each of which is a row.
    pub fn all_left_out(&self) -> u64 {
        let sections = self.abridged.iter().flat_map(|abridged| &abridged.sections);
        sections.flat_map(|section| &section.runs).map(|run| u64::from(run.likes)).sum()
    }

    /// The number in the file of any line that the reader saw.
    pub fn line_of(input: &Input, line: u64) -> u64 {
        Self::of(input).meet(Place { offset: None, line }).line
    }
}
