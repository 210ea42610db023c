//! A look at the head of one file: what it is, and for text how it is written.

use std::io::Read;

use super::encoding::{self, Basis, ByteEvidence, Guess};
use super::infer::{Sample, Text};
use super::{Dialect, ForeignKind, Line, TextLines, codec_of};
use crate::model::{Api, Encoding, Fault, Hashed, NullMark, Overrule};
use crate::source::sheets::Merge;
use crate::source::{Codec, Input};
use crate::work::Job;

const HEAD_BYTES: u64 = 64 << 10;
/// How far a table is sought below a preamble.
pub const PREAMBLE_BYTES: u64 = 1 << 20;
/// A head with too few lines in it is read again with this length.
const LONG_HEAD_BYTES: u64 = 4 << 20;

/// What the user has said. Options of the read call are evidence; what is overruled is obeyed.
#[derive(Clone, Debug, Default, Hash)]
pub struct Hints {
    pub encoding: Option<Encoding>,
    /// That of most files around this one, which an unsure guess follows.
    pub nearby_encoding: Option<Encoding>,
    pub delimiter: Option<String>,
    pub nearby_delimiter: Option<String>,
    /// The header of most files around this one, or the names in the call's schema.
    pub expected_names: Vec<String>,
    /// The cells that a sheet merges.
    pub merges: Vec<Merge>,
    /// `Some(None)` when quoting is switched off.
    pub quote: Option<Option<u8>>,
    pub comment: Option<u8>,
    pub null: Option<NullMark>,
    pub overrule: Overrule,
}

impl Hints {
    /// The call's mark for null, as it stands in a dialect.
    pub(super) fn null_in(&self, dialect: &Dialect) -> Option<NullMark> {
        self.null.as_ref().map(|null| if dialect.is_spaced() { null.behind_space() } else { null.clone() })
    }
}

#[derive(Debug)]
pub struct Probe {
    pub codec: Codec,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    /// Nothing, or only space.
    Empty,
    Binary(ForeignKind),
    /// Parquet, ORC or Avro.
    Stored(Api),
    SequenceFile,
    Text(Hashed<Text>),
}

/// The first bytes of a file, unpacked.
pub struct Head {
    pub codec: Codec,
    pub bytes: Vec<u8>,
    /// Whether there is no more to be had.
    pub is_all: bool,
    pub is_cut_short: bool,
}

impl Head {
    pub fn read(input: &Input, job: &Job) -> Result<Self, Fault> {
        Self::of_length(input, input.entry.head_bytes(), job)
    }

    pub fn read_long(input: &Input, job: &Job) -> Result<Self, Fault> {
        Self::of_length(input, PREAMBLE_BYTES, job)
    }

    fn of_length(input: &Input, usual: u64, job: &Job) -> Result<Self, Fault> {
        let read = |codec, length: u64| {
            let mut bytes = Vec::with_capacity(length.min(input.entry.size + 1) as usize);
            match input.clone().with_codec(codec).open(0, job)?.take(length).read_to_end(&mut bytes) {
                Err(error) if bytes.is_empty() => Err(error),
                end => Ok(Self { codec, is_all: (bytes.len() as u64) < length, is_cut_short: end.is_err(), bytes }),
            }
        };
        let mut head = read(Codec::None, usual)?;
        let codec = codec_of(input.member.as_ref().map_or(&input.entry.path, |member| &member.name), &head.bytes);
        if codec != Codec::None {
            head = read(codec, usual)?;
        }
        let has_few_lines = memchr::memchr2_iter(b'\n', b'\r', &head.bytes).nth(5).is_none();
        if !head.is_all && has_few_lines && by_magic(&head.bytes).is_none() {
            head = read(codec, LONG_HEAD_BYTES)?;
        }
        Ok(head)
    }

    fn whole_lines(&self) -> &[u8] {
        if self.is_all { &self.bytes } else { encoding::whole_lines(&self.bytes) }
    }
}

impl Probe {
    pub fn of_head(head: &Head, hints: &Hints) -> Result<Self, Fault> {
        if let Some(content) = by_magic(head.whole_lines()) {
            return Ok(Self { codec: head.codec, content });
        }
        Self::of(head, hints, &ByteEvidence::of_part(head.whole_lines(), true), None, head.is_all)
    }

    /// The same, with the evidence of every byte on encoding and escapes.
    pub fn of_file(head: &Head, hints: &Hints, evidence: &ByteEvidence) -> Result<Self, Fault> {
        Self::of(head, hints, evidence, None, true)
    }

    /// What [`Self::of_file`] gives on the head that gave this probe, if the rest of the file has nothing to add.
    pub fn confirmed_by(&self, head: &Head, evidence: &ByteEvidence) -> Option<Self> {
        let of_head = ByteEvidence::of_part(head.whole_lines(), true);
        let text = self.text().filter(|text| evidence.confirms(&of_head, text.guess))?;
        Some(Self { codec: self.codec, content: Content::Text(Text { is_settled: true, ..Text::clone(text) }.into()) })
    }

