//! A file less the lines that are like earlier ones. The plain readers run on what is left, and a [`super::Walk`] turns
//! their line numbers and counts into those of the whole file.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use super::input::LEAST_STRETCH_BYTES;
use super::{Input, Stream};
use crate::model::{KindTree, ValueKinds};
use crate::work::Job;

/// Some lines, as the readers count them.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineCount {
    pub all: u32,
    /// The records that are known to be rows. One can span lines.
    pub rows: u32,
    /// The lines of those records that are not blank. Each is a row for a reader that goes by lines.
    pub filled: u32,
}

impl LineCount {
    pub const ONE_ROW: Self = Self { all: 1, rows: 1, filled: 1 };

    pub fn unknown(lines: u32) -> Self {
        Self { all: lines, ..Self::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, more: Self) {
        *self = Self { all: self.all + more.all, rows: self.rows + more.rows, filled: self.filled + more.filled };
    }
}

/// Lines that are kept: one row, or lines of which nothing is known. If a reader does not take a row for one,
/// nothing could be left out.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// From the section's start.
    pub offset: u32,
    pub length: u32,
    /// What the section has above it.
    pub before: LineCount,
    pub lines: LineCount,
    /// How many rows were left out for being like this one.
    pub likes: u32,
}

/// Whole lines of a file, abridged with no regard to any others.
#[derive(Debug, Default)]
pub struct Section {
    pub offset: u64,
    pub length: u32,
    pub lines: LineCount,
    pub last_line_offset: u32,
    pub runs: Vec<Run>,
    /// The bytes of the runs, unless they are too many to hold.
    pub text: Option<Box<[u8]>>,
    /// What the rows that were left out may hold, by position.
    pub kinds: Vec<ValueKinds>,
    /// The same for JSON, by path.
    pub paths: Option<Arc<KindTree>>,
    /// The first position at which Spark cuts some row otherwise than it is meant.
    pub recut_from: Option<usize>,
}

impl Section {
    /// The same lines with none left out.
    pub fn in_full(&self) -> Self {
        let Self { offset, length, lines, last_line_offset, .. } = *self;
        let lines = LineCount::unknown(lines.all);
        let all = Run { offset: 0, length, before: LineCount::default(), lines, likes: 0 };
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
    /// `Some` if the rows of its sections are no lines, but the elements of a JSON list.
    pub list: Option<Arc<List>>,
    /// Whether it is read in [pages](super::pages), with nothing left out.
    pub is_paged: bool,
}

/// The long list that a JSON document is, or wraps.
#[derive(Debug)]
pub struct List {
    /// The keys that lead to it.
    pub path: Vec<String>,
    /// All before its first element, and all from its closing bracket on.
    pub lead: Vec<u8>,
    pub tail: Vec<u8>,
    pub is_one_line: bool,
    /// Otherwise the document is one row.
    pub are_rows_as_meant: bool,
}

impl Abridged {
    pub fn of_lines(sections: Vec<Arc<Section>>) -> Self {
        Self { sections, list: None, is_paged: false }
    }

    /// With the sections that fail `suits` in full. `None` if that saves too little of `input`, and for a list that has
    /// such a section.
    pub fn only(self: &Arc<Self>, input: &Input, suits: impl Fn(&Section) -> bool) -> Option<Arc<Self>> {
        if self.list.is_some() {
            return self.sections.iter().all(|section| suits(section)).then(|| self.clone());
        }
        let section = |section: &Arc<Section>| if suits(section) { section.clone() } else { section.in_full().into() };
        Some(Self::of_lines(self.sections.iter().map(section).collect()).into())
            .filter(|own: &Arc<Self>| !own.saves_too_little(input))
    }

    /// The sections all of whose lines belong to a split: those that start after `start`, or first in the file,
    /// and not after `end`.
    #[must_use]
    pub fn between(&self, start: u64, end: u64) -> Self {
        let is_inside = |section: &&Arc<Section>| {
            (section.offset > start || start == 0) && section.offset + u64::from(section.last_line_offset) <= end
        };
        Self::of_lines(self.sections.iter().filter(is_inside).cloned().collect())
    }

    /// `input` with these lines in place of its own.
    pub fn stand_in(self: &Arc<Self>, input: &Input) -> Input {
        input.clone().with_abridged(Some(self.clone()))
    }

    /// Whether so much is kept that all cores read the whole of `input` sooner than one reads this.
    pub fn saves_too_little(&self, input: &Input) -> bool {
        let kept = self.kept_bytes();
        let all = self.range().map_or(0, |range| range.end - range.start);
        input.is_seekable() && kept > LEAST_STRETCH_BYTES && kept * crate::work::cores() as u64 > all
    }

    pub fn kept_bytes(&self) -> u64 {
        self.sections.iter().flat_map(|section| &section.runs).map(|run| u64::from(run.length)).sum()
    }

    /// The bytes of the file that it covers.
    pub fn range(&self) -> Option<Range<u64>> {
        let (first, last) = self.sections.first().zip(self.sections.last())?;
        Some(first.offset..last.offset + u64::from(last.length))
    }

    pub(super) fn open(self: &Arc<Self>, input: &Input, offset: u64, job: &Job) -> io::Result<Stream> {
        let input = input.clone().with_abridged(None);
        if let Some(list) = self.list.as_ref().filter(|_| self.is_paged) {
            return super::pages::open(&self.sections, list, &input, offset, job);
        }
        let mut kept =
            Kept { abridged: self.clone(), next: 0, text: Cursor::default(), input, job: job.clone(), disk: None };
        io::copy(&mut kept.by_ref().take(offset), &mut io::sink())?;
        Ok(Box::new(kept))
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
            self.text = Cursor::new(text);
            self.next += 1;
        }
        self.text.read(buffer)
    }
}
