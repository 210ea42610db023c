//! Decides which lines of a section are kept, and which of those stands for each that is left out.

use std::ops::Range;

use foldhash::HashMap;

use crate::model::EXAMPLES;
use crate::source::{Run, Section};
use crate::text::count_line_ends;

/// These two bound the memory that a section takes, however odd its lines are.
const MOST_RUNS: usize = 512;
const MOST_TEXT_BYTES: usize = 8 << 10;

/// How a sound row stands out from those before it, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    None,
    /// It is the first with some kind of cell.
    New,
    /// It has a cell of which only the readers themselves can tell what becomes.
    Odd,
}

/// A line that is left out, and the index of the run that stands for it.
type LeftOut = (Run, usize);

pub struct LineSampler<'a> {
    bytes: &'a [u8],
    runs: Vec<Run>,
    lines: u32,
    /// For each signature, the run that stands for it and how many of its rows were kept.
    bearers: HashMap<u64, (usize, usize)>,
    /// Signatures that need no more examples, each with its run, in the slot that its last bits choose.
    settled: [Option<(u64, usize)>; 4],
    last: Option<LeftOut>,
    longest: Option<LeftOut>,
    longest_length: usize,
    /// Only after a row is it known that a line starts a record.
    follows_row: bool,
}

impl<'a> LineSampler<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            runs: Vec::new(),
            lines: 0,
            bearers: HashMap::default(),
            settled: [None; 4],
            last: None,
            longest: None,
            longest_length: 0,
            follows_row: false,
        }
    }

    /// Keeps the line at `start`, of which nothing is known, and answers its end.
    pub fn keep_line(&mut self, start: usize) -> usize {
        let end = memchr::memchr(b'\n', &self.bytes[start..]).map_or(self.bytes.len(), |at| start + at + 1);
        self.keep_as_is(start..end);
        end
    }

    fn keep_as_is(&mut self, range: Range<usize>) {
        let bytes = &self.bytes[range.clone()];
        let lines = count_line_ends(bytes) as u32 + u32::from(!matches!(bytes.last(), None | Some(b'\n' | b'\r')));
        let run = self.run(range, lines, false);
        match self.runs.last_mut() {
            Some(before) if !self.follows_row => {
                (before.length, before.lines) = (before.length + run.length, before.lines + lines)
            }
            _ => self.runs.push(run),
        }
        self.follows_row = false;
    }

    /// Rows of one `signature` suffer the same from Spark's reading.
    #[inline(always)]
    pub fn add_row(&mut self, range: Range<usize>, signature: u64, novelty: Novelty) {
        let run = self.run(range, 1, true);
        let settled = self.settled[signature as usize % 4].filter(|(known, _)| *known == signature);
        match settled {
            Some((_, bearer)) if novelty == Novelty::None && self.follows_row => self.leave_out(run, bearer),
            _ => self.consider(run, signature, novelty),
        }
    }

    #[inline(always)]
    fn run(&mut self, range: Range<usize>, lines: u32, is_row: bool) -> Run {
        self.lines += lines;
        Run {
            offset: range.start as u32,
            length: range.len() as u32,
            line: self.lines - lines,
            lines,
            likes: 0,
            is_row,
        }
    }

    #[inline(always)]
    fn leave_out(&mut self, run: Run, bearer: usize) {
        self.runs[bearer].likes += 1;
        self.last = Some((run, bearer));
        if run.length as usize > self.longest_length {
            (self.longest, self.longest_length) = (self.last, run.length as usize);
        }
    }

    fn consider(&mut self, run: Run, signature: u64, novelty: Novelty) {
        if novelty != Novelty::Odd {
            let (bearer, kept) = self.bearers.entry(signature).or_insert((self.runs.len(), 0));
            if *kept >= EXAMPLES && novelty == Novelty::None && self.follows_row {
                let bearer = *bearer;
                self.settled[signature as usize % 4] = Some((signature, bearer));
                return self.leave_out(run, bearer);
            }
            *kept += 1;
        }
        self.runs.push(run);
        self.follows_row = true;
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.runs.len() >= MOST_RUNS
    }

    /// All from `rest` on is kept as it is.
    pub fn finish(mut self, rest: usize) -> Section {
        if rest < self.bytes.len() {
            self.keep_as_is(rest..self.bytes.len());
        }
        // The readers report on the last row and on the longest.
        let longest = self.longest.filter(|(longest, _)| self.last.is_some_and(|(last, _)| last.line != longest.line));
        for (run, bearer) in [longest, self.last].into_iter().flatten() {
            self.runs[bearer].likes -= 1;
            self.runs.push(run);
        }
        self.runs.sort_by_key(|run| run.line);
        self.runs.shrink_to_fit();
        let without_end = self.bytes.strip_suffix(b"\n").unwrap_or(self.bytes);
        let without_end = without_end.strip_suffix(b"\r").unwrap_or(without_end);
        let mut section = Section {
            length: self.bytes.len() as u32,
            lines: self.lines,
            last_line_offset: memchr::memrchr2(b'\n', b'\r', without_end).map_or(0, |at| at as u32 + 1),
            runs: self.runs,
            ..Section::default()
        };
        match section.runs.iter().map(|run| run.length as usize).sum::<usize>() {
            kept if kept <= MOST_TEXT_BYTES => section.text = Some(section.kept_of(self.bytes).into()),
            kept if kept > self.bytes.len() / 4 * 3 => return section.in_full(),
            _ => {}
        }
        section
    }
}