    /// The same for UTF-16 and UTF-32, whose head settles all but the escapes. `None` if there are none.
    pub fn of_wide_file(
        head: &Head,
        hints: &Hints,
        input: &Input,
        encoding: Encoding,
        job: &Job,
    ) -> Result<Option<Self>, Fault> {
        let escape: &[u8] = if matches!(encoding, Encoding::Utf32 { .. }) { b"\\\0\0\0\"" } else { b"\\\0\"" };
        if !input.holds(escape, job)? {
            return Ok(None);
        }
        let mut lines = TextLines::open(input, encoding, None, job)?;
        let mut line = Line::default();
        let mut late = String::new();
        while late.len() < HEAD_BYTES as usize && lines.next(&mut line)? {
            if line.text.contains("\\\"") {
                late.extend([line.body(), "\n"]);
            }
        }
        Self::of(head, hints, &ByteEvidence::of_part(head.whole_lines(), true), Some(&late), true).map(Some)
    }

    pub fn text(&self) -> Option<&Hashed<Text>> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    fn of(
        head: &Head,
        hints: &Hints,
        evidence: &ByteEvidence,
        late_lines: Option<&str>,
        is_settled: bool,
    ) -> Result<Self, Fault> {
        let codec = head.codec;
        let is_all = head.is_all;
        let head = head.whole_lines();
        let is_needed =
            |encoding: &Encoding| !hints.overrule.spares_unicode || evidence.may_be_legacy() || encoding.is_wide();
        let guess = match hints.overrule.given_encoding().filter(is_needed) {
            Some(encoding) => Guess { encoding, basis: Basis::Overruled },
            None => evidence.guess(hints.encoding, hints.nearby_encoding),
        };
        let text = guess.encoding.decode_start(head);
        // The cut after the last line end can fall inside a wide character.
        let text = if is_all { &text } else { text.trim_end_matches(char::REPLACEMENT_CHARACTER) };
        let content = match by_magic(head) {
            Some(content) => content,
            None if text.trim().is_empty() && is_all => Content::Empty,
            None if guess.basis != Basis::Overruled && is_binary(text) => Content::Binary(ForeignKind::Binary),
            None if is_web_page(text) => Content::Binary(ForeignKind::WebPage),
            None if is_xml(text) => Content::Binary(ForeignKind::Xml),
            None => {
                let late_lines = late_lines.map_or_else(|| guess.encoding.decode(&evidence.escaped_quotes), Into::into);
                let sample =
                    Sample { text, late_lines: &late_lines, guess, is_all, is_settled: is_settled || guess.is_final() };
                let mut text = Text::of(&sample, hints)?;
                text.rival_encoding = evidence.rival_of(guess);
                Content::Text(text.into())
            }
        };
        Ok(Self { codec, content })
    }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with("<?xml")
}

/// A server sends one in place of an export that failed, and some systems call a table of HTML an export.
fn is_web_page(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(20).collect::<String>().to_ascii_lowercase();
    let is_tag = |tag: &str| start.strip_prefix(tag).is_some_and(|rest| rest.starts_with(['>', ' ', '\r', '\n']));
    ["<!doctype html", "<html", "<head", "<meta", "<table"].into_iter().any(is_tag)
}

fn by_magic(head: &[u8]) -> Option<Content> {
    let is_plain = |bytes: &[u8]| bytes.iter().take(64).all(|byte| *byte >= b' ' || byte.is_ascii_whitespace());
    Some(match head {
        [b'P', b'A', b'R', b'1', rest @ ..] if !is_plain(rest) => Content::Stored(Api::Parquet),
        [b'O', b'R', b'C', rest @ ..] if !is_plain(rest) => Content::Stored(Api::Orc),
        [b'S', b'E', b'Q', 1..=6, ..] => Content::SequenceFile,
        [b'P', b'K', 3, 4, ..] => Content::Binary(ForeignKind::ZipOrWorkbook),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Content::Binary(ForeignKind::OldWorkbook),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => Content::Binary(ForeignKind::Xz),
        [b'%', b'P', b'D', b'F', b'-', ..] => Content::Binary(ForeignKind::Pdf),
        [b'O', b'b', b'j', 1, ..] => Content::Stored(Api::Avro),
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => Content::Binary(ForeignKind::Picture),
        _ => return None,
    })
}

/// Text has next to no control characters, apart from those that serve as delimiters.
pub(super) fn is_binary(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    // Some databases write NUL for an empty cell.
    let is_mark = |byte: Option<&u8>| byte.is_none_or(|byte| b",;|\t\r\n\"".contains(byte));
    let is_empty_cell = |at: usize| head[at] == 0 && is_mark(head[..at].last()) && is_mark(head.get(at + 1));
    let is_control = |byte: u8| matches!(byte, 0 | 4..=8 | 14..=25);
    // With no way out of the loop, the compiler can test many bytes at once.
    if !head.iter().fold(false, |found, &byte| found | is_control(byte)) {
        return false;
    }
    let controls = (0..head.len()).filter(|&at| is_control(head[at]) && !is_empty_cell(at)).count();
    controls > 2 && controls * 50 > head.len()
}
