//! The lines of a file that Spark's charset and the file's own encoding read differently.

use std::ops::Range;
use std::sync::Arc;

use crate::meant::encoding::{Basis, Guess};
use crate::model::{Encoding, Fault, Place};
use crate::source::{Abridged, Input, Pass, Walk};
use crate::text::{Charset, Lines, UTF8_BOM};
use crate::work::{self, Job};

const EXAMPLES: usize = 5;
/// Of a long line, this much around its first byte outside ASCII is kept.
const EXAMPLE_BYTES: usize = 240;
const LEAD_BYTES: usize = 80;

/// The two ways in which one file is decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decodings {
    pub own: Encoding,
    pub spark: Charset,
    /// Whether Spark decodes the file as a stream, or at least cuts it at a separator in that charset.
    pub as_stream: bool,
}

#[derive(Clone, Debug)]
pub struct Example {
    pub line: u64,
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// The pass that counts the lines on which the two differ.
pub struct CountGarbled {
    pub decodings: Decodings,
    pub input: Input,
}

impl Pass for CountGarbled {
    type Found = u64;

    fn in_full(&self, job: &Job) -> Result<u64, Fault> {
        self.decodings.count_garbled(&self.input, 0..u64::MAX, job)
    }

    fn in_stretches(&self, job: &Job) -> Option<u64> {
        let starts = self.input.line_starts(0..u64::MAX, job).filter(|_| !self.decodings.own.is_wide())?;
        let borders = [&[0][..], &starts, &[u64::MAX]].concat();
        let ranges: Vec<Range<u64>> = borders.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let counts = work::on_all_cores(&ranges, |range| self.decodings.count_garbled(&self.input, range.clone(), job));
        Some(counts.ok()?.into_iter().sum())
    }

    fn on_abridgement(&self, lines: &Arc<Abridged>, job: &Job) -> Option<u64> {
        let lines = Some(lines).filter(|lines| self.decodings.own.is_wide() || !lines.saves_too_little(&self.input))?;
        self.decodings.count_garbled(&lines.stand_in(&self.input), 0..u64::MAX, job).ok()
    }
}

impl Decodings {
    /// Whether the two agree on a file that was guessed so, with no need to read it.
    pub fn surely_agree(self, guess: Guess) -> bool {
        if self.own.is_wide() {
            let is_marked = guess.basis == Basis::ByteOrderMark || self.own.name().ends_with("BE");
            let by_mark = is_marked && self.own.name().starts_with(self.spark.name());
            return self.as_stream && (by_mark || self.spark.name() == self.own.name());
        }
        let is_sound_utf8 = matches!(guess.basis, Basis::Valid | Basis::ByteOrderMark);
        (guess.basis == Basis::Ascii && self.spark.width() == 1) || (is_sound_utf8 && self.spark.is_utf8())
    }

    fn differ(self, line: &[u8]) -> bool {
        if self.own.is_wide() || self.spark.width() > 1 {
            return !line.is_empty();
        }
        (!line.is_ascii() || self.own == Encoding::ISO_2022_JP) && {
            let own = self.own.decode(line);
            own != self.spark.decode(line)
                || (own.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(line).is_err())
        }
    }

    fn count_garbled(self, input: &Input, range: Range<u64>, job: &Job) -> Result<u64, Fault> {
        let (mut count, mut lines) = (0, 0);
        let mut walk = Walk::in_spark(input, true);
        self.each_line(input, range, job, |line, _, bytes| {
            lines = line;
            walk.meet(Place { offset: None, line });
            count += if self.differ(bytes) { walk.weight } else { 0 };
            true
        })?;
        // In a wide encoding, a carriage return alone ends no line here.
        if input.abridged().is_some() && lines != walk.all_kept_lines() { Err(Walk::unsound()) } else { Ok(count) }
    }

    /// The first lines that differ, if `garbled`; else the first that are not ASCII.
    pub fn examples(self, input: &Input, garbled: bool, job: &Job) -> Result<Vec<Example>, Fault> {
        let mut examples = Vec::new();
        self.each_line(input, 0..u64::MAX, job, |line, offset, bytes| {
            if if garbled { self.differ(bytes) } else { !bytes.is_ascii() || self.own.is_wide() } {
                let first_odd = bytes.iter().position(|byte| !byte.is_ascii()).filter(|_| !self.own.is_wide());
                let start = first_odd.unwrap_or(0).saturating_sub(LEAD_BYTES);
                let kept = bytes[start..].iter().take(EXAMPLE_BYTES).copied().collect();
                examples.push(Example { line, offset: offset + start as u64, bytes: kept });
            }
            examples.len() < EXAMPLES
        })?;
        Ok(examples)
    }

    /// Hands each line, with its number and offset, to `visit` until that answers false.
    fn each_line(
        self,
        input: &Input,
        range: Range<u64>,
        job: &Job,
        mut visit: impl FnMut(u64, u64, &[u8]) -> bool,
    ) -> Result<(), Fault> {
        let mut lines = Lines::new(input.open(range.start, job)?, range.start, self.own.wide_line_end());
        for number in 1.. {
            // A file that is cut short shows what it has; its fault is reported with its rows.
            if lines.next_offset() >= range.end || !lines.advance().unwrap_or(false) {
                break;
            }
            let has_mark = lines.offset() == 0 && self.own == Encoding::UTF_8 && lines.bytes().starts_with(UTF8_BOM);
            let start = if has_mark { UTF8_BOM.len() } else { 0 };
            if !visit(number, lines.offset() + start as u64, &lines.bytes()[start..]) {
                break;
            }
        }
        Ok(())
    }
}
