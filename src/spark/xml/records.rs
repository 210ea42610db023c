//! The rows of a file as either parser finds them: in one stream of events, or each in a text of its own.

use std::io::Read;

use super::Options;
use super::cutter::Cutter;
use super::events::{Events, Halt};
use crate::model::{Fault, MAX_RECORD_BYTES, Unmodelled};
use crate::source::Input;
use crate::text::xml::{Chunks, Tag, Tokens, declared, utf8_chunks};
use crate::text::{Charset, TextChunks, UTF8_BOM, java_utf8};
use crate::work::Job;

/// Enough for any declaration.
const START_BYTES: u64 = 1 << 10;

pub struct Records<'a> {
    options: &'a Options,
    input: Input,
    job: Job,
    cutter: Option<Cutter>,
    /// `None` once the parser is closed.
    events: Option<Events>,
    /// What stands for the current row in the column for corrupt records, once it is known.
    literal: Option<String>,
    pub line: u64,
}

impl<'a> Records<'a> {
    pub fn open(options: &'a Options, input: &Input, job: &Job) -> Result<Self, Fault> {
        let (cutter, events) = match options.cuts_rows_in {
            Some(charset) => (Some(Cutter::new(decoded(input, charset, job)?, &options.row_tag)), None),
            None => (None, Some(Events::new(as_declared(input, job)?))),
        };
        Ok(Self { options, input: input.clone(), job: job.clone(), cutter, events, literal: None, line: 1 })
    }

    /// What `read` makes of the next row, from behind its start tag. An error between rows counts as a row.
    pub fn next<T>(
        &mut self,
        read: impl FnOnce(&mut Events, &Tag) -> Result<T, Halt>,
    ) -> Result<Option<Result<T, Halt>>, Fault> {
        if let Some(cutter) = &mut self.cutter {
            let Some((text, line)) = cutter.next()? else { return Ok(None) };
            self.events = Some(Events::new(Tokens::of_text(text.clone(), line)));
            self.literal = Some(text);
        }
        let Some(events) = &mut self.events else { return Ok(None) };
        let is_cut_out = self.cutter.is_some();
        let start = events.next_row(|name| is_cut_out || self.options.name(name) == self.options.row_tag);
        self.line = events.line;
        let outcome = match start {
            Ok(Some(tag)) => read(events, &tag),
            Err(Halt::CutShort) if !is_cut_out => return Ok(None),
            Ok(None) => return Ok(None),
            Err(halt) => Err(halt),
        };
        match outcome {
            Err(Halt::Fault(fault)) => return Err(fault),
            Err(Halt::Malformed | Halt::CutShort) => self.events = None,
            _ => {}
        }
        Ok(Some(outcome))
    }

    /// The newer parser has no text of a row, and gives the whole file in its place.
    pub fn literal(&mut self) -> Result<&str, Fault> {
        if self.literal.is_none() {
            let mut bytes = Vec::new();
            self.input.open(0, &self.job)?.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            if bytes.len() > MAX_RECORD_BYTES {
                return Err(Fault::record_too_long(self.line));
            }
            self.literal = Some(java_utf8(&bytes).into());
        }
        Ok(self.literal.as_deref().unwrap_or_default())
    }
}

fn decoded(input: &Input, charset: Charset, job: &Job) -> Result<Chunks, Fault> {
    let mut chunks = TextChunks::open(input, charset, 0, job)?;
    Ok(Box::new(move |text| Ok(chunks.read_into(text)?.is_some())))
}

/// The newer parser goes by the first bytes and the declaration, whatever the call says.
fn as_declared(input: &Input, job: &Job) -> Result<Tokens, Fault> {
    let mut bytes = Vec::new();
    input.open(0, job)?.take(START_BYTES).read_to_end(&mut bytes)?;
    let bytes = bytes.strip_prefix(UTF8_BOM).unwrap_or(&bytes);
    let unknown = |name: &str| Fault::not_checked(Unmodelled::Encoding { name: name.into() });
    let wide = match bytes {
        [0, 0, ..] | [_, _, 0, 0, ..] => return Err(unknown("UTF-32")),
        [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..] => Charset::named("UTF-16"),
        [0, b'<', 0, b'?', ..] => Charset::named("UTF-16BE"),
        [b'<', 0, b'?', 0, ..] => Charset::named("UTF-16LE"),
        _ => None,
    };
    let start = wide.unwrap_or_else(Charset::utf8).decode(bytes);
    let is_declared = start.strip_prefix("<?xml").is_some_and(|rest| rest.starts_with(' ') && rest.contains("?>"));
    if is_declared && declared(&start, "version") != Some("1.0") {
        return Err(Fault::not_checked(Unmodelled::XmlDeclaration));
    }
    let named =
        declared(&start, "encoding").map(|name| Charset::named(name).ok_or_else(|| unknown(name))).transpose()?;
    let charset = wide.or(named).unwrap_or_else(Charset::utf8);
    if named.is_some_and(|named| named.width() != wide.map_or(1, Charset::width)) {
        return Err(Fault::not_checked(Unmodelled::XmlDeclaration));
    }
    // It has decoders of its own for these two, which fail on a wrong byte.
    let chunks: Chunks = match charset.name() {
        "UTF-8" => utf8_chunks(input.open(0, job)?),
        "US-ASCII" => only_ascii(utf8_chunks(input.open(0, job)?)),
        _ => decoded(input, charset, job)?,
    };
    let mut tokens = Tokens::new(chunks);
    tokens.skip_byte_order_mark()?;
    Ok(tokens)
}

fn only_ascii(mut chunks: Chunks) -> Chunks {
    Box::new(move |text| {
        let has_more = chunks(text)?;
        let is_ascii = text.trim_start_matches('\u{feff}').is_ascii();
        if is_ascii { Ok(has_more) } else { Err(Fault::corrupt(crate::model::Damage::NotInDeclaredEncoding)) }
    })
}
