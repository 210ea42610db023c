//! The texts that Spark hands to its JSON parser: each line, or with `multiLine` the whole file.

use std::io::{self, Read};
use std::ops::Range;

use super::Options;
use super::array::{ArrayWalk, Next};
use crate::model::{Fault, Limit, MAX_RECORD_BYTES, Mark, Place};
use crate::source::{Input, Walk};
use crate::spark::lines::SplitLines;
use crate::spark::{LongLine, Reach, Span};
use crate::text::json::{Tape, Value, array_start};
use crate::text::{Charset, UTF8_BOM, java_utf8};
use crate::work::Job;

/// What is kept of a file that is too long to hold.
const HEAD_BYTES: usize = 4 << 10;

pub struct Documents<'a> {
    options: &'a Options,
    source: DocumentSource,
    input: Input,
    job: Job,
    line: u64,
    /// The document, unless it is an array that is read from its own bytes.
    text: String,
    tape: Tape,
    array: Option<ArrayWalk>,
    /// The current document's Unicode form, unless the call names an encoding.
    pub detected: Option<Charset>,
}

/// What the first value of a document is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Document {
    Blank,
    Broken,
    /// [`Documents::next_element`] gives its elements, and may yet find it broken.
    Array,
    /// [`Documents::root`] gives it.
    Single,
}

enum DocumentSource {
    Lines(Box<SplitLines>),
    File { bytes: Vec<u8>, length: u64, taken: bool },
}

impl<'a> Documents<'a> {
    pub fn open(options: &'a Options, span: &Span, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let source = if options.multi_line {
            DocumentSource::of_file(span.input()?, job)?
        } else {
            DocumentSource::Lines(Box::new(SplitLines::open(span, options.line_separator.as_deref(), from, job)?))
        };
        Ok(Self {
            options,
            source,
            input: span.input.clone(),
            job: job.clone(),
            line: 1,
            text: String::new(),
            tape: Tape::bounded(),
            array: None,
            detected: None,
        })
    }

    pub fn advance(&mut self) -> Result<Option<Place>, Fault> {
        let place = match &mut self.source {
            DocumentSource::Lines(lines) => lines.advance()?,
            DocumentSource::File { taken, .. } => {
                (!std::mem::replace(taken, true)).then_some(Place { offset: None, line: 1 })
            }
        };
        Ok(place.inspect(|place| self.line = place.line))
    }

    pub fn parse(&mut self) -> Result<Document, Fault> {
        let all = self.source.bytes();
        let (charset, bytes) = self.options.charset.map_or_else(|| detect(all), |charset| (charset, all));
        let leniency = self.options.leniency;
        self.detected = self.options.charset.is_none().then_some(charset);
        self.text.clear();
        let lead = self.detected.filter(|own| own.is_utf8()).and_then(|_| array_start(bytes, leniency));
        if let Some(lead) = lead.filter(|lead| bytes[..lead.length].is_ascii()) {
            let walk = ArrayWalk::new(lead, all.len() - bytes.len(), self.line);
            self.array = Some(match self.source.long_range() {
                Some(range) => walk.in_file(&self.input, range, &self.job),
                None => walk,
            });
            return Ok(Document::Array);
        }
        self.source.whole()?;
        let sound = decode(bytes, charset, self.options, &mut self.text);
        if let Some(lead) = array_start(self.text.as_bytes(), leniency).filter(|lead| lead.length <= sound) {
            self.text.truncate(self.text.floor_char_boundary(sound));
            self.array = Some(ArrayWalk::new(lead, 0, self.line));
            return Ok(Document::Array);
        }
        Ok(match self.tape.measure(self.text.as_bytes(), leniency) {
            Ok(None) => Document::Blank,
            Ok(Some(end)) if end <= sound => Document::Single,
            _ if self.tape.is_full() => return Err(Fault::not_checked(Limit::Values { line: self.line })),
            _ => Document::Broken,
        })
    }

    pub fn root(&self) -> Value<'_> {
        self.tape.root(&self.text)
    }

    #[inline]
    pub fn next_element(&mut self) -> Result<Next<'_>, Fault> {
        let held = if self.text.is_empty() { self.source.bytes() } else { self.text.as_bytes() };
        self.array.as_mut().map_or(Ok(Next::End), |array| array.next(held, &mut self.tape, self.options.leniency))
    }

    /// Goes back to the array's first element.
    pub fn rewind(&mut self) {
        self.array.iter_mut().for_each(ArrayWalk::rewind);
    }

    /// Fails for a document that is too long to hold or lacks some elements, and so has no [`Self::literal`].
    pub fn require_whole(&self) -> Result<(), Fault> {
        if self.input.abridged().is_some_and(|own| own.list.is_some()) {
            Err(Walk::unsound())
        } else {
            self.source.whole()
        }
    }

    /// The document as it appears in the column for corrupt records.
    pub fn literal(&self) -> std::borrow::Cow<'_, str> {
        java_utf8(self.source.bytes())
    }

    pub fn reach(&self) -> Reach {
        match &self.source {
            DocumentSource::Lines(lines) => lines.reach(),
            DocumentSource::File { length, .. } => {
                Reach { longest: LongLine { bytes: *length, line: 1 }, ..Reach::default() }
            }
        }
    }
}

