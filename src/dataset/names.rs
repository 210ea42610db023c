//! What names say about whether they are those of one column, or of one table.

use std::collections::{BTreeSet, HashSet};

use crate::meant::{WORDS, is_period_name, without_periods, words_of};

/// The names of a table's columns, whatever stands between their words.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let key =
            |name: &String| Some(letters(name)).filter(|key| !key.is_empty()).unwrap_or_else(|| name.trim().into());
        // Next month's file has other months.
        let key = |name: &String| {
            if is_period_name(name) { without_periods(name).unwrap_or_default() + "#" } else { key(name) }
        };
        Self(names.into_iter().map(key).filter(|key| !key.is_empty()).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&letters(name))
    }

    pub fn shared_with(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }

    /// Whether two thirds of the names of both are shared. A summary has some of a table's names too.
    pub fn are_mostly(&self, other: &Self) -> bool {
        let shared = self.shared_with(other);
        shared > 0 && shared * 3 >= self.count().max(other.count()) * 2
    }
}

/// The letters and digits of a name, in lower case.
pub fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn meaning(word: &str) -> Option<usize> {
    WORDS.meanings.iter().position(|line| line.split(' ').any(|known| known == word))
}

/// Whether they are one name in two spellings or two languages. Codes that differ at all name two things.
pub fn are_one_name(a: &str, b: &str) -> bool {
    let is_code = |name: &str| {
        let is_mixed =
            |word: &str| word.chars().skip(1).filter(|c| c.is_uppercase()).count() * 2 >= word.len().max(2) - 1;
        let is_word = |word: &str| word.len() > 5 && word.chars().all(char::is_alphabetic);
        name.split([' ', '_', '-']).all(|word| (is_mixed(word) && !is_word(word)) || word.contains(char::is_numeric))
    };
    let [key_a, key_b] = [a, b].map(letters);
    let signs = |name: &str| name.replace(|c| !"<>+%#".contains(c), "");
    let is_respelled = key_a == key_b && signs(a) == signs(b);
    let has_one_meaning = meaning(&key_a).is_some() && meaning(&key_a) == meaning(&key_b);
    is_respelled || has_one_meaning || (are_alike(a, b) && !(is_code(a) && is_code(b)))
}

/// `dest` and `destination`, `qty` and `quantity`, `Order ID` and `order_id`.
pub fn are_alike(a: &str, b: &str) -> bool {
    let mut short = letters(a);
    let mut long = letters(b);
    if short.len() > long.len() {
        std::mem::swap(&mut short, &mut long);
    }
    let mut rest = long.chars();
    let is_abbreviation = short.len() > 2
        && short.chars().next() == long.chars().next()
        && short.chars().all(|c| rest.any(|own| own == c));
    let differ_in_a_number = short.len() == long.len()
        && short != long
        && short.replace(char::is_numeric, "") == long.replace(char::is_numeric, "");
    let is_slip = short.len() > 4 && strsim::damerau_levenshtein(&short, &long) == 1 && !differ_in_a_number;
    short.len() > 1 && (long.contains(&short) || is_abbreviation || is_slip)
}

/// `Order Date` and `Ship Date`, `Amount EUR` and `Amount USD`, `Budget` and `Actual`.
pub fn are_opposed(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| BTreeSet::from_iter(words_of(name)));
    let (only_a, only_b): (Vec<_>, Vec<_>) = (a.difference(&b).collect(), b.difference(&a).collect());
    let is_number_word = |word: &str| word != "name" && WORDS.names_a_key(word);
    let correspond = |a: &str, b: &str| {
        are_alike(a, b)
            || (meaning(a).is_some() && meaning(a) == meaning(b))
            || (is_number_word(a) && is_number_word(b))
    };
    if only_a.is_empty() || only_b.is_empty() || only_a.iter().any(|a| only_b.iter().any(|b| correspond(a, b))) {
        return false;
    }
    let is_known = |words: &[&String]| words.iter().any(|word| meaning(word).is_some());
    !a.is_disjoint(&b) || (is_known(&only_a) && is_known(&only_b))
}
