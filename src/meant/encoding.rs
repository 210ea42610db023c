//! The one place where a file's encoding is guessed.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::source::Input;
use crate::work::Job;

/// The detector is slow, so it sees no more than this of the lines that are not ASCII.
const SAMPLE_BYTES: usize = 16 << 10;
const CHUNK_BYTES: u64 = 256 << 10;
/// Below this many bytes outside ASCII, the detector is wrong too often to be trusted.
const SURE_FROM_BYTES: u64 = 32;

/// How an encoding is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Basis {
    Overruled,
    ByteOrderMark,
    /// Every other byte is zero.
    ZeroBytes,
    /// Nothing but ASCII, which every encoding here reads alike.
    Ascii,
    Valid,
    /// UTF-8 apart from this many bad bytes.
    MostlyValid(u64),
    /// The read call names it, and the bytes fit.
    Declared,
    /// By the detector, from this many bytes outside ASCII.
    Guessed(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guess {
    pub encoding: &'static Encoding,
    pub basis: Basis,
}

impl Guess {
    pub fn is_unsure(self) -> bool {
        matches!(self.basis, Basis::Guessed(bytes) if bytes < SURE_FROM_BYTES)
    }

    /// Whether bytes further on cannot change it.
    pub fn is_final(self) -> bool {
        matches!(self.basis, Basis::Overruled | Basis::ZeroBytes) || is_wide(self.encoding)
    }
}

pub fn is_wide(encoding: &'static Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// What the bytes seen so far say.
#[derive(Default)]
pub struct ByteEvidence {
    marked: Option<Guess>,
    /// Bytes outside ASCII that are sound UTF-8, and those that are not.
    valid: u64,
    invalid: u64,
    /// Lines that are not UTF-8.
    sample: Vec<u8>,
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
        match (Encoding::for_bom(head), zeros(0), zeros(1)) {
            (Some((encoding, _)), ..) => Some(Guess { encoding, basis: Basis::ByteOrderMark }),
            (None, even, odd) if mostly(odd, even) => Some(Guess { encoding: UTF_16LE, basis: Basis::ZeroBytes }),
            (None, even, odd) if mostly(even, odd) => Some(Guess { encoding: UTF_16BE, basis: Basis::ZeroBytes }),
            _ => None,
        }
    }

    pub fn is_utf8(&self) -> bool {
        self.invalid == 0
    }

    /// Adds the evidence of the next part.
    pub fn absorb(&mut self, next: &Self) {
        self.marked = self.marked.or(next.marked);
        (self.valid, self.invalid) = (self.valid + next.valid, self.invalid + next.invalid);
        for (own, more) in [(&mut self.sample, &next.sample), (&mut self.escaped_quotes, &next.escaped_quotes)] {
            for line in more.split_inclusive(|&byte| byte == b'\n') {
                if own.len() >= SAMPLE_BYTES {
                    break;
                }
                own.extend(line);
            }
        }
    }

    /// Every byte of a file: one bad line at its end must be seen.
    pub fn of_file(input: &Input, job: &Job) -> io::Result<Self> {
        let (mut stream, mut bytes, mut evidence) = (input.open(0, job)?, Vec::new(), None::<Self>);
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
        let lines = || {
            let ends = memchr::memchr_iter(b'\n', bytes).map(|at| at + 1).chain([bytes.len()]);
            ends.scan(0, |start, end| Some(&bytes[std::mem::replace(start, end)..end]))
        };
        let has_escape = |bytes: &[u8]| memchr::memmem::find(bytes, b"\\\"").is_some();
        if self.escaped_quotes.len() < SAMPLE_BYTES && has_escape(bytes) {
            self.escaped_quotes.extend(lines().filter(|line| has_escape(line)).flatten().take(SAMPLE_BYTES));
        }
        let outside_ascii = |bytes: &[u8]| {
            // Sums that fit a byte let the compiler use the full width of its vectors.
            bytes.chunks(224).map(|chunk| u64::from(chunk.iter().map(|byte| byte >> 7).sum::<u8>())).sum::<u64>()
        };
        if simdutf8::basic::from_utf8(bytes).is_ok() {
            self.valid += outside_ascii(bytes);
            return;
        }
        let (mut valid, mut end) = (0, 0);
        while end < bytes.len() {
            // From a line's first byte outside ASCII, where this check mostly fails at once.
            let first = end + Encoding::ascii_valid_up_to(&bytes[end..]);
            end = memchr::memchr(b'\n', &bytes[first..]).map_or(bytes.len(), |at| first + at + 1);
            if str::from_utf8(&bytes[first..end]).is_ok() {
                valid += outside_ascii(&bytes[first..end]);
            } else if self.sample.len() < SAMPLE_BYTES {
                let start = memchr::memrchr(b'\n', &bytes[..first]).map_or(0, |at| at + 1);
                self.sample.extend(whole_lines(&bytes[start..end.min(start + SAMPLE_BYTES)]));
            }
        }
        // Parts of a line in another encoding are often UTF-8 by chance, so they all count against it.
        (self.valid, self.invalid) = (self.valid + valid, self.invalid + outside_ascii(bytes) - valid);
    }

    /// `declared` is the encoding that the read call names.
    pub fn guess(&self, declared: Option<&'static Encoding>) -> Guess {
        let utf8 = |basis| Guess { encoding: UTF_8, basis };
        let stray_bytes = || self.sample.utf8_chunks().map(|chunk| chunk.invalid().len() as u64).sum::<u64>();
        match self.marked {
            Some(guess) if guess.encoding != UTF_8 || self.invalid == 0 => return guess,
            _ if self.invalid == 0 => return utf8(if self.valid == 0 { Basis::Ascii } else { Basis::Valid }),
            marked if marked.is_some() || self.valid > 2 * self.invalid => {
                return utf8(Basis::MostlyValid(stray_bytes()));
            }
            _ => {}
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.sample, false);
        let bytes = self.sample.iter().filter(|byte| !byte.is_ascii()).count() as u64;
        let guess = Guess { encoding: detector.guess(None, Utf8Detection::Deny), basis: Basis::Guessed(bytes) };
        // Any bytes fit a one-byte encoding, so that declaration cannot outweigh a sure guess of another kind.
        let is_credible = |declared: &&'static Encoding| {
            let fits = !is_wide(declared) && !declared.decode_without_bom_handling(&self.sample).1;
            fits && (*declared == guess.encoding || guess.is_unsure() || !declared.is_single_byte())
        };
        declared.filter(is_credible).map_or(guess, |encoding| Guess { encoding, basis: Basis::Declared })
    }
}

