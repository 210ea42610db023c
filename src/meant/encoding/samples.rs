//! The words of a text that tell something about its encoding.

use foldhash::{HashMap, HashSet};

const MOST_WORDS: usize = 200;
/// The detector sees a word so many times, each time with other neighbours.
const MOST_REPEATS: usize = 4;

/// No character holds one of these bytes.
fn ends_word(byte: &u8) -> bool {
    *byte < b'0' || (b':'..=b'?').contains(byte)
}

/// `12°C` and `13°C` are the same word.
fn letters(word: &[u8]) -> Vec<u8> {
    word.iter().copied().filter(|byte| *byte >= b'@').collect()
}

/// A word that is repeated proves nothing new.
pub fn different_words(sample: &[u8]) -> Vec<u8> {
    let mut seen = HashSet::default();
    let new = sample.split(ends_word).filter(|word| !word.is_ascii() && seen.insert(letters(word)));
    let mut words: Vec<&[u8]> = new.take(MOST_WORDS).collect();
    words.sort_unstable();
    words.join(&b' ')
}

/// The words that are not ASCII, each with the two before it, as in `n.º`. The detector is as slow on the others, and
/// learns nothing from them.
pub fn telling_words(sample: &[u8]) -> Vec<u8> {
    let words: Vec<&[u8]> = sample.split_inclusive(ends_word).collect();
    let mut counts: HashMap<Vec<u8>, usize> = HashMap::default();
    let mut is_telling = |word: &[u8]| {
        let count = counts.entry(letters(word)).or_default();
        *count += 1;
        *count <= MOST_REPEATS
    };
    let telling: Vec<bool> = words.iter().map(|word| !word.is_ascii() && is_telling(word)).collect();
    let is_kept = |at: &usize| telling[*at..].iter().take(3).any(|tells| *tells);
    (0..words.len()).filter(is_kept).flat_map(|at| words[at]).copied().collect()
}
