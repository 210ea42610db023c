//! The lines of a file in an old encoding that are also UTF-8, and are least likely to be so by chance.

use encoding_rs as web;

use super::plausibility::{oddness, oddness_in};
use crate::model::Encoding;

const MOST_LINES: usize = 8;
const MOST_BYTES: usize = 256;
/// The share of odd characters from which on a text is no language.
const NONSENSE: f32 = 0.25;

/// Each list has the lines with the most such characters first, and that number.
#[derive(Clone, Default)]
pub struct Witnesses {
    /// With characters of three bytes, as Chinese has.
    long: Vec<(usize, String)>,
    /// With none but of two, as Russian has.
    short: Vec<(usize, String)>,
}

impl Witnesses {
    /// `line` is UTF-8.
    pub fn meet(&mut self, line: &[u8]) {
        let start = web::Encoding::ascii_valid_up_to(line).saturating_sub(1);
        let end = line.iter().rposition(|byte| !byte.is_ascii()).map_or(0, |last| last + 2);
        let telling = line.get(start..end.min(line.len()).min(start + MOST_BYTES)).unwrap_or_default();
        let Some(text) = telling.utf8_chunks().next().map(|chunk| chunk.valid()) else { return };
        let count = |bytes: usize| text.chars().filter(|c| c.len_utf8() == bytes).count();
        let (best, rank) = match count(3) {
            0 => (&mut self.short, count(2)),
            rank => (&mut self.long, rank),
        };
        let place = best.binary_search_by(|(own_rank, own)| (rank, text).cmp(&(*own_rank, own)));
        if let Err(place @ ..MOST_LINES) = place {
            best.insert(place, (rank, text.into()));
            best.truncate(MOST_LINES);
        }
    }

    pub fn absorb(&mut self, others: &Self) {
        others.lines().for_each(|line| self.meet(line.as_bytes()));
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.long.iter().chain(&self.short).map(|(_, line)| line.as_str())
    }

    pub fn prove_utf8(&self, other: &'static web::Encoding) -> bool {
        self.lines().any(|line| is_surely_utf8(line, other))
    }

    /// For the long and for the short: whether most of them make no sense in the other encoding.
    pub fn are_nonsense_in(&self, other: &'static web::Encoding) -> [bool; 2] {
        let is_nonsense = |(_, line): &&(usize, String)| oddness_in(Encoding::Web(other), line.as_bytes()) >= NONSENSE;
        [&self.long, &self.short].map(|lines| lines.iter().filter(is_nonsense).count() * 2 > lines.len())
    }
}

/// Whether a line is language as UTF-8, and nonsense in the encoding of the lines around it.
fn is_surely_utf8(line: &str, other: &'static web::Encoding) -> bool {
    let letters = || line.chars().filter(|c| !c.is_ascii());
    let (in_other, _, lacks_letters) = other.encode(line);
    // Many characters of two bytes in GBK are one of two bytes in UTF-8.
    let telling = letters().filter(|c| other.is_single_byte() || c.len_utf8() == 3).count();
    let is_nonsense_beside = |own: f32| oddness_in(Encoding::Web(other), line.as_bytes()) >= own + NONSENSE;
    match telling {
        // Chance does not give so many letters of the file's own script.
        3.. if !lacks_letters => true,
        // The other encoding knows which Chinese characters are rare.
        2 if !lacks_letters => {
            let own = oddness_in(Encoding::Web(other), &in_other);
            own <= NONSENSE && is_nonsense_beside(own)
        }
        _ => letters().count() > 7 && oddness(line) == 0.0 && is_nonsense_beside(0.0),
    }
}