impl DocumentSource {
    fn of_file(input: &Input, job: &Job) -> Result<Self, Fault> {
        let is_long = input.is_seekable() && input.abridged().is_none() && input.entry.size > MAX_RECORD_BYTES as u64;
        let most = if is_long { HEAD_BYTES } else { MAX_RECORD_BYTES };
        let mut bytes = Vec::new();
        let mut stream = input.open(0, job)?;
        stream.by_ref().take(most as u64).read_to_end(&mut bytes)?;
        let length =
            if is_long { input.entry.size } else { bytes.len() as u64 + io::copy(&mut stream, &mut io::sink())? };
        Ok(Self::File { bytes, length, taken: false })
    }

    fn whole(&self) -> Result<(), Fault> {
        match self {
            Self::Lines(lines) => lines.whole().map(drop),
            Self::File { .. } if self.long_range().is_some() => Err(Fault::record_too_long(1)),
            Self::File { .. } => Ok(()),
        }
    }

    /// Where the document stands in its file, if only its start is held.
    fn long_range(&self) -> Option<Range<u64>> {
        match self {
            Self::Lines(lines) => lines.long_range(),
            Self::File { bytes, length, .. } => (*length > bytes.len() as u64).then_some(0..*length),
        }
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Lines(lines) => lines.bytes(),
            Self::File { bytes, .. } => bytes,
        }
    }
}

/// Answers how much of the text is sound. Only a decoder that is handed a whole file replaces bad bytes.
fn decode(bytes: &[u8], charset: Charset, options: &Options, text: &mut String) -> usize {
    match simdutf8::compat::from_utf8(bytes).map_err(|error| error.valid_up_to()) {
        Ok(sound) if charset.is_utf8() => {
            text.push_str(sound);
            usize::MAX
        }
        checked => {
            text.push_str(&charset.decode(bytes));
            match options.charset {
                None if charset.is_utf8() => checked.err().unwrap_or(usize::MAX),
                Some(_) if !options.multi_line && text.contains(char::REPLACEMENT_CHARACTER) => 0,
                _ => usize::MAX,
            }
        }
    }
}

/// The Unicode form as Spark's parser tells it from the first bytes, and the bytes after any mark.
fn detect(bytes: &[u8]) -> (Charset, &[u8]) {
    let name = match bytes {
        [0, 0, 0xFE, 0xFF, ..] | [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0, _, ..] => "UTF-32",
        [0xFE, 0xFF, _, _, ..] | [0xFF, 0xFE, _, _, ..] | [0, _, ..] => "UTF-16",
        [_, 0, 0, 0, ..] => "UTF-32LE",
        [_, 0, ..] => "UTF-16LE",
        _ => return (Charset::utf8(), bytes.strip_prefix(UTF8_BOM).filter(|rest| !rest.is_empty()).unwrap_or(bytes)),
    };
    (Charset::named(name).unwrap_or_else(Charset::utf8), bytes)
}
