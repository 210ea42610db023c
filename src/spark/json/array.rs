//! Walks the array that a document is. One that is too long to hold is read from its file as the walk goes on.

use std::io::Read;
use std::ops::Range;

use crate::model::{Fault, Limit, MAX_RECORD_BYTES};
use crate::source::{Input, Stream};
use crate::text::json::{Lead, Leniency, Tape, Value};
use crate::work::Job;

const READ_BYTES: usize = 256 << 10;

pub enum Next<'a> {
    Element(Value<'a>),
    End,
    /// Then the whole document is corrupt.
    Broken,
}

pub struct ArrayWalk {
    lead: Lead,
    /// The bytes of the document that stand before the lead.
    skipped: usize,
    line: u64,
    /// In the held bytes, or in the window on the file.
    at: usize,
    is_over: bool,
    long: Option<LongArray>,
}

struct LongArray {
    input: Input,
    /// That of the document in the file.
    range: Range<u64>,
    job: Job,
    stream: Option<std::io::Take<Stream>>,
    window: Vec<u8>,
}

impl ArrayWalk {
    pub fn new(lead: Lead, skipped: usize, line: u64) -> Self {
        Self { at: skipped + lead.length, is_over: lead.is_empty, lead, skipped, line, long: None }
    }

    /// For a document that is this range of a file.
    pub fn in_file(self, input: &Input, range: Range<u64>, job: &Job) -> Self {
        let long = LongArray { input: input.clone(), range, job: job.clone(), stream: None, window: Vec::new() };
        Self { long: Some(long), at: 0, ..self }
    }

    pub fn rewind(&mut self) {
        self.is_over = self.lead.is_empty;
        self.at = self.skipped + self.lead.length;
        if let Some(long) = &mut self.long {
            long.stream = None;
            long.window.clear();
            self.at = 0;
        }
    }

    /// `held` is the document, if it is not too long for that.
    #[inline]
    pub fn next<'a>(&'a mut self, held: &'a [u8], tape: &'a mut Tape, leniency: Leniency) -> Result<Next<'a>, Fault> {
        if self.is_over {
            return Ok(Next::End);
        }
        let element = loop {
            let bytes = self.long.as_ref().map_or(held, |long| &long.window);
            match tape.measure_element(&bytes[self.at..], leniency) {
                Ok(element) => break element,
                Err(_) if tape.is_full() => return Err(Fault::not_checked(Limit::Values { line: self.line })),
                Err(_) if self.read_more()? => {}
                Err(_) => return Ok(Next::Broken),
            }
        };
        let bytes = &self.long.as_ref().map_or(held, |long| &long.window)[self.at..][..element.length];
        self.at += element.length;
        self.is_over = element.is_last;
        Ok(simdutf8::basic::from_utf8(bytes).map_or(Next::Broken, |text| Next::Element(tape.root(text))))
    }

    /// False if there is no more.
    fn read_more(&mut self) -> Result<bool, Fault> {
        let Some(LongArray { input, range, job, stream, window }) = &mut self.long else { return Ok(false) };
        window.drain(..std::mem::take(&mut self.at));
        if window.len() > MAX_RECORD_BYTES {
            return Err(Fault::record_too_long(self.line));
        }
        let start = range.start + (self.skipped + self.lead.length) as u64;
        let stream = match stream {
            Some(stream) => stream,
            None => stream.insert(input.open(start, job)?.take(range.end - start)),
        };
        Ok(stream.take(READ_BYTES.max(window.len()) as u64).read_to_end(window)? > 0)
    }
}
