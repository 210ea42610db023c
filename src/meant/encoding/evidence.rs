//! What the bytes of a file say about its encoding, gathered part by part.

use std::io::{self, Read};

use encoding_rs as web;

use super::plausibility::has_foreign_letters_in_words;
use super::witnesses::Witnesses;
use super::{Basis, Guess, RivalEncoding, bytes_outside_ascii, guess_legacy, rival_of};
use crate::model::{Encoding, TwoWayLines};
use crate::source::Input;
use crate::text::{after_line_ends, lines_with_ends};
use crate::work::Job;

/// The detector is slow, so it sees no more than this of the lines that are not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;
const VALID_SAMPLE_BYTES: usize = 1 << 10;
const CHUNK_BYTES: u64 = 256 << 10;

/// What the bytes seen so far say.
#[derive(Clone, Default)]
pub struct ByteEvidence {
    marked: Option<Guess>,
    /// Bytes outside ASCII that are sound UTF-8, and those that are not.
    valid: u64,
    invalid: u64,
    has_japanese_escape: bool,
    /// Lines that are not UTF-8.
    sample: Vec<u8>,
    /// Lines that are UTF-8, and not ASCII.
    valid_sample: Vec<u8>,
    witnesses: Witnesses,
    /// Lines with a backslash before a quote, which the head of a file may not show.
    pub escaped_quotes: Vec<u8>,
}

impl ByteEvidence {
    /// `bytes` must end between characters.
    pub fn of_part(bytes: &[u8], is_head: bool) -> Self {
        let mut evidence = Self { marked: is_head.then(|| Self::mark_of(bytes)).flatten(), ..Self::default() };
        evidence.add(bytes);
        evidence
    }

    fn mark_of(head: &[u8]) -> Option<Guess> {
        let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
        let mostly = |many: usize, few: usize| many * 8 > head.len() && few * 10 < many;
        let wide = [false, true].map(|is_big_endian| Encoding::Utf32 { is_big_endian });
        let wide = wide.into_iter().chain([Encoding::UTF_16LE, Encoding::UTF_16BE]);
        let is_marked = |encoding: &Encoding| encoding.decode(&head[..head.len().min(4)]).starts_with('\u{feff}');
        if let Some(encoding) = wide.clone().chain([Encoding::UTF_8]).find(is_marked) {
            return Some(Guess { encoding, basis: Basis::ByteOrderMark });
        }
        memchr::memchr(0, head)?;
        // Chinese text has few zero bytes, but its line ends have theirs.
        let ends_lines = |encoding: &Encoding| {
            let end = encoding.wide_line_end().unwrap_or_default();
            let ends = head.chunks(end.len()).filter(|unit| *unit == end).count();
            ends >= 2 && ends * 10 >= memchr::memchr_iter(b'\n', head).count() * 8 && zeros(0) + zeros(1) >= 2 * ends
        };
        let encoding = match (zeros(0), zeros(1)) {
            (even, odd) if mostly(odd, even) => Encoding::UTF_16LE,
            (even, odd) if mostly(even, odd) => Encoding::UTF_16BE,
            _ => wide.into_iter().find(ends_lines)?,
        };
        Some(Guess { encoding, basis: Basis::ZeroBytes })
    }

    pub fn is_utf8(&self) -> bool {
        self.invalid == 0
    }

    /// Adds the evidence of the next part.
    pub fn absorb(&mut self, next: &Self) {
        self.marked = self.marked.or(next.marked);
        self.valid += next.valid;
        self.invalid += next.invalid;
        self.witnesses.absorb(&next.witnesses);
        self.has_japanese_escape |= next.has_japanese_escape;
        let samples = [
            (&mut self.sample, &next.sample, SAMPLE_BYTES),
            (&mut self.valid_sample, &next.valid_sample, VALID_SAMPLE_BYTES),
            (&mut self.escaped_quotes, &next.escaped_quotes, SAMPLE_BYTES),
        ];
        for (own, more, most) in samples {
            for line in lines_with_ends(more) {
                if own.len() >= most {
                    break;
                }
                own.extend(line);
            }
        }
    }