/// `bytes` up to their last line end; failing that, up to a byte that is inside no character.
pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    let last = memchr::memrchr2(b'\n', b'\r', bytes).or_else(|| bytes.iter().rposition(|&byte| byte < b'0'));
    &bytes[..last.map_or(bytes.len(), |last| last + 1)]
}

/// The encodings that a user can choose, the commonest first.
pub const CHOICES: [&Encoding; 20] = {
    use encoding_rs as web;
    [
        UTF_8,
        web::GBK,
        web::BIG5,
        web::SHIFT_JIS,
        web::EUC_KR,
        web::WINDOWS_1252,
        web::WINDOWS_1251,
        web::WINDOWS_1250,
        UTF_16LE,
        UTF_16BE,
        web::EUC_JP,
        web::WINDOWS_1253,
        web::WINDOWS_1254,
        web::WINDOWS_1255,
        web::WINDOWS_1256,
        web::WINDOWS_874,
        web::ISO_8859_2,
        web::ISO_8859_15,
        web::KOI8_R,
        web::MACINTOSH,
    ]
};

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::testing::check_table;

    #[test]
    fn utf8() {
        check_table(
            &[("d/a.csv", "id,city\n1,Köln\n".as_bytes())],
            &expect![[r#"
            id: int | city: string
            1 | Köln
        "#]],
        );
    }

    #[test]
    fn gbk() {
        check_table(&[("d/a.csv", b"id,city\n1,\xb1\xb1\xbe\xa9\xca\xd0\xb3\xaf\xd1\xf4\xc7\xf8\n2,\xc9\xcf\xba\xa3\xca\xd0\xc6\xd6\xb6\xab\xd0\xc2\xc7\xf8\n")], &expect![[r#"
            id: int | city: string
            1 | 北京市朝阳区
            2 | 上海市浦东新区
        "#]]);
    }

    #[test]
    fn utf16_with_no_mark() {
        check_table(
            &[("d/a.csv", b"i\x00d\x00,\x00n\x00a\x00m\x00e\x00\n\x003\x00,\x00C\x00y\x00\n\x00")],
            &expect![[r#"
                id: int | name: string
                3 | Cy
            "#]],
        );
    }
}
