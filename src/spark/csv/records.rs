//! The records of a span: its lines that are neither blank nor comments, or with `multiLine` whatever the tokenizer
//! takes for one.

use std::borrow::Cow;

use super::options::Layout;
use super::tokenizer::{LineEnd, Tokenizer};
use crate::model::{Cells, Fault, MAX_RECORD_BYTES, Mark, Place};
use crate::spark::lines::SplitLines;
use crate::spark::{LongLine, Reach, Span};
use crate::text::{TextChunks, count_line_ends};
use crate::work::Job;

const BOM: char = '\u{feff}';

/// Which lines count as blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    /// While Spark looks for the line that gives the columns.
    OnlySpaces,
    AnyWhitespace,
}

pub struct Records<'a> {
    layout: &'a Layout,
    tokenizer: Tokenizer<'a>,
    source: RecordSource,
    line: u64,
    /// Spark's parser drops a byte order mark from the first text that it is given.
    fresh: bool,
    tokenised: bool,
    tokens: Cells,
}

enum RecordSource {
    Lines(Box<SplitLines>, Blank),
    Stream(Stream),
}

struct Stream {
    chunks: TextChunks,
    text: String,
    /// The current record within `text`.
    record: std::ops::Range<usize>,
    at_end: bool,
    /// Where the newest chunk starts, in `text` and in the input.
    newest: (usize, u64),
    line_end: String,
    /// In a file of up to four characters, Spark's parser forgets the line end before the last of them.
    is_tiny: bool,
    reach: Reach,
}

impl<'a> Records<'a> {
    pub fn open(layout: &'a Layout, span: &Span, from: Option<Mark>, blank: Blank, job: &Job) -> Result<Self, Fault> {
        let source = if layout.multi_line {
            RecordSource::Stream(Stream::open(layout, span, from, job)?)
        } else {
            let separator = layout.line_separator.as_deref().map(|text| layout.charset.encode(text));
            RecordSource::Lines(Box::new(SplitLines::open(span, separator.as_deref(), from, job)?), blank)
        };
        let tokenizer = Tokenizer::new(&layout.syntax);
        Ok(Self {
            layout,
            tokenizer,
            source,
            line: 0,
            fresh: from.is_none(),
            tokenised: false,
            tokens: Cells::default(),
        })
    }

    #[inline]
    pub fn advance(&mut self) -> Result<Option<Place>, Fault> {
        self.fresh &= self.line == 0;
        let place = match &mut self.source {
            RecordSource::Lines(lines, blank) => loop {
                let Some(place) = lines.advance()? else { break None };
                if !is_dropped(self.layout, lines.bytes(), *blank) {
                    break Some(place);
                }
            },
            RecordSource::Stream(stream) => stream.advance(self.layout, &mut self.tokenizer, &mut self.tokens)?,
        };
        self.tokenised = self.layout.multi_line;
        self.line = place.map_or(self.line, |place| place.line);
        Ok(place)
    }

    /// The current record as it stands in the file. With `multiLine`, its end is part of it.
    fn as_written(&self) -> Cow<'_, str> {
        match &self.source {
            RecordSource::Lines(lines, _) => self.layout.charset.decode(lines.bytes()),
            RecordSource::Stream(stream) => Cow::Borrowed(&stream.text[stream.record.clone()]),
        }
    }

    /// The current record as Spark compares it with the header.
    pub fn text(&self) -> Cow<'_, str> {
        if self.layout.multi_line { self.corrupt_text() } else { self.as_written() }
    }

    /// The current record as Spark shows a malformed one. It drops one line end, whatever `lineSep` is.
    pub fn corrupt_text(&self) -> Cow<'_, str> {
        let trims_cr = self.layout.version.behaviours().csv_trims_cr_of_corrupt_record;
        let ends: &[&str] = if trims_cr { &["\r\n", "\n", "\r"] } else { &["\r\n", "\n"] };
        let text = self.as_written();
        let shorter = ends.iter().find_map(|end| text.strip_suffix(end)).map(str::to_owned);
        shorter.map_or(text, Cow::Owned)
    }

    #[inline]
    pub fn tokens(&mut self) -> Result<&Cells, Fault> {
        if let (false, RecordSource::Lines(lines, _)) = (self.tokenised, &self.source) {
            let text = self.layout.charset.decode(lines.bytes());
            self.layout.syntax.check_start(&text, "").map_err(|fault| fault.at_line(self.line))?;
            let text = if self.fresh { text.strip_prefix(BOM).unwrap_or(&text) } else { &text };
            let given = self.layout.line_separator.as_deref();
            let end = LineEnd { text: given.unwrap_or("\n"), is_given: given.is_some() };
            self.tokenizer.record(text, true, end, &mut self.tokens).map_err(|fault| fault.at_line(self.line))?;
            self.tokenised = true;
        }
        Ok(&self.tokens)
    }

    /// Fails as tokenising would, and saves the work where it cannot.
    #[inline]
    pub fn check(&mut self) -> Result<(), Fault> {
        match &self.source {
            RecordSource::Lines(lines, _) if self.layout.syntax.can_fail_on(lines.bytes().len()) => {
                self.tokens().map(drop)
            }
            _ => Ok(()),
        }
    }

    pub fn reach(&self) -> Reach {
        match &self.source {
            RecordSource::Lines(lines, _) => lines.reach(),
            RecordSource::Stream(stream) => stream.reach,
        }
    }
}