    /// Every byte of a file: one bad line at its end must be seen.
    pub fn of_file(input: &Input, job: &Job) -> io::Result<Self> {
        let mut stream = input.open(0, job)?;
        let mut bytes = Vec::new();
        let mut evidence = None::<Self>;
        loop {
            // A damaged file is judged by what can be read of it; the pass over its rows reports the damage.
            let read = stream.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes).unwrap_or(0);
            let end = if read == 0 { bytes.len() } else { whole_lines(&bytes).len() };
            match &mut evidence {
                Some(evidence) => evidence.add(&bytes[..end]),
                None => evidence = Some(Self::of_part(&bytes[..end], true)),
            }
            bytes.drain(..end);
            if read == 0 {
                return Ok(evidence.unwrap_or_default());
            }
        }
    }

    fn add(&mut self, bytes: &[u8]) {
        let has_escape = |bytes: &[u8]| memchr::memmem::find(bytes, b"\\\"").is_some();
        if self.escaped_quotes.len() < SAMPLE_BYTES && has_escape(bytes) {
            self.escaped_quotes
                .extend(lines_with_ends(bytes).filter(|line| has_escape(line)).flatten().take(SAMPLE_BYTES));
        }
        let outside_ascii = |bytes: &[u8]| {
            // Sums that fit a byte let the compiler use the full width of its vectors.
            bytes.chunks(224).map(|chunk| u64::from(chunk.iter().map(|byte| byte >> 7).sum::<u8>())).sum::<u64>()
        };
        if simdutf8::basic::from_utf8(bytes).is_ok() {
            let valid = outside_ascii(bytes);
            self.valid += valid;
            if valid > 0 {
                self.sample_valid_lines(bytes);
                let start = line_start(bytes, web::Encoding::ascii_valid_up_to(bytes));
                self.witnesses.meet(lines_with_ends(&bytes[start..]).next().unwrap_or_default());
            }
            self.has_japanese_escape |= valid == 0 && has_japanese_escape(bytes);
            return;
        }
        let mut valid = 0;
        let mut end = 0;
        while end < bytes.len() {
            // From a line's first byte outside ASCII, where this check mostly fails at once.
            let first = end + encoding_rs::Encoding::ascii_valid_up_to(&bytes[end..]);
            end = after_line_ends(&bytes[first..]).next().map_or(bytes.len(), |length| first + length);
            if str::from_utf8(&bytes[first..end]).is_ok() {
                valid += outside_ascii(&bytes[first..end]);
                let start = line_start(bytes, first);
                self.sample_valid_lines(&bytes[start..end]);
                self.witnesses.meet(&bytes[start..end]);
            } else if self.sample.len() < SAMPLE_BYTES {
                let start = line_start(bytes, first);
                self.sample.extend(whole_lines(&bytes[start..end.min(start + SAMPLE_BYTES)]));
            }
        }
        // Parts of a line in another encoding are often UTF-8 by chance, so they all count against it.
        (self.valid, self.invalid) = (self.valid + valid, self.invalid + outside_ascii(bytes) - valid);
    }

    fn sample_valid_lines(&mut self, bytes: &[u8]) {
        let mut end = 0;
        while self.valid_sample.len() < VALID_SAMPLE_BYTES {
            let first = end + web::Encoding::ascii_valid_up_to(&bytes[end..]);
            if first == bytes.len() {
                return;
            }
            end = after_line_ends(&bytes[first..]).next().map_or(bytes.len(), |length| first + length);
            let start = line_start(bytes, first).max(first.saturating_sub(1));
            self.valid_sample.extend(bytes[start..end].iter().take(VALID_SAMPLE_BYTES));
        }
    }

    pub fn rival_of(&self, guess: Guess) -> Option<RivalEncoding> {
        guess.is_unsure().then(|| rival_of(guess, &self.sample))?
    }

    /// Whether the bytes leave room for an encoding that is not Unicode.
    pub fn may_be_legacy(&self) -> bool {
        self.marked.is_none() && (self.invalid > 0 || self.has_japanese_escape)
    }

    /// `declared` is the encoding that the read call names, and `nearby` that of most files around this one.
    pub fn guess(&self, declared: Option<Encoding>, nearby: Option<Encoding>) -> Guess {
        self.guess_with(|| guess_legacy(&self.sample, declared, nearby))
    }

    /// Whether [`Self::guess`] gives `guess` again, which it gave on the evidence of the `head`. The detector is not
    /// asked a second time, so the answer is no if it would see other lines.
    pub fn confirms(&self, head: &Self, guess: Guess) -> bool {
        let is_of_detector = guess.encoding != Encoding::UTF_8 && !matches!(guess.encoding, Encoding::Mixed(..));
        let knows_detector = self.is_utf8() || (is_of_detector && self.sample == head.sample);
        knows_detector && self.escaped_quotes == head.escaped_quotes && self.guess_with(|| guess) == guess
    }

    fn guess_with(&self, detect: impl FnOnce() -> Guess) -> Guess {
        let utf8 = |basis| Guess { encoding: Encoding::UTF_8, basis };
        match self.marked {
            Some(guess) if guess.encoding != Encoding::UTF_8 || self.invalid == 0 => return guess,
            _ if self.invalid > 0 => {}
            _ if self.valid > 0 => return utf8(Basis::Valid),
            _ if self.has_japanese_escape => return Guess { encoding: Encoding::ISO_2022_JP, basis: Basis::Escapes },
            _ => return utf8(Basis::Ascii),
        }
        let stray = self.sample.utf8_chunks().map(|chunk| chunk.invalid().len() as u64).sum::<u64>();
        let is_mostly_utf8 = self.marked.is_some() || self.valid > 2 * self.invalid;
        if is_mostly_utf8 && stray * 2 < bytes_outside_ascii(&self.sample) {
            return utf8(Basis::MostlyValid(stray));
        }
        let guess = detect();
        let Encoding::Web(other) = guess.encoding else { return guess };
        match self.two_way_lines(other, is_mostly_utf8) {
            Some(two_way) => Guess { encoding: Encoding::Mixed(other, two_way), ..guess },
            None => guess,
        }
    }

    /// `None` if all lines are in the `other` encoding, and those that are also UTF-8 are so by chance.
    fn two_way_lines(&self, other: &'static web::Encoding, is_mostly_utf8: bool) -> Option<TwoWayLines> {
        let is_common = self.valid * 3 > self.invalid;
        let is_proved = self.marked.is_some() || self.witnesses.prove_utf8(other);
        if other.is_single_byte() {
            // Two Latin letters are hardly ever UTF-8.
            let is_latin = [web::WINDOWS_1252, web::WINDOWS_1250, web::WINDOWS_1254].contains(&other);
            let is_by_chance = || has_foreign_letters_in_words(&String::from_utf8_lossy(&self.valid_sample));
            let is_likely = self.valid > 0 && (is_latin || is_common) && !is_by_chance();
            return (is_mostly_utf8 || is_proved || is_likely).then_some(TwoWayLines::Utf8);
        }
        // Their number proves nothing: in GBK, each line with no other word than `女` is UTF-8 too.
        let are_many = is_mostly_utf8 || (is_common && self.valid > MOST_BY_CHANCE);
        let [long_are_nonsense, short_are_nonsense] = self.witnesses.are_nonsense_in(other);
        if are_many && short_are_nonsense {
            return Some(TwoWayLines::Utf8);
        }
        (is_proved || (are_many && long_are_nonsense)).then_some(TwoWayLines::Other)
    }
}

/// So many Chinese or Japanese characters of a small file may be UTF-8 too.
const MOST_BY_CHANCE: u64 = 8;

fn line_start(bytes: &[u8], inside: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..inside]).map_or(0, |at| at + 1)
}

pub fn has_japanese_escape(bytes: &[u8]) -> bool {
    memchr::memchr_iter(0x1B, bytes).any(|at| matches!(bytes[at + 1..], [b'$', b'B' | b'@', ..]))
}

/// `bytes` up to their last line end; failing that, up to a byte that is inside no character.
pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    let last = memchr::memrchr2(b'\n', b'\r', bytes).or_else(|| bytes.iter().rposition(|&byte| byte < b'0'));
    &bytes[..last.map_or(bytes.len(), |last| last + 1)]
}
