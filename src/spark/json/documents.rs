//! The texts that Spark hands to its JSON parser: each line, or with `multiLine` the whole file.

use std::io::Read;

use super::Options;
use crate::model::{Fault, MAX_RECORD_BYTES, Mark, Place};
use crate::spark::lines::SplitLines;
use crate::spark::{LongLine, Reach, Span};
use crate::text::json::{SyntaxError, Tape, Value};
use crate::text::{Charset, UTF8_BOM, java_utf8};
use crate::work::Job;

pub struct Documents<'a> {
    options: &'a Options,
    source: DocumentSource,
    text: String,
    tape: Tape,
    element_tape: Tape,
    /// The current document's Unicode form, unless the call names an encoding.
    pub detected: Option<Charset>,
}

enum DocumentSource {
    Lines(Box<SplitLines>),
    File { bytes: Vec<u8>, taken: bool },
}

impl<'a> Documents<'a> {
    pub fn open(options: &'a Options, span: &Span, from: Option<Mark>, job: &Job) -> Result<Self, Fault> {
        let source = if options.multi_line {
            let mut bytes = Vec::new();
            if span.input()?.open(0, job)?.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_RECORD_BYTES
            {
                return Err(Fault::record_too_long(1));
            }
            DocumentSource::File { bytes, taken: false }
        } else {
            DocumentSource::Lines(Box::new(SplitLines::open(span, options.line_separator.as_deref(), from, job)?))
        };
        let tape = Tape::for_outlines();
        let element_tape = Tape::default();
        Ok(Self { options, source, text: String::new(), tape, element_tape, detected: None })
    }

    pub fn advance(&mut self) -> Result<Option<Place>, Fault> {
        match &mut self.source {
            DocumentSource::Lines(lines) => lines.advance()?.map(|place| lines.whole().map(|_| place)).transpose(),
            DocumentSource::File { taken, .. } => {
                Ok((!std::mem::replace(taken, true)).then_some(Place { offset: None, line: 1 }))
            }
        }
    }

    /// The first value of the current document. What is inside the elements of an array comes from [`Self::at`].
    pub fn parse(&mut self) -> Result<Option<Value<'_>>, SyntaxError> {
        let bytes = self.source.bytes();
        let (charset, bytes) = self.options.charset.map_or_else(|| detect(bytes), |charset| (charset, bytes));
        self.detected = self.options.charset.is_none().then_some(charset);
        self.text.clear();
        // How much of the text is sound. Only a decoder that is handed a whole file replaces bad bytes.
        let sound = match simdutf8::compat::from_utf8(bytes).map_err(|error| error.valid_up_to()) {
            Ok(text) if charset.is_utf8() => {
                self.text.push_str(text);
                usize::MAX
            }
            checked => {
                self.text.push_str(&charset.decode(bytes));
                match self.options.charset {
                    None if charset.is_utf8() => checked.err().unwrap_or(usize::MAX),
                    Some(_) if !self.options.multi_line && self.text.contains(char::REPLACEMENT_CHARACTER) => 0,
                    _ => usize::MAX,
                }
            }
        };
        match self.tape.parse(&self.text, self.options.leniency)? {
            Some(value) if value.end() > sound => Err(SyntaxError),
            value => Ok(value),
        }
    }

    /// The value that [`Self::parse`] last gave, or one of its elements, by its index.
    pub fn at(&mut self, index: usize) -> Option<Value<'_>> {
        let root = self.tape.root(&self.text);
        if index == root.index() {
            return Some(root);
        }
        self.element_tape.parse(root.at(index).source(), self.options.leniency).ok()?
    }

    /// The document as it appears in the column for corrupt records.
    pub fn literal(&self) -> std::borrow::Cow<'_, str> {
        java_utf8(self.source.bytes())
    }

    pub fn reach(&self) -> Reach {
        match &self.source {
            DocumentSource::Lines(lines) => lines.reach(),
            DocumentSource::File { bytes, .. } => {
                Reach { longest: LongLine { bytes: bytes.len() as u64, line: 1 }, ..Reach::default() }
            }
        }
    }
}

impl DocumentSource {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Lines(lines) => lines.bytes(),
            Self::File { bytes, .. } => bytes,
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
