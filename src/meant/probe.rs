//! A look at the head of one file: what it is, and for text how it is written.

use std::io::Read;

use encoding_rs::Encoding;

use super::dialect::{Dialect, declared_delimiter, usual_width};
use super::encoding::{self, Basis, ByteEvidence, Guess};
use super::{ForeignKind, JsonShape, codec_of, header};
use crate::model::{Fault, Hashed, Limit, MAX_COLUMNS, Overrule};
use crate::source::{Codec, Input};
use crate::work::Job;

const HEAD_BYTES: u64 = 64 << 10;
/// A head with too few lines in it is read again with this length.
const LONG_HEAD_BYTES: u64 = 4 << 20;

/// What the user has said. Options of the read call are evidence; what is overruled is obeyed.
#[derive(Clone, Debug, Default, Hash)]
pub struct Hints {
    pub encoding: Option<&'static Encoding>,
    pub delimiter: Option<String>,
    /// `Some(None)` when quoting is switched off.
    pub quote: Option<Option<u8>>,
    pub comment: Option<u8>,
    pub overrule: Overrule,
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
    Parquet,
    Orc,
    SequenceFile,
    Text(Hashed<Text>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Text {
    pub guess: Guess,
    /// Whether the guess rests on every byte.
    pub is_settled: bool,
    pub json: Option<JsonShape>,
    pub dialect: Dialect,
    /// The line on which the table starts.
    pub first_line: u64,
    /// The cells of the lines above it.
    pub titles: Vec<Vec<String>>,
    pub first_row: Vec<String>,
    pub units_line: Option<u64>,
    pub width: usize,
    /// Whether nearly all rows of the head have that many cells.
    pub is_even: bool,
    pub(super) header: header::FirstRow,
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
        let read = |codec, length: u64| {
            let mut bytes = Vec::with_capacity(length.min(input.entry.size + 1) as usize);
            match (Input { codec, ..input.clone() }).open(0, job)?.take(length).read_to_end(&mut bytes) {
                Err(error) if bytes.is_empty() => Err(error),
                end => Ok(Self { codec, is_all: (bytes.len() as u64) < length, is_cut_short: end.is_err(), bytes }),
            }
        };
        let mut head = read(Codec::None, HEAD_BYTES)?;
        let codec = codec_of(input.member.as_ref().map_or(&input.entry.path, |member| &member.name), &head.bytes);
        if codec != Codec::None {
            head = read(codec, HEAD_BYTES)?;
        }
        if !head.is_all && memchr::memchr2_iter(b'\n', b'\r', &head.bytes).nth(5).is_none() {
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
        Self::of(head, hints, &ByteEvidence::of_part(head.whole_lines(), true), head.is_all)
    }

    /// The same, with the evidence of every byte on encoding and escapes.
    pub fn of_file(head: &Head, hints: &Hints, evidence: &ByteEvidence) -> Result<Self, Fault> {
        Self::of(head, hints, evidence, true)
    }

    pub fn text(&self) -> Option<&Hashed<Text>> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    fn of(head: &Head, hints: &Hints, evidence: &ByteEvidence, is_settled: bool) -> Result<Self, Fault> {
        let (codec, is_all, head) = (head.codec, head.is_all, head.whole_lines());
        let guess = match hints.overrule.encoding.as_ref().and_then(|label| Encoding::for_label(label.as_bytes())) {
            Some(encoding) => Guess { encoding, basis: Basis::Overruled },
            None => evidence.guess(hints.encoding),
        };
        let text = guess.encoding.decode_with_bom_removal(head).0;
        let content = match by_magic(head) {
            Some(content) => content,
            None if text.trim().is_empty() && is_all => Content::Empty,
            None if guess.basis != Basis::Overruled && is_binary(&text) => Content::Binary(ForeignKind::Binary),
            None => {
                let late_lines = guess.encoding.decode_without_bom_handling(&evidence.escaped_quotes).0;
                Content::Text(
                    Text::of(&text, &late_lines, guess, is_all, is_settled || guess.is_final(), hints)?.into(),
                )
            }
        };
        Ok(Self { codec, content })
    }
}

impl Text {
    /// Whether the commas that cut its first line are those of a sentence.
    pub fn is_prose(&self) -> bool {
        self.dialect.is_spaced() && self.header != header::FirstRow::Header
    }

    /// Whether both would have a file cut into the same rows and cells.
    pub fn is_read_like(&self, other: &Self) -> bool {
        (self.guess.encoding, &self.json, &self.dialect) == (other.guess.encoding, &other.json, &other.dialect)
            && (self.first_line, self.width, &self.first_row) == (other.first_line, other.width, &other.first_row)
    }

    fn of(
        text: &str,
        late_lines: &str,
        guess: Guess,
        is_all: bool,
        is_settled: bool,
        hints: &Hints,
    ) -> Result<Self, Fault> {
        let json = JsonShape::of(text, is_all);
        let is_json = json.is_some();
        let declares = u64::from(declared_delimiter(text).is_some());
        let dialect = Dialect::sniff(if is_json { "" } else { text }, late_lines, hints);
        let mut records = if is_json { Vec::new() } else { dialect.sample(text) };
        let titles = match hints.overrule.title_lines {
            Some(lines) => records.iter().take_while(|record| record.line <= lines).count(),
            None => declares as usize + header::title_records(records.get(declares as usize..).unwrap_or_default()),
        };
        let titles = records.drain(..titles.min(records.len())).map(|record| record.cells).collect();
        let width = usual_width(&records);
        if records.iter().any(|record| record.cells.len() > MAX_COLUMNS) {
            return Err(Fault::not_checked(Limit::Columns));
        }
        Ok(Self {
            guess,
            is_settled,
            json,
            dialect,
            first_line: records
                .first()
                .map_or(hints.overrule.title_lines.unwrap_or(declares) + 1, |record| record.line),
            titles,
            width,
            is_even: records.iter().filter(|record| record.cells.len() == width).count() * 10 >= records.len() * 9,
            header: header::evidence(&records),
            units_line: header::units_line(&records),
            first_row: records.into_iter().next().map(|record| record.cells).unwrap_or_default(),
        })
    }
}

fn by_magic(head: &[u8]) -> Option<Content> {
    let is_plain = |bytes: &[u8]| bytes.iter().take(64).all(|byte| *byte >= b' ' || byte.is_ascii_whitespace());
    Some(match head {
        [b'P', b'A', b'R', b'1', rest @ ..] if !is_plain(rest) => Content::Parquet,
        [b'O', b'R', b'C', rest @ ..] if !is_plain(rest) => Content::Orc,
        [b'S', b'E', b'Q', 1..=6, ..] => Content::SequenceFile,
        [b'P', b'K', 3, 4, ..] => Content::Binary(ForeignKind::ZipOrWorkbook),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Content::Binary(ForeignKind::OldWorkbook),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => Content::Binary(ForeignKind::Xz),
        [b'%', b'P', b'D', b'F', b'-', ..] => Content::Binary(ForeignKind::Pdf),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Content::Binary(ForeignKind::Utf32),
        _ => return None,
    })
}

/// Text has next to no control characters, apart from those that serve as delimiters.
pub(super) fn is_binary(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0 | 4..=8 | 14..=25)).count();
    controls > 2 && controls * 50 > head.len()
}