#[inline]
fn is_dropped(layout: &Layout, line: &[u8], blank: Blank) -> bool {
    let comment = layout.syntax.comment;
    if comment.is_none() && layout.charset.width() == 1 && line.first().is_some_and(|&first| first > b' ') {
        return false;
    }
    let text = layout.charset.decode(line);
    let is_blank = text.chars().all(|c| c == ' ' || (c < ' ' && blank == Blank::AnyWhitespace));
    is_blank || comment.is_some_and(|mark| text.starts_with(mark))
}

impl Stream {
    fn open(layout: &Layout, span: &Span, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let open = |offset| -> Result<Self, Fault> {
            let mut stream = Self {
                chunks: TextChunks::open(span.input()?, layout.charset, offset, job)?,
                text: String::new(),
                record: 0..0,
                at_end: false,
                newest: (0, offset),
                line_end: String::new(),
                is_tiny: false,
                reach: Reach { next_line: 1, ..Reach::default() },
            };
            stream.read_more()?;
            Ok(stream)
        };
        let mut stream = open(0)?;
        while !stream.at_end && (stream.text.len() <= 16 || !stream.text.contains(['\r', '\n'])) {
            stream.read_more()?;
        }
        // The first line end in the file is the only kind that counts, even if it stands inside quotes.
        let first = stream.text.find(['\r', '\n']).map_or("\n", |at| &stream.text[at..]);
        let found = if first.starts_with("\r\n") { "\r\n" } else { &first[..1] };
        let line_end = layout.line_separator.as_deref().unwrap_or(found).to_owned();
        match from {
            Some(mark) => stream = Self { reach: Reach { next_line: mark.line, ..stream.reach }, ..open(mark.offset)? },
            None if stream.text.starts_with(BOM) => stream.record = BOM.len_utf8()..BOM.len_utf8(),
            None => layout.syntax.check_start(&stream.text, &line_end).map_err(|fault| fault.named(None))?,
        }
        Ok(Self { line_end, is_tiny: from.is_none() && stream.text.chars().nth(4).is_none(), ..stream })
    }

    /// At least doubles the text that is left, so that a long record is not tokenised over and over.
    fn read_more(&mut self) -> Result<(), Fault> {
        self.text.drain(..self.record.end);
        self.record = 0..0;
        let held = self.text.len();
        if held > MAX_RECORD_BYTES {
            return Err(Fault::record_too_long(self.reach.next_line));
        }
        while !self.at_end && self.text.len() <= (2 * held).min(MAX_RECORD_BYTES) {
            let start = self.text.len();
            match self.chunks.read_into(&mut self.text)? {
                Some(offset) => self.newest = (start, offset),
                None => (self.at_end, self.newest) = (true, (usize::MAX, 0)),
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        layout: &Layout,
        tokenizer: &mut Tokenizer,
        tokens: &mut Cells,
    ) -> Result<Option<Place>, Fault> {
        loop {
            let start = self.record.end;
            let line = self.reach.next_line;
            let rest = &self.text[start..];
            let length = if layout.syntax.comment.is_some_and(|mark| rest.starts_with(mark)) {
                tokens.clear();
                rest.find(&self.line_end).map(|at| at + self.line_end.len()).or(self.at_end.then_some(rest.len()))
            } else {
                let is_given = layout.line_separator.is_some();
                let forgets = self.is_tiny && !is_given && rest.find('\r').is_some_and(|at| at + 1 == rest.len());
                let end = LineEnd { text: if forgets { "\n" } else { &self.line_end }, is_given };
                tokenizer.record(rest, self.at_end, end, tokens).map_err(|fault| fault.at_line(line))?
            };
            // A record that ends with the text so far could look different once more follows.
            let Some(length) = length.filter(|&length| length < rest.len() || self.at_end) else {
                if self.at_end {
                    return Ok(None);
                }
                self.read_more()?;
                continue;
            };
            self.reach.next_line += count_line_ends(&rest.as_bytes()[..length]).max(1);
            self.reach.longest = self.reach.longest.max(LongLine { bytes: length as u64, line });
            self.record = start..start + length;
            if !tokens.is_empty() {
                return Ok(Some(Place { offset: (start == self.newest.0).then_some(self.newest.1), line }));
            }
        }
    }
}
