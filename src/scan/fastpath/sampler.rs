//! Decides which lines of a section are kept, and which of those stands for each that is left out.

use std::ops::Range;

use foldhash::HashMap;

use crate::model::EXAMPLES;
use crate::source::{LineCount, Run, Section};
use crate::text::count_line_ends;
use crate::text::plain::LineEnd;

/// These bound the memory that a section takes, however odd its lines are. A file runs out of new things to teach.
const MOST_RUNS: usize = 512;
const MOST_NEW_ROWS: usize = 8_192;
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

impl Novelty {
    pub fn new_if(is_new: bool) -> Self {
        if is_new { Self::New } else { Self::None }
    }
}

/// A record that is sure to be a row, if it is known to start where it seems to.
pub struct Row {
    pub range: Range<usize>,
    pub lines: LineCount,
    /// The most bytes that Spark takes in one piece.
    pub longest: usize,
    /// See [`super::signature`].
    pub signature: u64,
    pub details: u64,
    pub novelty: Novelty,
}

impl Row {
    #[inline(always)]
    pub fn of_line(range: Range<usize>, signature: u64) -> Self {
        Self { longest: range.len(), range, lines: LineCount::ONE_ROW, signature, details: 0, novelty: Novelty::None }
    }

    #[inline(always)]
    pub fn add_detail(&mut self, detail: u64) {
        self.details = self.details.wrapping_add(detail);
    }

    #[inline(always)]
    fn whole_signature(&self) -> u64 {
        self.signature ^ self.details
    }
}

#[derive(Clone, Copy)]
struct LeftOut {
    run: Run,
    /// The index of the run that stands for it.
    bearer: usize,
}

#[derive(Clone, Copy)]
struct Bearer {
    signature: u64,
    run: usize,
    kept_rows: usize,
}

pub struct LineSampler<'a> {
    bytes: &'a [u8],
    runs: Vec<Run>,
    lines: LineCount,
    bearers: HashMap<u64, Bearer>,
    /// Those that need no more examples, each in the slot that its signature chooses.
    settled: [Option<Bearer>; 16],
    last: Option<LeftOut>,
    longest: Option<LeftOut>,
    longest_length: usize,
    follows_row: bool,
    /// So many of the next rows are kept whatever they hold. Only after a row is it known that a line starts a record.
    rows_to_keep: usize,
    new_rows: usize,
    new_bytes: usize,
}

impl<'a> LineSampler<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            runs: Vec::new(),
            lines: LineCount::default(),
            bearers: HashMap::default(),
            settled: [None; 16],
            last: None,
            longest: None,
            longest_length: 0,
            follows_row: false,
            rows_to_keep: 1,
            new_rows: 0,
            new_bytes: 0,
        }
    }

    /// Keeps the line at `start`, of which nothing is known, and answers its end.
    pub fn keep_line(&mut self, start: usize, line_end: LineEnd) -> usize {
        let rest = &self.bytes[start..];
        let length = memchr::memchr(line_end.last_byte(), rest).map_or(rest.len(), |at| at + 1);
        let parts_crlf = line_end == LineEnd::Cr && rest[length..].starts_with(b"\n");
        let end = start + length + usize::from(parts_crlf);
        self.keep_as_is(start..end);
        end
    }

    /// Keeps the next rows, because a reader looks at them to tell what a quote above them means.
    pub fn keep_next(&mut self, rows: usize) {
        self.rows_to_keep = rows;
    }

    fn keep_as_is(&mut self, range: Range<usize>) {
        let bytes = &self.bytes[range.clone()];
        let lines = count_line_ends(bytes) as u32 + u32::from(!matches!(bytes.last(), None | Some(b'\n' | b'\r')));
        self.keep_piece(range, lines);
    }

    /// Keeps bytes that are no row, and in which so many lines end.
    pub fn keep_piece(&mut self, range: Range<usize>, lines: u32) {
        let run = self.run(&range, LineCount::unknown(lines));
        match self.runs.last_mut() {
            Some(before) if !self.follows_row => {
                before.length += run.length;
                before.lines.add(run.lines);
            }
            _ => self.runs.push(run),
        }
        self.follows_row = false;
        self.rows_to_keep = self.rows_to_keep.max(1);
    }

    #[inline(always)]
    pub fn add_row(&mut self, row: &Row) {
        let signature = row.whole_signature();
        match self.settled[slot_of(signature)] {
            Some(bearer) if bearer.signature == signature && row.novelty == Novelty::None && self.rows_to_keep == 0 => {
                let run = self.run(&row.range, row.lines);
                self.leave_out(run, row.longest, bearer.run);
            }
            _ => self.consider(row),
        }
    }

    #[inline(always)]
    fn run(&mut self, range: &Range<usize>, lines: LineCount) -> Run {
        let before = self.lines;
        self.lines.add(lines);
        Run { offset: range.start as u32, length: range.len() as u32, before, lines, likes: 0 }
    }

    #[inline(always)]
    fn leave_out(&mut self, run: Run, longest: usize, bearer: usize) {
        self.runs[bearer].likes += 1;
        self.last = Some(LeftOut { run, bearer });
        if longest > self.longest_length {
            (self.longest, self.longest_length) = (self.last, longest);
        }
    }

    #[inline(never)]
    fn consider(&mut self, row: &Row) {
        let &Row { novelty, longest, .. } = row;
        let signature = row.whole_signature();
        let run = self.run(&row.range, row.lines);
        if novelty != Novelty::Odd {
            let bearer =
                self.bearers.entry(signature).or_insert(Bearer { signature, run: self.runs.len(), kept_rows: 0 });
            if bearer.kept_rows >= EXAMPLES && novelty == Novelty::None && self.rows_to_keep == 0 {
                let bearer = *self.settled[slot_of(signature)].insert(*bearer);
                return self.leave_out(run, longest, bearer.run);
            }
            bearer.kept_rows += 1;
        }
        if novelty == Novelty::New {
            self.new_rows += 1;
            self.new_bytes += run.length as usize;
        }
        self.runs.push(run);
        self.follows_row = true;
        self.rows_to_keep = self.rows_to_keep.saturating_sub(1);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.runs.len() >= MOST_RUNS + self.new_rows.min(MOST_NEW_ROWS)
    }

    /// All from `rest` on is kept as it is.
    pub fn finish(mut self, rest: usize) -> Section {
        if rest < self.bytes.len() {
            self.keep_as_is(rest..self.bytes.len());
        }
        // The readers report on the last row and on the longest.
        let longest =
            self.longest.filter(|longest| self.last.is_some_and(|last| last.run.offset != longest.run.offset));
        for LeftOut { run, bearer } in [longest, self.last].into_iter().flatten() {
            self.runs[bearer].likes -= 1;
            self.runs.push(run);
        }
        self.runs.sort_by_key(|run| run.offset);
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
            kept if kept - self.new_bytes > self.bytes.len() / 4 * 3 => return section.in_full(),
            _ => {}
        }
        section
    }
}

#[inline(always)]
fn slot_of(signature: u64) -> usize {
    (signature.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60) as usize
}
